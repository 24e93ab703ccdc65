"""Adds the encoder's probabilities up by chain, and links noun phrases by them."""

from collections import defaultdict

from mrsanaphora.model import Decision, Mention, Probabilities
from mrsanaphora.resolvers import contrast
from mrsanaphora.resolvers.chains import Chain
from mrsanaphora.resolvers.constraints import follows
from mrsanaphora.resolvers.discourse import Discourse

_LIKELY_CATAPHOR = 0.01
_ALONE = 2 / 3  # The share of the links to a coordination that picks out one of its members.
_SLIGHT = 0.02  # A chain that is less likely than this is not worth checking.
_UNSCORED = Probabilities({}, pleonastic=1e-4, unnamed=1.0, stray=0.0, separate=-10.0, window=0)

Support = dict[Chain, dict[Mention, float]]
"""How much of an anaphor's probability goes to each chain, and by way of which mentions."""


def probabilities_of(mention: Mention, discourse: Discourse) -> Probabilities:
    """What the encoder says of a mention of the present sentence."""
    return discourse.current.analysis.probabilities.get(mention, _UNSCORED)


def support_of(anaphor: Mention, discourse: Discourse) -> Support:
    """The chains to which an anaphor's links lead.

    A link to a pronoun is shared among all the chains that the pronoun may be in, so that one
    doubtful answer does not spoil the later ones.
    """
    support: Support = defaultdict(lambda: defaultdict(float))
    chains = discourse.chains
    for other, chance in probabilities_of(anaphor, discourse).antecedents.items():
        if other not in chains:
            continue
        other = _coordination_for(anaphor, other, discourse) or other
        for mention, share in _belief(anaphor, other, chance, discourse).items():
            support[chains[mention].chain][other] += chance * share
    support.pop(chains[anaphor].chain, None)
    return support


def _belief(
    anaphor: Mention, other: Mention, chance: float, discourse: Discourse
) -> dict[Mention, float]:
    """The chance that `other` is in each chain, which is given by one of its mentions."""
    resolution = discourse.chains[other].resolution
    if follows(other, anaphor):
        if other.is_pronoun or chance < _LIKELY_CATAPHOR:
            return {}
        return {next(iter(link(other, discourse).targets), other): 1.0}
    if resolution is None and other.is_pronoun and not other.is_participant:
        return {}  # It is being decided, and has looked ahead to this noun.
    if resolution and other.reflexive and resolution.via and resolution.via in discourse.chains:
        return _belief(anaphor, resolution.via, chance, discourse)  # No surer than its binder.
    if resolution and resolution.decision.belief:
        return {m: p for m, p in resolution.decision.belief.items() if m in discourse.chains}
    return {} if discourse.is_pleonastic(other) else {other: 1.0}


def _coordination_for(anaphor: Mention, conjunct: Mention, discourse: Discourse) -> Mention | None:
    """The coordination that "they" means by a link to one member, as in "Kim and Lee".

    A plural member may be meant alone, unless the links are spread, as over "cats and dogs".
    """
    whole = coordination_of(conjunct, discourse) if anaphor.lemma == "they" else None
    if whole is None or whole.agreement.number != "pl" or whole not in discourse.chains:
        return None
    if conjunct.agreement.number != "sg":
        chances = [
            chance
            for each, chance in probabilities_of(anaphor, discourse).antecedents.items()
            if each is whole or (each.position == whole.position and each.head in whole.conjuncts)
        ]
        if max(chances) > _ALONE * sum(chances):
            return None
    is_inside = anaphor.position == whole.position and whole.phrase.covers(anaphor.head)
    return None if is_inside else whole


def coordination_of(conjunct: Mention, discourse: Discourse) -> Mention | None:
    """The coordination of which a mention is a member."""
    mentions = discourse.chains[conjunct].analysis.mentions
    return next((each for each in mentions if conjunct.head in each.conjuncts), None)


def link(noun: Mention, discourse: Discourse) -> Decision:
    """The likeliest chain for a noun phrase, if it may join that and the link is sure enough."""
    support, own = support_of(noun, discourse), probabilities_of(noun, discourse)
    totals = {chain: sum(ways.values()) for chain, ways in support.items()}
    new = own.unnamed + own.pleonastic + 1e-9
    chain = max(totals, key=totals.__getitem__, default=None)
    if chain is None or totals[chain] < new:
        confidence = new / (new + sum(totals.values()))
        return Decision("unresolved", reason="a new entity", confidence=confidence)
    if reason := contrast.keeps_out(noun, chain, discourse):
        return Decision("unresolved", reason=reason)
    others = (each for each in totals if each is not chain)
    rivals = (c for c in others if totals[c] < _SLIGHT or _is_rival(c, chain, noun, discourse))
    confidence = totals[chain] / (totals[chain] + new + sum(totals[each] for each in rivals))
    if confidence < _least(noun, chain):
        return Decision("unresolved", reason="no chain is likely enough")
    inside = {m: p for m, p in support[chain].items() if discourse.chains[m].chain is chain}
    target = max(inside, key=inside.__getitem__, default=chain.mentions[-1])
    return Decision(
        "event" if target.kind == "verb" else "entity",
        (target,),
        reason="the likeliest chain",
        confidence=confidence,
    )


def _least(noun: Mention, chain: Chain) -> float:
    """The confidence that a noun's link must have."""
    if noun.kind == "noun" and noun.function == "modifier":
        return 0.8  # The "order" of "order number" is seldom any one order.
    is_reworded = not (noun.is_pro_form or _repeated(noun, chain))  # "Acme", and then "the firm".
    return 0.6 if is_reworded else 0.5


def _is_rival(other: Chain, chain: Chain, noun: Mention, discourse: Discourse) -> bool:
    """Whether another chain is a different answer for a noun.

    It is not if the noun cannot join it, nor if it repeats the noun and may be the same thing.
    """
    if contrast.keeps_out(noun, other, discourse):
        return False
    twin = _repeated(noun, chain) and _repeated(noun, other)
    return not twin or contrast.keeps_out(twin, chain, discourse) is not None


def _repeated(noun: Mention, chain: Chain) -> Mention | None:
    """A chain's latest mention with the same head."""
    return next((each for each in reversed(chain.mentions) if each.lemma == noun.lemma), None)
