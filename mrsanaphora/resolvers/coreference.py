"""Which chains a link merges, and what else makes two mentions corefer."""

import re
from collections.abc import Iterator

from mrsanaphora.english.morphology import can_be
from mrsanaphora.english.tables import find
from mrsanaphora.model import Decision, Mention, Resolution
from mrsanaphora.resolvers import contrast, naming
from mrsanaphora.resolvers.discourse import Discourse
from mrsanaphora.resolvers.participants import ROLES
from mrsanaphora.resolvers.vocatives import signs

_DENIAL = re.compile(r"\b(?:not|never|no longer|neither|nor)\b|n['’]t\b", re.IGNORECASE)
_DOUBT = re.compile(r"\b(?:may|might|could)\s+(?:\w+\s+){0,2}?be(?:en)?\b")
_GENITIVE = re.compile(r"['’]s\b|(?<=s)['’]")
_NUMBER = re.compile(r"\s+(?:(?:#|no\.|number)\s*)?([\w-]*\d[\w.-]*)", re.IGNORECASE)
_FIGURE = re.compile(r"[$£€]?\d[\d,.]*[bkm%]?")
_EQUATING = frozenset(["be", "become", "remain", "call", "name", "rename", "dub", "elect"])
_UNRELATED = 0.9  # The encoder's probability of a new entity that overrules the tree.


def checked(noun: Mention, decision: Decision, discourse: Discourse) -> Decision:
    """A resolver's decision for a noun phrase, unless the sentence's structure forbids it."""
    if signs(noun, discourse.current, discourse):
        return Decision("entity", reason="it signs the text", participant="sender")
    reasons = (_barred(noun, each, discourse) for each in decision.targets)
    reason = next(filter(None, reasons), None)
    return Decision("unresolved", reason=reason) if reason else decision


def merge(resolution: Resolution, discourse: Discourse) -> None:
    """Put a mention in the chain of its targets, or of the speaker whom it names."""
    mention, decision, chains = resolution.pronoun, resolution.decision, discourse.chains
    if mention.is_pronoun and mention.lemma == "we" and decision.status == "entity":
        return _merge_group(mention, decision, discourse)
    targets = [t for t in decision.targets if t in chains and not discourse.is_pleonastic(t)]
    if targets:
        chains.merge_with_all(mention, targets)
    if len(targets) > 1:
        chains[mention].chain.named = resolution.antecedents
    if decision.participant:
        _merge_party(mention, decision, discourse)
    return None


def merge_equated(mention: Mention, discourse: Discourse) -> None:
    """Merge a mention with the earlier phrases that its sentence says that it is."""
    for link, other in _equations(mention, discourse):
        if _is_asserted(link, other, discourse) and _is_identity(mention, link, other, discourse):
            discourse.chains.merge(mention, other)


def merge_namesakes(discourse: Discourse) -> None:
    """Merge the present sentence's names with their earlier uses, at any distance.

    A noun with a number, such as "order #5678", is as good as a name.
    """
    for mention in discourse.current.analysis.mentions:
        after = (mention.phrase_text or "")[mention.head.end - mention.phrase.start :]
        if naming.is_redacted(mention, in_part=True):
            continue
        if mention.kind in ("noun", "name") and (number := _NUMBER.fullmatch(after)):
            discourse.chains.identify(mention, (*mention.names, mention.lemma, number[1]))
        elif contrast.name_words(mention) and not _is_part_of_name(mention, discourse):
            discourse.chains.identify(mention, _key(naming.name_of(mention).text))


def _is_part_of_name(mention: Mention, discourse: Discourse) -> bool:
    """Whether it is an ordinary word in a longer name, as "Fame" is in "Hall of Fame"."""
    if mention.kind != "name" or mention.function != "complement" or mention.names:
        return False
    is_word = can_be(mention.lemma, "noun") and not find("places", mention.lemma)
    names = (each for each in discourse.current.analysis.mentions if each.kind == "name")
    return is_word and any(each.head == mention.container for each in names)


def _merge_party(pronoun: Mention, decision: Decision, discourse: Discourse) -> None:
    party, document = str(decision.participant), discourse.document
    name = naming.label(party)
    if party in ROLES and decision.targets:  # The name in a vocative may be a later speaker's.
        name = naming.name_of(decision.targets[0])
        party = str(name.text)
    elif party in ROLES:
        known = document.sender if party == "sender" else document.addressee
        name = naming.label(known or party, is_role=True)
    discourse.chains.identify(pronoun, _key(party), name)


def _merge_group(pronoun: Mention, decision: Decision, discourse: Discourse) -> None:
    """One speaker's "we" is one entity, and is not that speaker."""
    speaker = next(iter(decision.targets), None)
    if speaker and speaker.agreement.number == "pl":
        discourse.chains.merge(pronoun, speaker)
    else:
        own = discourse.chains[speaker].chain if speaker else None
        who = own.best_name().text if own else decision.participant
        name = naming.label(f"{who} and others", is_role=True) if who else naming.Name()
        discourse.chains.identify(pronoun, ("we", who or own), name)


