"""The closed classes of English, and a few open ones. data/words.toml lists and explains them."""

import tomli

from mrsanaphora.english.tables import DATA, word_list

_CLASSES = tomli.loads((DATA / "words.toml").read_text(encoding="utf-8"))


def _set(name: str) -> frozenset[str]:
    return frozenset(_CLASSES[name].split())


def _table(name: str) -> dict[str, str]:
    """Each word, with the key under which it is listed."""
    return {word: key for key, words in _CLASSES[name].items() for word in words.split()}


AUXILIARIES = _table("auxiliaries")
MODALS = _set("modals")
UNINFLECTED_VERBS = _set("uninflected_verbs")
PREPOSITIONAL_VERBS = _set("prepositional_verbs")
DITRANSITIVE_VERBS = _set("ditransitive_verbs")
NEVER_PASSIVE = _set("never_passive")
PERFECT_BEFORE_TO = _set("perfect_before_to")

SUBORDINATORS = _set("subordinators")
INTERJECTIONS = _set("interjections")
INFORMAL_PRONOUNS = _set("informal_pronouns")
RELATIVES = _set("relatives")
ARGUMENT_PREPOSITIONS = _set("argument_prepositions")

DETERMINERS = _table("determiners")
PERSON_QUANTITIES = _set("person_quantities")
THING_QUANTITIES = _set("thing_quantities")
INDEFINITE_PRONOUNS = PERSON_QUANTITIES | THING_QUANTITIES
SINGULAR_QUANTITIES = _set("singular_quantities")
PLURAL_QUANTITIES = _set("plural_quantities")
QUANTITIES = (
    INDEFINITE_PRONOUNS | SINGULAR_QUANTITIES | PLURAL_QUANTITIES | _set("other_quantities")
)

PLURAL_NOUNS = _set("plural_nouns")
NUMBERLESS_NOUNS = _set("numberless_nouns")
UNINFLECTED_NOUNS = _set("uninflected_nouns")

MONTHS = _set("months")
WEEKDAYS = _set("weekdays")
DEICTIC_DAYS = _set("deictic_days")
PERIODS = _set("periods")
MEASURES = _set("measures")
NUMBER_SIGNS = _set("number_signs")
LEGAL_FORMS = _set("legal_forms")
TITLES = word_list("titles", "abbreviation") | word_list("abbreviations", "prefix")
ABBREVIATIONS = TITLES | word_list("abbreviations")
