"""Plain text, Markdown and HTML, as a file or in a cell. What is not prose is kept as it is."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from mrsanaphora.limits import MAX_RECORD_CHARACTERS
from mrsanaphora.model import Document, Mask, MaskKind, Sentence
from mrsanaphora.options import SourceOptions
from mrsanaphora.sources import html_text, kinds, speakers, splitting
from mrsanaphora.sources.files import BOM, File, too_long
from mrsanaphora.sources.splitting import Part, Segment

_MASKS: dict[bytes, MaskKind] = {
    html_text.MARKUP: "markup",
    html_text.ESCAPE: "escape",
    html_text.CODE: "code",
}
_ENDS = re.compile(b"[%b%b]+" % (html_text.LINE_END, html_text.BLOCK_END))
_MASKED = re.compile(b"|".join(kind + b"+" for kind in _MASKS))


def read(file: File, options: SourceOptions, ids: Iterator[int]) -> Iterator[Document]:
    """The file's one document. Its suffix says which markup it is in, or without one its content.

    Plain text is split as its sentences are asked for, and so may be of any length.
    """
    suffix = kinds.suffix(file)
    syntax = kinds.MARKUP_SUFFIXES.get(suffix) if suffix else kinds.markup_in(file.beginning())
    declared = html_text.declared_encoding(file.head()) if syntax == "html" else None
    if declared and options.encoding is None:
        file.encoding = declared
    mark = file.mark
    if syntax:
        segments = _split(text := _whole(file), syntax, options.lines, is_file=True)
        if declared not in (None, "utf-8") and not text.isascii():
            mark = BOM  # We write UTF-8, and a browser believes this mark before the page's <meta>.
    else:
        segments = splitting.split_stream(file.chunks(), lines=options.lines)
    yield file.document(file.name, _sentences(segments, mark, file, ids), raw=True)


def _whole(file: File) -> str:
    text, *more = [*itertools.islice(file.chunks(MAX_RECORD_CHARACTERS), 2), ""]
    if any(more):
        raise too_long(str(file), "the document", MAX_RECORD_CHARACTERS, "split it")
    return text


def _sentences(
    segments: Iterator[Segment], mark: str, file: File, ids: Iterator[int]
) -> Iterator[Sentence]:
    """The first has any byte-order mark before it, so that the mark is written back."""
    for each in splitting.sentences(segments, ids, str(file)):
        file.advance(len(each.before) + len(each.text or "") + len(each.after))
        yield replace(each, before=mark + each.before) if mark else each
        mark = ""


def split(text: str, *, lines: bool = False) -> Iterator[Segment]:
    """Cut a cell or a string into segments: as plain text, unless it shows markup.

    >>> segments = split("<p>A map</p><p>It <b>tore</b>.")
    >>> [each.text for each in segments if each.part is Part.SENTENCE]
    ['A map', 'It <b>tore</b>.']
    """
    if syntax := kinds.markup_in(text):
        return _split(text, syntax, lines, is_file=False)
    return splitting.split(text, lines=lines)


def as_context(text: str, *, lines: bool = False) -> Iterator[Sentence]:
    """A text from outside a document, as context for it."""
    return splitting.as_context(split(text, lines=lines))


def _split(text: str, syntax: str, lines: bool, *, is_file: bool) -> Iterator[Segment]:
    """In a cell, line ends and indents mean what they do in plain text."""
    text = splitting.writable(text)
    seen = text if is_file else speakers.without_nicks(text)
    if syntax == "html":
        layer = bytes(html_text.layer(seen))
    else:
        from mrsanaphora.sources import markdown

        layer = bytes(markdown.layer(seen, is_file=is_file))
    flowing = is_file and syntax == "html" and not lines
    start = 0
    ends = (end.span() for end in _ENDS.finditer(layer))
    for end, after in itertools.chain(ends, [(len(text), len(text))]):
        runs = _MASKED.finditer(layer[start:end])
        masks = [Mask(*run.span(), _MASKS[run[0][:1]]) for run in runs]
        yield from splitting.split(text[start:end], lines=lines, masks=masks, flowing=flowing)
        is_break = html_text.BLOCK_END in layer[end:after]
        yield Segment(Part.BREAK if is_break else Part.GAP, text[end:after])
        start = after
