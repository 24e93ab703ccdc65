"""What a noun phrase's own words say of it: its determiner and its agreement."""

from mrsanaphora.english import morphology, words
from mrsanaphora.mentions.dependencies.kinds import is_name_part
from mrsanaphora.mentions.dependencies.nodes import Node
from mrsanaphora.model import Agreement, Kind, Number


def determiner(node: Node, kind: Kind) -> str:
    """The class of its determiner. A coordination has that of its first member."""
    if kind == "coordination":
        node = node.dependents("conjunct")[0]
    if node.dependents("nmod:poss"):
        return "possessive"
    word = _article(node) or (node.low if kind == "quantity" else "")
    if word.startswith("no") and kind == "quantity":  # "nobody", "none"
        return "negative"
    if word in words.INDEFINITE_PRONOUNS:
        return "quantified"
    return words.DETERMINERS.get(word, "bare")


def agreement(node: Node, kind: Kind) -> Agreement:
    """Its person and number, and its gender where the word is no noun."""
    if node.low in words.PERSON_QUANTITIES:
        return Agreement(3, "sg", "m-or-f", animate=True, group=True)
    if node.low in (*words.THING_QUANTITIES, "this", "that", "much") or kind == "gerund":
        return Agreement(3, "sg", "n", animate=False)
    if kind == "coordination":  # "Ann and I" are "we".
        members = node.dependents("conjunct")
        person = min((each.pronoun.agreement.person for each in members if each.pronoun), default=3)
        is_one = node.low in ("or", "nor") and all(each.tag != "NNS" for each in members)
        return Agreement(person, None if is_one else "pl")
    return Agreement(3, _number(node, kind))


def _article(node: Node) -> str:
    return next((each.low for each in reversed(node.dependents("det"))), "")


def _number(node: Node, kind: Kind) -> Number | None:
    low = node.low
    if kind == "quantity":
        if low in words.SINGULAR_QUANTITIES:
            return "sg"
        is_count = node.tag == "CD" and (low.isalpha() or len(low) < 3)
        return "pl" if is_count or low in words.PLURAL_QUANTITIES else None
    if low in words.NUMBERLESS_NOUNS or low.endswith("matics") or node.tag == "CD":
        return _number_of_article(node)
    if kind == "name":
        return _number_of_name(node)
    return "pl" if node.tag == "NNS" or low in words.PLURAL_NOUNS else "sg"


def _number_of_name(node: Node) -> Number | None:
    """A plural at the end of a name says little: "the Alps" are "they", "General Motors" "it"."""
    if node.tag == "NNPS":
        return None if any(map(is_name_part, node.children)) else "pl"
    looks_plural = morphology.looks_plural(node.low)
    return None if looks_plural or (_article(node) == "the" and node.low.endswith("s")) else "sg"


def _number_of_article(node: Node) -> Number | None:
    article = _article(node)
    if article in ("these", "those"):
        return "pl"
    if node.low == "number" or article in ("this", "that", "a", "an"):
        is_partitive = any(each.label == "nmod" for each in node.children)
        return None if is_partitive or node.low == "couple" else "sg"
    return None
