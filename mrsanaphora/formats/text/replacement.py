"""Which anaphors a sentence needs replaced, and how a phrase fits into each one's place.

Each anaphor has one edit, of one stretch: from itself to the last verb that changes with it. A
pronoun that would need any other change stays.
"""

import re
from collections.abc import Hashable, Iterator
from itertools import takewhile

from mrsanaphora.english.pronouns import PRONOUNS
from mrsanaphora.english.words import SUBORDINATORS
from mrsanaphora.formats.text.draft import Draft, Edit, Phrase, apply, referent
from mrsanaphora.formats.text.phrases import phrase_for
from mrsanaphora.formats.text.restrictions import is_replaceable, is_sure, may_replace
from mrsanaphora.formats.text.verbs import CLITIC, is_partitive, verb_edits
from mrsanaphora.model import Mention, Resolution, Span
from mrsanaphora.options import FormatOptions

_FIRMS = ("company", "firm", "business", "organisation", "organization", "agency", "establishment")
_FINITE_TAGS = ("VBZ", "VBD", "MD")
_OPENS_CLAUSE = SUBORDINATORS | {
    *("that", "since", "as", "so", "like", "until"),
    *("think", "know", "say", "hope", "guess", "believe", "feel", "see", "hear", "mean"),
}
_OPENS_SENTENCE = re.compile(r"(?:^|[^\w\s,])\s*$")
_DETERMINER = re.compile(r"(?:the|this|that|these|those)\s+", re.IGNORECASE)


def edits(draft: Draft, options: FormatOptions) -> Iterator[tuple[Resolution, Edit]]:
    """The edit that each of a sentence's links calls for, sure or not.

    Under `--replace needed` that is only one anaphor, mostly the first, of an entity that the
    sentence does not name. If it must stay, so do the rest: "he said that Tom won" is of two men.
    """
    is_gloss, is_needed = options.style == "brackets", options.replace == "needed"
    said: set[Hashable] = set()
    end = 0
    for resolution in draft.resolved.resolutions:
        anaphor, entity = resolution.pronoun, referent(resolution)
        if resolution.status != "entity" or (is_needed and entity in said):
            continue
        if not is_gloss and (
            draft.quotation(anaphor.head) is not None
            or (is_needed and _awaits_subject(resolution, draft, options.min_confidence))
        ):
            continue
        phrase = phrase_for(resolution, draft)
        if is_needed:
            is_wanted = phrase is not None and not _is_named(resolution, phrase, draft)
            known = said | {draft.named[each] for each in draft.named if each.head < anaphor.head}
        else:
            is_wanted, known = is_gloss or not _is_echo(resolution, draft), set()
        said.add(entity)
        if phrase is None or not is_wanted:
            continue
        known.add(draft.voice(anaphor))
        edit = (_gloss if is_gloss else _replace)(resolution, phrase, known, draft)
        if edit and edit.span.start >= end:
            yield resolution, edit
            end = edit.span.end
            if is_gloss or is_sure(resolution, options.min_confidence):
                said.update(each.owner for each in phrase.possessors if each.name)


def _is_named(resolution: Resolution, phrase: Phrase, draft: Draft) -> bool:
    """Whether the sentence has another phrase for the anaphor's entity, or for a part of it.

    That phrase's own link may have been missed. So the very words of `phrase` count, and so does
    a description that the anaphor may stand for: "the champion says Tom is fit" is of two men.
    """
    anaphor, resolved = resolution.pronoun, draft.resolved
    kept = () if resolved.all_anaphors else resolved.links  # Otherwise they are replaced too.
    same = (each.pronoun for each in kept if each.entity == resolution.entity)
    earlier = (m for m in (*resolution.decision.belief, *same) if m.head < anaphor.head)
    rivals = (each for each in earlier if each.is_demonstrative or each.determiner == "definite")
    if any(each.position == anaphor.position for each in (*resolution.antecedents, *rivals)):
        return True
    entities = {resolution.entity}
    entities.update(*(each.parts for each in resolved.references if each.entity in entities))
    words = phrase.text().casefold()
    return any(
        entity in entities or (each.phrase_text or "").casefold() == words
        for each, entity in draft.named.items()
        if each.head != anaphor.head
    )


def _awaits_subject(resolution: Resolution, draft: Draft, min_confidence: float | None) -> bool:
    """Whether the name belongs in the main subject that follows: "in his speech, Tom said"."""
    anaphor = resolution.pronoun
    if anaphor.function == "subject" and anaphor.depth <= 1:
        return False
    same = (each for each in draft.resolved.resolutions if referent(each) == referent(resolution))
    return any(
        (each.function, each.depth, each.clause) == ("subject", 0, anaphor.clause)
        and each.head > anaphor.head
        and draft.quotation(each.head) is None
        for each in (link.pronoun for link in same if is_sure(link, min_confidence))
    )


def _is_echo(resolution: Resolution, draft: Draft) -> bool:
    """Whether a pronoun directly follows another mention of its entity, as in "told him he won"."""
    pronoun = resolution.pronoun
    same = [each.pronoun for each in draft.resolved.resolutions if each.entity == resolution.entity]
    near = (each for each in (*same, *resolution.antecedents) if each.position == pronoun.position)
    return any(draft.text[each.head.end : pronoun.head.start].isspace() for each in near)


