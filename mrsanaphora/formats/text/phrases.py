"""Words an antecedent for a second mention: short, definite, and clear wherever it is put."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from mrsanaphora.english.invisible import HIDDEN
from mrsanaphora.english.morphology import can_be, is_known, looks_plural
from mrsanaphora.english.tables import find
from mrsanaphora.english.tokens import Word
from mrsanaphora.english.words import DETERMINERS, LEGAL_FORMS, QUANTITIES, TITLES
from mrsanaphora.formats.text.draft import Draft, Phrase, Possessor, Words, coordinate, referent
from mrsanaphora.formats.text.restrictions import is_replaceable, is_sure
from mrsanaphora.mentions.spans import tidy_phrase
from mrsanaphora.model import Mention, Resolution, Span
from mrsanaphora.resolvers import naming
from mrsanaphora.resolvers.speech import quotation

LONGEST = 6
"""A description of more words loses its complement, then its possessor and adjectives."""
LONGEST_LIST = 16

_POSSESSIVES = ("my", "your", "our", "his", "her", "its", "their")
_DEFINITE = ("the", "this", "that", "these", "those", *_POSSESSIVES)
_QUANTIFIERS = (QUANTITIES - {"other"}) | DETERMINERS.keys() | {"certain", "various", "couple"}
_AROUND_QUANTIFIERS = ("DT", "PDT", "WDT", "CD", "RB", "RBR", "JJR", "JJS", "IN", "TO", "CC", "SYM")
_EXACT = ("a", "an", "one", "all", "both", "only", "just")
_PROPORTIONS = ("some", "many", "most", "more", "certain")
_AMOUNTS = ("lot", "couple", "number", "bunch", "plenty", "host", "handful")
_AMOUNTS_OF = tuple(f"{each} of " for each in _AMOUNTS)
_SORTS = ("kind", "sort")
_COUNTABLE = frozenset({"artifact", "communication", "person", "possession"})
_AS_NAMES = ("mom", "mum", "dad", "grandma", "grandpa", "granny", "hubby", "man")
_CONTACTING = ("call", "ring", "phone", "contact", "email", "ask", "tell", "inform", "notify")
_UNGOVERNED = ("none", "apposition")
_NOUN_PHRASE_TAGS = ("DT", "PRP$", "JJ", "NN", "CD", "POS", "#", "$")
_NUMBER = r"#?\s*[A-Z]{0,4}-?\d(?:[\w.-]*\w)?"
_IDENTIFIER = re.compile(rf"(?i)\s*(?:(?:numbers?|no\.?|nr\.?)\s*)?{_NUMBER}")
_CODE = re.compile(r" `[^`\s|]{1,40}`")
_MORE_IDENTIFIERS = re.compile(rf"(?:,\s*{_NUMBER})*,?\s+(?:and|or|to|through)\s+{_NUMBER}")
_SYMBOLS = "/|&+<>_*#@="
_SINGLE_QUOTED = re.compile(r"(?<!\w)['‘](\w[^'‘’]{0,80})['’](?!\w)")


def phrase_for(link: Resolution, draft: Draft) -> Phrase | None:
    """What an anaphor stands for, in words. A description has only what says more than it does."""
    anaphor = link.pronoun
    found = [draft.recall(each) for each in link.antecedents] if link.status == "entity" else []
    phrases = [each for each in found if each]
    if not phrases or len(phrases) < len(found):
        return None
    if len(phrases) > 1:
        return _listed(phrases, draft)
    first = link.antecedents[0]
    if anaphor.lemma == "it" and first.kind == "name" and first.function == "conjunct":
        return None  # It may be half a name, as in "Pride and Prejudice".
    if anaphor.lemma in ("he", "she") and first.kind == "noun" and looks_plural(first.text or ""):
        return None  # It has lost an apostrophe, as in "my fathers car".
    phrase = _best(link, phrases[0], draft)
    if anaphor.kind != "noun":
        return phrase
    own = set((anaphor.phrase_text or "").lower().split()[1:])
    says_more = draft.resolved.all_anaphors and own < set(phrase.text().lower().split()[1:])
    return phrase if phrase.is_name or says_more else None


def _best(link: Resolution, phrase: Phrase, draft: Draft) -> Phrase:
    """The entity's best name, where that rests on no link between nouns, which could be wrong.

    So the antecedent is a short form of it ("Lopez"), or stands beside it ("the director, Lopez").
    """
    (antecedent,), name = link.antecedents, link.best
    best = draft.recall(name) if name else None
    if not (name and best and best.is_name):
        return phrase
    if phrase.is_name:
        is_same = naming.is_short_for(phrase.text(), best.text())
    else:
        is_same = name.position == antecedent.position and name.head in antecedent.same
    plural = best.plural if phrase.plural is None else phrase.plural
    return best._replace(plural=plural) if is_same else phrase


def _listed(phrases: Sequence[Phrase], draft: Draft, joint: str = "and") -> Phrase | None:
    """Several phrases as one. A possessor that is among them stays: "Ortiz and his daughter"."""
    owners: list[str] = []
    plain: list[Phrase] = []
    for phrase in phrases:
        core = (
            each.pronoun if isinstance(each, Possessor) and each.name in owners else each
            for each in phrase.core
        )
        plain.append(phrase._replace(core=tuple(core)))
        owners.append(phrase.possessive(draft.apostrophe))
    whole = coordinate(plain, joint)
    is_distinct = len(set(owners)) == len(owners)
    return whole if is_distinct and len(whole.text().split()) <= LONGEST_LIST else None


def describe(mention: Mention, draft: Draft, min_confidence: float | None) -> Phrase | None:
    """The phrase for a mention of the draft's sentence; None where none beats a pronoun."""
    if draft.resolved.sentence.text is None:
        return None
    return _Wording(draft, min_confidence).of(mention)


