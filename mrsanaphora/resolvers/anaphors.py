"""Links that are made by rule: of reciprocals, of descriptions, and of pronouns with no noun."""

import re
from collections.abc import Iterator
from functools import lru_cache

from mrsanaphora.mentions.alignment import align
from mrsanaphora.mentions.grammar import Grammar
from mrsanaphora.mentions.graph import build_graph
from mrsanaphora.model import Analysis, Decision, Mention, Resolution, Span
from mrsanaphora.resolvers import binding
from mrsanaphora.resolvers.discourse import HISTORY, Discourse
from mrsanaphora.resolvers.scope import DEFINITE

_RELATIVE = ("that", "which", "who", "whom")


def is_anaphor(resolution: Resolution) -> bool:
    """Whether it is of a pro-form, or of a definite description that has an earlier mention."""
    mention = resolution.pronoun
    return mention.is_pro_form or (_is_description(mention) and bool(resolution.decision.targets))


def reciprocal(mention: Mention, discourse: Discourse) -> Decision:
    """The plural that binds "each other": a co-argument or its subject, or else the nearest."""
    analysis = discourse.current.analysis
    before = [each for each in analysis.mentions if each.head < mention.head]
    heads = {mention.subject, *mention.coarguments}
    own = [each for each in before if {each.head, analysis.in_grammar(each).head} & heads]
    plurals = [each for each in (*before, *own) if each.agreement.number != "sg"]
    if not (binders := plurals or own):
        return Decision("unresolved", reason="no plural binds it")
    return Decision("entity", (binders[-1],), reason="Principle A: local binder")


def by_rule(discourse: Discourse) -> Iterator[tuple[Mention, Decision]]:
    """Decisions for the present sentence, under a resolver that links only personal pronouns."""
    analysis = discourse.current.analysis
    for mention in analysis.reciprocals:
        yield mention, reciprocal(mention, discourse)
    for mention in analysis.mentions:
        if mention.is_demonstrative:
            yield mention, Decision("unresolved", reason="the resolver links no demonstratives")
        elif _is_description(mention) and (earlier := _same_noun(mention, discourse)):
            yield mention, Decision("entity", (earlier,), reason="the last mention of that noun")


def without_noun(pronoun: Mention, discourse: Discourse) -> Mention | None:
    """What "he", "she" or "they" is tied to, where a resolver has found it no noun.

    That is a "who" before it in its sentence, or else the last such pronoun that has no noun.
    """
    if pronoun.lemma == "it":
        return None
    analysis = discourse.current.analysis
    asking = [
        each
        for each in analysis.wh_words
        if each.function == "subject" and each.lemma == "person" and each.head < pronoun.head
    ]
    earlier = (each for mentions in discourse.earlier(pronoun) for each in mentions)
    last = next((each for each in earlier if each.is_pronoun and each.lemma == pronoun.lemma), None)
    found = discourse.resolution(last) if last else None
    candidates = [*asking, *([last] if last and found and found.status == "unresolved" else [])]
    return next((m for m in candidates if not binding.violation(pronoun, [m], discourse)), None)


def _is_description(mention: Mention) -> bool:
    is_argument = mention.function not in ("predicate", "apposition", "modifier")
    return mention.kind == "noun" and mention.determiner in DEFINITE and is_argument


def _same_noun(description: Mention, discourse: Discourse) -> Mention | None:
    """The latest phrase with this noun and number, if "the" and that phrase's words describe it."""
    if description.determiner == "possessive":
        return None
    lemma, number = description.lemma, description.agreement.number
    namesakes = (
        (each, resolved.analysis)
        for resolved in discourse.history
        for each in reversed(resolved.analysis.mentions)
        if each.lemma == lemma and (each.kind, each.agreement.number) == ("noun", number)
    )
    for each, analysis in namesakes:
        is_earlier = each.position < description.position or each.head < description.head
        is_phrase = each.function != "modifier"
        if is_earlier and is_phrase and _fits(description, each, analysis, discourse):
            return each
    return None


def _fits(description: Mention, earlier: Mention, there: Analysis, discourse: Discourse) -> bool:
    """Whether a description says nothing new of an earlier phrase, which is in `there`.

    What precedes its noun must be in that phrase, and what follows in that phrase's sentence:
    "Ann bought a red car. The red car that Ann bought broke."
    """
    said = _words(there, discourse.grammar)
    words = _words(discourse.current.analysis, discourse.grammar)
    if earlier.position == description.position:
        said = [(span, word) for span, word in said if not description.phrase.covers(span)]
    in_phrase = {word for span, word in said if earlier.phrase.covers(span)}
    in_sentence = {*(word for _, word in said), *_RELATIVE}
    own = [(span, word) for span, word in words if description.phrase.covers(span)][1:]
    return all(
        word in (in_phrase if span <= description.head else in_sentence) for span, word in own
    )


@lru_cache(maxsize=HISTORY + 1)
def _words(analysis: Analysis, grammar: Grammar) -> list[tuple[Span, str]]:
    """A sentence's words in order. Those of bare semantics are its lemmas and constants."""
    if (text := analysis.sentence.text) is not None:
        return [(Span(*each.span()), each[0].lower()) for each in re.finditer(r"\w+", text)]
    graph = build_graph(analysis.semantics, grammar)
    align(graph, None)
    words = (each for each in graph.nodes if each.word.surface or each.carg)
    return sorted((each.span, each.carg or each.word.lemma) for each in words)
