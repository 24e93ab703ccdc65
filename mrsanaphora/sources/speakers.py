"""Who speaks: the labels of turns, as in `Name: words` or `<nick> words`, and a sign-off."""

import re
from itertools import dropwhile

from mrsanaphora.english.morphology import is_known
from mrsanaphora.english.pronouns import find_pronouns
from mrsanaphora.english.tables import find, word_list
from mrsanaphora.english.words import MONTHS, WEEKDAYS
from mrsanaphora.sources.words import listed

_ROLES = word_list("speaker-labels", "role")
_HEADINGS = word_list("speaker-labels", "heading")
_TEAMS = word_list("speaker-labels", "team")
# WordNet's classes of the nouns that name a department, such as "Marketing" or "Accounts".
_TEAM_CLASSES = ("act", "group", "possession", "location")
_TAGS = frozenset().union(*(listed("html", each) for each in ("paragraphs", "lines", "unseen")))
_TITLES = word_list("titles")
_DATES = MONTHS | WEEKDAYS
_COMMON = 50
"""A first name that is an English word or a place too must be this common."""

_LABEL = re.compile(
    r"""(?: (?P<line> ^ | (?<=\r) ) [ \t]{0,8} | (?<=[.?!][ ]) )
    (?: [\[(]? \d\d?:\d\d (?::\d\d)? (?:[ ]?[AP]M)? [\])]? [ \t]{1,8} )?  # a time
    (?P<nick> <[ @+]? (?![A-Z\d_]{4,}>) )?                                 # not <PERSON>
    (?P<name> [^\W\d_][\w'’|-]{0,30} (?: \.?[ ] [^\Wa-z_][\w'’-]{0,30} ){0,2} )
    (?(nick) > | (?: [ ] [\[(] [^\])\r\n]{1,30} [\])] )? [ ]{0,12} : )    # a time or a remark
    [^\S\r\n]+ (?=\S)""",
    re.VERBOSE | re.MULTILINE,
)
_SIGN_OFF = re.compile(
    r"""(?: (?<![^\r\n]) [ \t]{0,8} (?!(?i:hi|hello|hey|dear)\b)
            (?P<closing> [^\W\d_]{1,20} (?: [ ][\w'’]{1,20} ){0,7} ) , [ \t]{0,8} [\r\n] \s{0,12}
          | \b (?i: regards | sincerely | faithfully | wishes | yours[ ]truly ) , [ ] )
    (?:-{1,2}[ ]?)? (?P<name> [^\Wa-z\d_][\w'’-]{1,30} (?: \.?[ ] [^\Wa-z\d_][\w'’-]{0,30} ){0,2} )
    (?: [ ]x{1,3} )? [ \t]{0,8} (?![^\r\n])""",
    re.VERBOSE,
)
_RUNS_ON = re.compile(r"[\w,][ \t]*(?:\r\n?|\n)\Z")
_DESCRIBES = re.compile(r"(?:s?he|his|her)\b", re.IGNORECASE)


def labels(text: str) -> list[tuple[int, int]]:
    """Where each speaker's label starts and ends.

    A role or a first name is a speaker. Any other word for a person, or an unknown one, is a
    speaker only among further labels, where one of them is sure or says "I" or "you". For a word
    such as "Marketing", two speakers must be so.

    >>> labels("Note: it is late.\\nAgent: Hello.")
    [(18, 25)]
    """
    possible = [each for each in _LABEL.finditer(text) if _may_speak(each) or _is_team(each)]
    talking = {each["name"] for each in possible if _is_sure(each["name"]) or _converses(each)}
    found = possible if len(talking) > 1 else [each for each in possible if _may_speak(each)]
    if len({each["name"] for each in found}) < 2:
        found = [each for each in found if _stands_alone(each)]
    elif talking.isdisjoint(each["name"] for each in found) and not found[0]["nick"]:
        return []
    # Within a line, only a sure label counts, and only once a turn has begun.
    turns = dropwhile(lambda each: each["line"] is None, found)
    return [each.span() for each in turns if each["line"] is not None or _is_sure(each["name"])]


