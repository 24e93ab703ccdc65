"""Which of the encoder's links from nouns make entities, with a stand-in for its probabilities."""

from dataclasses import replace

import pytest
from scripted import engine, written
from written_trees import parsed

from mrsanaphora.formats.entities import collect
from mrsanaphora.model import Document, Probabilities
from mrsanaphora.resolvers.trained.model import load_model
from mrsanaphora.resolvers.trained.resolver import Trained


def decided(trees, links, **options):
    """`links` has the chances of the last mention of a word: {"firm": {"shop": 0.6}}.

    An antecedent is the first mention of its word, or that in a sentence: "shop@1".
    """
    document = Document("s", "d", [parsed(tree, i_id) for i_id, tree in enumerate(trees, 1)])
    scripted = engine(**options)
    analyses = scripted.read(document)
    mentions = [mention for each in analyses for mention in each.mentions]
    first = {key: m for m in reversed(mentions) for key in (m.text, f"{m.text}@{m.position}")}
    last = {each.text: each for each in mentions}
    probabilities = {
        last[word]: Probabilities(
            {first[key]: p for key, p in own.items()}, 0, 1 - sum(own.values()), 0, -10, 0
        )
        for word, own in links.items()
    }
    analyses = [replace(each, probabilities=probabilities) for each in analyses]
    trained = replace(scripted, resolver=Trained(None, load_model("compact", None)))
    return list(trained.decide(document, analyses))


def chains(trees, links, **options):
    results = decided(trees, links, **options)
    found = collect(results[0].document, results, min_confidence=0)
    return [[m.text for m in each.mentions] for each in found]


def subject(phrase):
    """The tree of "... won", and the phrase's head, which is its last word before "of"."""
    before, _, complement = phrase.partition(" of ")
    *words, head = before.split()
    closed = dict.fromkeys(["a", "the", "another", "this"], "DT/det")
    closed |= dict.fromkeys(["his", "her"], "PRP$/nmod:poss")
    tree = [
        f"{word}/{closed.get(word, 'NNP/compound' if word.istitle() else 'JJ/amod')}/{head}"
        for word in words
    ]
    tree.append(f"{head}/{'NNP' if head[0].isupper() else 'NN'}/nsubj/won")
    if complement:
        tree.append(f"of/IN/case/{complement} {complement}/NNP/nmod/{head}")
    return " ".join([*tree, "won/VBD"]), head


def are_merged(first, second, chance=0.99, **options):
    (one, antecedent), (other, anaphor) = subject(first), subject(second)
    found = chains([one, other], {anaphor: {antecedent: chance}}, **options)
    return [antecedent, anaphor] in found


@pytest.mark.parametrize(
    ("phrase", "chance", "is_merged"),
    [
        ("the shop", 0.6, True),
        ("the shop", 0.4, False),
        ("the firm", 0.65, True),
        ("the firm", 0.55, False),
    ],
)
def test_a_link_must_be_likelier_than_not_and_a_new_noun_surer(phrase, chance, is_merged):
    assert are_merged("a shop", phrase, chance) is is_merged


def test_min_confidence_withholds_a_nouns_link():
    assert not are_merged("a shop", "the shop", 0.6, min_confidence=0.7)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("the Marlow book", "the Okafor book"),
        ("the red lamp", "the blue lamp"),
        ("the 3rd season", "the 4th season"),
        ("the mayor of Leeds", "the mayor of York"),
        ("his chair", "her chair"),
        ("a lamp", "the other lamp"),
        ("a lamp", "another lamp"),
        ("the call", "the previous call"),
        ("the grammar school", "a school"),
        ("Colin Arthur Reed", "Ivor H. W. Reed"),
        ("Mr Dedalus", "Mrs Dedalus"),
        ("Mr Casey", "Mr Dedalus"),
        ("Peter", "Paul"),
        ("XXXX", "XXXX"),
        ("the `add` method", "the `get` method"),
        ("Google", "Google Glass"),
        ("the Chicago Museum", "Chicago"),
        ("North London", "London"),
        ("Lake Victoria", "Victoria"),
        ("the Troy Aikman Foundation", "Aikman"),
        ("the US Patent Office", "the US"),
        ("the Zorp Chess Cup", "Zorp"),
    ],
)
def test_phrases_that_conflict_stay_apart(first, second):
    assert not are_merged(first, second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("the Marlow book", "the book"),
        ("a red lamp", "the same red lamp"),
        ("the annual index", "this fine index"),
        ("the mayor of Leeds", "the mayor"),
        ("Colin Arthur Reed", "Mr Reed"),
        ("Colin Arthur Reed", "Colin"),
        ("Kim", "Kimberly Lee"),
        ("Acme Tools", "Acme"),
        ("the Acme Tool Company", "Acme"),
        ("the Pacific Ocean", "the Pacific"),
        ("Jack London", "London"),
        ("Mount Everest", "Everest"),
        ("the World Health Organization", "the WHO"),
        ("the United States", "America"),
        ("Ann Lee", "the President"),
    ],
)
def test_phrases_that_only_differ_are_merged(first, second):
    assert are_merged(first, second)


@pytest.mark.parametrize(("second", "count"), [("the Okafor book", 0), ("the book", 1)])
def test_two_likely_chains_leave_a_noun_unlinked_unless_they_may_be_one(second, count):
    trees = [subject(each)[0] for each in ("the Marlow book", second, "the book")]
    assert len(chains(trees, {"book": {"book@0": 0.4, "book@1": 0.45}})) == count


