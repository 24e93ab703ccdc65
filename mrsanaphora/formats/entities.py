"""One JSON object a line for each document, with its entities and their mentions."""

import json
import re
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from textwrap import shorten
from typing import Any, TextIO

from mrsanaphora.formats import jsonl
from mrsanaphora.formats.memory import by_document
from mrsanaphora.formats.text.restrictions import is_sure
from mrsanaphora.model import Analysis, Document, Entity, Mention, ResolvedSentence
from mrsanaphora.options import FormatOptions
from mrsanaphora.resolvers.discourse import HISTORY
from mrsanaphora.resolvers.naming import is_redacted
from mrsanaphora.resolvers.scope import DEFINITE

_DENIAL = re.compile(r"(?i)\b(?:(?:\w+ )?(?:not|never)|cannot|\w+n['’]t) (?:\w+ ){0,2}$")
_LONGEST_NAME = 100  # Characters.
_CLOSE = 2  # Sentences.
_AUXILIARIES = 3  # The most words between a subject and its verb.


def write(sentences: Iterable[ResolvedSentence], out: TextIO, options: FormatOptions) -> None:
    """Write each document's line at its end."""
    for document, group in by_document(sentences):
        found = collect(document, group, options.shown, options.min_confidence)
        if found is not None:
            line = {"source": document.source, "document": document.id}
            out.write(json.dumps(line | {"entities": [_record(each) for each in found]}) + "\n")
            out.flush()


def collect(
    document: Document,
    sentences: Iterable[ResolvedSentence],
    shown: Callable[[ResolvedSentence], bool] = lambda _: True,
    min_confidence: float | None = None,
) -> list[Entity] | None:
    """The entities that the shown sentences speak of, in order; None if no sentence is shown."""
    mentions: dict[str, list[Mention]] = {}
    names: dict[str, str | None] = {}
    shown_positions, doubtful = set(), set[Mention]()
    recent: deque[Analysis] = deque(maxlen=HISTORY)
    clauses: dict[tuple[str, str | None], str | None] = {}
    for resolved in sentences:
        recent.append(resolved.analysis)
        if shown(resolved):
            shown_positions.add(resolved.position)
        doubtful.update(_doubted(resolved, doubtful, min_confidence))
        for link in resolved.resolutions:  # A link that other formats show keeps both its ends.
            doubtful.difference_update((link.pronoun, *link.antecedents))
        for each in resolved.references:
            mentions.setdefault(each.entity, []).append(each.mention)
            names[each.entity] = each.name
            if each.mention.kind == "verb":
                clauses[each.entity, each.mention.text] = _clause(each.mention, recent)
    names = {key: clauses.get((key, name), name) for key, name in names.items()}
    referring = {
        key: sorted(_referring(own, doubtful), key=_place) for key, own in mentions.items()
    }
    found = [
        Entity(key, names[key], tuple(own), document.source, document.id)
        for key, own in referring.items()
        if any(each.position in shown_positions for each in own)
    ]
    return sorted(found, key=lambda each: _place(each.mentions[0])) if shown_positions else None


def _doubted(
    resolved: ResolvedSentence, earlier: Container[Mention], min_confidence: float | None
) -> Iterator[Mention]:
    """Each description or "this" whose link is unsure, or leads to an `earlier` one of these.

    Its predicates go with it, as "a shame" does in "this is a shame". So does a quoted "you" whom
    nothing names, since that mostly means anyone.
    """
    for link in resolved.links:
        anaphor, targets = link.pronoun, link.decision.targets
        if anaphor.lemma == "you" and link.status == "unresolved":
            yield anaphor
        is_safe = is_sure(link, min_confidence) or any(_repeats(anaphor, m) for m in targets)
        if not anaphor.is_pronoun and (not is_safe or any(each in earlier for each in targets)):
            yield anaphor
            equated = (each for each in resolved.analysis.mentions if each.head in anaphor.same)
            yield from (each for each in equated if each.kind != "name")


def _repeats(description: Mention, earlier: Mention) -> bool:
    """Whether it takes up a noun that was just said, as in "She runs a shop. The shop is shut"."""
    is_close = description.position - earlier.position <= _CLOSE
    adds_owner = (earlier.determiner, description.determiner) == ("definite", "possessive")
    is_same = description.kind == "noun" and description.lemma == earlier.lemma
    return is_close and is_same and not adds_owner


def _referring(chain: list[Mention], doubtful: set[Mention]) -> list[Mention]:
    """A chain less its doubtful mentions, and the nouns that only modify: "the order number".

    Such a noun stays where a pronoun has no other antecedent. Nothing is left of a chain in which
    no mention picks out a particular thing.
    """
    sure = [each for each in chain if each not in doubtful]
    heads = {each for each in sure if each.function != "modifier"}
    if not any(map(_picks_out, heads)) or _is_one_statement(heads):
        return []
    if all(each.is_pro_form for each in heads):
        return sure
    kept = [each for each in sure if each in heads or each.kind == "name"]
    return kept if len(kept) > 1 or kept == chain else []


def _is_one_statement(chain: set[Mention]) -> bool:
    """Whether a description is only said to be others, as in "the price is a bargain"."""
    if any(each.is_pronoun or each.kind == "name" for each in chain):
        return False
    said = [each for each in chain if each.function in ("predicate", "apposition")]
    said += (each for each in chain if each.function == "conjunct" and not _picks_out(each))
    is_one_sentence = len({each.position for each in chain}) == 1
    return is_one_sentence and bool(said) and len(chain) - len(said) <= 1


def _picks_out(mention: Mention) -> bool:
    """False for "by default", "a year", a score, and words that have no noun, such as "that"."""
    if mention.kind == "noun" and mention.function == "predicate":
        return False  # It only describes its subject.
    if mention.kind == "noun":
        is_numbered = (mention.phrase_text or "")[-1:].isdigit()  # "Order 12".
        return mention.determiner in DEFINITE or is_numbered or bool(mention.same)
    return mention.kind not in ("quantity", "time") and not is_redacted(mention)


def _clause(verb: Mention, recent: Iterable[Analysis]) -> str | None:
    """What an event is called: "made" alone says too little, so it is "Ann made tea"."""
    analysis = next((each for each in recent if each.position == verb.position), None)
    if analysis is None or (text := analysis.sentence.text) is None:
        return verb.phrase_text or verb.lemma
    subject = next((each for each in analysis.mentions if each.head == verb.subject), None)
    denial = _DENIAL.search(text, max(verb.phrase.start - 40, 0), verb.phrase.start)
    start = denial.start() if denial else verb.phrase.start
    if subject and subject.phrase.end <= start:
        is_close = len(text[subject.phrase.end : start].split()) <= _AUXILIARIES
        start = subject.phrase.start if is_close else start
    return shorten(text[start : verb.phrase.end], _LONGEST_NAME, placeholder=" …")


def _place(mention: Mention) -> tuple[int, ...]:
    return mention.position, *mention.head


def _record(entity: Entity) -> dict[str, Any]:
    mentions = [jsonl.antecedent(each) for each in entity.mentions]
    return {"id": entity.id, "name": entity.name, "mentions": mentions}
