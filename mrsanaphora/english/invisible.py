"""What a text holds that a reader does not see: markup, and Unicode's format characters.

None of it ends a word. "<b>It</b>em", and "He" with a soft hyphen and "ro", are one word each.
"""

import re

HIDDEN = "\u200b"
"""Stands for each character of inline markup, here and in `Sentence.prose`."""
BRACKET = "\ufffc"
"""Stands for each character of a bracket of the WeScience and WikiWoods corpora: ⌊>link>⌋."""

FORMAT = r"[\xad\u034f\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]"
"""A pattern for the soft hyphen, and the zero-width spaces, joiners and marks of direction."""
ACCENT = r"[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\ufe20-\ufe2f]"
"""A pattern for an accent that is written as a character of its own, after its letter."""

_MARKUP = re.compile(
    r"</?(?P<tag>[A-Za-z][A-Za-z0-9]{0,9})(?:\s[^<>=]{1,40}=[^<>]{0,300})?\s?/?>"
    r"|⌊\S?|(?:¦\d)?[^\s⌊⌋]?⌋"
)
INLINE_TAG = re.compile(
    "a|abbr|b|bdi|big|cite|code|del|em|font|i|ins|mark|s|small|span|strike|strong|tt|u|wbr",
    re.IGNORECASE,
)
"""The HTML elements that can mark up part of a word. Any other tag, such as <br>, parts words."""


def hide_markup(text: str) -> str:
    r"""The text with a placeholder for each character of markup, so that offsets stay true.

    >>> hide_markup("<i>a</i><br>")
    '\u200b\u200b\u200ba\u200b\u200b\u200b\u200b    '
    """
    return _MARKUP.sub(lambda found: _placeholder(found["tag"]) * len(found[0]), text)


def _placeholder(tag: str | None) -> str:
    if tag is None:
        return BRACKET
    return HIDDEN if INLINE_TAG.fullmatch(tag) else " "
