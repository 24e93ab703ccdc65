"""What training lowers: the cross-entropy of links, tags and trees."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from mrsanaphora.encoder import heads, trees
from mrsanaphora.encoder.archive import part
from mrsanaphora.encoder.heads import LinkScores
from mrsanaphora.encoder.segments import Window, window
from mrsanaphora.encoder.transformer import Encoding, Transformer, Weights
from training.examples import Excerpt, Targets, targets, without_pronouns
from training.gradients import dropped
from training.texts import Arc

# The weights of the other losses, where that of a pronoun's link is 1.
_SYNTAX = 0.3  # Each of a word's tag, governor and relation.
_NOUNS_ALONE = 0.6  # A pronoun's link to a noun, where a link to a pronoun would also do.

_DROPOUT = 0.1  # Of the states that the heads are given.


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
    """The negative log of the probability of each right antecedent, by any of its mentions."""
    right = torch.as_tensor(wanted.right, device=logs.device)
    likelihoods = logs[wanted.owners].masked_fill(~right, -1e4).logsumexp(1)
    return -likelihoods @ logs.new_tensor(wanted.weights)


def separateness_loss(log_odds: Tensor, wanted: Targets) -> Tensor:
    """The cross-entropy of whether each pronoun has separate antecedents."""
    several = log_odds.new_tensor([each.separate for each in wanted.answers])
    counted = log_odds.new_tensor([each.pronoun for each in wanted.answers])
    return functional.binary_cross_entropy_with_logits(log_odds, several, counted, reduction="sum")


class Loss:
    """The loss of one batch. `tally` counts the right and the wrong answers of each kind.

    `weights` holds the link head and, if there is an `inventory`, the syntax head.
    """

    def __init__(
        self, transformer: Transformer, weights: Weights, inventory: Inventory | None
    ) -> None:
        self._transformer, self._inventory = transformer, inventory
        self._link_head, self._syntax_head = part(weights, "links"), part(weights, "syntax")
        self.tally: Counter[tuple[str, bool]] = Counter()

    def __call__(self, batch: Sequence[Excerpt]) -> Tensor | None:
        """None if nothing in the batch has an answer."""
        windows = [[window(segments) for segments in excerpt.windows] for excerpt in batch]
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            encoded = iter(self._transformer([each.ids for own in windows for each in own]))
        terms: list[Tensor] = []
        for excerpt, own in zip(batch, windows, strict=True):
            encodings = [next(encoded) for _ in own]
            states = _word_states(own, encodings)
            terms += self._links(excerpt, own, encodings, states)
            if self._inventory:
                terms += self._syntax(excerpt, states, self._inventory)
        return torch.stack(terms).sum() if terms else None

    def _links(
        self, excerpt: Excerpt, windows: list[Window], encodings: list[Encoding], states: Tensor
    ) -> Iterator[Tensor]:
        keys, places, high = heads.keys(self._link_head, states), excerpt.places(), 0
        for own, encoding in zip(windows, encodings, strict=True):
            low, high = high, high + len(own.firsts)
            if (wanted := targets(excerpt, places, low, high)) is None:
                continue
            rows, total = wanted.anaphors, states.new_tensor(own.total)
            pairs = heads.pair_features(places, rows, (low <= places.words) & (places.words < high))
            seen = heads.attention_features(encoding.attention, own.firsts[rows - low])
            seen = (each.float() for each in seen)
            scores = heads.link_scores(self._link_head, states[rows], keys, pairs, seen, total)
            logs = log_probabilities(scores, low, wanted)
            self._count_links(excerpt.corpus, logs, wanted)
            yield antecedent_loss(logs, wanted) + separateness_loss(scores.separate, wanted)
            nouns = without_pronouns(wanted, excerpt)
            yield _NOUNS_ALONE * antecedent_loss(log_probabilities(scores, low, nouns), nouns)

    def _count_links(self, corpus: str, logs: Tensor, wanted: Targets) -> None:
        """Count whether each anaphor's best column is in its first right antecedent."""
        firsts = np.searchsorted(wanted.owners, np.arange(len(wanted.answers)))
        hits = wanted.right[firsts, logs.argmax(1).tolist()].tolist()
        kinds = (corpus if answer.pronoun else "nouns" for answer in wanted.answers)
        self.tally.update(zip(kinds, hits, strict=True))

    def _syntax(self, excerpt: Excerpt, states: Tensor, inventory: Inventory) -> Iterator[Tensor]:
        """The arcs are scored a sentence at a time, and the tags and relations all at once."""
        head, high = self._syntax_head, 0
        arcs: list[Arc] = []
        words: list[int] = []
        governors, attached = [], []
        for segment in (segment for own in excerpt.windows for segment in own):
            low, high = high, high + len(segment.spans)
            if tree := excerpt.text.trees.get(segment):
                own = [arc.governor for arc in tree]
                governors += [len(words) + each for each in own]
                words += range(low, high)
                arcs += tree
                loss, hits = _cross_entropy(trees.arc_scores(head, states[low:high]), own)
                attached.append(hits)
                yield loss
        if arcs:
            tags, relations = ({name: n for n, name in enumerate(each)} for each in inventory)
            scores = trees.tag_scores(head, states[words])
            yield _cross_entropy(scores, [tags.get(arc.tag) for arc in arcs])[0]
            scores = trees.relation_scores(head, states[words], np.array(governors))
            loss, hits = _cross_entropy(scores, [relations.get(arc.relation) for arc in arcs])
            self.tally.update(("LAS", hit) for hit in (hits & torch.cat(attached)).tolist())
            yield loss


def _cross_entropy(scores: Tensor, right: Sequence[int | None]) -> tuple[Tensor, Tensor]:
    """A syntax loss, and which rows are right. A row whose answer is None teaches nothing."""
    wanted = torch.tensor([-1 if each is None else each for each in right], device=scores.device)
    loss = functional.cross_entropy(scores, wanted, ignore_index=-1, reduction="sum")
    return _SYNTAX * loss, scores.argmax(1) == wanted


def _word_states(windows: list[Window], encodings: list[Encoding]) -> Tensor:
    pairs = zip(windows, encodings, strict=True)
    means = [each.states.new_tensor(own.mean) @ each.states for own, each in pairs]
    return dropped(torch.cat(means), _DROPOUT)
