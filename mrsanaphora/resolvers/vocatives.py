"""Whom a sentence calls by name, as in "Priya, could you send it", and who signs it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from mrsanaphora.model import Mention, ResolvedSentence, Span
from mrsanaphora.resolvers.discourse import Discourse
from mrsanaphora.resolvers.speech import quotations
from mrsanaphora.sources.speakers import sign_off

_GREETING = r"""(?: hi | hello | hey | dear | thanks | thank[ ]you | sorry | welcome
    | (?:good[ ])?bye | good[ ](?:morning|afternoon|evening|night) )"""
_GREETS = re.compile(rf"\b{_GREETING} \W* $", re.IGNORECASE | re.VERBOSE)
_OPENS = re.compile(
    rf"""(?: ^ | ["“‘] ) \W* (?: (?:{_GREETING}|oh|ok|okay|so|and|but|well|yes|no) \W+ )* $""",
    re.IGNORECASE | re.VERBOSE,
)
_AFTER_COMMA = re.compile(r",\s*$")
_SET_OFF = re.compile(r"""\s*(?:[,:;.!?—–"”]|-\s|$)""")
_MAY_CALL = re.compile(rf", | ^\W*\w+[!:] | \b{_GREETING}\b", re.IGNORECASE | re.VERBOSE)
_CONTEXT = 60


def vocative(pronoun: Mention, discourse: Discourse) -> Mention | None:
    """The name by which a "you" was last called: in its quotation, its turn or its paragraph.

    A greeting, such as "Dear Priya,", holds for the paragraphs after it too.
    """
    here, quoted = discourse.current, quotations(discourse.history)
    opened = quoted.opening(here.position, pronoun.head.start)
    speaker, paragraph = here.sentence.speaker, here.sentence.paragraph
    for resolved in takewhile(lambda each: each.sentence.speaker == speaker, discourse.history):
        sentence = resolved.sentence
        is_near = resolved is here or (paragraph is not None and sentence.paragraph == paragraph)
        if sentence.context or not _MAY_CALL.search(sentence.prose):
            continue
        found = [
            name
            for name, is_greeted in _called(resolved, discourse)
            if quoted.opening(resolved.position, name.head.start) == opened
            and (is_near or speaker or (is_greeted and name.phrase.start < _CONTEXT // 4))
        ]
        if found:
            before = [n for n in found if resolved is not here or n.head < pronoun.head]
            return before[-1] if before else found[0]
    return None


def signs(name: Mention, resolved: ResolvedSentence, discourse: Discourse) -> bool:
    """Whether a name is that of a sign-off, such as "Keep in touch," over "Sam"."""
    if name.kind != "name" or resolved.sentence.context:
        return False
    text = resolved.sentence.prose
    # Where the name is a sentence by itself, only the source has seen the closing above it.
    return text == discourse.document.sender or Span(*sign_off(text) or (0, 0)).covers(name.head)


def _called(resolved: ResolvedSentence, discourse: Discourse) -> Iterator[tuple[Mention, bool]]:
    """Each name that is set off and has no place in the clause, with whether it is greeted."""
    text, analysis = resolved.sentence.prose, resolved.analysis
    marked = [token.span for token in analysis.tokens if token.relation == "vocative"]
    singular_verbs = [token.span for token in analysis.tokens if token.tag == "VBZ"]
    for name in analysis.mentions:
        if name.kind != "name" or discourse.lexicon.agreement(name).animate is False:
            continue
        if signs(name, resolved, discourse):
            continue
        own = (each for each in name.names if not _GREETS.fullmatch(each))
        start = text.rfind(next(own, name.text or ""), 0, name.head.end)
        before = text[max(start - _CONTEXT, 0) : max(start, 0)]
        is_greeted = bool(_GREETS.search(before) and _OPENS.search(before))
        is_bare = name.function == "oblique" and not name.preposition
        is_free = (name.function == "none" or is_bare) and not name.same
        # A subject may be a misread vocative, unless its verb agrees: "Ann, too, has one."
        is_subject = name.function == "subject" and name.governor_span in singular_verbs
        may_open = not (is_subject or name.function == "conjunct" or name.same)
        is_apart = (may_open and _OPENS.search(before)) or (is_free and _AFTER_COMMA.search(before))
        is_marked = any(name.phrase.covers(span) for span in marked)
        if is_marked or ((is_greeted or is_apart) and _SET_OFF.match(text, name.head.end)):
            yield name, is_greeted
