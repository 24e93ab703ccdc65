"""A word's parts of speech, its lemma in each, and the spelling under which it is looked up.

The dictionary is data/inflections.tsv: a word, then its lemmas in each of `CLASSES`.
"""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from mrsanaphora.english import words
from mrsanaphora.english.tables import find

Class = Literal["noun", "verb", "adj", "adv"]
CLASSES: tuple[Class, ...] = ("noun", "verb", "adj", "adv")
SAME = "="
"""What the dictionary has for a lemma that is the word itself."""

_BETWEEN_WORDS = re.compile(r"[\W_]+")
_UNSPOKEN = re.compile(r"['’.\u0300-\u036f]")
_PLURAL_ENDINGS = (("s", ""), ("ies", "y"), ("es", ""), ("men", "man"))
_IRREGULAR_SINGULARS = {"are": "is", "were": "was", "have": "has", "do": "does"}
_REGULAR_PLURAL = re.compile(r"(?:(?<=ss)|(?<=x)|(?<=ch)|(?<=sh))es$|(?<=..[^sui])s$")


@lru_cache(maxsize=1 << 16)
def _entry(word: str) -> dict[Class, str]:
    return dict(zip(CLASSES, find("inflections", word) or (), strict=False))


def can_be(word: str, word_class: Class) -> bool:
    """Whether the dictionary has this lower-case word in that class."""
    return bool(_entry(word).get(word_class))


def is_known(word: str) -> bool:
    """Whether the dictionary has this lower-case word at all."""
    return bool(_entry(word))


def _listed(word: str, word_class: Class) -> list[str]:
    return _entry(word).get(word_class, "").replace(SAME, word).split("/")


def verb_tags(word: str) -> tuple[str, ...]:
    """The Penn tags that a word can have as a verb.

    >>> verb_tags("ships"), verb_tags("sent"), verb_tags("laptop")
    (('VBZ',), ('VBD', 'VBN'), ())
    """
    lemmas = _listed(word, "verb")
    if not lemmas[0]:
        return ()
    if word in lemmas:
        is_past_too = len(lemmas) > 1 or word in words.UNINFLECTED_VERBS
        return ("VB", "VBP", "VBD", "VBN") if is_past_too else ("VB", "VBP")
    if word.endswith("ing"):
        return ("VBG",)
    return ("VBZ",) if word.endswith("s") else ("VBD", "VBN")


def singular_verb(plural: str) -> str | None:
    """The form of a verb for "it", from that for "they"; None if the dictionary lacks it.

    >>> [singular_verb(each) for each in ("offer", "go", "try", "were", "dont")]
    ['offers', 'goes', 'tries', 'was', None]
    """
    if plural in _IRREGULAR_SINGULARS:
        return _IRREGULAR_SINGULARS[plural]
    forms = (plural + "s", plural + "es", plural[:-1] + "ies")
    return next((each for each in forms if plural in _listed(each, "verb")), None)


def looks_plural(word: str) -> bool:
    """Whether a word in lower case is, first of all, a plural noun."""
    return noun_tags(word)[:1] == ("NNS",)


def noun_tags(word: str) -> tuple[str, ...]:
    """The Penn tags that a word can have as a common noun."""
    lemmas = _listed(word, "noun")
    if not lemmas[0]:
        return ()
    if word in words.PLURAL_NOUNS or word not in lemmas:
        return ("NNS",)
    if len(lemmas) == 1:
        return ("NN",)
    return ("NNS", "NN") if word.endswith("s") else ("NN", "NNS")