def _gloss(
    resolution: Resolution, phrase: Phrase, known: set[Hashable], draft: Draft
) -> Edit | None:
    """The edit that keeps the anaphor, as in "it's [the lamp] broken"."""
    anaphor = resolution.pronoun
    if anaphor.agreement.person != 3 or not is_replaceable(resolution, draft.history):
        return None
    clitic = CLITIC.match(draft.text, anaphor.head.end)
    end = clitic.end() if clitic else anaphor.head.end
    return Edit(Span(end, end), f" [{phrase.text(known)}]")


def _replace(
    resolution: Resolution, phrase: Phrase, known: set[Hashable], draft: Draft
) -> Edit | None:
    """The edit that puts the phrase in the anaphor's place; None if it does not fit there."""
    anaphor = resolution.pronoun
    if not may_replace(resolution, draft.history, 0):
        return None
    if anaphor.kind == "noun":
        edit = _for_description(anaphor, phrase, known, draft)
    elif _is_misspelt_it_is(anaphor, draft):
        edit = None
    elif span := _possessor(anaphor, draft):
        fits = _can_own(phrase, anaphor, draft)
        edit = Edit(span, phrase.possessive(draft.apostrophe, known)) if fits else None
    elif (verbs := verb_edits(anaphor, phrase, draft)) is not None:
        article = "the " if phrase.is_bare and is_partitive(anaphor, draft) else ""
        edit = _as_one([Edit(anaphor.head, article + phrase.text(known)), *verbs], draft)
    else:
        edit = None
    return edit and Edit(edit.span, _cased(edit, draft))


def _as_one(edits: list[Edit], draft: Draft) -> Edit:
    """One edit for several, which keeps what was typed between them."""
    span = Span(min(edits).span.start, max(edits).span.end)
    return Edit(span, apply((draft.resolved.sentence.text or "")[: span.end], edits)[span.start :])


def _for_description(
    noun: Mention, phrase: Phrase, known: set[Hashable], draft: Draft
) -> Edit | None:
    """A description gives way to a better name if it is only "the" or "this" and a noun."""
    is_bare = _DETERMINER.fullmatch(draft.text, noun.phrase.start, noun.head.start)
    agrees = phrase.plural in (None, noun.agreement.number == "pl")
    if not is_bare or not agrees or noun.phrase.end != noun.head.end or noun.same:
        return None
    words = phrase._replace(complement=()) if noun.function == "possessor" else phrase
    return Edit(noun.phrase, words.text(known))


def _cased(edit: Edit, draft: Draft) -> str:
    """The new words with the capitals of those that they replace. "iPad" keeps its own."""
    old, new = draft.text[slice(*edit.span)], edit.text
    if old.isupper() and draft.is_shouted and not re.search(r"[`&<]|\w[/@]\w", new):
        return new.upper()
    if not old[0].isupper() or not _OPENS_SENTENCE.search(draft.text[: edit.span.start][-80:]):
        return new
    return (
        new[0].upper() + new[1:]
        if re.match(r"[^\W\d_]+(?:[\s,'’-]|$)", new) and new.split()[0].islower()
        else new
    )


def _possessor(pronoun: Mention, draft: Draft) -> Span | None:
    """The span of a possessive pronoun, which may stand alone or be misspelt "it's"."""
    form = (pronoun.text or "").lower()
    if form == "it" and (clitic := CLITIC.match(draft.text, pronoun.head.end)):
        span = Span(pronoun.head.start, clitic.end())
        return span if clitic[1].lower() == "s" and _begins_noun_phrase(span, draft) else None
    case = PRONOUNS[form].case if form in PRONOUNS else None
    return (
        pronoun.head if case == "possessive" or (case == "either" and pronoun.possessive) else None
    )


def _can_own(phrase: Phrase, pronoun: Mention, draft: Draft) -> bool:
    """False for a firm's "their company", and where only a list's last noun would seem to own."""
    words = phrase._replace(complement=()).text().split()
    if "and" in words[:-2] and words[-1].islower():
        return False
    owned = next((m for m in draft.resolved.analysis.mentions if m.head == pronoun.container), None)
    is_one_body = pronoun.lemma == "they" and not phrase.plural
    return not (is_one_body and owned and owned.lemma in (*_FIRMS, *map(str.lower, words)))


def _begins_noun_phrase(span: Span, draft: Draft) -> bool:
    """Whether "it's" and a noun are a subject ("it's lid is bent") or an object ("on it's lid")."""
    following = draft.after(span.end)
    nouns = len(list(takewhile(lambda word: word.tag in ("NN", "NNS"), following)))
    is_subject = any(word.tag in _FINITE_TAGS for word in following[nouns : nouns + 1])
    is_object = any(
        word.tag in ("IN", "TO", "VB") and word.low not in _OPENS_CLAUSE
        for word in draft.within(Span(0, span.start))[-1:]
    )
    return nouns > 0 and (is_subject or is_object)


def _is_misspelt_it_is(pronoun: Mention, draft: Draft) -> bool:
    """Whether "its" has no noun ("its not here"), or leaves its sentence without a verb."""
    if (pronoun.text or "").lower() != "its":
        return False
    words = takewhile(
        lambda word: word.tag not in ("DT", "PRP", "PRP$", "IN", "TO", ".") and word.low != "not",
        draft.after(pronoun.head.end),
    )
    has_verb = any(word.tag.startswith(("VB", "MD")) for word in draft.words)
    return not (has_verb and any(word.tag.startswith("NN") for word in words))
