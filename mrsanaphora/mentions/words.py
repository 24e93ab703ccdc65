"""What the words add to a tree's mentions: wh-words, reciprocals, and the encoder's links."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from mrsanaphora.model import Agreement, Analysis, Mention, Probabilities, Span, Token

if TYPE_CHECKING:
    from mrsanaphora.encoder.links import Links
    from mrsanaphora.encoder.stream import EncodedSentence

_LEAST = 1e-4  # A word that is less likely than this is no candidate.
_WITHIN_PHRASE = frozenset(["compound", "flat", "nmod:desc", "goeswith", "nummod"])
_ASKS = re.compile(r"(?:which|what|whose)\s", re.IGNORECASE)
_RECIPROCAL = re.compile(r"\b(?:each\s+other|one\s+another)\b", re.IGNORECASE)


def with_reciprocals(analysis: Analysis) -> Analysis:
    """The analysis with its reciprocals, each in the place that the tree gives its words."""
    found = []
    for match in _RECIPROCAL.finditer(analysis.sentence.prose):
        span = Span(*match.span())
        # In "each other person", the words head no mention.
        if own := next((each for each in analysis.mentions if span.covers(each.head)), None):
            found.append(as_reciprocal(own, span, analysis.sentence.text))
    return replace(analysis, reciprocals=tuple(found)) if found else analysis


def outside_reciprocals(analysis: Analysis) -> list[Mention]:
    """The mentions that are no word of a reciprocal, as "other" is in a tree of "each other"."""
    heads = [each.head for each in analysis.reciprocals]
    return [each for each in analysis.mentions if not any(h.covers(each.head) for h in heads)]


def as_reciprocal(mention: Mention, span: Span, sentence: str | None) -> Mention:
    """A mention as the reciprocal whose words are at `span`."""
    text = sentence and sentence[span.start : span.end]
    return replace(
        mention,
        kind="reciprocal",
        head=span,
        phrase=span,
        text=text,
        phrase_text=text,
        lemma="each other",
        agreement=Agreement(3, "pl"),
        determiner="",
        reflexive=True,
        possessive=mention.function == "possessor",
    )


def with_interrogatives(analysis: Analysis) -> Analysis:
    """The analysis with a mention for each "who" that asks, and with "which student" marked.

    The words of a reciprocal are no longer mentions of their own.
    """
    tokens = analysis.tokens
    mentions = [
        replace(each, determiner="interrogative")
        if each.determiner == "quantified" and _ASKS.match(each.phrase_text or "")
        else each
        for each in outside_reciprocals(analysis)
    ]
    mentions += (
        _who(token, analysis)
        for token in tokens
        if token.form.lower() in ("who", "whom")
        and not token.tag.startswith("NN")  # As in "the WHO".
        and not _is_relative(token, tokens)
    )
    return replace(analysis, mentions=tuple(sorted(mentions, key=lambda each: each.head)))


def _who(token: Token, analysis: Analysis) -> Mention:
    verb = analysis.tokens[token.head or 0].span
    is_subject = token.relation.startswith("nsubj")
    clause = next((each for each in analysis.verbs if each.head == verb), None)
    objects = (m for m in analysis.mentions if m.governor_span == verb and m.function == "object")
    return Mention(
        i_id=analysis.sentence.i_id,
        position=analysis.position,
        offset=analysis.sentence.offset,
        context=analysis.sentence.context,
        kind="quantity",
        head=token.span,
        phrase=token.span,
        text=token.form,
        phrase_text=token.form,
        lemma="who",
        determiner="interrogative",
        agreement=Agreement(3, None, "m-or-f", animate=True),
        function="subject" if is_subject else "object",
        role="subject" if is_subject else "object",
        depth=clause.depth if clause else 0,
        governor_span=verb,
        coarguments=frozenset(each.head for each in objects if is_subject),
    )


def _is_relative(token: Token, tokens: tuple[Token, ...]) -> bool:
    """Whether a wh-word opens a relative clause, as in "the man who left"."""
    above = token.head
    for _ in range(3):
        if above is None or above < 0:
            break
        if tokens[above].relation.endswith(":relcl"):
            return True
        above = tokens[above].head
    return False


class Scores:
    """Turns the encoder's links between words into links between mentions, through a document."""

    def __init__(self) -> None:
        self._owners: dict[int, Mention] = {}
        self._words: frozenset[int] = frozenset()
        self._reachable: frozenset[Mention] = frozenset()

    def added_to(self, analysis: Analysis, encoded: "EncodedSentence") -> Analysis:
        """The next sentence's analysis, with the probabilities of its mentions' links."""
        if encoded.words and encoded.reachable is not self._words:
            self._words, last = encoded.reachable, max(encoded.reachable, default=-1)
            self._owners = {n: m for n, m in self._owners.items() if n in self._words or n > last}
            self._reachable = frozenset(self._owners.values())
        owners = _owners(encoded, analysis)
        self._owners |= owners
        probabilities = {
            mention: self._probabilities(mention, encoded.links[word])
            for word, mention in owners.items()
            if word in encoded.links
            and encoded.words[word - encoded.first][0].start < mention.head.end
        }
        return replace(analysis, probabilities=probabilities, reachable=self._reachable)

    def _probabilities(self, anaphor: Mention, links: "Links") -> Probabilities:
        antecedents: dict[Mention, float] = {}
        stray = 0.0
        for word, chance in links.words.items():
            if (other := self._owners.get(word)) is None:
                stray += chance
            elif other is not anaphor and chance > _LEAST:
                antecedents[other] = antecedents.get(other, 0.0) + chance
        return Probabilities(
            antecedents, links.pleonastic, links.unnamed, stray, links.separate, links.window
        )


def _owners(encoded: "EncodedSentence", analysis: Analysis) -> dict[int, Mention]:
    """The mention of each word that has one, by the word's number in the document.

    A word belongs to the mention that it heads. Failing that, it belongs to the name or the
    compound that it is a part of, or to the verb that it is an auxiliary of.
    """
    starts, ends = ([span[side] for span, _ in encoded.words] for side in (0, 1))

    def within(span: Span) -> range:
        return range(bisect_right(ends, span.start), bisect_left(starts, span.end))

    def claims() -> Iterator[tuple[int, Mention]]:
        for mention in (*analysis.mentions, *analysis.verbs):
            yield from ((word, mention) for word in within(mention.head))
        for mention in (each for each in analysis.mentions if each.names):
            before = within(Span(mention.phrase.start, mention.head.start))
            parts = (*mention.names, "&")
            yield from ((word, mention) for word in before if encoded.words[word][1] in parts)

    owners: dict[int, Mention] = {}
    for word, mention in claims():
        owners.setdefault(word, mention)
    heads = dict(owners)
    for word, token in enumerate(encoded.tokens):
        is_part = token.relation in _WITHIN_PHRASE or token.upos == "AUX"
        if is_part and token.head in heads:
            owners.setdefault(word, heads[token.head])
    for word, token in enumerate(encoded.tokens):
        if token.relation in _WITHIN_PHRASE and word in heads and token.head is not None:
            owners.setdefault(token.head, heads[word])
    return {encoded.first + word: owners[word] for word in sorted(owners) if word >= 0}
