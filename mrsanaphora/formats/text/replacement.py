"""Which anaphors a sentence needs replaced, and how a phrase fits into each one's place.

Each anaphor has one edit, of one stretch: itself, and at most the auxiliary right after it. A
pronoun that would need any other change stays.
"""

import re
from collections.abc import Hashable, Iterator
from itertools import pairwise, takewhile

from delphin import predicate

from mrsanaphora.english.morphology import verb_tags
from mrsanaphora.english.pronouns import PRONOUNS
from mrsanaphora.english.tokens import Word
from mrsanaphora.english.words import NEVER_PASSIVE, PERFECT_BEFORE_TO, SUBORDINATORS
from mrsanaphora.formats.text.draft import Draft, Edit, Phrase, referent
from mrsanaphora.formats.text.phrases import phrase_for
from mrsanaphora.formats.text.restrictions import is_replaceable, is_sure, may_replace
from mrsanaphora.model import Mention, Resolution, Span
from mrsanaphora.options import FormatOptions

# The contraction after a pronoun, whose apostrophe HTML may have escaped.
_CLITIC = re.compile(r"(?i) ?(?:['’´`]|&(?:apos|rsquo|#0*39|#8217|#x0*27|#x2019);)(s|d|ve|re|ll)\b")
_SPELT_OUT = {"ve": "have", "re": "are", "ll": "will"}
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does"}
_OBJECT_TAGS = ("DT", "PRP", "PRP$", "CD", "NN", "NNS", "NNP", "NNPS", "VBG")
_FINITE_TAGS = ("VBZ", "VBD", "MD")
_OPENS_CLAUSE = SUBORDINATORS | {
    *("that", "since", "as", "so", "like", "until"),
    *("think", "know", "say", "hope", "guess", "believe", "feel", "see", "hear", "mean"),
}
_OPENS_SENTENCE = re.compile(r"(?:^|[^\w\s,])\s*$")
_DETERMINER = re.compile(r"(?:the|this|that|these|those)\s+", re.IGNORECASE)
_PARTITIVE = re.compile(
    r"(?i)\b(?:(?:one|two|three|four|five|\d+|each|both|n?either|none|any|some|all|most|many|few"
    r"|several|couple)\s+of|among(?:st)?|between)\s+$"
)


def edits(draft: Draft, options: FormatOptions) -> Iterator[tuple[Resolution, Edit]]:
    """The edit that each of a sentence's links calls for, sure or not.

    Under `--replace needed` that is only the first anaphor of an entity that the sentence does
    not name. If that one must stay, so do the rest: "he said that Tom won" is about two men.
    """
    is_gloss = options.style == "brackets"
    said: set[Hashable] = set()
    end = 0
    for resolution in draft.resolved.resolutions:
        anaphor, entity = resolution.pronoun, referent(resolution)
        if resolution.status != "entity" or (not is_gloss and draft.quotation(anaphor) is not None):
            continue
        if options.replace == "needed":
            is_wanted = entity not in said and not _is_named(resolution, draft)
            known = said | {draft.named[each] for each in draft.named if each.head < anaphor.head}
        else:
            is_wanted, known = is_gloss or not _is_echo(resolution, draft), set()
        said.add(entity)
        phrase = phrase_for(resolution, draft) if is_wanted else None
        if phrase is None or anaphor.phrase.start < end:
            continue
        known.add(draft.voice(anaphor))
        edit = (_gloss if is_gloss else _replace)(resolution, phrase, known, draft)
        if edit:
            yield resolution, edit
            end = edit.span.end
            if is_gloss or is_sure(resolution, options.min_confidence):
                said.update(each.owner for each in phrase.possessors if each.name)


def _is_named(resolution: Resolution, draft: Draft) -> bool:
    """Whether the sentence has another phrase for the anaphor's entity, or for a part of it."""
    anaphor, resolved = resolution.pronoun, draft.resolved
    if any(each.position == anaphor.position for each in resolution.antecedents):
        return True
    entities = {resolution.entity}
    entities.update(*(each.parts for each in resolved.references if each.entity in entities))
    return any(draft.named[each] in entities for each in draft.named if each.head != anaphor.head)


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
    clitic = _CLITIC.match(draft.text, anaphor.head.end)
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
        edit = Edit(span, phrase.possessive(draft.apostrophe, known))
    elif verb := _verb_after(anaphor, phrase, draft):
        edit = Edit(Span(anaphor.head.start, verb.span.end), phrase.text(known) + verb.text)
    else:
        edit = None
    return edit and Edit(edit.span, _cased(edit, draft))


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


# Possessives.


def _possessor(pronoun: Mention, draft: Draft) -> Span | None:
    """The span of a possessive pronoun, which may stand alone or be misspelt "it's"."""
    form = (pronoun.text or "").lower()
    if form == "it" and (clitic := _CLITIC.match(draft.text, pronoun.head.end)):
        span = Span(pronoun.head.start, clitic.end())
        return span if clitic[1].lower() == "s" and _begins_noun_phrase(span, draft) else None
    case = PRONOUNS[form].case if form in PRONOUNS else None
    return (
        pronoun.head if case == "possessive" or (case == "either" and pronoun.possessive) else None
    )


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