class _Wording:
    """Words the antecedents of one sentence."""

    def __init__(self, draft: Draft, min_confidence: float | None) -> None:
        self.draft, self.text = draft, draft.prose
        self.mentions = {each.head: each for each in draft.resolved.analysis.mentions}
        links = (each for each in draft.resolved.links if is_sure(each, min_confidence))
        self.links = {each.pronoun.head: each for each in links if is_replaceable(each)}

    def of(self, mention: Mention) -> Phrase | None:
        """What the mention surely refers back to, if that says more; or else its own words."""
        link = self.links.get(mention.head)
        earlier = phrase_for(link, self.draft) if link else None
        if earlier or mention.is_pronoun or naming.is_slip(mention):
            return earlier
        if subject := self._described_by(mention):
            phrase = self.of(subject)
            if phrase or subject.agreement.animate:
                return phrase
        if self._only_appraises(mention):
            return None
        # A title is copied whole. Its parts lead back to it, so they are not worded one by one.
        if naming.is_title(mention) and (mention.conjuncts or self._counted(mention)):
            return self._noun(mention, mention)
        if mention.kind == "coordination":
            return self._coordination(mention)
        if other := self._counted(mention) or self._title_around(mention):
            return self.of(other)
        return self._noun(mention, mention) if _can_be_repeated(mention) else None

    def _described_by(self, mention: Mention) -> Mention | None:
        """The name or person that a predicate describes: "he is the sort of boy" names no one."""
        if mention.function != "predicate" or mention.kind == "name":
            return None
        subjects = (self.mentions.get(head) for head in mention.same if head < mention.head)
        return next((m for m in subjects if m and (m.kind == "name" or m.agreement.animate)), None)

    def _only_appraises(self, mention: Mention) -> bool:
        """As in "this was a bargain", which does not say what "this" is."""
        subjects = (self.mentions[head] for head in mention.same if head in self.mentions)
        is_indefinite = mention.kind == "noun" and mention.determiner in ("indefinite", "bare")
        return is_indefinite and any(each.is_demonstrative for each in subjects)

    def _counted(self, mention: Mention) -> Mention | None:
        """The boxes of "a lot of boxes", "all the boxes" or "some kind of box"."""
        word = (mention.text or "").lower()
        is_amount = word in (*_AMOUNTS, *_SORTS) and self.text.startswith(" of ", mention.head.end)
        if not (word in ("all", "both") or (is_amount and mention.determiner != "definite")):
            return None
        inner = (m for m in self.mentions.values() if m.container == mention.head)
        return next((m for m in inner if m.head > mention.head), None)

    def _title_around(self, mention: Mention) -> Mention | None:
        """The title of which a mention is a part, as "the Wind" is of "Gone with the Wind"."""
        around = (each for each in self.mentions.values() if each.phrase.covers(mention.phrase))
        return next((m for m in around if m.phrase != mention.phrase and naming.is_title(m)), None)

    def _coordination(self, whole: Mention) -> Phrase | None:
        """Each member is worded alone, but "the cups and plates" keep their one determiner."""
        members = [self.mentions[head] for head in whole.conjuncts if head in self.mentions]
        if len(members) < 2:
            return None
        first, *others = members
        found = [self._noun(first, whole) if first.kind in ("noun", "name") else self.of(first)]
        found += [
            self._noun(each, each, article=False)
            if each.kind == "noun" and each.determiner == "bare" and first.kind == "noun"
            else self.of(each)
            for each in others
        ]
        phrases = [each for each in found if each]
        joint = "or" if whole.lemma in ("or", "nor") else "and"
        return _listed(phrases, self.draft, joint) if phrases == found else None

    def _noun(self, noun: Mention, whole: Mention, *, article: bool = True) -> Phrase | None:
        """The longest wording that is short enough. `whole` is it, or a coordination it begins."""
        kernel = self._kernel(noun)
        joined = (each.phrase.start for each in self.mentions.values() if kernel.covers(each.head))
        before = self._premodifiers(noun, Span(min([whole.phrase.start, *joined]), kernel.start))
        size = len(self.text[before[0].start if before else kernel.start : kernel.end].split())
        # Without the rest, "the best sushi in town" would be the best of all.
        is_cut = noun.phrase.end > kernel.end and not self.text.startswith(" of ", kernel.end)
        is_misleading = is_cut and any(word.tag in ("JJS", "RBS") for word in before[1:])
        is_clumsy = sum(w.tag == "POS" for w in before) > 1 or any(
            w.form == "," for w in before[-1:]
        )
        if before and (size > LONGEST or is_misleading or is_clumsy):
            determiner: Words | None = ("the",) * article
            before = [] if noun.kind == "name" else self._compounded(before)
        else:
            determiner, before = self._determiner(noun, whole, before, article)
        start = self._joined(before[0].start, -1) if before else kernel.start
        said = self._say(self._balanced(Span(start, kernel.end), noun), noun)
        if determiner is None or not said or any(word.tag.startswith("PRP") for word in before):
            return None
        number = noun.agreement.number
        is_name = noun.kind == "name" and not before and naming.is_proper(noun)
        is_bare = not determiner and self._lacks_determiner(noun, before)
        phrase = Phrase((*determiner, said), (), number and number == "pl", is_name, is_bare)
        longer = phrase._replace(complement=self._complement(noun, kernel.end))
        return longer if len(longer.text().split()) <= LONGEST and not is_name else phrase

    def _kernel(self, mention: Mention) -> Span:
        """The words that are never cut: a whole name, or a noun and the numbers that follow it."""
        if mention.kind == "name" or naming.is_title(mention):
            start, end = naming.name_span(mention)
        else:
            start, end = mention.head
            if number := _IDENTIFIER.match(self.text, end, max(mention.phrase.end, end)):
                is_list = mention.agreement.number == "pl"
                more = _MORE_IDENTIFIERS.match(self.text, number.end()) if is_list else None
                end = (more or number).end()
            elif code := _CODE.match(self.draft.text, end):
                following = self.draft.after(code.end())[:1]  # Not "the user `admin` rights".
                end = end if any(each.tag.startswith("NN") for each in following) else code.end()
        return Span(self._joined(start, -1), self._joined(end, 1))

    def _joined(self, edge: int, side: int) -> int:
        """An edge moved past the symbols and words that touch it, as in "A/B" and "C++"."""
        beyond = self.draft.after(edge) if side > 0 else self.draft.within(Span(0, edge))[::-1]
        is_after_symbol = False
        for word in beyond:
            near, far = word.span[::side]
            is_symbol = word.form in _SYMBOLS
            is_apart = self.text[min(edge, near) : max(edge, near)].strip(HIDDEN)
            if is_apart or not (is_symbol or (is_after_symbol and word.form[0].isalnum())):
                break
            edge, is_after_symbol = far, is_symbol
        return edge

    def _premodifiers(self, noun: Mention, span: Span) -> list[Word]:
        """The noun's own words in a span: past a parenthesis, and a name's epithets."""
        words = [word for word in self.draft.within(span) if word.end <= span.end]
        if noun.kind == "name" and words:
            is_epithet = words[-1].tag in ("NN", "NNS", ",") and words[-1].form.islower()
            is_counted = words[-1].tag == "CD" and noun.agreement.number == "pl"  # "Two Kings".
            if is_epithet or (noun.determiner == "bare" and not is_counted):
                return []
        if (
            noun.determiner == "bare"
            and span.end <= noun.head.start < noun.head.end < self._kernel(noun).end
        ):
            return self._compounded(words)  # A fragment's "placed order 48213".
        breaks = [w for w in words if w.form in (":", ";", "--", "—", "?", "!") or w.tag == "MD"]
        # What stands before an article is a heading, or another phrase.
        breaks += (
            word
            for word, after in pairwise(words)
            if after.tag == "DT"
            and (word.form == "," or (word.tag.startswith("N") and after.low == "the"))
        )
        start = max((word.end for word in breaks), default=span.start)
        return [word for word in words if word.start >= start]

    def _compounded(self, words: list[Word]) -> list[Word]:
        """The nouns that end a run of words, up to three."""
        nouns = takewhile(
            lambda w: w.tag.startswith("NN") and (can_be(w.low, "noun") or not is_known(w.low)),
            reversed(words[-3:]),
        )
        run = list(nouns)[::-1]
        is_cut = any(word.tag in ("CC", "IN") for word in words[: -len(run)][-1:])
        return [] if is_cut else run  # Not the "Pensions" of "a Work and Pensions clerk".

    def _determiner(
        self, noun: Mention, whole: Mention, words: list[Word], article: bool
    ) -> tuple[Words | None, list[Word]]:
        """A definite determiner for the words before a noun, and the words that stay after it."""
        count = 0
        for place, word in enumerate(words):
            is_determiner = word.low in _QUANTIFIERS or word.low in _DEFINITE
            is_letter = word.form == "A" and place > 0 and not self.draft.is_shouted
            is_attached = self._joined(word.end, 1) > word.end
            if is_letter or is_attached or not (is_determiner or word.tag in _AROUND_QUANTIFIERS):
                break
            if word.low in ("half", "no", "neither"):
                return None, words
            if word.low in _DEFINITE:
                rest = words[place + 1 :]
                is_owned = word.low in _POSSESSIVES
                rest = rest[1:] if is_owned and rest and rest[0].low == "own" else rest
                is_vague = noun.lemma == "people" and not rest and self._loses_its_end(noun)
                plain = "these" if is_vague and word.low == "the" else word.low
                return (self._possessor(word) if is_owned else plain,), rest
            if word.tag == "CD" or (word.low in _QUANTIFIERS and not word.tag.startswith("RB")):
                count = place + 1
        quantifiers, rest = words[:count], words[count:]
        lows = [word.low for word in quantifiers]
        if not lows or lows == ["all"]:
            return (self._article_for_bare(noun, whole, rest) if article else ()), rest
        if noun.kind == "name" and noun.names and noun.names[0].lower().rstrip(".") in TITLES:
            return (), rest  # "a Dr. Bailey"
        if all(word.low in _EXACT or word.tag == "CD" for word in quantifiers):
            return ("the",), [word for word in quantifiers if word.low not in _EXACT] + rest
        if lows[-1] == "another":
            return ("the other",), rest
        is_part = lows[-1] in _PROPORTIONS and noun.agreement.number == "pl"
        return ("these" if is_part and not self._is_episodic(whole) else "the",), rest

    def _loses_its_end(self, noun: Mention) -> bool:
        """Whether words follow its head that are no complement, and so will be left out."""
        return noun.phrase.end > noun.head.end and not self._complement(noun, noun.head.end)

    def _lacks_determiner(self, noun: Mention, before: list[Word]) -> bool:
        """Whether "the" could go before a noun's words, as it cannot before "order 12"."""
        is_determined = any(word.tag == "POS" or word.low == "such" for word in before)
        is_numbered = self._kernel(noun).end > noun.head.end
        is_common = noun.kind == "noun" and noun.determiner in ("bare", "quantified")
        return is_common and not (is_determined or is_numbered)

    def _article_for_bare(self, noun: Mention, whole: Mention, before: list[Word]) -> Words:
        """None for a kind ("cats purr"), but one where some things are meant ("I bought cups")."""
        is_singular = noun.agreement.number == "sg"
        if not self._lacks_determiner(noun, before):
            return ()
        if is_singular and not is_known(noun.lemma.split("+")[-1]):
            return ()  # Most are names in lower case, such as "rsync".
        is_clipped = is_singular and (whole.function in _UNGOVERNED or _is_countable(noun.lemma))
        is_amount = self.text.endswith(_AMOUNTS_OF, 0, whole.phrase.start)
        # "I felt pain" is of one pain, but "I rang support" and "steel was tried" need no article.
        is_taken = whole.function in ("object", "existential") and whole.governor not in _CONTACTING
        if is_clipped or is_amount or (self._is_episodic(whole) and (is_taken or not is_singular)):
            return ("the",)
        is_restricted = noun.phrase.end > noun.head.end  # "People who smoke" are not all people.
        return ("the" if is_singular else "these",) if is_restricted else ()

    def _is_episodic(self, mention: Mention) -> bool:
        """Whether its clause tells of one occasion, or of what there is, and not of a habit."""
        while mention.container in self.mentions and mention.function != "none":
            outer = self.mentions[mention.container]
            if not outer.phrase.covers(mention.phrase) or outer.phrase == mention.phrase:
                break
            mention = outer
        if mention.function == "existential" or mention.governor == "have":
            return mention.function != "subject"
        if mention.governor_span is None:
            return False
        *earlier, verb = self.draft.within(Span(0, mention.governor_span.end))
        helper = next((each.low for each in reversed(earlier) if each.tag != "RB"), "")
        return verb.tag == "VBD" or (verb.tag == "VBN" and helper not in ("is", "are", "be"))

    def _possessor(self, word: Word) -> Possessor:
        """A possessive pronoun, with how to say it where its owner is not known."""
        draft, pronoun = self.draft, self.mentions.get(word.span)
        owner, phrase = None, None
        if pronoun and pronoun.agreement.person != 3:
            quoted = quotation(pronoun, draft.history)
            party = quoted and {"my": quoted.speaker, "your": quoted.hearer}.get(word.low)
            owner, phrase = draft.voice(pronoun), draft.recall(party) if party else None
        elif link := self.links.get(word.span):
            owner, phrase = referent(link), phrase_for(link, draft)
        is_plain = phrase and not phrase.possessors and len(phrase.text().split()) < LONGEST
        name = phrase.possessive(draft.apostrophe) if phrase and is_plain else None
        return Possessor(word.low, owner, name)

    def _complement(self, mention: Mention, end: int) -> Words:
        """An "of" phrase right after the head, if it is one plain noun phrase."""
        words = self.draft.within(Span(end, mention.phrase.end))
        if len(words) < 2 or words[0].low != "of" or self.text[end : words[0].start].strip():
            return ()
        inner = [m for m in self.mentions.values() if m.container == mention.head]
        noun = next((m for m in inner if m.head.start > end and m.kind in ("noun", "name")), None)
        if noun is None or noun.phrase.end != self._kernel(noun).end:
            return ()
        words = self.draft.within(Span(words[1].start, noun.phrase.end))
        if not all(word.tag.startswith(_NOUN_PHRASE_TAGS) for word in words):
            return ()
        owner = [self._possessor(word) for word in words[:1] if word.low in _POSSESSIVES]
        said = self._say(words[len(owner) :], noun)
        return ("of", *owner, said) if said else ()

    def _balanced(self, span: Span, mention: Mention) -> list[Word]:
        """The words of a span, with a few more or fewer so that brackets and quotes are paired."""
        kernel = self._kernel(mention)
        return self.draft.within(tidy_phrase(_SINGLE_QUOTED.sub(r"“\1”", self.text), span, kernel))

    def _say(self, words: Sequence[Word], mention: Mention) -> str:
        """Words on one line, without markup or a capital that they owe to their place."""
        said = ""
        for earlier, word in pairwise([*words[:1], *words]):
            typed = self.draft.typed(word)
            said += " " * bool(re.search(r"\s", self.text[earlier.end : word.start]))
            said += typed.lower() if self._has_borrowed_capital(word, mention) else typed
        # A bar would start a new cell in a Markdown table.
        is_sound = re.search(r"\w", said) and not re.search(r"¦|(?<!\\)\|", said)
        return re.sub(r'[,.](?=["”]$)', "", said) if is_sound else ""

    def _has_borrowed_capital(self, word: Word, mention: Mention) -> bool:
        """Whether a word has capitals only because it opens its sentence, or is shouted."""
        if self.draft.typed(word) != word.form or word.form.islower():
            return False
        if self.draft.is_shouted:
            return mention.kind != "name" and is_known(word.low)
        earlier = self.draft.within(Span(0, word.start))[-1:]
        opens = not any(each.form[-1].isalnum() or each.form in ",&/" for each in earlier)
        is_quoted = any(
            each.form in "\"'" and each.start >= mention.phrase.start for each in earlier
        )
        if not opens or is_quoted or not word.form[1:].islower():
            return False
        is_nationality = word.tag == "JJ" and word.low.endswith(("an", "ese", "ish", "ch", "i"))
        is_in_title = word.end <= mention.head.start and (mention.text or "")[:1].isupper()
        if word.tag.startswith("NNP") or (is_in_title and word.tag != "CD"):
            return False
        if is_nationality and find("names", word.low):
            return False
        return is_known(word.low.split("-")[0]) or word.tag != "NN"


def _is_countable(lemma: str) -> bool:
    """Whether a noun names the sort of thing that needs an article in the singular."""
    return lemma not in _AS_NAMES and not _COUNTABLE.isdisjoint(find("nouns", lemma) or ())


def _can_be_repeated(mention: Mention) -> bool:
    """Not an action, a role ("as mayor"), "Ltd." or a quantity, but "the blue one" and "#7812"."""
    if mention.kind == "name" and not mention.names and mention.lemma.rstrip(".") in LEGAL_FORMS:
        return False
    if mention.kind == "quantity":
        is_described = (
            mention.determiner == "definite" and mention.phrase.start < mention.head.start
        )
        return is_described or bool(re.search(r"\d{3}", mention.text or ""))
    is_role = mention.kind == "noun" and mention.preposition == "as"
    is_action = mention.kind == "gerund" and mention.determiner == "bare"
    return not (mention.kind == "verb" or is_role or is_action)
