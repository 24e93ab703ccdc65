"""Code, URLs, addresses, paths, placeholders and "IT": text that is a word, but is not English."""

import itertools
import re
from collections.abc import Iterator

from mrsanaphora.english.invisible import INLINE_TAG
from mrsanaphora.english.pronouns import PRONOUNS
from mrsanaphora.model import Mask
from mrsanaphora.sources.words import listed

_ENDING = rf"\.(?:{'|'.join(sorted(listed('name_endings')))})\b"
_REST = r"""(?:[^\s<>"]*[^\s<>".,;:!?)\]'’”*])?"""
# Nothing is tried in the middle of a word, which keeps the search linear.
_ADDRESS = re.compile(
    rf"""
    (?<![\w.+/\\-]) (?:
        (?: (?i:[a-z+]{{2,15}}://|www\.|mailto:)                # a URL
          | [A-Za-z]:[\\/] | \\\\\w | (?:~|\.\.?)/\w            # a path, by how it starts
          | /[\w.-]+/\w
          | [\w-]+(?:\.[\w-]+)*{_ENDING}[/?](?=\w)              # a host with a path
          | [\w.-]+(?:[/\\][\w-]+)+{_ENDING}                    # a relative path to a file
          | [\w.-]+\\[\w.-]+\\
        ) {_REST}
      | [\w.+-]+@[\w-]+(?:\.[\w-]+)+                            # a mail address
      | [a-z\d-]{{2,}}(?:\.[a-z\d-]+)+{_ENDING}                 # a host of three labels or more
      | (?P<name> [\w-]+{_ENDING} | [^\W_]+(?:_[^\W_]+)+ )      # a site, file or identifier
      | [\w.]+\(\)                                              # a function
      | (?P<code> (?<!`) (?P<ticks>``?) [^`\n]{{1,500}} (?P=ticks) (?![\w`]) )
      | (?P<it> IT ) \b(?!['’]S\b)
    )
    | (?: (?<=[ (\["“]) | (?=<[A-Z\d_]{{4,}}>) )                # a placeholder, but no <nick>
      < (?P<tag>[A-Za-z][\w-]{{0,30}}) > (?![^<]{{0,500}}</(?P=tag)>)
    """,
    re.VERBOSE,
)
_BLOCK_TAGS = listed("html", "paragraphs") | listed("html", "lines") | {"img"}
_DETERMINED = re.compile(r"(?i)\b(?:the|an|our|your|their|my)\s+\Z")
_SHOUTED_BEFORE = re.compile(r"\b[A-Z]{2,} +\Z")
_SHOUTED_AFTER = re.compile(r" +[A-Z]{2,}\b")

_LINE = re.compile(r"(?P<indent>[ \t]*)(?P<text>[^\r\n]*)(?:\r\n?|\n|\Z)")
_MAY_HAVE_CODE = re.compile(r"(?<![^\r\n])(?:[ \t]|```|>>> )")
_FENCE = re.compile(r"```[\w+-]*\s*")
# reStructuredText: the lines that are indented below one of these are code.
_OPENS_CODE = re.compile(r"\.\. (?:code|code-block|sourcecode|math)::.*|(?!\.\. )(?:.*[^:])?::\s*")
# What is code, however much it looks like words.
_STATEMENT = re.compile(
    r"""(?x) for[ ]\w+(?:,[ ]?\w+)*[ ]in[ ](?:\S+|\S+\(.*\))(?::|;[ ]do)\s*$
    | (?:if|elif|while|with)[ ](?:not[ ])?\S+
      (?:[ ](?:is|in|not|and|or|as|[<>=!]=?)(?:[ ]not|[ ]in)?[ ]\S+)* :\s*$
    | (?:def|class|function|fn|func)[ ]\w+[ ]?[(:{] | from[ ][\w.]+[ ]import[ ]
    | \$[ ][a-z] | \#include\b | SELECT[ ].*[ ]FROM[ ]"""
)
# Five plain words in a row, or the start or the end of a sentence.
_PROSE = re.compile(r"(?:\b[a-z]+,? ){4}[a-z]|^[-*•\"“(]? ?[A-Z][a-z'’]* [a-z]|\w[.?!][\"”')]*\s*$")
_SYMBOLS = re.compile(
    r"""(?x) [A-Za-z_]\((?!e?s\)) | [{}];?\s*$ | [=!]= | => | && | \|\|  # a call, an operator
    | ^(?:\S+[ ])?[\w.\[\]]+[ ]?[-+*/:]?=[ ]?\S                      # an assignment
    | ^(?:[a-z./-]+[ ]){1,3}--?[a-z] | (?:\+\+|--);                  # a command, an increment
    """
)
_STRING_OR_COMMENT = re.compile(r'(?<=[(=,])\s?(?:"[^"]*"|\'[^\']*\')|(?:^|\s)(?:#|//) .*')


