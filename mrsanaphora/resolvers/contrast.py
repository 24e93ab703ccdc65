"""What keeps two noun phrases apart, however likely a resolver finds their link.

Each constraint takes a noun phrase and a mention of an earlier chain, and is true where the
two must be different things. A wrong merge is worse than a missed one, so they err on that side.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from mrsanaphora.english import words
from mrsanaphora.english.morphology import fold, singular
from mrsanaphora.english.pronouns import PRONOUNS
from mrsanaphora.knowledge.names import Name
from mrsanaphora.model import Mention
from mrsanaphora.resolvers import naming
from mrsanaphora.resolvers.chains import Chain
from mrsanaphora.resolvers.constraints import are_coarguments
from mrsanaphora.resolvers.discourse import Discourse

_NOT_RESTRICTIVE = {*words.DETERMINERS, *PRONOUNS, "s", "same", "said", "own", "whole", "entire"}
_OTHER = frozenset(["other", "another", "different", "similar", "previous", "next"])
_NOT_NAMING = frozenset(["the", "of", "for", "and", "s"])
_COUNTRIES = {
    **dict.fromkeys(("america", "us", "usa"), "united states"),
    **dict.fromkeys(("britain", "uk"), "united kingdom"),
}
_LANDFORMS = ("mount", "mt", "river")  # A name may drop these, as "Mount Everest" does.
_POSSESSOR = re.compile(r".*(?:['’]s|s['’])\s", re.DOTALL)
_MISSPELT = 0.8  # How alike two spellings of one name are, from 0 to 1.


def keeps_out(noun: Mention, chain: Chain, discourse: Discourse) -> str | None:
    """Why a noun phrase cannot join a chain, if it cannot."""
    if naming.is_redacted(noun):
        return "it is redacted"
    known = dict.fromkeys((*chain.mentions, chain.best_name().mention))
    others = [each for each in known if each and each is not noun]
    if _is_new(noun, others):
        return "it does not point back"
    if names_conflict(noun, others):
        return "the names conflict"
    broken = (
        why for why, differ in _CONSTRAINTS.items() for m in others if differ(noun, m, discourse)
    )
    return next(broken, None)


def agreement(noun: Mention, other: Mention, discourse: Discourse) -> bool:
    """A man is not a woman, one is not several unless it is a group, and "2003" is only a date."""
    if other.is_pro_form or other.function == "predicate":
        return False
    if noun.kind == "time" and noun.lemma.isdigit() and other.kind not in ("time", "quantity"):
        return True
    one, two = map(discourse.lexicon.agreement, (noun, other))
    if {one.gender, two.gender} == {"m", "f"}:
        return True
    return {one.number, two.number} == {"sg", "pl"} and not (one.group or two.group)


def coarguments(noun: Mention, other: Mention, _: Discourse) -> bool:
    """As in "Kim met Lee"."""
    return noun.governor != "be" and not other.reflexive and are_coarguments(noun, other)


def i_within_i(noun: Mention, other: Mention, _: Discourse) -> bool:
    """Nothing is a part of its own description, as in "her rival" or "the son of the king"."""
    if noun.position != other.position or noun.function in ("apposition", "predicate"):
        return False
    if other.is_pronoun:
        return other.container == noun.head
    return noun.phrase.covers(other.head) or other.phrase.covers(noun.head)


def conjuncts(noun: Mention, other: Mention, _: Discourse) -> bool:
    """The members of a coordination differ, and so do coordinations with different members."""
    if noun.function == other.function == "conjunct" and noun.position == other.position:
        return noun.container == other.container
    if noun.kind == other.kind == "coordination":
        return _are_rivals(_content(noun.phrase_text), _content(other.phrase_text))
    return False


def named_after(noun: Mention, other: Mention, discourse: Discourse) -> bool:
    """A thing is not what it is named after: "Google" and "Google Glass", "Leeds Zoo" and "Leeds".

    Only a later short form may lack the name's head, as "Acme" does for "Acme Tools".
    """
    own, earlier = name_words(noun), name_words(other)
    short, full = sorted((own, earlier), key=len)
    at = next((at for at in range(len(full)) if full[at : at + len(short)] == short), None)
    if not short or short == full or at is None:
        return False
    known = discourse.lexicon.evidence(noun if full is own else other)
    name = Name(short)
    sort = name.senses().sort
    is_place = name.place and sort in ("place", "group")  # A country is a group; "Lincoln" neither.
    # "The Pacific" is "the Pacific Ocean", but "London" is not "North London".
    if is_place and known.person < 1:
        return full[0] not in _LANDFORMS if at > 0 else not known.place
    if known.place and sort in ("male", "female"):  # "Lake Victoria".
        return True
    if 0 < at < len(full) - len(short) and known.common_noun and not known.person:
        return True  # "Gates" and "the Bill Gates Foundation".
    is_version = full is own and full[-1].isdigit()  # "Windows", and then "Windows 10".
    if at > 0 or known.person or known.place or not (known.common_noun or is_version):
        return False
    return full is own or not (known.group or len(full) == len(short) + 1)


def otherness(noun: Mention, other: Mention, _: Discourse) -> bool:
    """ "Another lamp" and "the other lamp" are not "the lamp"."""
    own, earlier = (set(fold(_around(each)[0]).split()) & _OTHER for each in (noun, other))
    return bool(own) and not earlier and noun.lemma == other.lemma


def modifiers(noun: Mention, other: Mention, _: Discourse) -> bool:
    """One noun, restricted in two ways: "the Marlow book" and "the Okafor book"."""
    if noun.lemma != other.lemma or not _is_restricted(noun) or not _is_restricted(other):
        return False
    if name_words(noun) and name_words(other):
        return False
    own, others = (_content(_POSSESSOR.sub("", _around(each)[0])) for each in (noun, other))
    return bool(own - _content(other.phrase_text) and others - _content(noun.phrase_text))


def complements(noun: Mention, other: Mention, _: Discourse) -> bool:
    """The same after the noun: "the mayor of Leeds" and "the mayor of York"."""
    own, others = (fold(_around(each)[1]).partition(" ") for each in (noun, other))
    is_parallel = noun.lemma == other.lemma and own[0] == others[0]
    return is_parallel and _are_rivals(_content(own[2]), _content(others[2]))


def identifiers(noun: Mention, other: Mention, _: Discourse) -> bool:
    """ "Order 12" and "order 13"; "May 1933" and "May 2011"; "the key `a`" and "the key `b`"."""
    if noun.lemma != other.lemma and not (noun.kind == other.kind == "time"):
        return False
    own, others = (
        set(re.findall(r"`[^`]+`|\d+", each.phrase_text or "")) for each in (noun, other)
    )
    return _are_rivals(own, others)


def possessors(noun: Mention, other: Mention, discourse: Discourse) -> bool:
    """ "His chair" and "her chair"."""
    if noun.lemma != other.lemma:
        return False
    own, others = _possessor(noun, discourse), _possessor(other, discourse)
    if own is None or others is None:
        return False
    if own.is_participant:  # Those of the present sentence have not been decided yet.
        return not others.is_participant or (
            own.lemma != others.lemma and own.position == others.position
        )
    if own.lemma == others.lemma and not own.is_pronoun:
        return False
    return discourse.chains[own].chain is not discourse.chains[others].chain


_CONSTRAINTS = {
    "agreement": agreement,
    "they are co-arguments": coarguments,
    "i-within-i": i_within_i,
    "the conjuncts conflict": conjuncts,
    "one is named after the other": named_after,
    "it is said to be another": otherness,
    "the modifiers conflict": modifiers,
    "the complements conflict": complements,
    "the numbers or codes conflict": identifiers,
    "the possessors conflict": possessors,
}


def _is_restricted(mention: Mention) -> bool:
    """Whether its modifiers say which one is meant, unlike those of "this fine index"."""
    return mention.determiner != "demonstrative" and mention.function != "predicate"


def _around(mention: Mention) -> tuple[str, str]:
    """A phrase's text before its head, and after it."""
    text, origin = mention.phrase_text or "", mention.phrase.start
    return text[: mention.head.start - origin], text[mention.head.end - origin :]


