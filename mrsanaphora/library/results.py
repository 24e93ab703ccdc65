"""What the library gives back."""

import importlib
import io
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import chain
from typing import Any, overload

from mrsanaphora import formats
from mrsanaphora.errors import UsageError
from mrsanaphora.formats import entities, jsonl, tsv
from mrsanaphora.formats.memory import by_document
from mrsanaphora.formats.plain import printable
from mrsanaphora.model import Binding, Candidate, Entity, Mention, ResolvedSentence, Row, Status
from mrsanaphora.options import FormatOptions, ReaderOptions

_CODECS = {"mrs": "simplemrs", "dmrs": "dmrsjson", "eds": "edsjson"}
_OF_A_TURN = ("table", "jsonl", "tsv", "text", "entities")
_SHOWN = 50
_HEADINGS = ("item", "sentence", "pronoun", "antecedent", "score")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Link:
    """One pronoun, and what it stands for.

    Attributes:
        sentence: the pronoun's sentence; None for bare semantics.
        antecedents: the mentions at the end of its chain, none of them a pronoun.
        candidates: all that the resolver weighed, the best first.
        record: its line of `--format jsonl`, with the document, score, reason and reader.
    """

    pronoun: Mention
    sentence: str | None
    status: Status
    antecedents: tuple[Mention, ...]
    candidates: tuple[Candidate, ...]
    record: dict[str, Any]

    @property
    def binding(self) -> Binding | None:
        """One of "bound", "donkey", "coreferent" and "inaccessible"; None without an MRS."""
        found: Binding | None = self.record["binding"]
        return found

    def __repr__(self) -> str:
        return printable(f"<Link {self.pronoun.i_id}: {_name(self.pronoun)} -> {_referent(self)}>")


def links(
    sentences: Iterable[ResolvedSentence], form: FormatOptions, candidates: bool = True
) -> Iterator[Link]:
    """The links of the sentences that are shown."""
    for resolved, records in jsonl.records(sentences, form):
        for each, record in zip(resolved.resolutions, records, strict=True):
            weighed = each.decision.candidates if candidates else ()
            text = resolved.sentence.text
            yield Link(each.pronoun, text, each.status, each.antecedents, weighed, record)


class Results(Sequence[Link]):
    """The links of a source, in the order of the text. A notebook shows them as a table."""

    def __init__(
        self,
        sentences: Iterable[ResolvedSentence],
        reading: ReaderOptions,
        min_confidence: float | None = None,
        *,
        earlier: Iterable[ResolvedSentence] | None = None,
        rows: Iterable[Row] = (),
    ) -> None:
        self._is_turn, self._earlier = earlier is not None, list(earlier or ())
        self._sentences = list(sentences)
        self._rows = tuple(rows)
        self._reading, self._min_confidence = reading, min_confidence
        form = FormatOptions(min_confidence=min_confidence, shown=self._is_own)
        self._links = list(links(chain(self._earlier, self._sentences), form))

    def __len__(self) -> int:
        return len(self._links)

    @overload
    def __getitem__(self, index: int) -> Link: ...
    @overload
    def __getitem__(self, index: slice) -> list[Link]: ...
    def __getitem__(self, index: int | slice) -> Link | list[Link]:
        return self._links[index]

    @property
    def records(self) -> list[dict[str, Any]]:
        """A flat record for each link, with the columns of `--format tsv`, for a data frame.

        >>> from mrsanaphora import resolve
        >>> resolve("A lamp came. It broke.", resolver="recency").records[0]["antecedent_text"]
        'lamp'
        """
        return [tsv.flat(link.record, link.sentence) for link in self]

    @property
    def entities(self) -> list[Entity]:
        """What `--format entities` lists, a document after another.

        >>> from mrsanaphora import resolve
        >>> [each.name for each in resolve("Ann Lee came. She sat.", resolver="recency").entities]
        ['Ann Lee']
        """
        documents = by_document([*self._earlier, *self._sentences])
        found = (entities.collect(*each, self._is_own, self._min_confidence) for each in documents)
        return [entity for each in found for entity in each or ()]

    def format(
        self,
        name: str,
        *,
        substitute: bool = False,
        style: str = "replace",
        replace: str = "needed",
        generate: bool = False,
    ) -> str:
        """What `resolve --format NAME` would print."""
        if self._is_turn and name not in _OF_A_TURN:
            raise UsageError(
                f"one turn has the formats {', '.join(_OF_A_TURN)}; "
                f"for {name}, give the whole dialogue to resolve()"
            )
        out = io.StringIO(newline="")
        form = FormatOptions(
            format=name,
            substitute=substitute,
            style=style,
            replace=replace,
            min_confidence=self._min_confidence,
            generate=self._reading if generate else None,
            grammar_names=self._reading.grammar_names,
            shown=self._is_own,
            rows=deque(self._rows),
        )
        formats.write(chain(self._earlier, self._sentences), out, form)
        return out.getvalue()

    def semantics(self, name: str = "mrs", *, substitute: bool = False) -> list[Any]:
        """The graphs of the format "mrs", "dmrs" or "eds", as pyDelphin's objects.

        There is one for each document or, with `substitute`, for each parsed sentence.

        >>> import mrsanaphora, pathlib
        >>> results = mrsanaphora.resolve(pathlib.Path("profiles/demo"), resolver="salience")
        >>> {type(each).__name__ for each in results.semantics("dmrs")}
        {'DMRS'}
        """
        if name not in _CODECS:
            raise UsageError(f"{name}: no kind of semantics; give one of {', '.join(_CODECS)}")
        codec = importlib.import_module(f"delphin.codecs.{_CODECS[name]}")
        return list(codec.loads(self.format(name, substitute=substitute)))

    def __repr__(self) -> str:
        return "[" + ",\n ".join([*map(repr, self[:_SHOWN]), *self._rest()]) + "]"

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{heading}</th>" for heading in _HEADINGS)
        rows = "".join(map(_row, self[:_SHOWN]))
        rest = "".join(f"<p>{line}</p>" for line in self._rest())
        # The classes keep MathJax from taking what lies between two prices for a formula.
        return (
            '<table class="tex2jax_ignore mathjax_ignore">'
            f"<thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>{rest}"
        )

    def _is_own(self, resolved: ResolvedSentence) -> bool:
        """A dialogue's earlier turns only lend their antecedents."""
        return not self._earlier or resolved.position > self._earlier[-1].position

    def _rest(self) -> list[str]:
        return [f"... and {len(self) - _SHOWN:,} more"] if len(self) > _SHOWN else []


def _name(mention: Mention) -> str:
    words = mention.text if mention.kind == "verb" else mention.phrase_text
    return words or f"{mention.predicate} {mention.variable}"


def _referent(link: Link) -> str:
    phrases = " + ".join(map(_name, link.antecedents))
    if link.status == "entity" and phrases:
        return phrases
    return f"({link.record.get('participant', link.status)}) {phrases}".rstrip()


def _row(link: Link) -> str:
    text, (start, end) = printable(link.sentence or ""), link.pronoun.head
    confidence = link.record["confidence"]
    score = link.record["score"] if confidence is None else confidence
    cells = (
        str(link.pronoun.i_id),
        f"{escape(text[:start])}<b>{escape(text[start:end])}</b>{escape(text[end:])}",
        escape(printable(_name(link.pronoun))),
        escape(printable(_referent(link))),
        "" if score is None else f"{round(score, 2):g}",
    )
    return "<tr>" + "".join(f'<td style="text-align:left">{cell}</td>' for cell in cells) + "</tr>"
