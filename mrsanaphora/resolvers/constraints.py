"""What rules a candidate out. A constraint's name is what `explain` prints.

A constraint is a function that is true where the link is allowed.
"""

from collections.abc import Callable, Iterable

from mrsanaphora.model import Mention
from mrsanaphora.resolvers.discourse import Discourse
from mrsanaphora.resolvers.phrases import headed_by

Constraint = Callable[[Mention, Mention, Discourse], bool]

_GENDERS = {"m": {"m"}, "f": {"f"}, "n": {"n"}, "m-or-f": {"m", "f"}}


def violated(
    constraints: Iterable[Constraint], pronoun: Mention, candidate: Mention, discourse: Discourse
) -> str | None:
    """The name of the first constraint that the link breaks."""
    for constraint in constraints:
        if not constraint(pronoun, candidate, discourse):
            return constraint.__name__.replace("_", " ")
    return None


def referring_phrase(pronoun: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Dates, times, measures, gerunds and pleonastic pronouns are no antecedents."""
    if candidate.kind in ("time", "gerund", "expletive") or is_clock_time(candidate, discourse):
        return False
    return not discourse.is_pleonastic(candidate)


def is_clock_time(mention: Mention, discourse: Discourse) -> bool:
    """Whether the grammar reads it as a time of day, a part of one, or a list that holds one."""
    members = [headed_by(head, mention, discourse) for head in mention.conjuncts]
    for each in (mention, *members):
        if each and each.predicate and "clock" in discourse.grammar.word(each.predicate).classes:
            return True
    return False


def person_agreement(pronoun: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """The two have one person."""
    return pronoun.agreement.person == candidate.agreement.person


def number_agreement(pronoun: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Their numbers unify. A group noun may also be "they"."""
    wanted, has = pronoun.agreement.number, candidate.agreement.number
    if wanted is None or has is None or wanted == has:
        return True
    return wanted == "pl" and discourse.lexicon.agreement(candidate).group


def gender_agreement(pronoun: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Their genders unify, as the grammar and the lexicon give them."""
    wanted, has = pronoun.agreement.gender, discourse.lexicon.agreement(candidate).gender
    return wanted is None or has is None or not _GENDERS[wanted].isdisjoint(_GENDERS[has])


def known_person(pronoun: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Outside English, "he" and "she" take only what is known to be a person.

    English has a lexicon that rules most things out. Elsewhere any noun would agree, so there must
    be a sign: a gender from the grammar, an entry in the user's lexicon, or a name as the subject
    of one of the last sentences.
    """
    if discourse.grammar.is_english or pronoun.agreement.gender in (None, "n"):
        return True
    known = discourse.lexicon.agreement(candidate)
    if known.gender is not None or known.animate is not None:
        return known.animate is not False
    is_near = pronoun.position - candidate.position <= 2
    return is_near and candidate.kind == "name" and candidate.function == "subject"


def binding(pronoun: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Only a reflexive can stand for another argument of its own verb."""
    return pronoun.reflexive or not are_coarguments(pronoun, candidate)


def noun_phrase(pronoun: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """The left of a compound, as in "coffee cup", is no noun phrase."""
    return candidate.function != "modifier"


def known_referent(pronoun: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """A pronoun that is still to come stands for nothing yet."""
    return not (candidate.is_pronoun and follows(candidate, pronoun))


def reflexive_binding(pronoun: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """A reflexive stands for another argument of its own verb, if that has any before it."""
    return not is_bound(pronoun) or are_coarguments(pronoun, candidate)


def is_bound(pronoun: Mention) -> bool:
    """Whether it is a reflexive after another argument of its verb, unlike "the king himself"."""
    return pronoun.reflexive and any(head < pronoun.head for head in pronoun.coarguments)


def follows(candidate: Mention, pronoun: Mention) -> bool:
    """Whether a link to the candidate would be cataphoric."""
    return candidate.position == pronoun.position and candidate.head > pronoun.head


def are_coarguments(pronoun: Mention, candidate: Mention) -> bool:
    """Whether the two are arguments of one predicate."""
    return pronoun.position == candidate.position and candidate.head in pronoun.coarguments


AGREEMENT = (referring_phrase, person_agreement, number_agreement, gender_agreement, known_person)
