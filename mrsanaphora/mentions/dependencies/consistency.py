"""Settles what no well-formed tree has. A parser chooses each tag and each relation alone."""

from itertools import pairwise

from mrsanaphora.english import morphology, words
from mrsanaphora.english.tables import find
from mrsanaphora.mentions.dependencies.nodes import Node


def reconcile(nodes: list[Node]) -> None:
    """Change the tags and the tree in place."""
    for node in nodes:
        if (tag := _tag(node)) != node.tag:
            node.tag, node.lemma = tag, morphology.lemma(node.low, tag)
    for name in (node for node in nodes if node.relation == "flat"):
        verb = name.parent.parent
        if name.parent.relation == "nsubj" and name.parent.index < verb.index < name.index:
            name.attach(verb, "obj")  # A name does not go on past its own verb.
    for left, right in pairwise(nodes):
        if not (left.tag.startswith("NNP") and right.tag.startswith("NNP")):
            continue
        if _is_split_name(left, right):
            for child in list(left.children):
                child.attach(right)
            left.attach(right, "compound")
        elif _is_split_apposition(left, right):
            right.attach(left, "flat")
    for name in (node for node in nodes if node.label == "appos" and node.tag.startswith("NNP")):
        if _ends_a_name(name, nodes):
            name.label = "flat"
    for verb in (node for node in nodes if node.lemma in words.DITRANSITIVE_VERBS):
        if len(objects := verb.dependents("obj")) == 2 and objects[0].index > verb.index:
            objects[0].label = "iobj"


def _tag(node: Node) -> str:
    if node.pronoun:
        return node.tag
    if node.low in words.INDEFINITE_PRONOUNS:
        return "NN"
    if node.tag.startswith("NN") and not node.dependents("det", "case", "compound", "flat"):
        if node.low in words.INTERJECTIONS:
            return "UH"
        if node.low in (*words.SUBORDINATORS, "as") and not node.form.isupper():
            return "IN"
    is_amiss = node.tag in ("PRP", "PRP$") or (
        node.tag == "NN" and not morphology.is_known(node.low)
    )
    if is_amiss and node.form.istitle() and find("first-names", node.low):
        return "NNP"
    # Without a copula, only a verb takes a subject or an object: "The pump leaks."
    has_arguments = node.dependents("nsubj", "obj", "aux") and not node.dependents("cop")
    if has_arguments and node.tag in ("NN", "NNS"):
        return (*morphology.verb_tags(node.low), node.tag)[0]
    return node.tag


def _ends_a_name(name: Node, nodes: list[Node]) -> bool:
    """Whether an apposition is only the end of a name: "the Hilton Chicago", "Acme, Inc."."""
    earlier = nodes[name.parent.index : name.index] if name.parent.index >= 0 else []
    if name.is_legal_form:
        earlier = [each for each in earlier if each.form != ","]
    return bool(earlier) and all(each.tag.startswith("NNP") for each in earlier)


def _is_split_apposition(left: Node, right: Node) -> bool:
    """Whether the words of one name hang separately from a noun: "champion Kim Collins"."""
    labels = {left.label, right.label}
    return left.parent is right.parent and labels in ({"appos"}, {"appos", "flat"})


def _is_split_name(left: Node, right: Node) -> bool:
    """Whether two proper nouns side by side fill one slot twice."""
    is_same_slot = left.parent is right.parent and left.label == right.label
    is_bare = not right.dependents("case") and not (left.pronoun or right.pronoun)
    return is_same_slot and is_bare and left.relation in ("nsubj", "obj", "obl")