def code_lines(text: str) -> Iterator[Mask]:
    r"""A mask for each line of code in plain text.

    Code is marked as such, as in reStructuredText, or it is a run of indented lines of which one
    reads as code and none as prose.

    >>> text = "Try:\n  for it in a:\n    use it\n\n  It is only indented."
    >>> [text[mask.start : mask.end] for mask in code_lines(text)]
    ['for it in a:', 'use it']
    """
    if not _MAY_HAVE_CODE.search(text):
        return
    for is_prose, group in itertools.groupby(_judged(text), lambda pair: pair[1] is False):
        run = [] if is_prose else list(group)
        if any(is_code for _, is_code in run):
            yield from (Mask(*line.span("text"), "code") for line, _ in run)


def _judged(text: str) -> Iterator[tuple[re.Match[str], bool | None]]:
    """Each line that is not blank, and whether it is code; None if that depends on its run."""
    is_fenced = is_doctest = False
    literal_past: int | None = None
    for line in _LINE.finditer(text):
        words, indent = line["text"], len(line["indent"].expandtabs())
        is_doctest = bool(words) and (is_doctest or _is_prompt(words))
        is_fence = bool(_FENCE.fullmatch(words))
        is_fenced ^= is_fence
        if not words:
            continue
        if (
            is_fence
            or is_fenced
            or is_doctest
            or (literal_past is not None and indent > literal_past)
        ):
            yield line, True
            continue
        literal_past = indent if _OPENS_CODE.fullmatch(words) else None
        if literal_past is not None and words.startswith(".. "):
            yield line, True
        else:
            yield line, _reads_as_code(words[:200]) if indent > 1 else False


def _is_prompt(line: str) -> bool:
    """Whether it is Python's prompt, and not mail that is quoted three deep."""
    return line.startswith(">>> ") and bool(_reads_as_code(line[4:200]))


def _reads_as_code(line: str) -> bool | None:
    bare = _STRING_OR_COMMENT.sub('""', line)
    if _STATEMENT.match(bare.removesuffix('""')):
        return True
    return False if _PROSE.search(bare) else bool(_SYMBOLS.search(bare)) or None


def find(text: str) -> Iterator[Mask]:
    """A mask for each address or `code`. "Amazon.com" and "notes.txt" are names, and have none.

    >>> text = "Ask IT, or see it.example.com or notes.txt. I LOVE IT."
    >>> [text[mask.start : mask.end] for mask in find(text)]
    ['IT', 'it.example.com']
    """
    for match in _ADDRESS.finditer(text):
        if match["name"] and PRONOUNS.keys().isdisjoint(re.split(r"[\W_]", match[0].lower())):
            continue
        if match["tag"] and _is_html(match["tag"]):
            continue
        if not (match["it"] and _is_shouted(text, *match.span())):
            yield Mask(*match.span(), "code" if match["code"] else "address")


def _is_html(tag: str) -> bool:
    """Whether a word in angle brackets is markup, and no placeholder for a word that was cut."""
    if tag.isupper() and len(tag) > 3:  # <ADDRESS>, but not <BR>.
        return False
    return bool(INLINE_TAG.fullmatch(tag)) or tag.lower() in _BLOCK_TAGS


def _is_shouted(text: str, start: int, end: int) -> bool:
    """Whether "IT" is the pronoun, among other words in capitals."""
    before = text[max(start - 30, 0) : start]
    among = _SHOUTED_BEFORE.search(before) or _SHOUTED_AFTER.match(text, end)
    return bool(among) and not _DETERMINED.search(before)
