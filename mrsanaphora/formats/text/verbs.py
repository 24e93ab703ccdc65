"""What a new subject does to its verbs: a contraction is spelt out, and they agree with it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from delphin import predicate

from mrsanaphora.english.morphology import singular_verb, verb_tags
from mrsanaphora.english.tokens import Word
from mrsanaphora.english.words import NEVER_PASSIVE, PERFECT_BEFORE_TO
from mrsanaphora.formats.text.draft import Draft, Edit, Phrase
from mrsanaphora.mentions.tagging import tree_tokens
from mrsanaphora.model import Mention, Span, Token

CLITIC = re.compile(r"(?i) ?(?:['’´`]|&(?:apos|rsquo|#0*39|#8217|#x0*27|#x2019);)(s|d|ve|re|ll)\b")
"""The contraction after a pronoun, whose apostrophe HTML may have escaped."""

_SPELT_OUT = {"ve": "have", "re": "are", "ll": "will"}
_OBJECT_TAGS = ("DT", "PRP", "PRP$", "CD", "NN", "NNS", "NNP", "NNPS", "VBG")
_ENDS_VERB = re.compile(r"(?i)(?:n['’]t)?(?![\w&'’´`])")  # Not the "don" of "don&rsquo;t".
_PARTITIVE = re.compile(
    r"(?i)\b(?:(?:one|two|three|four|five|\d+|each|both|n?either|none|any|some|all|most|many|few"
    r"|several|couple)\s+of|among(?:st)?|between)\s+$"
)


def verb_edits(pronoun: Mention, phrase: Phrase, draft: Draft) -> list[Edit] | None:
    """The changes to verbs that a phrase needs in a pronoun's place; None if none would do."""
    end, is_plural = pronoun.head.end, pronoun.agreement.number == "pl"
    differs = phrase.plural is not None and phrase.plural != is_plural
    if differs and (not is_plural or _needs_plural(pronoun, draft)):
        return None
    edits = _made_singular(pronoun, draft) if differs else []
    if edits is None:
        return None
    if clitic := CLITIC.match(draft.text, end):
        verb, span = _spell_out(clitic[1].lower(), clitic.end(), draft), Span(*clitic.span())
        is_marked = differs and verb in ("are", "have")
        return [Edit(span, f" {singular_verb(verb) if is_marked else verb}"), *edits]
    is_contracted = any(w.low[0] == "'" and w.start == end for w in draft.after(end)[:1])
    return None if is_contracted else edits


def _is_adverb(word: Word) -> bool:
    return word.tag.startswith("RB") or word.low in ("all", "both", "not", "never", "just")


# Agreement, where "they" stands for a firm or for one person.


def is_partitive(pronoun: Mention, draft: Draft) -> bool:
    """Whether a pronoun is the whole of which a part is taken, as in "two of them"."""
    start = pronoun.head.start
    return _PARTITIVE.search(draft.text, max(start - 40, 0), start) is not None


def _needs_plural(pronoun: Mention, draft: Draft) -> bool:
    """As in "one of them", "they both left", "they are crooks" and "they help themselves"."""
    if is_partitive(pronoun, draft):
        return True
    following = draft.after(pronoun.head.end)
    return any(word.low in ("all", "both", "each") for word in following[:2]) or any(
        each.agreement.number != "sg" and (each.reflexive or each.head in pronoun.same)
        for each in (*draft.resolved.analysis.mentions, *draft.resolved.analysis.reciprocals)
    )


def _made_singular(pronoun: Mention, draft: Draft) -> list[Edit] | None:
    """The singular of each verb that agrees with a pronoun, but for one that is contracted.

    It is None where the tags show a verb that the tree misses, or where one cannot be changed.
    """
    if (pronoun.text or "").lower() != "they" or pronoun.function == "conjunct":
        return []
    tokens = draft.resolved.analysis.tokens or tree_tokens(draft.resolved.sentence)
    own = next((each for each in tokens if each.span.start == pronoun.head.start), None)
    if own is None or own.head is None or not own.relation.startswith("nsubj"):
        return None
    verbs = list(_plural_verbs(own.head, tokens))
    is_missed = not set(_tagged_as_plural(pronoun, draft)) <= {each.span for each in verbs}
    # These are slips: "they wont say", and "they rang and send a bill".
    is_slip = verbs and (verbs[0].tag == "VB" or tokens[own.head].tag == "VBD")
    if is_missed or is_slip:
        return None
    edits = []
    for verb in verbs:
        if CLITIC.fullmatch(draft.text, pronoun.head.end, verb.span.end):
            continue
        singular = singular_verb(verb.form.lower())
        is_whole = _ENDS_VERB.match(draft.text, verb.span.end)
        if not singular or not is_whole or draft.quotation(verb.span) is not None:
            return None
        edits.append(Edit(verb.span, singular.upper() if verb.form.isupper() else singular))
    return edits


def _plural_verbs(
    head: int, tokens: Sequence[Token], *, may_be_base: bool = False
) -> Iterator[Token]:
    """The words that show the number of a predicate, and of those that share its subject.

    A verb `may_be_base`, and so show no number, in "they can come and go" and "I ask that they go".
    """
    children = {at: each for at, each in enumerate(tokens) if each.head == head}
    helpers = [each for each in children.values() if each.relation.startswith(("aux", "cop"))]
    first = helpers[0] if helpers else tokens[head]
    may_be_base |= any(
        each.form.lower() == "that" and each.tag == "IN" for each in children.values()
    )
    is_present = first.tag == "VBP" or (first.tag == "VB" and not may_be_base)
    if is_present or first.form.lower() in ("were", "do"):
        yield first
    passes_on = tokens[head].tag == "VB" and (may_be_base or bool(helpers))
    for at, child in children.items():
        if child.relation == "conj" and at > head and not _has_own_subject(at, tokens):
            yield from _plural_verbs(at, tokens, may_be_base=passes_on)


def _has_own_subject(verb: int, tokens: Sequence[Token]) -> bool:
    """That may be understood or inverted, as in "and please call" and "and so do banks"."""
    return any(
        "subj" in each.relation or each.form.lower() in ("please", "so", "neither", "nor")
        for each in tokens
        if each.head == verb
    )


def _tagged_as_plural(subject: Mention, draft: Draft) -> Iterator[Span]:
    """The plural verbs that the tags show right after a subject, and after a later "and"."""
    words = [word for word in draft.after(subject.head.start) if not _is_adverb(word)]
    # After a modal, "to", "do" or "that", a verb without an ending is an infinitive.
    finite = len(list(takewhile(lambda w: w.tag not in ("MD", "TO", "VB"), words[1:])))
    for place, (earlier, word) in enumerate(pairwise(words)):
        is_plural = word.tag == "VBP" or word.low == "were"
        is_plural |= word.tag == "VB" and 0 < place <= finite and words[1].low != "did"
        if is_plural and (place == 0 or earlier.low in (",", "and", "or", "but")):
            yield word.span


# Contractions.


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
