"""What is weighed beside the encoder's score. A feature's name is what `explain` prints."""

import math
from collections.abc import Iterator

from mrsanaphora.knowledge.vocabulary import WEIGHTS
from mrsanaphora.model import Mention
from mrsanaphora.resolvers import binding, constraints, constructions, scope
from mrsanaphora.resolvers.discourse import Discourse
from mrsanaphora.resolvers.trained.choices import Choice
from mrsanaphora.resolvers.trained.support import probabilities_of

ENCODER = "encoder"

OWN = "your labels: "
"""Begins the features that hold of one kind of text alone. Only `train` gives them weights."""

PRIOR = {
    ENCODER: 1.0,
    "gender differs from --lexicon": -8.0,
    "gender agrees with --lexicon": 2.0,
    "in the domain": 1.0,
    "Principle A: binder of a conjunct": -2.0,
    "Principle C: adverbial clause": -2.0,
    "Principle B: prepositional object": -4.0,
    "Principle C: prepositional object": -4.0,
    "Principle B: co-arguments": -4.0,
    "Principle C: co-arguments": -4.0,
    "Principle B: coordinated co-arguments": -4.0,
    "Principle C: coordinated co-arguments": -4.0,
    "Principle C: c-commanding subject": -4.0,
    "grammar: inaccessible": -1.0,
}
"""The weights before any fitting. The tuning sets have no user's lexicon, so those two stay."""

UNHELPFUL = frozenset(
    f"grammar: {name}"
    for name in (
        "an argument",
        "it has a variable",
        "left of a compound",
        "object of the main verb",
        "same argument of the same predicate",
    )
)
"""These add nothing on the tuning sets, so the shipped models leave them out. A user's may not."""

_FAR = 10  # Sentences. Any longer gap counts the same.
_NEGLIGIBLE = 1e-3  # A probability.

Feature = tuple[str, float]


def features(pronoun: Mention, choice: Choice, discourse: Discourse) -> dict[str, float]:
    """The evidence for and against a choice."""
    found = {ENCODER: math.log(choice.chance)}
    kind = "separate antecedents" if choice.members else choice.status
    if kind != "entity":
        # "He" and "she" share their weights, so that no fitting can set them apart.
        word = "he or she" if pronoun.lemma in ("he", "she") else pronoun.lemma
        found[f"{kind}, for {word}"] = 1.0
    if len(choice.named) == 1 and choice.status == "entity":
        found |= _agreement(pronoun, choice.named[0], discourse)
        found |= _domain(choice.named[0], discourse)
    if choice.through:
        # Not to the chain's last mention, or one doubtful answer would confirm itself ever after.
        gap = pronoun.position - choice.through.position
        found["distance in sentences"] = math.log1p(min(max(gap, 0), _FAR))
    if broken := choice.mentions and binding.violation(pronoun, choice.mentions, discourse):
        found[broken.name] = 1.0
    if discourse.current.analysis.reader == "mrs":
        found |= ((f"grammar: {name}", 1.0) for name in _grammar(pronoun, choice, discourse))
    return found | {OWN + name: 1.0 for name in _own(pronoun, choice)}


def doubts(pronoun: Mention, taken: Choice, discourse: Discourse) -> dict[str, float]:
    """What makes a link to a noun phrase less sure than its probability says. It moves no link."""
    if taken.status != "entity":
        return {}
    noun, unnamed = taken.named[0], probabilities_of(pronoun, discourse).unnamed
    is_person = pronoun.lemma in ("he", "she")
    return {
        "the text may not name it": 0.0 if is_person else math.log1p(unnamed / _NEGLIGIBLE),
        "inside another noun phrase": float(noun.container is not None),
    }


def _agreement(pronoun: Mention, noun: Mention, discourse: Discourse) -> Iterator[Feature]:
    is_users = discourse.lexicon.is_listed(noun)
    if not constraints.number_agreement(pronoun, noun, discourse):
        yield "number differs", 1.0
    if not constraints.gender_agreement(pronoun, noun, discourse):
        yield "gender differs from --lexicon" if is_users else "gender differs", 1.0
    elif pronoun.agreement.gender and pronoun.agreement.gender != "m-or-f":
        is_same = discourse.lexicon.agreement(noun).gender == pronoun.agreement.gender
        if is_same and (is_users or pronoun.lemma != "it"):
            yield "gender agrees with --lexicon" if is_users else "gender agrees", 1.0


def _domain(noun: Mention, discourse: Discourse) -> Iterator[Feature]:
    if term := discourse.domain and discourse.domain.term_for(noun):
        yield "in the domain", term.weight / WEIGHTS["table"]


def _grammar(pronoun: Mention, choice: Choice, discourse: Discourse) -> Iterator[str]:
    if choice.status == "pleonastic" and pronoun.variable is not None:
        entity = discourse.current.analysis.in_grammar(pronoun)
        yield "an argument" if constructions.is_argument(entity) else "it has a variable"
    if choice.status != "entity" or choice.through is None:
        return
    mention = choice.through
    if any(scope.binding(pronoun, each, discourse) == "inaccessible" for each in choice.named):
        yield "inaccessible"
    if mention.predicate is None:
        return
    if mention.function == "modifier":
        yield "left of a compound"
    elif mention.role in ("subject", "object"):
        yield f"{mention.role} of the main verb"
    if mention.kind in ("time", "gerund"):
        yield "a time or a gerund"
    if set(mention.frames) & set(pronoun.frames):
        yield "same argument of the same predicate"


def _own(pronoun: Mention, choice: Choice) -> Iterator[str]:
    is_noun = choice.status == "entity" and len(choice.named) == 1
    answer = choice.named[0].lemma if is_noun else f"({choice.status})"
    yield f"{pronoun.lemma} for {answer}"
    if is_noun and choice.through:
        mention = choice.through
        yield f"{pronoun.lemma} for {mention.function} {mention.preposition}".rstrip()
    if pronoun.governor:
        yield f"{pronoun.lemma}, {pronoun.function} of {pronoun.governor}, for {answer}"
