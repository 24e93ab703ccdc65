"""What the two exits are trained to lower: links, distillation, tags and trees."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from mrsanaphora.encoder import heads
from mrsanaphora.encoder.heads import LinkScores, Weights
from mrsanaphora.encoder.segments import Window, window
from mrsanaphora.encoder.transformer import Encoding, Transformer, dropped
from mrsanaphora.training.examples import Excerpt, Targets, targets, without_pronouns

_SYNTAX = 0.1  # Each of a word's tag, governor and relation, beside a pronoun's link.
_DISTILLATION = 0.3  # The share of the student's loss that is the teacher's answer.
_NOUNS_ALONE = 0.6  # A pronoun's link to a noun, where a link to a pronoun would also do.


class Inventory(NamedTuple):
    """The tags, each as "UPOS XPOS", and the relations that the syntax head tells apart."""

    tags: list[str]
    relations: list[str]


def log_probabilities(scores: LinkScores, low: int, wanted: Targets) -> Tensor:
    """Each anaphor's distribution over its columns. The window begins at word `low`."""
    after = scores.fit.shape[1] - low - scores.attention.shape[1]
    links = scores.fit + scores.distance + functional.pad(scores.attention, (low, after))
    allowed = torch.as_tensor(wanted.allowed, device=links.device)
    return torch.cat([links, scores.status], 1).masked_fill(~allowed, -1e4).log_softmax(1)


def antecedent_loss(logs: Tensor, wanted: Targets) -> Tensor:
    """The negative log of the probability of all right antecedents."""
    right = torch.as_tensor(wanted.right, device=logs.device)
    likelihoods = logs[wanted.owners].masked_fill(~right, -1e4).logsumexp(1)
    return -likelihoods @ logs.new_tensor(wanted.weights)


def link_loss(logs: Tensor, separate: Tensor, wanted: Targets) -> Tensor:
    """That, and the same for their being several."""
    several = logs.new_tensor([len(each.right) > 1 for each in wanted.answers])
    counted = logs.new_tensor([each.pronoun for each in wanted.answers])
    return antecedent_loss(logs, wanted) + functional.binary_cross_entropy_with_logits(
        separate, several, counted, reduction="sum"
    )


class Loss:
    """The loss of one batch. `tally` counts what was right, and out of how many."""

    def __init__(self, transformer: Transformer, weights: Weights, inventory: Inventory) -> None:
        self._transformer, self._weights = transformer, weights
        self._tags = {name: number for number, name in enumerate(inventory.tags)}
        self._relations = {name: number for number, name in enumerate(inventory.relations)}
        self.tally: Counter[tuple[str, bool]] = Counter()

    def __call__(self, batch: Sequence[Excerpt]) -> Tensor | None:
        """None if nothing in the batch has an answer."""
        windows = [[window(segments) for segments in excerpt.windows] for excerpt in batch]
        ids = [each.ids for own in windows for each in own]
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            encoded = self._transformer(ids, heads.part(self._weights, "adapter"))
        streams = {name: iter(each) for name, each in encoded.items()}
        terms: list[Tensor] = []
        for excerpt, own in zip(batch, windows, strict=True):
            exits = {name: [next(stream) for _ in own] for name, stream in streams.items()}
            states = {name: _word_states(own, encodings) for name, encodings in exits.items()}
            terms += self._links(excerpt, own, exits, states)
            if "compact" in states:
                terms += self._syntax(excerpt, states["compact"])
        return torch.stack(terms).sum() if terms else None

    def _links(
        self,
        excerpt: Excerpt,
        windows: list[Window],
        exits: dict[str, list[Encoding]],
        states: dict[str, Tensor],
    ) -> Iterator[Tensor]:
        weights = {name: heads.part(self._weights, name) for name in exits}
        keys = {name: heads.keys(weights[name], states[name]) for name in exits}
        places, high = excerpt.places(), 0
        for number, own in enumerate(windows):
            low, high = high, high + len(own.firsts)
            if (wanted := targets(excerpt, places, low, high)) is None:
                continue
            rows, logs = wanted.anaphors, {}
            pairs = heads.pair_features(places, rows, (low <= places.words) & (places.words < high))
            for name, encodings in exits.items():
                seen = heads.attention_features(encodings[number].attention, own.firsts[rows - low])
                seen = [each.float() for each in seen]
                total = states[name].new_tensor(own.total)
                scores = heads.link_scores(
                    weights[name], states[name][rows], keys[name], pairs, seen, total
                )
                logs[name] = log_probabilities(scores, low, wanted)
                share = 1 - _DISTILLATION if name == "compact" else 1
                yield share / 2 * link_loss(logs[name], scores.separate, wanted)
                self._count_links(f"{name} {excerpt.corpus}", logs[name], wanted)
            if "compact" in logs:
                counts = total.new_tensor([each.weight for each in wanted.answers])
                taught = (logs["neural"].detach().exp() * logs["compact"]).sum(1)
                yield -_DISTILLATION / 2 * taught @ counts
            else:
                nouns = without_pronouns(wanted, excerpt)
                yield (
                    _NOUNS_ALONE / 2 * antecedent_loss(log_probabilities(scores, low, nouns), nouns)
                )

    def _count_links(self, name: str, logs: Tensor, wanted: Targets) -> None:
        best = logs.argmax(1).tolist()
        for row, right in zip(wanted.owners, wanted.right, strict=True):
            kind = name if wanted.answers[row].pronoun else f"{name.split()[0]} nouns"
            self.tally[kind, bool(right[best[row]])] += 1

    def _syntax(self, excerpt: Excerpt, states: Tensor) -> Iterator[Tensor]:
        weights, high = heads.part(self._weights, "syntax"), 0
        for segment in (segment for own in excerpt.windows for segment in own):
            low, high = high, high + len(segment.spans)
            if not (tree := excerpt.text.trees.get(segment)):
                continue
            own, governors = states[low:high], np.array([arc.governor for arc in tree])
            parts = (
                (heads.tag_scores(weights, own), [self._tags.get(a.tag, -100) for a in tree]),
                (heads.arc_scores(weights, own), governors),
                (
                    heads.relation_scores(weights, own, governors),
                    [self._relations.get(arc.relation, -100) for arc in tree],
                ),
            )
            hits = []
            for scores, right in parts:
                wanted = torch.as_tensor(right, device=own.device)
                hits.append(scores.argmax(1) == wanted)
                yield _SYNTAX * functional.cross_entropy(scores, wanted, reduction="sum")
            self.tally.update(("LAS", hit) for hit in (hits[1] & hits[2]).tolist())


def _word_states(windows: list[Window], encodings: list[Encoding]) -> Tensor:
    pairs = zip(windows, encodings, strict=True)
    means = [each.states.new_tensor(own.mean) @ each.states for own, each in pairs]
    return dropped(torch.cat(means))
