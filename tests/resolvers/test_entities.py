import json
from dataclasses import replace

import pytest
from scripted import engine, linked, written
from written_trees import parsed

import mrsanaphora
from mrsanaphora.formats.entities import collect
from mrsanaphora.model import Decision, Document
from mrsanaphora.resolvers.discourse import HISTORY
from mrsanaphora.resolvers.engine import Pass

ACME = [
    "Acme/NNP/compound/Tools Tools/NNP/nsubj/grew grew/VBD .",
    "The/DT/det/company company/NN/nsubj/moved moved/VBD .",
    "It/PRP/nsubj/won won/VBD .",
    "That/DT/nsubj/helped helped/VBD .",
]


def trees(written_trees):
    return [parsed(each, i_id) for i_id, each in enumerate(written_trees, 1)]


def entities(results):
    found = collect(results[0].document, results)
    return [(each.id, each.name, [m.text for m in each.mentions]) for each in found]


def lines(results):
    return [json.loads(line) for line in written(results, "jsonl").splitlines()]


def test_a_chain_reaches_the_name():
    results = linked(trees(ACME), "company company=Tools That=won")
    assert entities(results) == [
        ("e1.1", "Acme Tools", ["Tools", "company", "It"]),
        ("e3.2", "It won", ["won", "That"]),
    ]
    (line,) = lines(results)
    assert (line["entity"], line["antecedents"][0]["text"]) == ("e1.1", "company")


def test_all_anaphors_add_lines_and_change_none():
    links = "company company=Tools That=won"
    every = lines(linked(trees(ACME), links, anaphors="all"))
    assert [(each["text"], each["status"], each["entity"]) for each in every] == [
        ("company", "entity", "e1.1"),
        ("It", "entity", "e1.1"),
        ("That", "event", "e3.2"),
    ]
    assert every[1:2] == lines(linked(trees(ACME), links))


def test_a_resolver_without_link_gives_the_chains_of_its_pronouns():
    results = linked(trees(ACME), "company", anaphors="all")
    assert entities(results) == [("e2.1", "The company", ["company", "It"])]
    assert [(each["text"], each["entity"]) for each in lines(results)] == [
        ("It", "e2.1"),
        ("That", None),
    ]


def test_sentences_after_the_last_pronoun_are_read_only_for_those_who_look():
    sentences = trees([*ACME[:3], ACME[0]])
    sparing = replace(engine("company company=Tools"), reads_all=False)
    results = list(sparing.resolve(Document("s", "d", sentences)))
    assert entities(results) == [("e1.1", "Acme Tools", ["Tools", "company", "It"])]
    assert [bool(each.analysis.mentions) for each in results] == [True, True, True, False]


def test_a_pronoun_before_its_noun_joins_that_nouns_earlier_entity():
    second = "It/PRP/nsubj/won won/VBD as/IN/mark/grew firm/NN/nsubj/grew grew/VBD/advcl/won"
    results = linked(trees([ACME[0], second]), "firm firm=Tools")
    assert entities(results) == [("e1.1", "Acme Tools", ["Tools", "It", "firm"])]


def test_separate_antecedents_make_an_entity_of_their_own():
    texts = ["Ann/NNP/nsubj/met met/VBD Bob/NNP/obj/met", *["They/PRP/nsubj/ran ran/VBD"] * 2]
    assert entities(linked(trees(texts), "Ann+Bob Ann+Bob")) == [
        ("e1.1", "Ann", ["Ann"]),
        ("e1.2", "Bob", ["Bob"]),
        ("e2.1", "Ann and Bob", ["They", "They"]),
    ]


@pytest.mark.parametrize(("adverb", "count"), [("now", 1), ("not", 0)])
def test_be_equates_unless_it_is_denied(adverb, count):
    tree = f"Ann/NNP/nsubj/boss is/VBZ/cop/boss {adverb}/RB/advmod/boss the/DT/det/boss boss/NN"
    assert entities(linked(trees([tree]), "x=-")) == [("e1.1", "Ann", ["Ann", "boss"])] * count


