"""Moves the heads of a Universal Dependencies tree to where the grammar's semantics has them.

| phrase | its head in UD | here |
|---|---|---|
| Ann Reyes | Ann | Reyes |
| order number 12 | any of them | order |
| my friend Ann | friend | Ann |
| it is a lamp | lamp | is |
| Ann and Bob | Ann | and |
"""

import re
from collections.abc import Callable

from mrsanaphora.english import morphology, words
from mrsanaphora.mentions.dependencies.kinds import is_name, is_nominal, preposition
from mrsanaphora.mentions.dependencies.nodes import Node

# A path or an address, or the mask over one.
_ADDRESS = re.compile(r"\w[\\/@]|:[\\/]|^X{3,}$")
_CONJUNCTIONS = ("and", "or", "nor", "&", "plus")
_WITHIN_NOUN_PHRASE = (
    *("det", "amod", "compound", "nummod", "nmod", "acl", "appos"),
    *("case", "flat", "fixed", "goeswith", "dep"),
)


def move_heads(nodes: list[Node]) -> None:
    """Change the tree in place."""
    for node in nodes:
        _name(node)
    for noun, sign, number in zip(nodes, nodes[1:], nodes[2:], strict=False):
        if sign.form == "#" and number.form[0].isdigit():
            _numbered_noun(noun, sign, number)
    for node in reversed(nodes):
        _identified_noun(node, nodes)
    for move in (_close_apposition, _copula, _coordination):
        for node in nodes:
            move(node, nodes)


def _promote(new: Node, label: str, follows: Callable[[Node], bool]) -> None:
    """Swap a child with its parent, which gets `label` and loses the children that follow."""
    old = new.parent
    new.attach(old.parent, old.label)
    for child in [each for each in old.children if follows(each)]:
        child.attach(new)
    old.attach(new, label)


def _name(node: Node) -> None:
    if node.label == "flat" and node.index < node.parent.index and _is_epithet(node):
        node.label = "nmod:desc"
    parts = node.dependents("flat", "nmod:desc")
    if is_name(node):  # "Barnes & Noble"
        parts += (each for each in node.dependents("conj") if _conjunction(each, ("&",)))
    later = [each for each in parts if each.index > node.index and is_name(each)]
    if not later or node.pronoun:
        return
    if _is_epithet(node):
        _describe(later[-1])
    else:
        _promote(later[-1], "flat", lambda _: True)


def _is_epithet(node: Node) -> bool:
    """Whether a word before a name is no part of it, as in "skipper Roy Keane"."""
    return node.tag in ("NN", "NNS") and node.form.islower() and morphology.is_known(node.low)


def _describe(name: Node) -> None:
    """Hang a noun from the name that follows it, with its own adjectives and nouns."""
    noun = name.parent
    _promote(
        name,
        "nmod:desc",
        lambda each: each.relation not in ("amod", "compound") or each.index > noun.index,
    )


def _numbered_noun(noun: Node, *parts: Node) -> None:
    """ "Order #12" is one phrase, however the parser attached its words."""
    if not noun.tag.startswith("NN") or noun.pronoun:
        return
    for part in parts:
        heir = part.parent
        if noun in part.descendants():
            noun.attach(part.parent, part.label)
            heir = noun
        for child in list(part.children):
            child.attach(heir)
        part.attach(noun, "flat")


def _identified_noun(node: Node, nodes: list[Node]) -> None:
    """A number or an address right after a noun only says which one is meant."""
    noun = nodes[node.index - 1]
    is_sign = node.low in words.NUMBER_SIGNS and any(map(_is_identifier, node.dependents("flat")))
    if not (node.index and (is_sign or _is_identifier(node))) or noun.pronoun:
        return
    if noun.tag.startswith("NN") or noun.form == "#":
        if noun.parent is node and noun.relation in ("compound", "dep", "nmod"):
            _promote(noun, "flat", lambda _: True)
        elif node.parent is noun and node.relation in ("appos", "nummod", "nmod", "dep", "case"):
            node.label = "flat"


def _is_identifier(node: Node) -> bool:
    return node.tag in ("CD", "ADD") or node.form == "#" or bool(_ADDRESS.search(node.form))


def _close_apposition(name: Node, nodes: list[Node]) -> None:
    noun = name.parent
    if name.label != "appos" or not is_name(name) or noun.tag not in ("NN", "NNS"):
        return
    if 0 < name.index - noun.index < 5 and all(map(is_name, nodes[noun.index + 1 : name.index])):
        _describe(name)


def _copula(node: Node, _: list[Node]) -> None:
    """An adjective stays the predicate of its clause, as in an MRS."""
    copulas = node.dependents("cop")
    if not copulas:
        return
    if node.tag.startswith("VB") and node.dependents("nsubj:outer", "csubj:outer"):
        # "The trouble is that it leaks."
        _promote(copulas[0], "ccomp", lambda each: each.index < copulas[0].index)
    elif is_nominal(node) or not node.tag.startswith(("JJ", "VB")):
        label = "obl" if preposition(node) else "xcomp" if is_nominal(node) else "advmod"
        _promote(copulas[0], label, lambda each: not _is_within_noun_phrase(each))


def _is_within_noun_phrase(node: Node) -> bool:
    if node.relation == "conj":
        return is_nominal(node) and not node.dependents("cop", "nsubj")
    return node.relation in _WITHIN_NOUN_PHRASE


def _coordination(first: Node, _: list[Node]) -> None:
    """In "to Ann and to Bob" it is not noun phrases that are joined."""
    others = [
        each
        for each in first.dependents("conj")
        if each.index > first.index and _is_within_noun_phrase(each) and not preposition(each)
    ]
    joints = [joint for each in others if (joint := _conjunction(each, _CONJUNCTIONS))]
    if not joints or not is_nominal(first):
        return
    joint = joints[-1]
    for each in others:
        each.label = "conjunct"
    joint.attach(first)
    _promote(
        joint,
        "conjunct",
        lambda each: (
            each.index > joint.index
            or each.relation not in _WITHIN_NOUN_PHRASE
            or (each.relation == "case" and each.index < first.index)
        ),
    )


def _conjunction(conjunct: Node, forms: tuple[str, ...]) -> Node | None:
    before = (each for each in conjunct.dependents("cc") if each.index < conjunct.index)
    return next((each for each in before if each.low in forms), None)
