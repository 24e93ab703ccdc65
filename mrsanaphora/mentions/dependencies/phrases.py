"""The stretch of words that each head's phrase takes up.

A phrase grows outwards from its head over neighbouring words only, so a word that is attached
from afar, rightly or wrongly, never drags in what lies between.
"""

import re
from collections.abc import Collection
from itertools import accumulate

from mrsanaphora.mentions.dependencies.nodes import Node
from mrsanaphora.mentions.spans import tidy_phrase
from mrsanaphora.model import Span

MAX_CHARACTERS = 300
"""A longer phrase loses what follows its head, and then the rest."""

_BEFORE_NOUN = ("det", "amod", "compound", "nummod", "nmod", "flat", "goeswith", "conjunct")
_AFTER_NOUN = ("nmod", "obj", "acl", "amod", "nummod", "flat", "fixed", "goeswith", "conjunct")
_SMALL_WORD = r"(?:an?|the|and|or|of|in|on|at|to|for|from|with|by|&)"
_TITLE_WORD = r"[A-Z\d][\w'’-]*"
# At the start of a sentence, '"Poor Tom," she said' is speech.
_TITLE = re.compile(
    rf"""(?:(?<=[\s(])|^(?!.*?[,.!?]["”]))
    ["“]{_TITLE_WORD}(?:(?:\s+{_SMALL_WORD})*\s+{_TITLE_WORD}){{1,9}}[,.!?]?["”]""",
    re.VERBOSE,
)
_BREAKS = frozenset(",;:([-–—.!?")


class Phrases:
    """The phrases of one tree. `nouns` are the heads of its noun phrases."""

    def __init__(self, text: str, top: Node, nodes: list[Node], nouns: Collection[Node]) -> None:
        self._text, self._nodes, self._nouns = text, nodes, nouns
        self._words_before = [0, *accumulate(not node.is_mark for node in nodes)]
        # The first and last word of all that hangs from a node, and of its phrase.
        self._whole: dict[Node, tuple[int, int]] = {}
        self._own: dict[Node, tuple[int, int]] = {}
        for node in reversed(list(top.descendants())):
            left, right = self._neighbours(node, -1), self._neighbours(node, 1)
            first = self._whole[left[-1]][0] if left else node.index
            self._whole[node] = first, self._whole[right[-1]][1] if right else node.index
            if node in nouns:
                self._own[node] = self._noun_start(node, left), self._noun_end(node, right)
            else:
                self._own[node] = node.index, self._clause_end(node, right)
        self._titles: dict[Node, Span] = {}
        for title in (Span(*found.span()) for found in _TITLE.finditer(text)):
            inside = (each for each in top.descendants() if title.covers(each.span))
            if head := next((each for each in inside if each in nouns and not each.pronoun), None):
                self._titles[head] = title

    def span(self, head: Node) -> Span:
        """A noun with its determiner and restrictive modifiers; a verb with what follows it.

        The highest noun of a title in quotation marks has all of it, whatever its syntax.
        """
        first, last = (self._nodes[at].span for at in self._own[head])
        if title := self._titles.get(head):
            return Span(min(first.start, title.start), max(last.end, title.end))
        for end in (last.end, head.span.end):
            if end - first.start <= MAX_CHARACTERS:
                tidy = tidy_phrase(self._text, Span(first.start, end), head.span)
                lost = self._text[tidy.end : end]
                if lost == ".":  # The span ends on a word, so that is an abbreviation's.
                    return Span(tidy.start, end)
                if head not in self._nouns or not any(map(str.isalnum, lost)):
                    return tidy
        return head.span

    def _neighbours(self, node: Node, side: int) -> list[Node]:
        """The children on one side, from the nearest, while no other word comes between."""
        found, edge = [], node.index
        for child in sorted(node.children, key=lambda each: each.index * side):
            near, far = self._whole[child][::side]
            if child.is_mark or (near - edge) * side <= 0:
                continue
            if not self._are_adjacent(edge, near):
                break
            found.append(child)
            edge = far
        return found

    def _are_adjacent(self, one: int, other: int) -> bool:
        return self._words_before[max(one, other)] == self._words_before[min(one, other) + 1]

    def _noun_start(self, node: Node, left: list[Node]) -> int:
        start = node.index
        for child in left:
            if child.relation in _BEFORE_NOUN or (child.relation == "cc" and child.low == "&"):
                start = (self._own if child.relation == "conjunct" else self._whole)[child][0]
            elif child.relation != "advmod":
                break
        return start

    def _noun_end(self, node: Node, right: list[Node]) -> int:
        end = node.index
        for child in right:
            between = self._nodes[end + 1 : self._whole[child][0]]
            is_apart = any(not each.is_mark or each.form[0] in _BREAKS for each in between)
            if child.relation != "conjunct" and (is_apart or child.relation not in _AFTER_NOUN):
                break
            if node.pronoun or (
                child.pronoun and child.pronoun.case == "reflexive" and not child.children
            ):
                break
            end = (self._own if child in self._nouns else self._whole)[child][1]
        return end

    def _clause_end(self, node: Node, right: list[Node]) -> int:
        end = node.index
        for child in right:
            if child.relation in ("conj", "parataxis", "list"):
                break
            end = self._whole[child][1]
        return end
