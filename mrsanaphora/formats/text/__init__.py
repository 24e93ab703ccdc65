"""The user's text with its pronouns replaced, and every other character as it was.

`restrictions` says which links may be written, and `phrases` words their antecedents.
`replacement` chooses those that a sentence needs, and fits each into its pronoun's place.
`verbs` makes the verbs agree, and `generation` has ACE word the whole sentence anew.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TextIO

from mrsanaphora.formats.memory import Memory, by_document, with_following
from mrsanaphora.formats.omissions import Omissions
from mrsanaphora.formats.plain import printable_lines
from mrsanaphora.formats.text.draft import Draft, Phrase, Reword, apply
from mrsanaphora.formats.text.phrases import describe, phrase_for
from mrsanaphora.formats.text.replacement import edits
from mrsanaphora.formats.text.restrictions import is_replaceable, is_sure
from mrsanaphora.model import ResolvedSentence
from mrsanaphora.options import FormatOptions
from mrsanaphora.resolvers.discourse import HISTORY

_APOSTROPHE = re.compile(r"(?<=\w)['’](?=\w)")
_DOUBTED = "left for doubt; a lower --min-confidence replaces more"


def write(sentences: Iterable[ResolvedSentence], out: TextIO, options: FormatOptions) -> None:
    """Write each sentence as soon as it is resolved. A document starts on a line of its own."""
    omissions, on_terminal, last = Omissions(options.shown), out.isatty(), "\n"
    with _rewording(options, omissions) as reword:
        for _, group in by_document(sentences):
            gap = "" if last.endswith(("\n", "\r")) else "\n"
            for piece in rewritten(group, omissions, options, reword):
                out.write(gap + (printable_lines(piece) if on_terminal else piece))
                out.flush()
                gap, last = "", piece or last
    if on_terminal and not last.endswith("\n"):
        out.write("\n")
    omissions.report()


def _rewording(
    options: FormatOptions, omissions: Omissions
) -> AbstractContextManager[Reword | None]:
    if options.generate is None:
        return nullcontext()
    from mrsanaphora.formats.text.generation import realising

    return realising(options.generate, omissions)


def rewritten(
    sentences: Iterable[ResolvedSentence],
    omissions: Omissions,
    options: FormatOptions,
    reword: Reword | None = None,
) -> Iterator[str]:
    """The new text of each shown sentence of one document, with what stands around it."""
    for draft in drafts(sentences, omissions, options):
        resolved, sentence = draft.resolved, draft.resolved.sentence
        if sentence.text is None:
            omissions.add(resolved, "sentence", "left out: there is no text; give it with --text")
            continue
        new = apply(sentence.text, draft.edits.values())
        new = reword(draft, new) if reword else new
        if omissions.shown(resolved):
            yield sentence.before + new + sentence.after


def drafts(
    sentences: Iterable[ResolvedSentence], omissions: Omissions, options: FormatOptions
) -> Iterator[Draft]:
    """Every sentence of one document, with the edits to be made if it is shown."""
    threshold = 0.0 if options.style == "brackets" else options.min_confidence
    memory: Memory[Draft, Phrase] = Memory(lambda each, draft: describe(each, draft, threshold))
    history: deque[ResolvedSentence] = deque(maxlen=HISTORY + 1)
    apostrophe = "'"
    # An ellipsis in the next sentence can keep only a pronoun that `--replace needed` leaves too.
    is_all = options.replace == "all"
    pairs = with_following(sentences) if is_all else ((each, None) for each in sentences)
    for resolved, following in pairs:
        if typed := _APOSTROPHE.search(resolved.sentence.text or ""):
            apostrophe = typed[0]
        history.appendleft(resolved)
        draft = Draft(resolved, apostrophe, memory.recall, tuple(history))
        memory.enter(resolved.position, draft)
        for other in resolved.distant:
            memory.lend(other.position, Draft(other, apostrophe, memory.recall, (other,)))
        if _can_be_rewritten(resolved, omissions):
            for link in resolved.links:
                phrase_for(link, draft)  # Now, so that a long chain is never followed in one go.
            for resolution, edit in edits(draft, options) if omissions.shown(resolved) else ():
                if following and not is_replaceable(resolution, (resolved, following)):
                    continue
                if is_sure(resolution, threshold):
                    draft.edits[resolution.pronoun] = edit
                else:
                    omissions.add(resolved, "pronoun", _DOUBTED)
        yield draft


def _can_be_rewritten(resolved: ResolvedSentence, omissions: Omissions) -> bool:
    if resolved.resolutions and not resolved.analysis.is_english:
        omissions.add(resolved, "sentence", "unchanged: pronouns are replaced only in English")
        return False
    return resolved.sentence.text is not None