def test_all_who_are_a_doctor_are_not_one():
    first = "Tom/NNP/nsubj/Doctor is/VBZ/cop/Doctor a/DT/det/Doctor Doctor/NN"
    second = "Ann/NNP/nsubj/doctor is/VBZ/cop/doctor a/DT/det/doctor doctor/NN"
    found = entities(linked(trees([first, second]), "doctor=Doctor"))
    assert [each[2] for each in found] == [["Tom", "Doctor"], ["Ann", "doctor"]]


@pytest.mark.parametrize(
    ("tree", "links"),
    [
        ("Ann/NNP/nsubj/boss is/VBZ/cop/boss not/RB/advmod/boss boss/NN", "boss=Ann"),
        ("Is/VBZ/cop/boss Ann/NNP/nsubj/boss the/DT/det/boss boss/NN ?", "boss=Ann"),
        ("The/DT/det/cap cap/NN/nsubj/Ann is/VBZ/cop/Ann Ann/NNP 's/POS/case/Ann", "Ann=cap"),
        ("Hair/NN/nsubj/resembles resembles/VBZ a/DT/det/cap cap/NN/xcomp/resembles", "x=-"),
        ("The/DT/det/party party/NN/nsubj/Monday is/VBZ/cop/Monday Monday/NNP", "x=-"),
        ("Ann/NNP/nsubj/boss may/MD/aux/boss be/VB/cop/boss the/DT/det/boss boss/NN", "boss=Ann"),
        ("A/DT/det/mop mop/NN , rags/NNS/appos/mop", "x=-"),
        ("Tom/NNP/nsubj/won ( Ann/NNP/appos/Tom ) won/VBD", "x=-"),
        ("Ann/NNP/nsubj/won , 36/CD/appos/Ann , won/VBD", "x=-"),
        ("24/CD - the/DT/det/number number/NN/appos/24", "x=-"),
        ("This/DT/nsubj/answer is/VBZ/cop/answer the/DT/det/answer answer/NN", "x=-"),
        ("Bilbao/NNP/nsubj/won , Spain/NNP/appos/Bilbao , won/VBD", "x=-"),
        ("The/DT/det/price price/NN/nsubj/steal is/VBZ/cop/steal a/DT/det/steal steal/NN", "x=-"),
        ("The/DT/det/men men/NNS/nsubj/Tom are/VBP/cop/Tom Tom/NNP", "x=-"),
        ("XXXX/NNP/nsubj/paid paid/VBD the/DT/det/XXXX XXXX/NNP/obj/paid", "x=-"),
        ("the/DT/det/son son/NN of/IN/case/king the/DT/det/king king/NN/nmod/son", "king=son"),
    ],
)
def test_phrases_that_only_stand_together_are_no_entity(tree, links):
    assert entities(linked(trees([tree]), links)) == []


def test_a_possessive_predicate_is_no_identity():
    texts = [
        "Mira/NNP/nsubj/won won/VBD",
        "The/DT/det/patent patent/NN/nsubj/hers is/VBZ/cop/hers hers/PRP",
        "It/PRP/nsubj/expires expires/VBZ",
    ]
    assert entities(linked(trees(texts), "Mira patent x=-")) == [
        ("e1.1", "Mira", ["Mira", "hers"]),
        ("e2.1", "The patent", ["patent", "It"]),
    ]


def test_one_person_is_each_of_two_predicates():
    tree = (
        "Ann/NNP/nsubj/poet is/VBZ/cop/poet a/DT/det/poet poet/NN "
        "and/CC/cc/critic a/DT/det/critic critic/NN/conj/poet"
    )
    assert entities(linked(trees([tree]), "x=-")) == [("e1.1", "Ann", ["Ann", "poet", "critic"])]


