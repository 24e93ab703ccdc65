"""Text as it comes from a source: documents, their sentences, and undecoded readings."""

import html
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

ERG = "erg"


class Span(NamedTuple):
    """A stretch of one sentence, in characters, as in `text[start:end]`."""

    start: int
    end: int

    def covers(self, other: "Span") -> bool:
        """Whether `other` lies wholly within this span."""
        return self.start <= other.start and other.end <= self.end


MaskKind = Literal["markup", "escape", "code", "address"]


class Mask(NamedTuple):
    """A stretch of a sentence that is not prose.

    Markup is invisible, and an escape such as "&amp;" is one character. Code and an address (a
    URL, a path, a placeholder) are each one word, which is no pronoun and no antecedent.
    """

    start: int
    end: int
    kind: MaskKind

    def over(self, typed: str) -> str:
        """What a reader of prose is shown for these characters, in as many others."""
        if self.kind == "address" and typed.startswith("<"):  # <PERSON> mostly hides a name.
            return "Ki".ljust(len(typed) - 1, "\u200b") + "m"
        if self.kind != "escape":
            return ("\u200b" if self.kind == "markup" else "X") * len(typed)
        meant = html.unescape(typed)[: len(typed)] or " "
        return meant.rjust(len(typed), meant[0] if meant[0].isalnum() else "\u200b")


class Token(NamedTuple):
    """A word with its Penn Treebank tag and, where there is a dependency tree, its place in that.

    Attributes:
        upos: its part of speech in Universal Dependencies.
        head: the index of its head among the sentence's tokens; -1 for the root, and None
            without a tree.
        relation: the UD relation to its head.
    """

    span: Span
    form: str
    tag: str
    upos: str = ""
    head: int | None = None
    relation: str = ""
    lemma: str | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    """One analysis of a sentence by a grammar, decoded only when a pronoun needs it.

    `semantics` is a string in the pyDelphin codec that `codec` names, or an MRS, DMRS or EDS
    object. `escaped` says that the strings still hold a profile's escapes: undoing those on a
    derivation that nobody reads would cost more than resolving does. `chosen` says that a
    person picked it among the sentence's readings.
    """

    semantics: Any
    codec: str = "simplemrs"
    derivation: str | None = None
    result_id: int = 0
    escaped: bool = False
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Sentence:
    """One item of a discourse.

    Attributes:
        i_id: the item's id, unique within its source.
        text: the user's own characters; None for bare semantics.
        readings: the chosen reading first; empty without a parse.
        lattice: the tagged tokens of `p-input`, in YY format.
        tokens: tagged tokens, where the source gives them ready.
        paragraph: counted from 0 in the document; None where paragraphs are not known.
        offset: where `text` starts in the document's own text; None for a profile made elsewhere.
        before, after: the characters around `text` that belong to no sentence. Joining
            `before + text + after` over a document gives back its text.
        context: whether it only offers antecedents, as quoted mail does. It has a negative
            `i_id`, and is no part of the text that is given back.
        masks: the stretches of `text` that are not prose, in order.
        speaker, addressee: who says it and to whom, where the source tells.
        conllu: its lines, where the source is CoNLL-U.
    """

    i_id: int
    text: str | None
    readings: tuple[Reading, ...] = ()
    lattice: str | None = None
    tokens: tuple[Token, ...] = ()
    paragraph: int | None = None
    offset: int | None = None
    before: str = ""
    after: str = "\n"
    context: bool = False
    masks: tuple[Mask, ...] = ()
    speaker: str | None = None
    addressee: str | None = None
    conllu: tuple[str, ...] = ()

    @property
    def prose(self) -> str:
        """The text as it is split into words. Every span is the same in both.

        >>> Sentence(1, "Run `it`.", masks=(Mask(4, 8, "code"),)).prose
        'Run XXXX.'
        """
        return self.masked("markup", "escape", "code", "address") if self.masks else self.text or ""

    def masked(self, *kinds: MaskKind) -> str:
        """The text with its masks of these kinds on."""
        text, done = self.text or "", 0
        parts: list[str] = []
        for mask in self.masks:
            if mask.kind in kinds:
                parts += text[done : mask.start], mask.over(text[mask.start : mask.end])
                done = mask.end
        return "".join(parts) + text[done:]


class Row(NamedTuple):
    """A row of CSV or JSON as it was typed, or what lies between rows. Joined, they are the file.

    Attributes:
        place: where in `typed` a new cell or key belongs; None if this is no row.
        separator: what parts the cells; "" for JSON.
        names: the table's columns, or the object's keys.
        missing: how many of the columns it has no cell for.
        opens: whether it starts its file. In a table that is the header, after any titles.
        is_header: whether it names the columns.
        text: the value of its text field.
        i_id: that of its first sentence; None where it gave no document.
    """

    file: str
    typed: str
    place: int | None = None
    separator: str = ""
    names: tuple[str, ...] = ()
    missing: int = 0
    opens: bool = False
    is_header: bool = False
    text: str | None = None
    i_id: int | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """One discourse: no link crosses its bounds.

    `sentences` may be a stream that can be read once, and only before the next document is
    asked for, so that a treebank can be one document.

    Attributes:
        source: the path as the user gave it.
        id: the name that results give the document.
        file: the file that the text came from; None for a profile made elsewhere.
        raw: whether this is text that no parser has been tried on.
        grammar: whose names its readings use: "erg", "jacy" or "matrix".
        has_text: false for bare semantics.
    """

    source: str
    id: str
    sentences: Iterable[Sentence]
    file: str | None = None
    sender: str | None = None
    addressee: str | None = None
    raw: bool = False
    grammar: str = ERG
    has_text: bool = True
