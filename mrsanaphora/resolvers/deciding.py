"""Decides the mentions of a sentence in turn, and follows each link to the end of its chain."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from mrsanaphora.model import Analysis, Decision, Mention, Resolution, ResolvedSentence
from mrsanaphora.options import ResolverOptions
from mrsanaphora.resolvers import anaphors, coreference, scope
from mrsanaphora.resolvers.constraints import gender_agreement
from mrsanaphora.resolvers.discourse import Discourse
from mrsanaphora.resolvers.participants import participant
from mrsanaphora.resolvers.registry import CalibratedResolver, NounResolver, Resolver

WITHDRAWN = "too doubtful"
"""The reason of a decision whose confidence is below `--min-confidence`."""


class Decider:
    """Runs a resolver over the sentences of one document.

    The options say what is shown of the chains. Only `persons` can add to them, and only under a
    resolver that links no nouns.
    """

    def __init__(
        self,
        resolver: Resolver,
        discourse: Discourse,
        options: ResolverOptions,
        given: Mapping[Mention, Decision],
    ) -> None:
        self.discourse = discourse
        self._resolver, self._options, self._given = resolver, options, given
        self._nouns = resolver if isinstance(resolver, NounResolver) else None
        self._calibrated = resolver if isinstance(resolver, CalibratedResolver) else None

    def resolve(self, analysis: Analysis) -> ResolvedSentence:
        """Enter the next sentence into the discourse, and resolve it."""
        discourse = self.discourse
        discourse.enter(analysis)
        decided: list[Resolution] = []
        for mention in self._in_order(analysis):
            decided.append(self._link(mention, self._decide(mention)))
            if mention.is_pronoun:
                discourse.record(each for each in decided if each.pronoun.is_pronoun)
        if self._nouns:
            coreference.merge_namesakes(discourse)
        else:
            decided += (
                follow(mention, decision, discourse)
                for mention, decision in anaphors.by_rule(discourse)
                if mention not in self._given
            )
        decided.sort(key=lambda each: each.pronoun.head)
        discourse.record(each for each in decided if each.pronoun.is_pronoun)
        return self._shown(analysis, decided)

    def _in_order(self, analysis: Analysis) -> list[Mention]:
        """The mentions to decide, each after those that it may depend on.

        In '"I go," she said', "I" needs "she". In "we met each other", "each other" needs "we".
        """
        mentions = [
            each
            for each in (*analysis.mentions, *analysis.reciprocals)
            if each.is_pronoun or self._nouns or each in self._given
        ]
        has_all = self._nouns or self._options.persons == "all"
        if analysis.sentence.context or not has_all:
            mentions = [each for each in mentions if not each.is_participant]
        return sorted(mentions, key=lambda m: (m.kind == "reciprocal", m.is_participant, m.head))

    def _decide(self, mention: Mention) -> Decision:
        discourse = self.discourse
        if mention in self._given:
            return self._given[mention]
        if mention.is_participant:
            return participant(mention, discourse)
        if mention.kind == "reciprocal":
            return anaphors.reciprocal(mention, discourse)
        if self._nouns and not mention.is_pronoun:
            return coreference.checked(mention, self._nouns.link(mention, discourse), discourse)
        if discourse.current.analysis.reader is None:
            return Decision("unresolved", reason="the sentence has no parse")
        if mention.kind == "expletive":
            confidence = self._calibrated.expletive_confidence if self._calibrated else None
            reason = "the grammar gives it no referent"
            return Decision("pleonastic", reason=reason, confidence=confidence)
        decision = self._resolver.decide(mention, discourse)
        # `learned`, the default for bare semantics, was trained to link pronouns to nouns alone.
        is_bare = self._calibrated and discourse.current.sentence.text is None
        is_open = is_bare and decision.status == "unresolved" and not decision.targets
        if is_open and (target := anaphors.without_noun(mention, discourse)):
            return replace(decision, status="entity", targets=(target,), reason="no noun fits it")
        return decision

    def _link(self, mention: Mention, decision: Decision) -> Resolution:
        resolution = follow(mention, decision, self.discourse)
        self.discourse.chains[mention].resolution = resolution
        coreference.merge(resolution, self.discourse)
        if self._nouns:
            coreference.merge_equated(mention, self.discourse)
        return resolution

    def _shown(self, analysis: Analysis, decided: list[Resolution]) -> ResolvedSentence:
        """The sentence as formats see it. Context only lends its antecedents."""
        options, chains = self._options, self.discourse.chains
        doubtful = {each.pronoun for each in decided if self._is_doubtful(each)}
        references = chains.references(withheld=doubtful)
        entities = {each.mention for each in references}
        links = [
            _withdrawn(each) if each.pronoun in doubtful else self._identified(each, entities)
            for each in decided
            if anaphors.is_anaphor(each) and not analysis.sentence.context
        ]
        resolutions = [
            each
            for each in links
            if (options.persons == "all" or not each.pronoun.is_participant)
            and (options.anaphors == "all" or each.pronoun.is_pronoun)
        ]
        return ResolvedSentence(
            self.discourse.document,
            analysis,
            tuple(resolutions),
            tuple(links),
            tuple(references),
            options.anaphors == "all",
            self._distant(links),
        )

    def _is_doubtful(self, resolution: Resolution) -> bool:
        decision = resolution.decision
        if self._calibrated is None or decision.confidence is None:
            return False
        is_answer = resolution.pronoun.is_pronoun or bool(decision.targets)
        return is_answer and decision.confidence < (self._options.min_confidence or 0)

    def _identified(self, resolution: Resolution, in_entities: set[Mention]) -> Resolution:
        """The resolution with its entity, and with the mention that names that best."""
        anaphor, decision = resolution.pronoun, resolution.decision
        is_tied = decision.targets or decision.participant or self._nouns
        if not (is_tied and anaphor in in_entities):
            return resolution
        chain = self.discourse.chains[anaphor].chain
        best = chain.best_name().mention
        can_stand = best is not None and _can_stand_for(best, anaphor, self.discourse)
        return replace(resolution, entity=chain.id, best=best if can_stand else None)

    def _distant(self, links: Iterable[Resolution]) -> tuple[ResolvedSentence, ...]:
        """The sentences of the antecedents and best names that are not in the history."""
        discourse = self.discourse
        ends = (end for each in links for end in (*each.antecedents, each.best) if end)
        far = (each for each in ends if discourse.sentence_of(each) is None)
        analyses = {discourse.chains[each].analysis: 0 for each in far if each in discourse.chains}
        return tuple(ResolvedSentence(discourse.document, each) for each in analyses)


def follow(anaphor: Mention, decision: Decision, discourse: Discourse) -> Resolution:
    """Follow a decision through any pronoun that it names, to what that one stands for."""
    via = next((target for target in decision.targets if target.is_pronoun), None)
    status, party = decision.status, decision.participant
    ends: set[Mention] = set()
    for target in decision.targets:
        earlier = discourse.resolution(target)
        if not target.is_pronoun:
            ends.add(target)
        elif earlier is not None and earlier.status in ("entity", "event"):
            status, party = earlier.status, earlier.participant
            ends.update(earlier.antecedents)
        else:
            status, party, ends = "unresolved", None, set()
            break
    antecedents = _in_text_order(ends)
    origins = _in_text_order(
        {m for t in decision.targets for m in _origins(t, discourse)} - {anaphor}
    )
    reader = discourse.current.analysis.reader
    binding = scope.of_link(anaphor, antecedents, via, discourse) if decision.targets else None
    return Resolution(
        anaphor, status, antecedents, via, decision, party, reader, binding, origins=origins
    )


def _origins(target: Mention, discourse: Discourse) -> tuple[Mention, ...]:
    """Where a target's chain starts. A pleonastic pronoun starts none."""
    if (earlier := discourse.resolution(target)) is None:
        return (target,)
    return () if earlier.status == "pleonastic" else earlier.origins or (target,)


def _in_text_order(mentions: Iterable[Mention]) -> tuple[Mention, ...]:
    return tuple(sorted(mentions, key=lambda each: (each.position, each.head)))


def _withdrawn(resolution: Resolution) -> Resolution:
    decision = replace(resolution.decision, status="unresolved", targets=(), reason=WITHDRAWN)
    return Resolution(resolution.pronoun, "unresolved", (), None, decision, None, resolution.reader)


def _can_stand_for(name: Mention, anaphor: Mention, discourse: Discourse) -> bool:
    """Whether a name may replace an anaphor. In "he is Tom Lee" it would only be repeated.

    Spouses share a surname, so "she" may be "Lee" and yet not "Tom Lee".
    """
    if anaphor.lemma in ("he", "she") and not gender_agreement(anaphor, name, discourse):
        return False
    is_beside = name.head in anaphor.same or anaphor.phrase.covers(name.head)
    return name.kind != "verb" and not (name.position == anaphor.position and is_beside)