@pytest.mark.parametrize(
    ("tree", "count"),
    [
        ("Kim/NNP/nsubj/met met/VBD the/DT/det/rival rival/NN/obj/met", 0),
        ("Kim/NNP/nsubj/said said/VBD the/DT/det/rival rival/NN/nsubj/won won/VBD/ccomp/said", 1),
        ("Kim/NNP/nmod:poss/rival 's/POS/case/Kim rival/NN/nsubj/won won/VBD", 0),
        ("Kim/NNP/nsubj/said said/VBD the/DT/det/rival rival/NNS/nsubj/won won/VBD/ccomp/said", 0),
    ],
)
def test_a_noun_is_not_linked_against_binding_or_agreement(tree, count):
    assert len(chains([tree], {"rival": {"Kim": 0.99}})) == count


@pytest.mark.parametrize(("pronoun", "name"), [("He", "John Lopez"), ("She", "Lopez")])
def test_a_wife_does_not_get_her_husbands_first_name(pronoun, name):
    trees = [subject(each)[0] for each in ("John Lopez", "Lopez")]
    links = {"Lopez": {"Lopez@0": 0.99}, pronoun: {"Lopez@1": 0.999}}
    results = decided([*trees, f"{pronoun}/PRP/nsubj/sang sang/VBD"], links)
    assert written(results, "text").endswith(f"\n{name} sang\n")


@pytest.mark.parametrize(("persons", "count"), [("third", 0), ("all", 1)])
def test_a_quoted_you_whom_nothing_names_is_listed_only_on_request(persons, count):
    trees = ["“ You/PRP/nsubj/won won/VBD .", "Your/PRP$/nmod:poss/turn turn/NN ”"]
    assert len(chains(trees, {"Your": {"You": 0.9}}, persons=persons)) == count


def test_a_speaker_whom_nothing_names_has_a_role():
    results = decided(
        ["“ I/PRP/nsubj/won won/VBD .", "My/PRP$/nmod:poss/turn turn/NN ”"], {"My": {"I": 0.9}}
    )
    assert [each.name for each in collect(results[0].document, results)] == ["speaker"]


@pytest.mark.parametrize("chances", [{"and": 0.6, "order": 0.4}, {"and": 0.99, "week": 0.01}])
def test_a_coordination_is_not_added_to_its_own_phrase_or_to_an_unlikely_one(chances):
    first = (
        "An/DT/det/order order/NN for/IN/case/lamp lamp/NN/nmod/order and/CC/cc/desk "
        "desk/NN/conj/lamp , week/NN/parataxis/order"
    )
    results = decided([first, "They/PRP/nsubj/came came/VBD"], {"They": chances})
    (link,) = results[1].resolutions
    assert all(len(each.mentions) < 2 for each in link.decision.candidates)


@pytest.mark.parametrize(
    ("chances", "head"),
    [({"Cats": 0.1, "and": 0.2, "dogs": 0.7}, "dogs"), ({"Cats": 0.5, "dogs": 0.45}, "and")],
)
def test_they_takes_one_plural_member_of_a_coordination_only_if_it_stands_out(chances, head):
    trees = ["Cats/NNS/nsubj/differ and/CC/cc/dogs dogs/NNS/conj/Cats differ/VBP", "They/PRP"]
    (link,) = decided(trees, {"They": chances})[1].resolutions
    assert [each.text for each in link.antecedents] == [head]


def test_a_link_is_less_sure_where_the_text_may_not_name_the_thing():
    def confidence(chances):
        trees = ["Zorp/NNP/nsubj/met met/VBD Blip/NNP/obj/met", "It/PRP/nsubj/won won/VBD"]
        return decided(trees, {"It": chances})[1].resolutions[0].decision.confidence

    assert confidence({"Zorp": 0.9}) < confidence({"Zorp": 0.9, "Blip": 0.1}) - 0.05


def test_a_doubtful_link_is_no_surer_for_being_repeated():
    trees = [
        "Tom/NNP/nsubj/met met/VBD Bob/NNP/obj/met",
        *["Rain/NN/nsubj/fell fell/VBD"] * 3,
        "He/PRP/nsubj/hurt hurt/VBD himself/PRP/obj/hurt",
        "His/PRP$/nmod:poss/arm arm/NN/nsubj/bled bled/VBD",
    ]
    links = {"He": {"Tom": 0.6, "Bob": 0.4}, "himself": {"He": 1.0}, "His": {"himself": 1.0}}
    first, later = (each.resolutions[0].decision for each in decided(trees, links)[-2:])
    assert later.confidence == pytest.approx(first.confidence, abs=0.02)


def test_of_two_equally_likely_chains_the_nearer_is_taken():
    trees = [f"{each}/NNP/nsubj/won won/VBD" for each in ("Zorp", "Blip", "Quux")]
    results = decided([*trees, "It/PRP/nsubj/grew grew/VBD"], {"It": {"Zorp": 0.52, "Quux": 0.48}})
    assert [each.text for each in results[-1].resolutions[0].antecedents] == ["Quux"]


@pytest.mark.parametrize(("chance", "found"), [(0.9, [["Ann", "I"]]), (0.6, [])])
def test_the_encoder_finds_a_speaker_whom_no_verb_of_saying_names(chance, found):
    trees = ["Ann/NNP/nsubj/rose rose/VBD .", "“ I/PRP/nsubj/won won/VBD ”"]
    assert chains(trees, {"I": {"Ann": chance}}) == found