def test_known_as_gives_a_nickname():
    first = (
        "Venice/NNP , known/VBN/acl/Venice as/IN/case/City the/DT/det/City "
        "Floating/NNP/compound/City City/NNP/obl/known"
    )
    second = "The/DT/det/city city/NN/nsubj/sank sank/VBD"
    assert entities(linked(trees([first, second]), "city=City")) == [
        ("e1.1", "Venice", ["Venice", "City", "city"])
    ]


def test_a_noun_that_only_modifies_is_an_entity_in_conllu_alone():
    tree = "The/DT/det/{0} order/NN/compound/{0} {0}/NN/nsubj/changed changed/VBD"
    results = linked(trees([tree.format("number"), tree.format("date")]), "x=-")
    first, second = (each.analysis.mentions[0] for each in results)
    given = {second: Decision("entity", (first,))}
    document = Document("s", "d", [each.sentence for each in results])
    results = list(engine("x=-").decide(document, [each.analysis for each in results], given))
    assert entities(results) == []
    assert written(results, "conllu").count("Entity=(d1.e1.1") == 2


def test_an_ordinary_word_in_a_name_is_no_namesake():
    tree = "{0}/NNP of/IN/case/Fame Fame/NNP/nmod/{0}"
    assert entities(linked(trees([tree.format("Hall"), tree.format("Walk")]), "x=-")) == []


def test_a_numbered_noun_is_known_again_by_its_number():
    tree = "Order/NN/nsubj/came {0}/CD/nummod/Order came/VBD"
    results = linked(trees([tree.format(each) for each in (12, 13, 12)]), "x=-")
    assert entities(results) == [("e1.1", "Order 12", ["Order", "Order"])]


def test_an_event_is_called_by_its_clause():
    texts = ["Ann/NNP/nsubj/made made/VBD tea/NN/obj/made", "It/PRP/nsubj/helped helped/VBD"]
    assert [each[1] for each in entities(linked(trees(texts), "made"))] == ["Ann made tea"]


@pytest.mark.parametrize(
    ("confidence", "anaphors", "count"),
    [(0.9, "pronouns", 1), (0.6, "pronouns", 0), (0.6, "all", 1)],
)
def test_a_doubtful_demonstrative_is_listed_only_on_request(confidence, anaphors, count):
    texts = ["Ann/NNP/nsubj/won won/VBD", "That/DT/nsubj/helped helped/VBD"]
    results = linked(trees(texts), f"That=won@{confidence}", anaphors=anaphors)
    assert len(entities(results)) == count


@pytest.mark.parametrize(
    ("nouns", "links", "options", "kept"),
    [
        ("shop firm", "firm=shop@0.75", {}, []),
        ("shop firm", "firm=shop@0.75", {"min_confidence": 0.7}, [["shop", "firm"]]),
        ("shop firm store", "firm=shop@0.75 store=firm@0.9", {}, []),
        ("Shop shop", "shop=Shop@0.6", {}, [["Shop", "shop"]]),
        ("Shop cat dog shop", "shop=Shop@0.6", {}, []),
    ],
)
def test_a_doubtful_description_is_listed_only_if_it_repeats_a_near_one(
    nouns, links, options, kept
):
    texts = [f"The/DT/det/{each} {each}/NN/nsubj/won won/VBD" for each in nouns.split()]
    results = linked(trees(texts), links)
    found = collect(results[0].document, results, **options)
    assert [[m.text for m in each.mentions] for each in found] == kept


def test_a_pronoun_keeps_its_antecedent_however_doubtful_that_is():
    results = linked(trees(ACME[:3]), "company company=Tools@0.7")
    assert entities(results) == [("e1.1", "Acme Tools", ["Tools", "company", "It"])]


def test_names_that_are_redacted_alike_are_no_namesakes():
    tree = "XXXX/NNP/compound/Bank Bank/NNP/nsubj/won won/VBD"
    assert entities(linked(trees([tree, tree]), "x=-")) == []