def _barred(noun: Mention, target: Mention, discourse: Discourse) -> str | None:
    """Why a noun phrase cannot be what the resolver links it to."""
    chains = discourse.chains
    for link, other in _equations(noun, discourse):
        if target in chains and chains[other].chain is chains[target].chain:
            return None if _is_asserted(link, other, discourse) else "it is not said to be that"
    if noun.function == "predicate" and noun.determiner == "indefinite":
        return "it only describes its subject"  # Or else all who are "a doctor" would be one.
    if noun.lemma in ("that", "those") and noun.phrase.end > noun.head.end:
        return "it only stands for a noun"  # "My views are like those of a driver."
    if _is_part_of_name(noun, discourse):
        return "it is part of a name"
    is_nested = noun.phrase.covers(target.head) or target.phrase.covers(noun.head)
    is_near = target.position == noun.position
    return "i-within-i" if is_near and is_nested and target.kind != "verb" else None


def _equations(mention: Mention, discourse: Discourse) -> Iterator[tuple[Mention, Mention]]:
    """The earlier phrases that apposition, a verb such as "be", or "known as" ties a mention to.

    Each comes after the phrase that has that place in the tree. This is the mention itself, or its
    coordination in "Ann is a poet and a critic", where one person is each of the two.
    """
    mentions = discourse.current.analysis.mentions
    link = mention
    if mention.function == "conjunct":
        link = next((each for each in mentions if each.head == mention.container), mention)
    heads = {link.subject} if naming.is_alias(link) else link.same
    for other in (each for each in mentions if each.head in heads and each.head < link.head):
        if link is mention or (_is_singular(mention) and _is_singular(other)):
            yield link, other


def _is_asserted(link: Mention, other: Mention, discourse: Discourse) -> bool:
    """Whether two phrases are equated in earnest: not denied, doubted or asked, nor as owner."""
    text = discourse.current.sentence.prose
    is_asked = link.function == "predicate" and text.rstrip().endswith("?")
    is_nested = other.phrase.covers(link.head)  # "A tone that was not her own".
    is_denied = _DENIAL.search(
        text, (other.head if is_nested else other.phrase).end, link.head.start
    )
    is_doubted = _DOUBT.search(text, other.phrase.end, link.phrase.start)
    is_owner = link.possessive or other.possessive or _GENITIVE.match(text, link.head.end)
    return not (is_asked or is_denied or is_doubted or is_owner or discourse.is_pleonastic(other))


def _is_identity(mention: Mention, link: Mention, other: Mention, discourse: Discourse) -> bool:
    """Whether the two are one thing, and neither is the other's age, date, price or member."""
    is_figure = (mention.text or "")[:1].isdigit()
    is_number = mention.kind == "quantity" and (is_figure or mention.phrase == mention.head)
    is_number |= _FIGURE.fullmatch(other.phrase_text or "") is not None
    is_date = mention.kind == "time" and other.kind != "time" and not other.is_pro_form
    is_price = mention.kind == "time" and not (mention.text or "").isalnum()  # Its head is "$".
    is_member = mention.kind == "name" and _is_singular(mention) and other.agreement.number == "pl"
    if is_number or is_date or is_price or is_member:
        return False
    if mention.kind == "coordination" and _is_singular(other):
        return False
    if link.function == "apposition":
        return not _only_stands_beside(mention, other, discourse)
    return link.function != "predicate" or link.governor in _EQUATING


def _only_stands_beside(mention: Mention, other: Mention, discourse: Discourse) -> bool:
    """As in "a mop, rags", "Bilbao, Spain", and the part and its actor in "Hamlet (Ann Lee)".

    A reflexive has its own link, so that "he braved the storm himself" does not make him the storm.
    """
    if mention.reflexive or contrast.agreement(mention, other, discourse):
        return True
    if naming.is_redacted(mention) and naming.is_redacted(other):
        return True
    names = contrast.name_words(mention), contrast.name_words(other)
    if all(names) and contrast.are_one_name(*names):
        return False
    scored = discourse.current.analysis.probabilities.get(mention)
    if scored and scored.unnamed > _UNRELATED:  # A tree takes many a list for an apposition.
        return True
    if mention.kind != "name":
        return False
    is_address = other.kind == "name" and find("places", mention.lemma) is not None
    is_person = any(discourse.lexicon.agreement(each).animate for each in (mention, other))
    return is_address or (is_person and contrast.names_conflict(mention, [other]))


def _is_singular(mention: Mention) -> bool:
    return mention.agreement.number == "sg"


def _key(name: str | None) -> str:
    """A name without its case and spacing, since a label may be "AnnReyes" or "ANN REYES"."""
    return "".join((name or "").casefold().split())
