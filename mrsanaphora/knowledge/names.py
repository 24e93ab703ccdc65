"""What a proper name refers to, judged from its words."""

from collections.abc import Sequence
from typing import NamedTuple

from mrsanaphora.english.morphology import fold, singular
from mrsanaphora.english.tables import features, find
from mrsanaphora.english.words import LEGAL_FORMS
from mrsanaphora.knowledge.senses import CERTAIN, UNKNOWN, Senses, find_senses

# How many bearers a first name needs, in thousands, to be read as a person's name...
_ALONE = 5  # ...with no surname after it
_AS_TITLE = 20  # ...although it is a title too
_AS_WORD = 100  # ...although it is a common noun too, or to cast doubt on a place
_SURE_GENDER = 0.95
_COMMON_SURNAME = 5000  # the rank up to which a surname is hardly ever a firm's or a product's
_VERY_COMMON_SURNAME = 1000  # the rank up to which it casts doubt on a place
_PEOPLE = ("male", "female", "person")
_NOT_PEOPLE = ("location", "time")
_ROYAL = frozenset({"king", "queen", "prince", "princess"})
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv", "esq", "phd"})


class FirstName(NamedTuple):
    """The share of a name's bearers who are women, and their number in thousands."""

    female: float
    bearers: float


class Name:
    """A proper name, with what the tables say of its words.

    >>> [Name(text.split()).senses().sort for text in ("Mrs. Quenby", "Hudson River", "Zorp")]
    ['female', 'place', 'unknown']
    """

    def __init__(self, typed: Sequence[str]) -> None:
        words = [word for word in map(fold, " ".join(typed).split()) if word] or [""]
        self.words = words[:-1] if len(words) > 1 and words[-1] in _SUFFIXES else words
        head, whole = self.words[-1], " ".join(self.words)
        # "MS Word" has no title, but "MS JONES" has.
        initials = typed[0].isupper() and not typed[-1].isupper()
        self.titles = [] if initials else _titles(self.words)
        self.first_name = _first_name(self.words[len(self.titles)])
        rank = find("surnames", head) or find("surnames", head.rpartition(" ")[2])
        self.surname = int(rank[0]) if rank else 0
        self.famous = find_senses("names", whole)
        self.place = find("places", whole) is not None or (
            self.famous is not None and self.famous.noun_class == "location"
        )
        self.noun = find_senses("nouns", head) or find_senses("nouns", singular(head))
        self.acronym = len(head) > 1 and "".join(typed).isupper() and len(self.words) == 1

    def senses(self) -> Senses:
        """What the name refers to, by the first rule that applies."""
        if len(self.words) == 1:
            found = self._acronym() or self._lone_place() or self._lone_person()
        else:
            found = self._titled() or self._listed() or self._full_name() or self._described()
        return found or self._guess()

    def _acronym(self) -> Senses | None:
        """Capitals stand for an organisation or a thing, unless they spell a person's name."""
        if not self.acronym or self._bearers >= _ALONE or self.has_common_surname:
            return None
        if self.famous and self.famous.sort != "unknown":
            return self.famous
        return None if self.famous or self.surname else CERTAIN["group"]

    def _lone_place(self) -> Senses | None:
        """A place or a thing, unless it is a well-known name for a person too."""
        if self._bearers >= _AS_WORD:
            return None
        if self.famous is None:
            return (
                CERTAIN["place"] if self.place and not (self.first_name or self.surname) else None
            )
        if self.famous.person and 0 < self.surname <= _VERY_COMMON_SURNAME:
            return None
        return self.famous if self.famous.sort in ("place", "group", "thing") else None

    def _lone_person(self) -> Senses | None:
        """A first name, a surname, or a noun such as "Mom"."""
        if self._bearers >= _AS_WORD:
            return None if self.famous and self.famous.noun_class in _NOT_PEOPLE else self._person()
        if (self.famous and self.famous.person < 0.8) or (self.place and not self.famous):
            return None
        if self.noun:
            return self._noun_as_name(self.noun)
        if self._bearers >= _ALONE:
            return self._person(sure=not self.has_common_surname)
        return CERTAIN["person"] if self.famous or self.has_common_surname else None

    def _noun_as_name(self, noun: Senses) -> Senses | None:
        """So "Smith" is a person and "Mom" a woman, but "Explorer" may be anything."""
        if self.has_common_surname or self._bearers >= _ALONE:
            return CERTAIN["person"] if noun.sort in _PEOPLE else None
        return noun if noun.sort in ("male", "female") else None

    def _titled(self) -> Senses | None:
        """A title marks a person, though not in "King Street" or "General Motors"."""
        if not self.titles:
            return None
        courtesy = features("titles").get(self.words[0]) and self.words[0] not in _ROYAL
        if not courtesy and (self.place or (self.noun and not self.first_name)):
            return None
        gendered = next((sort for sort in self.titles if sort != "person"), None)
        if gendered:
            return CERTAIN[gendered]
        return self._person(sure=len(self.words) > len(self.titles) + 1)

    def _listed(self) -> Senses | None:
        if self.words[-1] in LEGAL_FORMS:
            return CERTAIN["group"]
        if self.famous and self.famous.person > 0.9:
            return self._person()
        if self.famous and self.noun and self.noun.noun_class == "group":
            return CERTAIN["group"]
        return self.famous or (CERTAIN["place"] if self.place else None)

    def _full_name(self) -> Senses | None:
        """A first name or an initial, then a word that can be a surname."""
        first = self.words[len(self.titles)]
        if len(first) == 1 and self.surname:
            return CERTAIN["person"]
        if self._bearers < _AS_WORD and find("nouns", first):
            return None
        if self.first_name and (self.has_common_surname if self.noun else self.surname):
            return self._person()
        return self._person() if self._bearers >= _ALONE and not self.noun else None

    def _described(self) -> Senses | None:
        """A name that ends in a common noun, such as "Hudson River", is of that noun's sort."""
        if self.noun is None or self.has_common_surname:
            return None
        if self.first_name and (self.surname or not find("nouns", self.words[-1])):
            return None
        if self.noun.sort == "group" or self.noun.noun_class == "group":
            return CERTAIN["group"] if self.noun.sort in ("group", "thing") else None
        if self.noun.sort != "thing":
            return None
        return CERTAIN["place" if self.noun.noun_class in ("location", "object") else "thing"]

    def _guess(self) -> Senses:
        """Soft shares for a name that no rule is sure of."""
        if self.famous:
            return self.famous._replace(sort="unknown")
        if self.place:
            return Senses(noun_class="location")
        if self.first_name and not self.noun:
            return self._person()._replace(sort="unknown", person=0.5)
        if self.surname and not self.noun:
            return Senses(noun_class="person", person=0.5)
        return UNKNOWN

    def _person(self, sure: bool = True) -> Senses:
        """A person, whose gender is that of the first name if that is `sure` to be one."""
        if self.first_name is None:
            return CERTAIN["person"]
        female, sort = self.first_name.female, "person"
        if sure and max(female, 1 - female) >= _SURE_GENDER:
            sort = "female" if female > 0.5 else "male"
        return Senses(sort, "person", person=1.0, male=1 - female, female=female)

    @property
    def _bearers(self) -> float:
        return self.first_name.bearers if self.first_name else 0.0

    @property
    def has_common_surname(self) -> bool:
        """Whether its last word is so common a surname that it is seldom anything else."""
        return 0 < self.surname <= _COMMON_SURNAME


def _first_name(word: str) -> FirstName | None:
    fields = find("first-names", word) or find("first-names", word.partition(" ")[0])
    return FirstName(int(fields[0]) / 100, float(fields[1])) if fields else None


def _titles(words: Sequence[str]) -> list[str]:
    """The sorts of the titles with which a name begins. Its last word is never one."""
    sorts = []
    for word in words[:-1]:
        sort = _title(word)
        if sort is None:
            break
        sorts.append(sort)
    return sorts


def _title(word: str) -> str | None:
    """A form of address or a noun for a person, unless it is a common first name such as "Don"."""
    listed, noun, name = features("titles").get(word), find_senses("nouns", word), _first_name(word)
    if name and name.bearers >= _AS_TITLE and word not in _ROYAL:
        return None
    if listed:
        return listed[0]
    return noun.sort if noun and noun.sort in _PEOPLE else None