def test_a_score_is_no_name():
    headline = "Leeds/NNP 2-1/CD/flat/Leeds Hull/NNP/flat/Leeds"
    results = linked(trees([headline, "Leeds/NNP/nsubj/won won/VBD"]), "Leeds=Hull")
    assert [each[1] for each in entities(results)] == ["Leeds"]


def test_a_description_beats_a_redacted_name():
    tree = "A/DT/det/clerk clerk/NN/nsubj/won , XXXX/NNP/appos/clerk , won/VBD"
    assert [each[1] for each in entities(linked(trees([tree]), "x=-"))] == ["A clerk"]


def test_an_event_keeps_its_denial():
    first = "Do/VB/aux/open not/RB/advmod/open open/VB boxes/NNS/obj/open"
    results = linked(trees([first, "It/PRP/nsubj/helps helps/VBZ"]), "open")
    assert [each[1] for each in entities(results)] == ["Do not open boxes"]


def test_only_a_denial_of_the_identity_itself_blocks_it():
    found = mrsanaphora.resolve("The man who did not pay is Tom Reed.").entities
    assert [each.name for each in found] == ["Tom Reed"]


@pytest.mark.parametrize(
    ("tree", "count"),
    [
        ("Runs/VBZ by/IN/case/{0} {0}/NN/obl/Runs", 0),
        ("Runs/VBZ a/DT/det/{0} {0}/NN/obl:unmarked/Runs", 0),
        ("Runs/VBZ by/IN/case/{0} the/DT/det/{0} {0}/NN/obl/Runs", 1),
    ],
)
def test_words_that_merely_recur_are_no_entity(tree, count):
    results = linked(trees([tree.format("Default"), tree.format("default")]), "default=Default")
    assert len(entities(results)) == count


@pytest.mark.parametrize("post", ["President", "Chancellor", "CEO"])
def test_a_name_beats_a_longer_office(post):
    tree = (
        f"Ann/NNP/nsubj/won , {post}/NNP/appos/Ann of/IN/case/Chile Chile/NNP/nmod/{post} , won/VBD"
    )
    assert [each[1] for each in entities(linked(trees([tree]), "x=-"))] == ["Ann"]


def test_an_emphatic_reflexive_is_not_the_noun_before_it():
    tree = (
        "Tom/NNP/nsubj/braved braved/VBD a/DT/det/storm storm/NN/obj/braved himself/PRP/nmod/storm"
    )
    assert entities(linked(trees([tree]), "Tom")) == [("e1.1", "Tom", ["Tom", "himself"])]


def test_a_part_of_a_place_is_not_the_place():
    texts = ["southern/JJ/amod/Chile Chile/NNP/nsubj/grew grew/VBD", "Chile/NNP/nsubj/won won/VBD"]
    assert entities(linked(trees(texts), "x=-")) == []


def test_a_name_goes_on_through_to_the():
    name = "Race/NNP/nsubj/won to/IN/case/Top the/DT/det/Top Top/NNP/nmod/Race won/VBD"
    results = linked(trees([name, "It/PRP/nsubj/grew grew/VBD"]), "Race")
    assert [each[1] for each in entities(results)] == ["Race to the Top"]


def test_a_name_with_a_dot_in_it_is_whole():
    found = mrsanaphora.resolve("We like Node.js, and we use Node.js every day.").entities
    assert "Node.js" in [each.name for each in found]


def test_a_name_is_known_again_at_any_distance_and_memory_stays_bounded():
    filler = ["A/DT/det/bus bus/NN/nsubj/came came/VBD", "It/PRP/nsubj/left left/VBD"] * HISTORY
    opened = Pass(engine("bus " * HISTORY + "x=-"), Document("s", "d", ()))
    results = list(opened.feed(trees([ACME[0], *filler, ACME[0]])))
    assert entities(results)[0] == ("e1.1", "Acme Tools", ["Tools", "Tools"])
    first_bus = results[1].analysis.mentions[0]
    assert first_bus not in opened.discourse.chains


