"""What an entity is called: its id, and the best of its names."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from mrsanaphora.english.morphology import can_be, is_known
from mrsanaphora.english.pronouns import PRONOUNS
from mrsanaphora.english.tables import find
from mrsanaphora.knowledge import names
from mrsanaphora.model import Analysis, Mention, ResolvedSentence, Span

_LONGEST = 8
"""A description of more words ends at its head."""
_VAGUE, _DESCRIPTION, _ROLE, _NICKNAME, _PROPER = range(1, 6)
# For quoted speech whose parties nothing names. Elsewhere they are the sender and the addressee.
_UNNAMED_PARTIES = {"i": "speaker", "we": "speaker and others", "you": "hearer"}

_CAPITALISED = r"(?!I\b)[A-Z\d](?:[\w.'’-]*\w)?\.?"
# Not "Smith of the London" in "Smith of the London office".
_NAME_GOES_ON = re.compile(
    rf"(?:\s+(?:of|for|to the|the|and|de|van|von|&|{_CAPITALISED}))*\s+{_CAPITALISED}"
    r"(?=$|\s*[,(]|\s+(?:in|at|on|from|with|who|which|that)\b)"
)
_NAME_BEGAN = re.compile(r"(?<!\S)(?:(?!(?:The|An?)\s)[A-Z][\w.!-]*\s+(?:&\s+)?)+$")
# What belongs to a name whatever its tag: the start of "Node.js", and of "southern Chile".
_JOINED = re.compile(r"(?i)(?:\w+[.*_]|\b(?:(?:(?:north|south|east|west)-?)+(?:ern)?|mainland) )$")
_REDACTED = re.compile(r"XX[X\W\d]*|REDACTED")
_SCORE = re.compile(r"\d+[-–]\d+")  # A headline's "Leeds 2-1 Hull" is neither team's name.
_TITLE = re.compile(r"""["“‘][A-Z\d][^"“”]{0,80}["”’]$""")


class Name(NamedTuple):
    """One way to call an entity. Of two, the one with the higher `rank` is the better."""

    text: str | None = None
    rank: tuple[int, float] = (0, 0)
    mention: Mention | None = None


def own_id(mention: Mention, analysis: Analysis) -> str:
    """The id of the entity that a mention would start. No option or later sentence changes it."""
    heads = [each.head for each in (*analysis.mentions, *analysis.verbs)]
    number = heads.index(mention.head) + 1 if mention.head in heads else 0
    return f"e{mention.position + 1}.{number}"


def entity_ids(resolved: ResolvedSentence) -> dict[Mention, str]:
    """The entity of each of a sentence's mentions and verbs, but of no pronoun that is untied.

    One that nothing has referred to yet has the id that its entity would get.
    """
    here = (each for each in resolved.references if each.mention.position == resolved.position)
    told = {each.mention.head: each.entity for each in here}
    analysis = resolved.analysis
    return {
        each: told.get(each.head) or own_id(each, analysis)
        for each in (*analysis.verbs, *analysis.mentions, *analysis.reciprocals)
        if each.head in told or not (each.is_pronoun or each.kind == "reciprocal")
    }


def name_of(mention: Mention) -> Name:
    """What a mention calls its entity. "He", "this" or "each other" calls it nothing.

    A proper name beats a nickname or an office, and those a description. Of two names, the longer
    is better.
    """
    if mention.is_participant:
        return Name(_UNNAMED_PARTIES.get(mention.lemma), (0, 1))
    if mention.is_pro_form or is_slip(mention):
        return Name()
    words = _words(mention).split()
    if is_redacted(mention) or any(map(_SCORE.fullmatch, words[1:-1])):
        rank: tuple[int, float] = _VAGUE, 0
    elif is_proper(mention) and not is_office(mention):
        rank = _PROPER, len(words)
    elif mention.kind == "name":
        rank = _NICKNAME, 0
    else:
        is_vague = mention.kind in ("verb", "quantity") or mention.function == "predicate"
        rank = _VAGUE if is_vague else _DESCRIPTION, 0
    return Name(" ".join(words), rank, mention)


def label(text: str, *, is_role: bool = False) -> Name:
    """A speaker's label, which gives way to a name as long; or a role, which gives way to any."""
    return Name(text, (_ROLE, 0) if is_role else (_PROPER, len(text.split()) - 0.5))


def is_proper(mention: Mention) -> bool:
    """Whether it is a proper name, unlike 'the "Floating City"' and "the Company"."""
    if mention.kind != "name":
        return is_title(mention)
    if is_alias(mention) or is_redacted(mention):
        return False
    if mention.determiner == "bare":
        return True
    start, end = name_span(mention)
    is_common = (start, end) == mention.head and can_be(mention.lemma, "noun")
    if mention.determiner == "possessive":  # "His Green Left Party", unlike "her Tom".
        return len(mention.names) > 1 or _has_first_name(mention)
    return mention.determiner == "definite" and not (is_common or _title(mention))


