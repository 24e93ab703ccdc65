"""The MRS reader: one sentence's semantics becomes mentions. It reads DMRS and EDS too."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from mrsanaphora.english.pronouns import PRONOUNS, Pronoun, find_pronouns, lemma_for
from mrsanaphora.mentions import relations
from mrsanaphora.mentions.alignment import align, spell
from mrsanaphora.mentions.entities import Nominal, asks, find_entities
from mrsanaphora.mentions.grammar import Grammar
from mrsanaphora.mentions.graph import Graph, Node, build_graph
from mrsanaphora.mentions.nesting import extents, nest
from mrsanaphora.mentions.spans import head_word, tidy_phrase, trim
from mrsanaphora.mentions.walk import walk
from mrsanaphora.mentions.words import as_reciprocal
from mrsanaphora.model import Agreement, Analysis, Mention, Sentence, Span


def read_mrs(sentence: Sentence, position: int, semantics: Any, grammar: Grammar) -> Analysis:
    """The mentions and verbs of a sentence, from its decoded MRS, DMRS or EDS."""
    graph = build_graph(semantics, grammar)
    text = sentence.text
    if grammar.is_english:
        align(graph, text)
    elif text is None or not spell(graph, sentence):
        align(graph, text := None)
    reader = _Reader(graph, sentence, position, text)
    mentions = reader.mentions()
    mentions += reader.unparsed_pronouns(mentions)
    analysis = Analysis(
        sentence,
        position,
        "mrs",
        tuple(sorted(mentions, key=lambda mention: mention.head)),
        tuple(sorted(reader.verbs(), key=lambda verb: verb.head)),
        tuple(reader.walk.steps),
        semantics,
        is_english=grammar.is_english,
        reciprocals=tuple(reader.reciprocals()),
        wh_words=tuple(reader.wh_words()),
    )
    for node in graph.nodes:
        node.users.clear()  # Without cycles the graph is freed now, not by the garbage collector.
    return analysis


class _Reader:
    """Puts together what the walk, the nesting and the entities say of each phrase.

    Attributes:
        text: what the spans count in; None where they only keep the order.
        english: the same, unless it is in another language.
    """

    def __init__(self, graph: Graph, sentence: Sentence, position: int, text: str | None) -> None:
        self.graph = graph
        self.sentence, self.text, self.position = sentence, text, position
        self.english = text if graph.grammar.is_english else None
        self.offset = None if text is None else sentence.offset
        self.walk = walk(graph)
        self.places = nest(graph, self.walk)
        self.extents = extents(self.places)
        self.entities = find_entities(graph, self.english)
        self.heads = {node: entity.head for node, entity in self.entities.items()}
        self.heads |= {e.stands_for: e.head for n, e in self.entities.items() if e.stands_for != n}

    def mentions(self) -> list[Mention]:
        """A mention for each entity, but for a word spelt as a pronoun and parsed as none."""
        words = {span for span, _ in find_pronouns(self.english or "", third_only=True)}
        return [
            self._mention(node, entity)
            for node, entity in self.entities.items()
            if entity.kind == "pronoun" or entity.head not in words
        ]

    def reciprocals(self) -> Iterator[Mention]:
        """A mention for each "each other"."""
        nodes = (node for node in self.graph.nodes if node.entity and node.is_a("reciprocal"))
        return (as_reciprocal(each, each.head, self.text) for each in map(self._unlisted, nodes))

    def wh_words(self) -> Iterator[Mention]:
        """A mention for each "who" and "what"."""
        nodes = (node for node in self.graph.nodes if node.entity and asks(node))
        return (replace(self._unlisted(node), determiner="interrogative") for node in nodes)

    def _unlisted(self, node: Node) -> Mention:
        """The mention of a variable that the papers do not count as an entity."""
        span = node.span if self.text is None else trim(self.text, node.span)
        return self._mention(node, Nominal("quantity", span, node))

    def _mention(self, node: Node, entity: Nominal) -> Mention:
        graph, whole = self.graph, entity.stands_for
        place = self.places[whole]
        found = relations.relation(graph, whole, self.places)
        if self.heads.get(node, entity.head) != entity.head:
            found = relations.Relation("apposition", whole)
        pronoun = self._pronoun(node, entity) if entity.kind == "pronoun" else None
        reflexive = pronoun is not None and pronoun.case == "reflexive"
        phrase = entity.head if pronoun else self._phrase(whole, entity.head)
        governor = found.governor
        within_noun = governor is not None and governor.entity
        return Mention(
            i_id=self.sentence.i_id,
            offset=self.offset,
            position=self.position,
            kind=entity.kind,
            head=entity.head,
            phrase=phrase,
            text=self._text(entity.head),
            phrase_text=self._text(phrase),
            lemma=pronoun.lemma if pronoun else self._lemma(node, entity),
            variable=node.variable,
            predicate=node.predicate,
            carg=node.carg,
            agreement=pronoun.agreement if pronoun else self._agreement(node, entity),
            possessive=pronoun is not None and found.function == "possessor",
            reflexive=reflexive,
            names=tuple(self._names(node, entity)) if entity.kind == "name" else (),
            determiner="" if pronoun else self._determiner(whole),
            role=relations.role(found, self.walk),
            function=found.function,
            passive=governor is not None and governor.passive is not None,
            clause=place.clause,
            depth=place.depth,
            subordinate=place.subordinate,
            governor=_governor_lemma(governor),
            governor_pos=_governor_pos(governor),
            governor_span=(self.heads.get(governor) or self._word(governor)) if governor else None,
            preposition=found.preposition,
            coarguments=self._heads(relations.coarguments(whole, found, reflexive)),
            matrix=self._heads(relations.matrix(graph, whole)),
            subject=self._head(relations.subject_of(graph, place.verb)),
            frames=tuple(
                (verb.word.lemma, graph.grammar.arguments.index(role) + 1)
                for role, verb in relations.predicates_of(whole)
                if role in graph.grammar.arguments
            ),
            container=self._head(self._container(governor)) if within_noun else None,
            same=self._heads(relations.equated(whole)),
            conjuncts=tuple(sorted(self._heads(entity.parts))),
        )

    def _pronoun(self, node: Node, entity: Nominal) -> Pronoun:
        if self.english is not None:
            return PRONOUNS[self.english[slice(*entity.head)].lower()]
        grammar = self.graph.grammar
        agreement = grammar.agreement(node.properties)
        reflexive = grammar.feature("pronoun_type", node.properties) == "reflexive"
        lemma = lemma_for(agreement) if grammar.is_english else self._text(entity.head)
        return Pronoun(
            (lemma or node.predicate).lower(), agreement, "reflexive" if reflexive else "personal"
        )

    def _agreement(self, node: Node, entity: Nominal) -> Agreement:
        agreement = self.graph.grammar.agreement(node.properties)
        if entity.kind == "coordination" and self._lemma(node, entity) == "and":
            return agreement._replace(number="pl")
        return agreement

    def _lemma(self, node: Node, entity: Nominal) -> str:
        if entity.kind == "gerund":
            return node.args.get(self.graph.grammar.first, node).word.lemma
        if node.word.surface:
            return node.word.lemma
        return (self._text(entity.head) or node.carg or node.word.lemma).lower()

    def _names(self, node: Node, entity: Nominal) -> list[str]:
        if self.text is None:
            return [part.carg or part.word.lemma.title() for part in entity.parts]
        start = min(trim(self.text, each.span).start for each in (node, *entity.parts))
        return self.text[start : entity.head.start].split()

    def _determiner(self, node: Node) -> str:
        if node.quantifier is None:
            return "bare"
        word = node.quantifier.word
        listed = word.classes & self.graph.grammar.names["determiners"].keys()
        return min(listed, default="quantified" if word.surface else "bare")

    def _container(self, node: Node | None) -> Node | None:
        """The phrase that `node` is, or has been absorbed into."""
        while node is not None and node not in self.heads:
            node = self.places[node].parent
        return node

    def _phrase(self, node: Node, head: Span) -> Span:
        extent = self.extents.get(node, head)
        if self.text is None:
            return Span(min(extent.start, head.start), max(extent.end, head.end))
        return tidy_phrase(self.text, extent, head)

    def _head(self, node: Node | None) -> Span | None:
        return None if node is None else self.heads.get(node)

    def _heads(self, nodes: Iterable[Node]) -> frozenset[Span]:
        return frozenset(self.heads[node] for node in nodes if node in self.heads)

    def _word(self, node: Node) -> Span:
        """A verb's first word: its span may run on over a particle."""
        words = (self._text(node.span) or "").split()
        if self.text is None or not words:
            return node.span
        start = self.text.index(words[0], node.span.start)
        return head_word(self.text, Span(start, start + len(words[0])))

    def _text(self, span: Span) -> str | None:
        if self.english is not None:
            return self.english[span.start : span.end]
        return (self.text or "")[span.start : span.end] or None

    def verbs(self) -> list[Mention]:
        """A mention for the predicate of each clause."""
        return [
            self._verb(node)
            for node, place in self.places.items()
            if node in self.walk.verbs
            or (place.verb is node and node not in self.walk.clauses and self._is_full_verb(node))
        ]

    def _is_full_verb(self, node: Node) -> bool:
        first = node.args.get(self.graph.grammar.first)
        is_operator = first is not None and not first.entity
        return node.word.surface and node.word.pos in ("v", "a") and not is_operator

    def _verb(self, node: Node) -> Mention:
        place, head = self.places[node], self._word(node)
        phrase = self._phrase(node, head)
        return Mention(
            i_id=self.sentence.i_id,
            offset=self.offset,
            position=self.position,
            kind="verb",
            head=head,
            phrase=phrase,
            text=self._text(head),
            phrase_text=self._text(phrase),
            lemma=_governor_lemma(node),
            variable=node.variable,
            predicate=node.predicate,
            agreement=Agreement(3, "sg", "n"),
            passive=node.passive is not None,
            clause=place.clause,
            depth=place.depth,
            subordinate=place.subordinate,
            coarguments=self._heads(node.args.values()),
            subject=self._head(relations.subject_of(self.graph, node)),
        )

    def unparsed_pronouns(self, mentions: list[Mention]) -> list[Mention]:
        """The third-person pronouns of the text that have no predication: "it" is expletive."""
        text, known = self.english or "", {mention.head for mention in mentions}
        return [
            replace(
                word.mention(self.sentence, self.position, span),
                kind="expletive" if word.lemma == "it" and word.case == "personal" else "pronoun",
                clause=max((m.clause for m in mentions if m.head < span), default=0),
            )
            for span, word in find_pronouns(text, third_only=True)
            if span not in known
        ]


def _governor_lemma(node: Node | None) -> str:
    """A preposition that is its clause's predicate stands for "be"."""
    if node is None:
        return ""
    return "be" if node.word.pos == "p" else node.word.lemma


def _governor_pos(node: Node | None) -> str:
    if node is None:
        return ""
    return "n" if node.entity else "a" if node.word.pos == "a" else "v"