def _content(text: str | None) -> set[str]:
    return {singular(each) for each in fold(text or "").split() if each not in _NOT_RESTRICTIVE}


def _are_rivals(one: set[str], other: set[str]) -> bool:
    """Whether each has something that the other lacks."""
    return bool(one - other and other - one)


def _possessor(noun: Mention, discourse: Discourse) -> Mention | None:
    chains = discourse.chains
    mentions = chains[noun].analysis.mentions if noun in chains else ()
    owners = (m for m in mentions if m.function == "possessor" and m.container == noun.head)
    return next((each for each in owners if each in chains), None)


def _is_new(noun: Mention, others: Sequence[Mention]) -> bool:
    """Whether a phrase cannot point back, and does not repeat the words of an earlier one either.

    "School" is not "the grammar school", nor "a pension" "a basic pension".
    """
    is_indefinite = noun.kind == "noun" and noun.determiner in ("bare", "indefinite", "negative")
    if not (is_indefinite or noun.kind == "coordination") or noun.same:
        return False
    if all(each.is_pronoun and each.position == noun.position for each in others):
        return False  # The pronoun looks ahead to it: "when he came, a guest said...".
    if noun.kind == "coordination" and any(each.is_pronoun for each in others):
        return False
    return _content(noun.phrase_text) not in (_content(each.phrase_text) for each in others)