def penn_tag(word: str, upos: str) -> str:
    """The likeliest Penn tag of a lower-case word with this universal part of speech.

    >>> penn_tag("mice", "NOUN"), penn_tag("sending", "VERB"), penn_tag("who", "PRON")
    ('NNS', 'VBG', 'WP')
    """
    if upos == "NOUN":
        return (*noun_tags(word), "NN" if _singular(word) == word else "NNS")[0]
    if upos in ("VERB", "AUX"):
        return "MD" if word in words.MODALS else (*verb_tags(word), "VB")[0]
    if upos in ("PRON", "DET", "ADV") and word.startswith("wh"):
        return "WP"
    return "POS" if upos == "PART" and word.startswith("'") else _UNIVERSAL.get(upos, "XX")


_UNIVERSAL = {"PROPN": "NNP", "PRON": "PRP", "DET": "DT", "NUM": "CD", "ADJ": "JJ", "ADV": "RB"}
_UNIVERSAL |= {"ADP": "IN", "SCONJ": "IN", "CCONJ": "CC"}


def lemma(word: str, tag: str) -> str:
    """The base form of a lower-case word with this Penn tag.

    >>> lemma("leaves", "NNS"), lemma("leaves", "VBZ"), lemma("easier", "JJR"), lemma("mice", "NNS")
    ('leaf', 'leave', 'easy', 'mouse')
    """
    if tag.startswith("VB") and word in words.AUXILIARIES:
        return words.AUXILIARIES[word]
    word_class = _INFLECTED.get(tag)
    if word_class is None or word in words.UNINFLECTED_NOUNS:
        return word
    lemmas = _listed(word, word_class)
    if not lemmas[0] and "-" in word.strip("-"):
        front, _, last = word.rpartition("-")
        return f"{front}-{lemma(last, tag)}"
    if lemmas == [word]:
        return word
    if word_class == "noun":
        return _singular(word)
    return next((other for other in lemmas if other not in (word, "")), _stem(word, word_class))


_INFLECTED: dict[str, Class] = {
    "NNS": "noun",
    "JJR": "adj",
    "JJS": "adj",
    "VBD": "verb",
    "VBG": "verb",
    "VBN": "verb",
    "VBZ": "verb",
}
_THIRD_PERSON = (("ies", "y"), ("sses", "ss"), ("xes", "x"), ("hes", "h"), ("ss", "ss"), ("s", ""))
_SUFFIXES = {"verb": (*_THIRD_PERSON, ("ied", "y"), ("ed", ""), ("ing", ""))}


def _stem(word: str, word_class: Class) -> str:
    for suffix, ending in _SUFFIXES.get(word_class, ()):
        if word.endswith(suffix) and len(word) > len(suffix) + 1:
            return word.removesuffix(suffix) + ending
    return word


def fold(text: str) -> str:
    """`text` in lower case, without accents or punctuation, and with a space between words.

    >>> fold("Cell+phone"), fold("U.S."), fold("São Paulo")
    ('cell phone', 'us', 'sao paulo')
    """
    bare = _UNSPOKEN.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return _BETWEEN_WORDS.sub(" ", bare).strip()


@lru_cache(maxsize=1 << 14)
def singular(text: str) -> str:
    """`text` folded, with its last word in the singular.

    >>> [singular(word) for word in ("Batteries", "status", "children", "news", "TVs", "vlogs")]
    ['battery', 'status', 'child', 'news', 'tv', 'vlog']
    """
    before, space, last = fold(text).rpartition(" ")
    return before + space + _singular(last)


def _singular(word: str) -> str:
    """By WordNet's irregular plurals, else by the dictionary, else by rule."""
    if irregular := find("plurals", word):
        return irregular[0]
    lemmas = _listed(word, "noun")
    if lemmas[0] and word not in lemmas:
        return lemmas[0]
    known = find("nouns", word)
    if word.endswith("ss") or (known and (len(word) < 4 or word.endswith(("us", "is", "men")))):
        return word
    for ending, replacement in _PLURAL_ENDINGS:
        stem = word.removesuffix(ending) + replacement
        if word.endswith(ending) and len(stem) > 1 and (find("nouns", stem) or find("names", stem)):
            return stem
    return word if known else _REGULAR_PLURAL.sub("", word)
