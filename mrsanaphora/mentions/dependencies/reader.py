"""Puts together what a tree says of each phrase, as mentions."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from mrsanaphora.english.pronouns import find_pronouns
from mrsanaphora.mentions.dependencies import features, kinds
from mrsanaphora.mentions.dependencies.clauses import find_clauses
from mrsanaphora.mentions.dependencies.consistency import reconcile
from mrsanaphora.mentions.dependencies.heads import move_heads
from mrsanaphora.mentions.dependencies.nodes import Node, build_tree
from mrsanaphora.mentions.dependencies.phrases import Phrases
from mrsanaphora.mentions.dependencies.relations import Relation, Relations
from mrsanaphora.mentions.relations import ROLES
from mrsanaphora.model import Agreement, Analysis, Kind, Mention, Sentence, Span, Token


def read_tree(sentence: Sentence, position: int, tokens: Sequence[Token]) -> Analysis:
    """The mentions and verbs of a sentence, from tokens that have tags, heads and relations.

    Any heads and relations will do: a pronoun that the tree leaves out is still a mention.

    >>> tokens = [Token(Span(0, 4), "Ship", "VB", "VERB", -1, "root"),
    ...           Token(Span(5, 7), "my", "PRP$", "PRON", 2, "nmod:poss"),
    ...           Token(Span(8, 13), "order", "NN", "NOUN", 0, "obj")]
    >>> analysis = read_tree(Sentence(1, "Ship my order"), 0, tokens)
    >>> [(mention.phrase_text, mention.function) for mention in analysis.mentions]
    [('my', 'possessor'), ('my order', 'object')]
    """
    reader = _Reader(sentence, position, tokens)
    mentions = [reader.noun_phrase(node, kind) for node, kind in reader.kinds.items()]
    known = {mention.head for mention in mentions}
    mentions += (
        pronoun.mention(sentence, position, span)
        for span, pronoun in find_pronouns(reader.text, third_only=True)
        if span not in known
    )
    mentions.sort(key=lambda mention: mention.head)
    verbs = (reader.verb(node) for node in reader.nodes if node in reader.relations.arguments)
    return Analysis(sentence, position, "tags", tuple(mentions), tuple(verbs), tokens=tuple(tokens))


class _Reader:
    def __init__(self, sentence: Sentence, position: int, tokens: Sequence[Token]) -> None:
        self.sentence, self.position, self.text = sentence, position, sentence.text or ""
        top, self.nodes = build_tree(self.text, tokens)
        reconcile(self.nodes)
        move_heads(self.nodes)
        self.kinds = {node: kind for node in self.nodes if (kind := kinds.kind(node))}
        self.clauses = find_clauses(top, self.kinds)
        self.relations = Relations(self.kinds, self.clauses)
        nouns = {node for node, kind in self.kinds.items() if kind != "gerund"}
        self.phrases = Phrases(self.text, top, self.nodes, nouns)

    def noun_phrase(self, node: Node, kind: Kind) -> Mention:
        relations = self.relations
        relation = relations.of[node]
        is_clausal = relation.governor is not None and not relation.in_noun_phrase
        clause_of = node.parent if kind == "gerund" else node
        conjuncts = node.dependents("conjunct") if kind == "coordination" else ()
        return Mention(
            kind=kind,
            role="oblique" if relation.preposition else ROLES.get(relation.function, "other"),
            function=relation.function,
            preposition=relation.preposition,
            passive=is_clausal and self.clauses[clause_of].passive,
            coarguments=_spans(relations.coarguments[node]),
            frames=tuple(relations.frames[node]),
            container=relation.governor.span if relation.governor and not is_clausal else None,
            same=_spans(relations.same[node]),
            conjuncts=tuple(each.span for each in conjuncts if each in self.kinds),
            **self._place(node, clause_of),
            **self._own_features(node, kind, relation),
            **self._governor(relation),
        )

    def verb(self, node: Node) -> Mention:
        arguments = self.relations.arguments[node]
        return Mention(
            kind="verb",
            agreement=Agreement(3, "sg", "n"),
            passive=self.clauses[node].passive,
            coarguments=_spans(each for each, number in arguments.items() if number),
            **self._place(node, node),
        )

    def _place(self, node: Node, clause_of: Node) -> dict[str, Any]:
        clause = self.clauses[clause_of]
        phrase = node.span if node.pronoun else self.phrases.span(node)
        return {
            "i_id": self.sentence.i_id,
            "position": self.position,
            "offset": self.sentence.offset,
            "head": node.span,
            "phrase": phrase,
            "text": self.text[slice(*node.span)],
            "phrase_text": self.text[slice(*phrase)],
            "lemma": node.lemma,
            "subject": clause.subject.span if clause.subject else None,
            "clause": clause.index,
            "depth": clause.depth,
            "subordinate": clause.subordinate,
        }

    def _own_features(self, node: Node, kind: Kind, relation: Relation) -> dict[str, Any]:
        if pronoun := node.pronoun:
            return {
                "agreement": pronoun.agreement,
                "possessive": pronoun.case == "possessive" or relation.function == "possessor",
                "reflexive": pronoun.case == "reflexive",
            }
        return {
            "agreement": features.agreement(node, kind),
            "determiner": features.determiner(node, kind),
            "names": self._names(node) if kind == "name" else (),
        }

    def _names(self, head: Node) -> tuple[str, ...]:
        before = (self.nodes[at] for at in range(head.index - 1, -1, -1))
        joints = ("&", ",") if head.is_legal_form else ("&",)
        parts = takewhile(lambda each: each.form in joints or kinds.is_name_part(each), before)
        return tuple(each.form for each in parts if each.form not in joints)[::-1]

    def _governor(self, relation: Relation) -> dict[str, Any]:
        """A conjunct has the governor of its coordination."""
        while relation.function == "conjunct" and relation.governor:
            relation = self.relations.of[relation.governor]
        word = relation.governor
        if word is None:
            return {}
        pos = "n" if relation.in_noun_phrase else "a" if word.tag.startswith("JJ") else "v"
        return {"governor": word.lemma, "governor_pos": pos, "governor_span": word.span}


def _spans(heads: Iterable[Node]) -> frozenset[Span]:
    return frozenset(head.span for head in heads)