# The verb beside a subject.


def _verb_after(pronoun: Mention, phrase: Phrase, draft: Draft) -> Edit | None:
    """What becomes of the auxiliary right after a pronoun: it is spelt out, and made to agree.

    The edit is empty where nothing need change, and None where that would not be enough.
    """
    end, is_plural = pronoun.head.end, pronoun.agreement.number == "pl"
    following = draft.after(end)
    differs = phrase.plural is not None and phrase.plural != is_plural
    if differs and (not is_plural or _number_shows_further_on(pronoun, draft)):
        return None
    forms = _SINGULAR if differs else {}
    if clitic := _CLITIC.match(draft.text, end):
        verb = _spell_out(clitic[1].lower(), clitic.end(), draft)
        return Edit(Span(*clitic.span()), f" {forms.get(verb, verb)}")
    if following and following[0].low[0] == "'" and following[0].start == end:
        return None
    if not differs or not (pronoun.function == "subject" or (pronoun.text or "").lower() == "they"):
        return Edit(Span(end, end), "")
    gap = draft.text[end : following[0].start] if following else ""
    if gap.isspace() and following[0].low in forms:
        return Edit(Span(end, following[0].end), gap + forms[following[0].low])
    verb_word = next((word for word in following if not _is_adverb(word)), None)
    is_invariant = verb_word and verb_word.tag in ("VBD", "MD") and verb_word.low != "were"
    return Edit(Span(end, end), "") if is_invariant else None


def _number_shows_further_on(pronoun: Mention, draft: Draft) -> bool:
    """Whether other words need a plural: "one of them", "they are cross and want out"."""
    if _PARTITIVE.search(draft.text, max(pronoun.head.start - 40, 0), pronoun.head.start):
        return True
    mentions = draft.resolved.analysis.mentions
    if any(m.head in pronoun.same or (m.reflexive and m.lemma == "they") for m in mentions):
        return True
    following = draft.after(pronoun.head.end)
    if any(word.low in ("all", "both", "each") for word in following[:2]):
        return True
    words = [word for word in following if not _is_adverb(word)]
    # After a modal, "to" or "did", a bare verb is an infinitive.
    finite = len(list(takewhile(lambda w: w.tag not in ("MD", "TO") and w.low != "did", words)))
    return pronoun.function == "subject" and any(
        joint.low in (",", "and", "or", "but")
        and (word.low in _SINGULAR or word.tag == "VBP" or (word.tag == "VB" and place < finite))
        for place, (joint, word) in enumerate(pairwise(words))
    )


def _is_adverb(word: Word) -> bool:
    return word.tag.startswith("RB") or word.low in ("all", "both", "not", "never", "just")


def _spell_out(clitic: str, end: int, draft: Draft) -> str:
    """The verb for a contraction such as "ve", which ends at `end`."""
    if clitic in _SPELT_OUT:
        return _SPELT_OUT[clitic]
    following = draft.after(end)
    words = [word for word in following if not _is_adverb(word)]
    if clitic == "s":
        return "has" if words and _is_perfect(words[0], draft) else "is"
    if following and following[0].low in ("better", "best"):
        return "had"
    return "had" if words and _follows_had(words[0], end, draft) else "would"


def _is_perfect(verb: Word, draft: Draft) -> bool:
    """Whether a word after "'s" is a participle that cannot be passive there."""
    tags = verb_tags(verb.low)
    is_participle = "VBN" in tags and (verb.tag in ("VBN", "VBD") or "VB" not in tags)
    following = next(
        (w for w in draft.after(verb.end) if w.low == "yet" or not _is_adverb(w)), verb
    )
    goes_on = following.tag in _OBJECT_TAGS or following.low == "yet"
    if verb.low in NEVER_PASSIVE or (verb.low in PERFECT_BEFORE_TO and following.low == "to"):
        return True
    is_active = any(
        each.governor_span == verb.span and each.governor_pos == "v" and not each.passive
        for each in draft.resolved.analysis.mentions
        if each.function == "subject"
    )
    return is_participle and (goes_on or is_active) and verb.low not in ("called", "named")


def _follows_had(verb: Word, end: int, draft: Draft) -> bool:
    """Whether a word after "'d" is a participle. Of "put" or "come", only a parse can tell."""
    tags = verb_tags(verb.low)
    if "VB" not in tags or "VBN" not in tags:
        return "VBN" in tags or verb.low in ("been", "had")
    semantics = draft.resolved.analysis.semantics
    if semantics is None:
        return verb.tag in ("VBN", "VBD")
    here = (each for each in semantics.predications if each.cfrom < end <= each.cto)
    surface = (each.predicate for each in here if predicate.is_surface(each.predicate))
    return all(predicate.split(each)[0] != "would" for each in surface)
