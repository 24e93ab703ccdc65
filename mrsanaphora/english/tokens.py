"""Split a sentence into words, past any markup."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from mrsanaphora.english import words
from mrsanaphora.english.invisible import ACCENT, BRACKET, FORMAT, hide_markup
from mrsanaphora.english.pronouns import find_pronouns
from mrsanaphora.model import Span


@dataclass(slots=True)
class Word:
    """A token. `form` has plain quotes and no markup, and `low` is that in lower case."""

    start: int
    end: int
    form: str
    low: str
    tag: str = ""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


_LETTER = rf"(?:[^\W_]|{ACCENT})"
# What is invisible belongs to a word if it has letters on both sides. A footnote's number does not.
_IN_WORD = rf"(?:{_LETTER}|(?<=[^\W\d_]|{ACCENT}){FORMAT}+(?=[^\W\d_]|{ACCENT}))"
_CLITIC = r"(?:n't|'(?:s|m|d|re|ve|ll))(?![^\W_])"
# A hyphen before one of these was typed for a dash: "it fell-the rest stood".
_AFTER_DASH = r"(?:the|this|these|those|an|our|and|but|which|who)\ "
_TOKEN = re.compile(
    rf"""
      [a-z]+(?=[\ ,])  # Most words are plain, and need not be tried against all that follows.
    | (?P<address>(?:https?://|www\.)[^\s<>"]*[\w/] | [a-z]:\\[\w\\]+
        | \w[\w.+-]{{0,63}}@\w[\w.-]*\w)
    | (?-i:[A-Z])(?:\.\d+)+  # Table F.9
    | (?:[a-z]\.){{2,8}} | [a-z]\.[a-z]\b | (?-i:[A-HJ-Z])\.(?=[\ ,'])
    | (?:{"|".join(sorted(words.ABBREVIATIONS))})\.(?=.) | no\.(?=\ ?\d)
    | (?-i:[A-Z])(?:\+\+|\#)(?!\w)  # C++
    | \d+(?:[.,:/]\d+)+{_LETTER}*
    | (?<=\S){_CLITIC} | (?<=\ )'s\b
    | (?:(?!{_CLITIC}){_IN_WORD})+
      (?:(?:-(?!{_AFTER_DASH})|[_&]|(?!{_CLITIC})'|\.(?=(?:com|org|net)\b))(?:(?!{_CLITIC}){_IN_WORD})+)*
    | \.{{2,}} | -{{2,}} | `` | '' | (?!{FORMAT})[^\s{BRACKET}]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN = str.maketrans("’‘´ʼ“”‐‑", "''''\"\"--")
_FORMAT = re.compile(FORMAT)


def split(text: str) -> list[Word]:
    """The words of a text, split as in the Penn Treebank.

    >>> [word.form for word in split("Dr. Li’s <b>e-mail</b> wasn't sent.")]
    ['Dr.', 'Li', "'s", 'e-mail', 'was', "n't", 'sent', '.']
    """
    plain = hide_markup(text).translate(_PLAIN)
    found: list[Word] = []
    for start, end in _spans(plain):
        form = _form(plain[start:end])
        if found and form in ("s", "es") and _only_brackets(plain[found[-1].end : start]):
            found[-1].form += form  # ⌊>allophone>⌋s
            found[-1].low += form
        else:
            found.append(Word(start, end, form, form.lower()))
    return found


def words_of(text: str, spans: Sequence[Span] | None = None) -> list[tuple[Span, str]]:
    """The span and the form of each word: our own words, or those at `spans`."""
    if spans is None:
        return [(word.span, word.form) for word in split(text)]
    return [(span, _form(text[span.start : span.end].translate(_PLAIN))) for span in spans]


def _form(typed: str) -> str:
    """A word without its invisible characters, and with each accent joined to its letter."""
    return typed if typed.isascii() else normalize("NFC", _FORMAT.sub("", typed)) or typed


def _only_brackets(gap: str) -> bool:
    return bool(gap) and not gap.strip(BRACKET)


def _spans(plain: str) -> Iterator[tuple[int, int]]:
    """Token spans. A pronoun is cut out of a longer word ("fix it-now"), unless an address."""
    for match in _TOKEN.finditer(plain):
        start, end = match.span()
        if match[0].isalnum() or match["address"]:
            yield start, end
            continue
        rest = start
        for span, _ in find_pronouns(match[0], third_only=True):
            yield from (part.span() for part in _TOKEN.finditer(plain, rest, start + span.start))
            rest = start + span.end
            yield start + span.start, rest
        if rest == start:
            yield start, end
        else:
            yield from (part.span() for part in _TOKEN.finditer(plain, rest, end))
