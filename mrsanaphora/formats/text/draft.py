"""A sentence whose pronouns are being replaced, and the phrases that replace them."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from mrsanaphora.english.invisible import HIDDEN
from mrsanaphora.english.morphology import looks_plural
from mrsanaphora.english.quotations import Quotations
from mrsanaphora.english.tokens import Word
from mrsanaphora.formats.memory import key
from mrsanaphora.mentions.tagging import tagged_words
from mrsanaphora.model import Mention, Resolution, ResolvedSentence, Span
from mrsanaphora.resolvers.naming import entity_ids
from mrsanaphora.resolvers.speech import quotations


class Edit(NamedTuple):
    """Other characters for a span."""

    span: Span
    text: str


def apply(text: str, edits: Iterable[Edit]) -> str:
    """The text with the edits made, of which none may overlap.

    >>> apply("It broke.", [Edit(Span(0, 2), "The lamp")])
    'The lamp broke.'
    """
    pieces: list[str] = []
    done = 0
    for (start, end), new in sorted(edits):
        pieces += text[done:start], new
        done = end
    return "".join(pieces) + text[done:]


def referent(resolution: Resolution) -> Hashable:
    """What is equal for all the anaphors of one entity."""
    return resolution.entity or tuple(map(key, resolution.antecedents))


class Possessor(NamedTuple):
    """A possessive pronoun within a phrase, which is clear only where its owner is known.

    Attributes:
        owner: its `referent` or, for "my", "our" and "your", the `Draft.voice` that said it.
        name: what stands for it elsewhere, such as "Nora's"; None where that is "the".
    """

    pronoun: str
    owner: Hashable
    name: str | None


Words = tuple[str | Possessor, ...]


class Phrase(NamedTuple):
    """An antecedent as it is said again, in the case that it has within a sentence.

    Attributes:
        complement: a final "of" phrase, which is left out before a possessive ending.
        plural: None where its number is unknown.
        is_bare: whether it is a common noun with no determiner, as "old dogs" is.

    >>> bicycle = Phrase((Possessor("her", "e1.1", "Nora's"), "bicycle"))
    >>> bicycle.text(), bicycle.text(known={"e1.1"}), bicycle.possessive("'")
    ("Nora's bicycle", 'her bicycle', "Nora's bicycle's")
    """

    core: Words
    complement: Words = ()
    plural: bool | None = None
    is_name: bool = False
    is_bare: bool = False

    @property
    def possessors(self) -> list[Possessor]:
        """The pronouns within it."""
        return [each for each in (*self.core, *self.complement) if isinstance(each, Possessor)]

    def text(self, known: Collection[Hashable] = ()) -> str:
        """Its words. A possessor that is `known` stays a pronoun."""
        return " ".join(
            each
            if isinstance(each, str)
            else (each.pronoun if each.owner in known else each.name or "the")
            for each in (*self.core, *self.complement)
        ).replace(" , ", ", ")

    def possessive(self, apostrophe: str, known: Collection[Hashable] = ()) -> str:
        """The phrase as a possessor.

        >>> Phrase(("the buyers",), plural=True).possessive("'"), Phrase(("James",)).possessive("'")
        ("the buyers'", "James's")
        """
        words = self._replace(complement=()).text(known)
        last = words.lower().rpartition(" ")[2]
        is_plural = self.plural or looks_plural(last)  # "The United States".
        return words + apostrophe + ("" if is_plural and last.endswith("s") else "s")


def coordinate(phrases: Sequence[Phrase], conjunction: str = "and") -> Phrase:
    """One phrase of several.

    >>> coordinate([Phrase((name,)) for name in ("Ann", "Bob", "Cy")]).text()
    'Ann, Bob and Cy'
    """
    *others, last = phrases
    if not others:
        return last
    listed = [word for each in others for word in (*each.core, *each.complement, ",")]
    plural = conjunction == "and" or last.plural
    return Phrase((*listed[:-1], conjunction, *last.core), last.complement, plural)


@dataclass(eq=False)
class Draft:
    """A sentence with its text.

    Attributes:
        apostrophe: the one that the writer typed last.
        recall: gives the phrase for an antecedent, or None where it has no good one.
        history: the sentence and those before it, the latest first.
        edits: the change for each anaphor that is replaced.
    """

    resolved: ResolvedSentence
    apostrophe: str
    recall: Callable[[Mention], Phrase | None]
    history: Sequence[ResolvedSentence]
    edits: dict[Mention, Edit] = field(default_factory=dict)

    @cached_property
    def text(self) -> str:
        """The sentence as it was typed, but with its markup invisible. Backslashes stay."""
        sentence = self.resolved.sentence
        typed = sentence.text or ""
        masks = (
            each._replace(end=each.end - (typed[each.end - 1] == "\\")) for each in sentence.masks
        )
        return replace(sentence, masks=tuple(masks)).masked("markup")

    @cached_property
    def prose(self) -> str:
        """The sentence as it was read."""
        return self.resolved.sentence.prose

    @cached_property
    def words(self) -> list[Word]:
        """Its words with their Penn tags."""
        return tagged_words(self.resolved.analysis)

    @cached_property
    def named(self) -> dict[Mention, str]:
        """The entity of each phrase that tells who is meant, as "a nurse" after "is" does not."""
        return {
            each: entity
            for each, entity in entity_ids(self.resolved).items()
            if not (each.is_pro_form or each.kind == "verb")
            and (each.kind == "name" or each.function not in ("predicate", "modifier"))
        }

    @cached_property
    def _quotations(self) -> Quotations:
        return quotations(self.history)

    @cached_property
    def is_shouted(self) -> bool:
        """Whether it is all in capitals."""
        return self.text.isupper() and " " in self.text

    def within(self, span: Span) -> list[Word]:
        """The words that overlap a span."""
        return [word for word in self.words if word.end > span.start and word.start < span.end]

    def after(self, place: int) -> list[Word]:
        """The words from a place on."""
        return [word for word in self.words if word.start >= place]

    def typed(self, word: Word) -> str:
        """A word as it was typed: with its escapes, and without markup."""
        start = word.start
        while start and self.prose[start - 1] == HIDDEN != self.text[start - 1]:
            start -= 1
        ending = word.form[word.end - word.start :]  # The "s" of "<b>key</b>s".
        return self.text[start : word.end].replace(HIDDEN, "") + ending

    def quotation(self, word: Span) -> int | None:
        """The sentence in which the quotation around a word opened, if there is one."""
        return self._quotations.opening(self.resolved.position, word.start)

    def voice(self, mention: Mention) -> Hashable:
        """Who says a mention: the turn's speaker, and where its quotation opened if it has one."""
        return self.resolved.sentence.speaker, self.quotation(mention.head), mention.context


Reword = Callable[[Draft, str], str]
"""Gives the final text of a sentence, from that with its pronouns replaced."""