def is_office(mention: Mention) -> bool:
    """Whether a name is only that of a post, as "Vice President" is and "Ann Baker" is not."""
    head = names.Name([mention.lemma])
    is_described = mention.determiner == "definite" or mention.phrase.end > mention.head.end
    is_abbreviated = is_described and (mention.text or "").isupper()  # "The MP", "MP for Leeds".
    sense = head.famous if is_abbreviated else head.noun
    if sense is None or sense.noun_class != "person" or head.has_common_surname:
        return False
    return not names.Name(_words(mention).split() or [mention.lemma]).first_name


def is_alias(mention: Mention) -> bool:
    """Whether it follows "known as" or "referred to as"."""
    return mention.preposition == "as" and mention.governor in ("know", "refer")


def is_redacted(mention: Mention, *, in_part: bool = False) -> bool:
    """Whether it is blanked out, as "XXXX XXXX" is, or "XXXX Bank" `in_part`."""
    blanks = (_REDACTED.fullmatch(each) for each in (*mention.names, mention.text or ""))
    return any(blanks) if in_part else all(blanks)


def is_short_for(short: str, full: str) -> bool:
    """Whether one name is a short form of another.

    >>> is_short_for("Lopez", "Maria Lopez"), is_short_for("York", "Bank of York")
    (True, False)
    """
    return set(short.split()) < set(re.split(r" (?:of|for|de|and) ", full)[0].split())


def is_title(mention: Mention) -> bool:
    """Whether its phrase is a title in quotation marks and no more, such as '"Kiss You"'."""
    return _title(mention) == mention.phrase


def name_span(mention: Mention) -> Span:
    """Where a name lies in its phrase: all its words, without an article or an epithet."""
    if title := _title(mention):
        return title
    phrase, origin = mention.phrase_text or "", mention.phrase.start
    start, end = mention.head.start - origin, mention.head.end - origin
    for word in reversed(mention.names):
        start = found if (found := phrase.rfind(word, 0, start)) >= 0 else start
    if first_name := _after_stray_nouns(mention):
        start = phrase.rfind(first_name, 0, end)
    else:
        if joined := _JOINED.search(phrase, 0, start):
            start = joined.start()
        earlier = _NAME_BEGAN.search(phrase, 0, start)
        if earlier and (origin + earlier.start() > 1 or not _is_epithet(earlier[0], mention)):
            start = earlier.start()
    # "Bank of America" goes on, and "Ed Wong of the Times" does not.
    is_person = not can_be(mention.lemma, "noun") and _has_first_name(mention)
    is_attributed = is_person and phrase.startswith((" of ", " for ", " to "), end)
    more = None if is_attributed else _NAME_GOES_ON.match(phrase, end)
    return Span(origin + start, origin + (more.end() if more else end))


def _has_first_name(mention: Mention) -> bool:
    return any(find("first-names", each.lower()) for each in mention.names)


def _is_epithet(opening: str, mention: Mention) -> bool:
    """Whether the words that open a sentence only describe the name that follows them.

    An ordinary word does so in "Poor Tom" and "Struggling Tesco". It does not before a noun or an
    abbreviation, as in "Commit Queue" and "Embedded SQL".
    """
    name = names.Name([*mention.names, mention.text or mention.lemma])
    is_whole = name.place or name.senses().person > 0 or _has_first_name(mention)
    is_whole |= not (name.acronym or can_be(mention.lemma, "noun"))
    first = opening.split()[0]
    return is_whole and not first.isupper() and is_known(first.lower().rpartition("-")[2])


def _after_stray_nouns(mention: Mention) -> str | None:
    """Where a person's name starts, in "the head of Sales Ann Lee". Titles are no stray nouns."""
    words = [*mention.names, mention.lemma]
    for at, word in enumerate(mention.names):
        name = names.Name(words[at:])
        is_person = name.senses().person == 1
        if is_person or name.titles or not can_be(word.lower(), "noun"):
            return word if at and is_person and name.first_name and not name.titles else None
    return None


def _title(mention: Mention) -> Span | None:
    """The quotation marks that end its phrase and hold its head, with what is between them."""
    found = _TITLE.search(mention.phrase_text or "")
    span = found and Span(mention.phrase.start + found.start(), mention.phrase.end)
    return span if span and span.covers(mention.head) else None


def is_slip(mention: Mention) -> bool:
    """Whether it is a mistyped pronoun, such as "tehy", which a tagger takes for a noun."""
    word = mention.text or ""
    is_plain = word.islower() or (mention.head.start == 0 and word.istitle())
    if not is_plain or mention.phrase != mention.head or is_known(word := word.lower()):
        return False
    is_shuffled = any(sorted(word) == sorted(each) for each in PRONOUNS)
    is_close = is_shuffled or get_close_matches(word, PRONOUNS, cutoff=0.75)
    return bool(is_close) and not any(find(each, word) for each in ("first-names", "surnames"))


def _words(mention: Mention) -> str:
    phrase, head = mention.phrase_text, mention.text
    if phrase is None or head is None:
        return " ".join((*mention.names, mention.lemma))
    if mention.kind == "verb":
        return head
    origin = mention.phrase.start
    if mention.kind == "name" or is_title(mention):
        start, end = name_span(mention)
        name = phrase[start - origin : end - origin]
        return name[1:-1].rstrip(",.") if _title(mention) else name
    is_whole = mention.kind == "coordination" or len(phrase.split()) <= _LONGEST
    return phrase if is_whole else phrase[: mention.head.end - origin]
