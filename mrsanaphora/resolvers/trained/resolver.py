"""`compact` and `neural`: weighs a pronoun's choices, and says what made each score."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from mrsanaphora import machine
from mrsanaphora.encoder import archive
from mrsanaphora.errors import Error
from mrsanaphora.model import Candidate, Decision, Mention
from mrsanaphora.options import ResolverOptions
from mrsanaphora.resolvers import constructions
from mrsanaphora.resolvers.discourse import Discourse
from mrsanaphora.resolvers.registry import Resolver
from mrsanaphora.resolvers.trained import evidence, support
from mrsanaphora.resolvers.trained.choices import Choice, choices_for
from mrsanaphora.resolvers.trained.model import Model, load_model

if TYPE_CHECKING:
    from mrsanaphora.encoder.base import Encoder

_BELIEVED = 0.01  # A chain that is less likely than this is not passed on to later pronouns.


class Weighing(NamedTuple):
    """A pronoun's allowed choices with their features, and the one taken, with how sure it is."""

    features: dict[Choice, dict[str, float]]
    taken: Choice
    probability: float
    doubts: dict[str, float]


class Trained:
    """An encoder's links, with the grammar's constraints and a few weighed factors."""

    expletive_confidence = None  # Its mentions come from the words, so none is an expletive.

    def __init__(self, load_encoder: "Callable[[], Encoder]", model: Model) -> None:
        self.load_encoder, self.model = load_encoder, model

    def decide(self, pronoun: Mention, discourse: Discourse) -> Decision:
        """The likeliest referent."""
        return self.weigh(pronoun, discourse)[0]

    def link(self, mention: Mention, discourse: Discourse) -> Decision:
        """The earlier mention that a noun phrase corefers with, if any."""
        return support.link(mention, discourse)

    def weigh(self, pronoun: Mention, discourse: Discourse) -> tuple[Decision, Weighing]:
        """The decision, and what it was made from."""
        if discourse.current.sentence.text is None:
            raise Error(
                f"{discourse.document.source}: item {pronoun.i_id} has no text for the encoder "
                "to read; give --text, or use --resolver learned"
            )
        choices, barred = choices_for(pronoun, discourse)
        features = {each: evidence.features(pronoun, each, discourse) for each in choices}
        scores = {each: self.model.score(features[each]) for each in choices}
        chances = _softmax(scores)
        taken, probability = _best(chances)
        ranked = sorted(choices, key=lambda each: (each is not taken, -scores[each]))
        candidates = (
            Candidate(
                _targets(each, discourse) or each.shown,
                scores[each],
                self.model.factors(features[each]),
                note=_note(each),
            )
            for each in ranked
        )
        targets, doubts = _targets(taken, discourse), evidence.doubts(pronoun, taken, discourse)
        decision = Decision(
            "entity" if targets and taken.status == "unresolved" else taken.status,
            targets,
            scores[taken],
            _reason(pronoun, taken, discourse),
            (*candidates, *barred) if discourse.explaining else (),
            self.model.confidence(taken.status, probability, doubts),
            belief=_belief(pronoun, taken, chances),
        )
        return decision, Weighing(features, taken, probability, doubts)


def load_resolver(options: ResolverOptions) -> Resolver:
    """The resolver that the options name; or the frozen `neural`, for a model of format 1."""
    if options.model and archive.version(options.model) == 1:
        from mrsanaphora.resolvers.format1.neural import Neural

        return Neural(options)
    model = load_model(options.resolver, options.model)
    return Trained(encoder_loader(options), model)


def encoder_loader(options: ResolverOptions) -> "Callable[[], Encoder]":
    """What gives the encoder of `compact` or of `neural`.

    That of `neural` is loaded now, since it may be missing and since workers can then share it.
    """
    if options.resolver != "neural":
        return _compact
    load = partial(_neural, options.encoder, options.device)
    load()
    return load


@machine.once
def _neural(name: str | None, device: str) -> "Encoder":
    from mrsanaphora.encoder.neural import Neural

    return Neural(name, device)


def _compact() -> "Encoder":
    from mrsanaphora.encoder import compact

    return compact.load()


def _softmax(scores: dict[Choice, float]) -> dict[Choice, float]:
    top = max(scores.values())
    total = sum(math.exp(each - top) for each in scores.values())
    return {choice: math.exp(score - top) / total for choice, score in scores.items()}


def _best(chances: dict[Choice, float]) -> tuple[Choice, float]:
    """The likeliest noun phrase, unless it is likelier that the pronoun stands for none."""
    nouns = [each for each in chances if each.status == "entity"]
    others = [each for each in chances if each.status != "entity"]
    unnamed = sum(chances[each] for each in others if each.status == "unresolved")
    noun = max(nouns, key=chances.__getitem__, default=None)
    if noun and chances[noun] >= sum(chances[each] for each in others):
        return noun, chances[noun]
    shown = {each: unnamed if each.status == "unresolved" else chances[each] for each in others}
    other = max(others, key=lambda each: (shown[each], chances[each]))
    return other, shown[other]


def _belief(pronoun: Mention, taken: Choice, chances: dict[Choice, float]) -> dict[Mention, float]:
    """The chance of each likely chain. The pronoun itself stands for the one that it joins."""
    belief = {
        each.chain.mentions[-1]: chance
        for each, chance in chances.items()
        if each.chain and each is not taken and chance > _BELIEVED
    }
    return belief if taken.status == "pleonastic" else belief | {pronoun: chances[taken]}


def _targets(choice: Choice, discourse: Discourse) -> tuple[Mention, ...]:
    """The pronoun that the link goes through, where that leads to the same nouns; or those."""
    through = choice.through
    earlier = discourse.resolution(through) if through and not through.is_participant else None
    if earlier and (earlier.antecedents, earlier.status) == (choice.named, choice.status):
        return (earlier.pronoun,)
    return choice.named


def _note(choice: Choice) -> str:
    if choice.members:
        return "separate antecedents"
    return "" if choice.status == "entity" else choice.status


def _reason(pronoun: Mention, taken: Choice, discourse: Discourse) -> str:
    if constructions.tag_subject(pronoun, discourse):
        return "a tag question repeats its subject"
    return "the likeliest chain" if taken.named else "the likeliest outcome"
