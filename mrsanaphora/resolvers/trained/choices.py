"""What a pronoun is chosen among: the chains that the grammar allows, and the other answers."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import permutations

from mrsanaphora.model import Candidate, Mention, Status
from mrsanaphora.resolvers import binding, constraints, constructions
from mrsanaphora.resolvers.chains import Chain
from mrsanaphora.resolvers.discourse import Discourse
from mrsanaphora.resolvers.trained.support import (
    Support,
    coordination_of,
    probabilities_of,
    support_of,
)

_FLOOR = 1e-6
_BINDER = 0.02  # What a reflexive's binder is given where the encoder gives it less.
_FURTHER_MEMBER = 0.2  # The share of the links that makes a third antecedent.
_RECALLED = 0.8  # The share of "not in the text" that goes to people from before the window.
_PLAUSIBLE = 0.1  # The odds against "not in the text" that one of unknown gender must have.


@dataclass(eq=False, slots=True)
class Choice:
    """One answer, with the encoder's probability for it.

    Attributes:
        named: the nouns or the verb at the end of the chain.
        through: the mention that the encoder links the pronoun to most strongly.
        members: the choices that make up separate antecedents.
    """

    status: Status
    chance: float
    chain: Chain | None = None
    named: tuple[Mention, ...] = ()
    through: Mention | None = None
    members: tuple["Choice", ...] = ()

    @property
    def mentions(self) -> list[Mention]:
        """All that is known to stand for it."""
        chains = (each.chain for each in (self, *self.members) if each.chain)
        return [*self.named, *(mention for chain in chains for mention in chain.mentions)]

    @property
    def shown(self) -> tuple[Mention, ...]:
        """What stands for it in a list of candidates."""
        return self.named or ((self.through,) if self.through else ())


def choices_for(pronoun: Mention, discourse: Discourse) -> tuple[list[Choice], list[Candidate]]:
    """What the grammar allows, and what it rules out."""
    chains = discourse.chains
    if subject := constructions.tag_subject(pronoun, discourse):
        if discourse.is_pleonastic(subject):
            return [Choice("pleonastic", 1.0)], []
        return _of_chains({chains[subject].chain: {subject: 1.0}}, discourse), []
    support = support_of(pronoun, discourse)
    binders = binding.local_binders(pronoun, discourse) if pronoun.reflexive else []
    for binder in binders:
        ways = support[chains[binder].chain]
        ways[binder] = max(ways[binder], _BINDER)
        if discourse.current.analysis.reader == "mrs":  # A parse is sure of the binder.
            support[chains[binder].chain] = defaultdict(float, {binder: sum(ways.values())})
    for who in (each for each in discourse.current.analysis.mentions if _is_who(each)):
        support[chains[who].chain][who] += _FLOOR
    allowed, barred = [], []
    for choice in _of_chains(support, discourse):
        if reason := _ruled_out(pronoun, choice, discourse):
            barred.append(Candidate(choice.shown, ruled_out=reason))
        else:
            allowed.append(choice)
    return allowed if binders and allowed else _with_outcomes(pronoun, allowed, discourse), barred


def _of_chains(support: Support, discourse: Discourse) -> list[Choice]:
    """A choice for each chain, the likeliest first."""
    chains, found = discourse.chains, []
    for chain, ways in support.items():
        through = max(ways, key=ways.__getitem__)
        # A noun that is yet to be linked is supported as a member of the chain that it will join.
        # It does not name that chain if it is only a predicate, as in "it is a big snake".
        inside = [
            each
            for each in ways
            if chains[each].chain is chain or not (each.is_pronoun or each.function == "predicate")
        ]
        naming = max(filter(chains.named_by, inside), key=ways.__getitem__, default=None)
        named = chains.named_by(naming) if naming else chain.named
        is_event = any(each.kind == "verb" for each in named)
        status: Status = "event" if is_event else "entity" if named else "unresolved"
        found.append(Choice(status, sum(ways.values()), chain, named, through))
    return sorted(found, key=lambda each: -each.chance)


def _ruled_out(pronoun: Mention, choice: Choice, discourse: Discourse) -> str | None:
    """The constraint that forbids a chain. Agreement is never one."""
    if any(constraints.is_clock_time(each, discourse) for each in choice.named):
        return "clock time"
    broken = binding.violation(pronoun, choice.mentions, discourse)
    return broken.name if broken and broken.strict else None


def _with_outcomes(pronoun: Mention, chains: list[Choice], discourse: Discourse) -> list[Choice]:
    """Those choices, with "unresolved", and "pleonastic" or separate antecedents if possible."""
    own = probabilities_of(pronoun, discourse)
    unnamed = own.unnamed
    # The encoder's "not in the text" also covers people before its window, and "who".
    absent = [each for each in chains if _is_absent_person(pronoun, each, discourse)]
    if absent := [each for each in chains if _is_bound_by_who(pronoun, each)] or absent:
        total = sum(each.chance for each in absent)
        for each in absent:
            each.chance += _RECALLED * unnamed * each.chance / total
        unnamed *= 1 - _RECALLED
    choices = [*chains, Choice("unresolved", unnamed + own.stray + _FLOOR)]
    if pronoun.lemma == "it":
        choices.append(Choice("pleonastic", own.pleonastic + _FLOOR))
    if pronoun.lemma == "they" and len(things := _addable(chains)) > 1:
        group = _group(things, own.separate, discourse)
        if same := next((each for each in choices if each.named == group.named), None):
            same.chance += group.chance
        else:
            choices.append(group)
    return choices


def _addable(chains: list[Choice]) -> list[Choice]:
    """The likeliest single thing, and those that may be separate antecedents beside it."""
    things = [each for each in chains if each.status == "entity" and len(each.named) == 1]
    return things[:1] + [each for each in things[1:] if _can_add(things[0], each)]


def _can_add(first: Choice, other: Choice) -> bool:
    """Whether "they" may be the likeliest thing together with another.

    A coordination is several already, so it takes only a likely partner. And "an order for a lamp
    and a desk" is not added to the "a lamp and a desk" within it.
    """
    if first.named[0].kind == "coordination" and other.chance < _FURTHER_MEMBER * first.chance:
        return False
    return not any(
        outer.position == inner.position
        and outer.phrase.covers(inner.head)
        and "coordination" in (outer.kind, inner.kind)
        for outer, inner in permutations((*first.named, *other.named))
    )


def _is_who(mention: Mention) -> bool:
    asks = mention.determiner == "interrogative"  # Unlike "the WHO".
    return asks and mention.lemma == "who" and mention.function == "subject"


def _is_bound_by_who(pronoun: Mention, choice: Choice) -> bool:
    """As in "Who lost his keys?". The corpora mark no wh-word, so the encoder never links one."""
    if pronoun.lemma == "it" or len(choice.named) != 1 or not _is_who(who := choice.named[0]):
        return False
    is_below = pronoun.possessive or pronoun.reflexive or pronoun.depth > who.depth
    return who.position == pronoun.position and who.head < pronoun.head and is_below


def _is_absent_person(pronoun: Mention, choice: Choice, discourse: Discourse) -> bool:
    """Whether a chain is of someone who fits "he" or "she", and was last seen before the window."""
    if pronoun.lemma not in ("he", "she") or choice.status != "entity" or len(choice.named) != 1:
        return False
    own, (noun,) = probabilities_of(pronoun, discourse), choice.named
    if not (choice.chain and choice.through) or choice.through.position >= own.window:
        return False
    third = (each for each in choice.chain.mentions if each.is_pronoun and not each.is_participant)
    if used := {each.lemma for each in third}:
        return pronoun.lemma in used
    known = discourse.lexicon.agreement(noun)
    if known.gender in (None, "m-or-f") and known.animate is not False:
        fits = choice.chance > _PLAUSIBLE * own.unnamed
    else:
        fits = known.gender == pronoun.agreement.gender
    return fits and constraints.number_agreement(pronoun, noun, discourse)


def _group(things: list[Choice], logit: float, discourse: Discourse) -> Choice:
    """The likeliest things as separate antecedents, or the coordination that joins just those."""
    total = sum(each.chance for each in things)
    members = (*things[:2], *(each for each in things[2:] if each.chance > _FURTHER_MEMBER * total))
    # Split antecedents get similar probabilities, so the second must be close to the first.
    chance = math.exp(min(logit, 10)) * 2 * math.sqrt(total * members[1].chance / 2) + _FLOOR
    whole, *others = {coordination_of(m.through, discourse) for m in members if m.through}
    if whole and whole in discourse.chains and not others and len(whole.conjuncts) == len(members):
        return Choice("entity", chance, discourse.chains[whole].chain, (whole,), whole)
    named = sorted((each.named[0] for each in members), key=lambda m: (m.position, m.head))
    return Choice("entity", chance, None, tuple(named), None, members)
