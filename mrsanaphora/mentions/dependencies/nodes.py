"""A sentence's tokens become a tree over our own words, whatever a parser or a file gave."""

import re
from bisect import bisect_right, insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mrsanaphora.english import morphology
from mrsanaphora.english.pronouns import PRONOUNS, Pronoun, find_pronouns
from mrsanaphora.english.tokens import Word, split
from mrsanaphora.english.words import LEGAL_FORMS
from mrsanaphora.model import Span, Token

MAX_DEPTH = 40
"""A word that hangs deeper starts a tree of its own, which bounds all recursion."""

_NOT_PUNCTUATION = re.compile(r"[^\W_]|[$£€#%&]")


@dataclass(slots=True, eq=False)
class Node:
    """A word in its tree. Only the top, which stands for the sentence, is its own parent.

    Attributes:
        index: the word's place in the sentence.
        low: the form in lower case.
        is_mark: whether it is punctuation.
        label: its relation to its parent, with any subtype: "nsubj:pass".
        children: in the order of the text.
    """

    index: int
    span: Span
    form: str
    tag: str = ""
    lemma: str = ""
    label: str = "dep"
    pronoun: Pronoun | None = None
    low: str = field(init=False)
    is_mark: bool = field(init=False)
    parent: "Node" = field(init=False, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)

    def __post_init__(self) -> None:
        self.low, self.is_mark = self.form.lower(), not _NOT_PUNCTUATION.search(self.form)
        self.parent = self

    @property
    def relation(self) -> str:
        """The label without its subtype."""
        return self.label.partition(":")[0]

    @property
    def is_legal_form(self) -> bool:
        """Whether it is a word such as "Ltd." or "LLC", and not the state in "Denver, CO"."""
        return self.low.rstrip(".") in LEGAL_FORMS and self.form != "CO"

    def dependents(self, *labels: str) -> list["Node"]:
        """The children with one of these relations or labels, in the order of the text."""
        return [each for each in self.children if each.label in labels or each.relation in labels]

    def attach(self, parent: "Node", label: str | None = None) -> None:
        """Hang it from another node."""
        if self.parent is not self:
            self.parent.children.remove(self)
        self.parent, self.label = parent, label or self.label
        insort(parent.children, self, key=lambda each: each.index)

    def descendants(self) -> Iterator["Node"]:
        """The nodes below it, each before its children, from left to right."""
        for child in self.children:
            yield child
            yield from child.descendants()


def build_tree(text: str, tokens: Sequence[Token]) -> tuple[Node, list[Node]]:
    """The top, and a node for each word. A word made of several tokens is the highest of them."""
    words = split(text)
    nodes = [Node(index, word.span, word.form) for index, word in enumerate(words)]
    ends = [word.end for word in words]
    owners = [_owner(token.span, words, ends) for token in tokens]
    heads: dict[int, int | None] = {}
    for token, owner in zip(tokens, owners, strict=True):
        known = token.head is not None and 0 <= token.head < len(tokens)
        head = owners[token.head or 0] if known else None
        if owner is not None and head != owner and owner not in heads:
            heads[owner] = head
            _describe(nodes[owner], token)
    for node in nodes:
        if node.index not in heads:  # The rest of a token.
            heads[node.index] = node.index - 1 if node.index else None
            node.label, node.lemma = "goeswith", node.low
    _mark_pronouns(nodes, text)
    return _link(nodes, heads), nodes


def _owner(span: Span, words: list[Word], ends: list[int]) -> int | None:
    """The first word that a token overlaps, passing over punctuation."""
    first = bisect_right(ends, span.start)
    within = range(first, min(first + 3, len(words)))
    for at in within:
        if words[at].start < span.end and words[at].form[0].isalnum():
            return at
    return first if within and words[first].start < span.end else None


def _describe(node: Node, token: Token) -> None:
    node.label = token.relation or "dep"
    node.tag = token.tag or morphology.penn_tag(node.low, token.upos)
    given = token.lemma if token.span == node.span else None
    node.lemma = given.lower() if given else morphology.lemma(node.low, node.tag)


def _mark_pronouns(nodes: list[Node], text: str) -> None:
    """A pronoun is one whatever its tag, but for "the US", "a mine" and "Henry I"."""
    spelt = {span for span, _ in find_pronouns(text)}
    for node in nodes:
        if node.span in spelt:
            pronoun = PRONOUNS[text[slice(*node.span)].lower()]
            is_numeral = node.low == "i" and node.relation not in ("nsubj", "conj")
            is_homograph = is_numeral or node.low in ("us", "mine")
            if not (is_homograph and node.tag.startswith(("NN", "CD", "LS"))):
                node.pronoun, node.lemma = pronoun, pronoun.lemma


def _link(nodes: list[Node], heads: dict[int, int | None]) -> Node:
    """Hang each node from its head. What is in a cycle, or too deep, hangs from the top."""
    top = Node(-1, Span(0, 0), "", label="")
    below: dict[int | None, list[Node]] = {}
    for node in nodes:
        below.setdefault(heads[node.index], []).append(node)
    for root in (*below.get(None, ()), *nodes):
        pending = [(root, top, 0)]
        while pending:
            node, parent, depth = pending.pop()
            if node.parent is node and depth <= MAX_DEPTH:
                node.attach(parent, "root" if parent is top else None)
                pending += ((child, node, depth + 1) for child in below.get(node.index, ()))
    return top