def names_conflict(noun: Mention, others: Sequence[Mention]) -> bool:
    """Whether a name is none of an entity's names, or only shares a part with one of them."""
    if not (own := name_words(noun)):
        return False
    names = list(filter(None, map(name_words, others)))
    unlike = [each for each in names if not are_one_name(own, each)]
    is_relative = len(own) > 1 and any(own[-1] == each[-1] for each in unlike)
    return is_relative or 0 < len(unlike) == len(names)


@lru_cache(maxsize=1024)  # Each noun is compared with the names of whole chains.
def name_words(mention: Mention) -> list[str]:
    """The words of a proper name, less its titles. An office, as "Vice President", has none."""
    if mention.kind != "name" or not (mention.names or naming.is_proper(mention)):
        return []
    text = naming.name_of(mention).text  # It may be nothing but markup, or a slip.
    if not text or naming.is_office(mention) or naming.is_redacted(mention):
        return []
    untitled = fold(text).split()[len(Name(text.split()).titles) :]
    own = " ".join(_COUNTRIES.get(each, each) for each in untitled)
    return [each for each in own.split() if each not in _NOT_NAMING]


def are_one_name(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether the words of one name are a shorter form of the other's, or its initials.

    >>> are_one_name(["c", "reed"], ["colin", "arthur", "reed"]), are_one_name(["un"], ["u", "n"])
    (True, True)
    >>> are_one_name(["ivor", "reed"], ["colin", "arthur", "reed"])
    False
    """
    short, full = sorted((one, other), key=lambda each: (len(each), len("".join(each))))
    letters, initials = "".join(short), iter(each[0] for each in full)
    if letters == "".join(full) or (len(letters) > 1 and all(c in initials for c in letters)):
        return True
    rest = iter(full)
    return all(any(_are_one_word(word, each) for each in rest) for word in short)


def _are_one_word(one: str, other: str) -> bool:
    """ "K", "Kim" and "Kimberley" may all be "Kimberly"; but 12 is not 123."""
    if one.isdigit() or other.isdigit():
        return one == other
    is_clipped = one.startswith(other) or other.startswith(one)
    return is_clipped or SequenceMatcher(None, one, other).ratio() > _MISSPELT
