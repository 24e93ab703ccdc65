"""Which words of a paragraph lie between quotation marks."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

# An apostrophe may begin a word, or a contraction that is typed apart, as in "the bank 's fee".
_ELIDED = r"(?:em|tis|twas|til|cause)\b|\d|(?-i:[sSdm]|ll|re|ve)(?![\w'’-])"
# A straight mark opens before a word and closes after one. Within a word it is an apostrophe.
_MARK = re.compile(
    rf"""(?P<either> (?<![^\s—–-]) " (?![^\s,.;:!?)]) | (?<=[,:*_]) " (?=\w) )
    | (?P<opens> [“‘«] | `` | (?<![^\s(\[—–:-]) (?: " | '(?!'|{_ELIDED}) ) (?=\S) )
    | [”»"] | '' | ['’](?!\w)""",
    re.IGNORECASE | re.VERBOSE,
)
_SINGLE = ("'", "‘", "’")


@lru_cache(128)  # Each pronoun asks about all the sentences of its paragraph.
def _marks(text: str) -> tuple[re.Match[str], ...]:
    return tuple(_MARK.finditer(text))


class Quotations:
    """Where the marks of a paragraph open and close. Inner quotations belong to the outer one.

    It takes the paragraph's sentences in order, each as its position and its text.

    >>> quoted = Quotations([(4, 'Ann said, "It came.'), (5, 'I like it," and left.')])
    >>> quoted.opening(4, 0), quoted.opening(5, 0), quoted.opening(5, 16)
    (None, 4, None)
    """

    def __init__(self, sentences: Iterable[tuple[int, str]]) -> None:
        self._changes: list[tuple[int, int, bool]] = []
        single: bool | None = None  # The kind of the open quotation's marks.
        for position, text in sentences:
            for mark in _marks(text):
                is_single = mark[0] in _SINGLE
                # A mark whose neighbours do not tell opens a quotation, unless one is open.
                opens = bool(mark["opens"] or (mark["either"] and single is None))
                if single == is_single or (single is None and opens):
                    single = is_single if opens else None
                    self._changes.append((position, mark.start(), opens))

    def opening(self, position: int, at: int) -> int | None:
        """The position of the sentence in which the quotation around a character opened."""
        before = bisect_left(self._changes, (position, at))
        opened, _, opens = self._changes[before - 1] if before else (None, 0, False)
        return opened if opens else None