def test_each_speaker_is_an_entity_and_we_is_another():
    said = [
        ("Ann", "I/PRP/nsubj/saw saw/VBD you/PRP/obj/saw"),
        ("Tom", "I/PRP/nsubj/saw saw/VBD Ann/NNP/obj/saw"),
        ("Tom", "We/PRP/nsubj/won won/VBD our/PRP$/nmod:poss/cup cup/NN/obj/won"),
    ]
    turns = [replace(parsed(tree, n), speaker=who) for n, (who, tree) in enumerate(said, 1)]
    expected = [
        ("e1.1", "Ann", ["I", "Ann"]),
        ("e1.2", "Tom", ["you", "I"]),
        ("e3.1", "Tom and others", ["We", "our"]),
    ]
    assert (
        entities(linked(turns, "x=-")) == entities(linked(turns, "x=-", persons="all")) == expected
    )


def test_the_format_the_library_and_the_lines_agree(run, tmp_path):
    path = tmp_path / "note.txt"
    path.write_text(text := "Hello. We bought a red lamp. It broke, and I sold it.")
    command = ("resolve", path, "--resolver", "recency", "-f")
    (document,) = run(*command, "entities").records
    (entity,) = document["entities"]
    first, _ = run(*command, "jsonl").records
    (lamp,) = first["antecedents"]
    assert (list(document), list(entity)) == (
        ["source", "document", "entities"],
        ["id", "name", "mentions"],
    )
    assert (entity["id"], entity["mentions"][0]) == (first["entity"], lamp)
    assert text[lamp["phrase_source_from"] : lamp["phrase_source_to"]] == "a red lamp"
    assert (lamp["phrase_from"], lamp["phrase_to"]) == (10, 20)
    results = mrsanaphora.resolve(path, resolver="recency")
    assert [(each.id, each.name, len(each.mentions)) for each in results.entities] == [
        (entity["id"], "a red lamp", 3)
    ]
    assert results.records[0]["entity"] == entity["id"]


def test_a_wrong_kind_of_anaphor_is_refused(run, demo):
    assert "give pronouns or all" in run("resolve", demo, "--anaphors", "nouns").err


def loving(subject):
    return f"{subject}/PRP/nsubj/love love/VBP each/DT/det/other other/JJ/obj/love ."


def test_a_reciprocal_names_nothing():
    results = linked(trees([loving("They")]), "- x=y")
    assert entities(results) == [("e1.1", None, ["They", "each other"])]


def test_a_reciprocal_follows_we_to_the_speaker():
    (said,) = linked(trees([loving("We")]), "x=y", persons="all", anaphors="all")
    assert [(each.status, each.participant) for each in said.resolutions] == [
        ("entity", "sender")
    ] * 2


def test_a_label_that_points_ahead_keeps_its_entity():
    """The company would join Acme, but its id has been written for "It" by then."""
    made = engine("company=Tools")
    document = Document("source", "doc", trees([ACME[0], ACME[2], ACME[1]]))
    analyses = made.read(document)
    it, company = (each.mentions[0] for each in analyses[1:])
    results = list(made.decide(document, analyses, {it: Decision("entity", (company,))}))
    (own,) = (each for each in entities(results) if "It" in each[2])
    assert (own[0], own[2]) == (results[1].resolutions[0].entity, ["It", "company"])


def test_a_chain_that_is_only_believed_in_is_not_forgotten():
    made = engine("company=Tools")
    document = Document("source", "doc", trees(ACME[:3]))
    acme, company, last = analyses = made.read(document)
    (it,) = last.mentions
    decider = made.decider(document, {it: Decision("unresolved", belief={acme.mentions[-1]: 0.4})})
    for each in analyses:
        decider.resolve(each)
    decider.discourse.chains.forget(last.position, ())
    assert company.mentions[0] in decider.discourse.chains