def without_nicks(text: str) -> str:
    """The text with a letter for the `<` of each `<nick>`, which would be taken for a tag."""
    pieces: list[str] = []
    done = 0
    for start, end in labels(text):
        pieces += text[done:start], text[start:end].replace("<", "x")
        done = end
    return "".join(pieces) + text[done:]


def name(label: str) -> str | None:
    """The speaker in a label, whose markup is invisible.

    >>> name("[10:02] Dr. Lee: ")
    'Dr. Lee'
    """
    found = _LABEL.match(" ".join(label.replace("\u200b", " ").split()) + " x")
    return found["name"] if found else None


def sign_off(text: str) -> tuple[int, int] | None:
    r"""Where the name is with which a text is signed: alone on its line, under a closing.

    >>> sign_off("Keep in touch,\nSam"), sign_off("Can you come,\nSam?")
    ((15, 18), None)
    """
    for found in _SIGN_OFF.finditer(text):
        closing, words = found["closing"] or "", _words(found["name"])
        is_list = closing.istitle() and not all(map(is_known, closing.lower().split()))
        if not is_list and (_is_sure(found["name"]) or _is_person(words[-1])):
            return found.span("name")
    return None


def _words(label: str) -> list[str]:
    """Its words in lower case, without numbers and initials."""
    return re.findall(r"[^\W\d_]{2,}", label.lower()) or [label[0].lower()]


def _is_sure(label: str) -> bool:
    words = _words(label)
    if words[0] in _ROLES and not words[1:]:
        return True
    if words[1:] and (words[-1] in _ROLES or words[0] in _TITLES):
        return _is_person(words[-1]) or words[-1] in ("agent", "support")
    given = find("first-names", words[0])
    if given is None or words[0] in _DATES:
        return False
    is_other = is_known(words[0]) or find("places", words[0]) is not None
    is_name = not is_other or float(given[1]) >= _COMMON
    return is_name and all(_is_person(each) or find("surnames", each) for each in words[1:])


def _is_team(found: re.Match[str]) -> bool:
    """Whether a label could name a department, or a seat at a meeting such as "User Interface"."""
    words = _words(found["name"])
    if found["nick"] or not found["name"][0].isupper() or _HEADINGS.intersection(words):
        return False
    noun_class = (find("nouns", words[-1]) or ["", ""])[1]
    is_place = len(words) > 1 and noun_class == "artifact"  # "Front Desk", but not "Battery".
    return is_place or noun_class in _TEAM_CLASSES or not _TEAMS.isdisjoint(words)


def _may_speak(found: re.Match[str]) -> bool:
    label = found["name"]
    words = _words(label)
    if found["nick"]:
        return label.lower() not in _TAGS and f"</{label}>" not in found.string
    if words[0] in _HEADINGS:
        return False
    is_named = find("first-names", words[-1]) or (words[1:] and find("surnames", words[-1]))
    return _is_sure(label) or (label[0].isupper() and bool(_is_person(words[-1]) or is_named))


def _is_person(word: str) -> bool:
    """Whether it is a noun for a person, or no English word."""
    noun = find("nouns", word)
    return noun[1] == "person" if noun else not (is_known(word) or word in _DATES)


def _stands_alone(label: re.Match[str]) -> bool:
    """Whether a speaker's label is plain by itself: unlike wrapped prose, or "Maria: she ..."."""
    if label["nick"]:
        return _is_sure(label["name"]) or _converses(label)
    text, start = label.string, label.start()
    runs_on = _RUNS_ON.search(text, max(start - 20, 0), start)
    return _is_sure(label["name"]) and not (runs_on or _DESCRIBES.match(text, label.end()))


def _converses(label: re.Match[str]) -> bool:
    said = label.string[label.end() : label.end() + 500].splitlines()[0]
    return any(word.agreement.person != 3 for _, word in find_pronouns(said))
