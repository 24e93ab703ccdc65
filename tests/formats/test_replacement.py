"""Which links are written into the text, and how `jsonl` and `tsv` tell of each change."""

import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scripted import engine, linked, written

import mrsanaphora
from mrsanaphora import Decision, sources
from mrsanaphora.options import SourceOptions
from mrsanaphora.resolvers.registry import RESOLVERS, Entry


def said(text, links, **options):
    """The sentences, which bars part, with their pronouns replaced."""
    return " | ".join(written(linked(text.split(" | "), links), "text", **options).splitlines())


@pytest.mark.parametrize(
    ("text", "links", "needed", "every"),
    [
        (
            "Over 300 drivers marched to show their anger.",
            "drivers",
            "Over 300 drivers marched to show their anger.",
            "Over 300 drivers marched to show the drivers' anger.",
        ),
        (
            "Ann came. | She said she had lost her key.",
            "Ann She she",
            "Ann came. | Ann said she had lost her key.",
            "Ann came. | Ann said Ann had lost Ann's key.",
        ),
        (
            "Ortiz came with his daughter. | They said they ate.",
            "Ortiz Ortiz+daughter They",
            "Ortiz came with his daughter. | Ortiz and his daughter said they ate.",
            "Ortiz came with Ortiz's daughter. | "
            "Ortiz and his daughter said Ortiz and his daughter ate.",
        ),
        (
            "Nora sold her bicycle. | It was her best buy.",
            "Nora bicycle Nora",
            "Nora sold her bicycle. | Nora's bicycle was her best buy.",
            "Nora sold Nora's bicycle. | Nora's bicycle was Nora's best buy.",
        ),
        (
            "Tom came. | In his speech, he thanked us.",
            "Tom Tom",
            "Tom came. | In his speech, Tom thanked us.",
            "Tom came. | In Tom's speech, Tom thanked us.",
        ),
        (
            'Ann came. | "She is here," she said.',
            "Ann Ann",
            'Ann came. | "She is here," Ann said.',
            'Ann came. | "She is here," Ann said.',
        ),
    ],
)
def test_an_entity_is_named_once_in_a_sentence_that_lacks_it(text, links, needed, every):
    assert (said(text, links), said(text, links, replace="all")) == (needed, every)


def test_a_phrase_is_not_written_beside_its_own_words():
    text = "The logo is odd. | It looks as if the logo was redrawn."
    assert said(text, "logo") == text


def test_no_name_is_written_after_this_for_the_same_thing():
    text = "An option came. | This is fast because it skips rows."
    assert said(text, "option This=option") == text


def test_no_name_is_written_beside_a_description_that_may_be_its_bearer():
    results = linked(["Tom came.", "The champion says he is fit."], "Tom")
    assert written(results, "text").endswith("says Tom is fit.\n")
    (link,), champion = results[1].resolutions, results[1].analysis.mentions[0]
    link = replace(link, decision=replace(link.decision, belief={champion: 0.05}))
    results[1] = replace(results[1], resolutions=(link,), links=(link,))
    assert written(results, "text").endswith("says he is fit.\n")


def test_a_later_pronoun_stays_where_the_first_does():
    text = "Tom came. | He said that he won."
    assert said(text, "Tom@0.5 Tom@0.9") == text


LAMP = "A lamp came. | It broke. | I sold it."


@pytest.mark.parametrize(
    ("options", "expected", "doubted"),
    [
        ({}, "It broke. | I sold the lamp.", True),
        ({"min_confidence": 0}, "The lamp broke. | I sold the lamp.", False),
        ({"style": "brackets"}, "It [the lamp] broke. | I sold it [the lamp].", False),
    ],
)
def test_a_doubtful_link_is_not_written_and_is_counted(options, expected, doubted, caplog):
    assert said(LAMP, "lamp@0.6 lamp@0.9", **options) == f"A lamp came. | {expected}"
    assert ("1 pronoun left for doubt" in caplog.text) == doubted


def test_a_doubtful_owner_is_not_named():
    assert said("Nora sold her bicycle. | It was red.", "Nora@0.6 bicycle").endswith(
        "The bicycle was red."
    )


def hesitant(pronoun, discourse):
    first = discourse.history[-1].analysis.mentions[0]
    return Decision("entity", (first,), confidence=0.6)


@pytest.mark.parametrize(("given", "expected"), [({}, None), ({"min_confidence": 0}, "The lamp")])
def test_the_threshold_decides_what_is_written_and_never_a_status(given, expected, monkeypatch):
    monkeypatch.setitem(RESOLVERS, "hesitant", Entry(hesitant))  # So that it is removed again.
    mrsanaphora.register("hesitant")(hesitant)
    text, options = "A lamp came. It broke.", {"resolver": "hesitant", **given}
    results = mrsanaphora.resolve(text, **options)
    records = [
        results[0].record,
        results.records[0],
        json.loads(results.format("jsonl")),
        next(mrsanaphora.stream(text, **options)).record,
        next(mrsanaphora.resolve_many([text], **options))[0].record,
        mrsanaphora.Dialogue(**options).feed(text)[0].record,
    ]
    assert {(each["status"], each["replacement"]) for each in records} == {("entity", expected)}


def test_the_option_reaches_the_records_in_any_process(run, tmp_path):
    path = tmp_path / "lamps.csv"
    path.write_text("text\n" + "Nora sold her lamp. She wept.\n" * 30)
    options = ("resolve", path, "--resolver", "recency", "-f", "jsonl")
    records = run(*options, "--replace", "all", "--jobs", "2").records
    assert [each["replacement"] for each in records] == ["Nora's", "Nora"] * 30


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("--replace", "some", "-f", "text"), "needed or all"), (("--replace", "all"), "--format")],
)
def test_what_is_refused(run, demo, arguments, message):
    outcome = run("resolve", demo, *arguments)
    assert (outcome.status, message in outcome.err) == (2, True)


def test_a_change_tells_all_that_it_replaced():
    results = linked(
        ["A customer rang.", "They were cross.", "I hope they're well."], "customer " * 2
    )
    rows = csv.DictReader(io.StringIO(written(results, "tsv")), dialect="excel-tab")
    columns = ("replaced_from", "replaced_to", "replaced_text", "replacement")
    assert [tuple(row[each] for each in columns) for row in rows] == [
        ("0", "9", "They were", "The customer was"),
        ("7", "14", "they're", "the customer is"),
    ]


WORDS = """Ann Bob a the her his its it they them it's they'd they're She He lamp cups customer of
    and , . . ( ) " <b> </b> &amp; broke were are don't who all this"""


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=25),
    st.sampled_from(["needed", "all"]),
    st.sampled_from(["pronouns", "all"]),
)
def test_the_records_apply_and_undo_every_change(words, replace, anaphors):
    source = f"Ann met a customer. A lamp came.  {' '.join(words)}\r\nIt's hers."
    (document,) = sources.read_string(source, SourceOptions())
    results = list(engine(anaphors=anaphors).resolve(document))
    text = written(results, "text", replace=replace)
    records = map(json.loads, written(results, "jsonl", replace=replace).splitlines())
    changes = [(each["replaced"], each["replacement"]) for each in records if each["replacement"]]
    applied, undone = source, text
    for old, new in reversed(changes):
        applied = applied[: old["source_from"]] + new + applied[old["source_to"] :]
    for old, new in changes:
        undone = (
            undone[: old["source_from"]] + old["text"] + undone[old["source_from"] + len(new) :]
        )
    assert (applied, undone) == (text, source)


@pytest.mark.parametrize(
    ("name", "text", "link", "expected"),
    [
        ("a.md", r"I use \<script\>. It works.", "script", r"\<script\> works."),
        ("a.md", "I use the `<script>` tag. It works.", "tag", "The `<script>` tag works."),
        ("a.md", "I call the function `trim`. It works.", "function", "The function `trim` works."),
        ("a.md", "I gave the user `admin` rights. He left.", "user", "The user left."),
        (
            "a.md",
            "| a |\n|-|\n| I got an A\\|B switch. It hums. |",
            "switch",
            r"The A\|B switch hums. |",
        ),
        (
            "a.md",
            "I got a **big** [red](x.html) kettle. It leaks.",
            "kettle",
            "The big red kettle leaks.",
        ),
        (
            "a.html",
            "<p>I run an R&amp;D caf&eacute;. It pays.",
            "caf&eacute;",
            "The R&amp;D caf&eacute; pays.",
        ),
    ],
)
def test_escapes_and_code_are_copied_as_they_were_typed(tmp_path, name, text, link, expected):
    (path := tmp_path / name).write_text(text)
    results = [
        each
        for document in sources.read([str(path)], SourceOptions())
        for each in engine(link).resolve(document)
    ]
    assert written(results, "text").endswith(f". {expected}")


def test_a_noun_that_the_grammar_takes_for_a_name_loses_its_capital():
    mrs = """[ TOP: h0 INDEX: e2 RELS: <
      [ proper_q<0:5> LBL: h4 ARG0: x3 [ x PERS: 3 NUM: sg ] RSTR: h5 BODY: h6 ]
      [ named<0:5> LBL: h7 CARG: "Water" ARG0: x3 ] [ _cheap_a_1<9:14> LBL: h1 ARG0: e2 ARG1: x3 ] >
      HCONS: < h0 qeq h1 h5 qeq h7 > ]"""
    results = linked([("Water is cheap.", mrs), "We drink it."], "Water")
    assert written(results, "text").endswith("We drink water.\n")


def test_a_fragment_does_not_put_its_verb_into_the_phrase():
    mrs = """[ TOP: h0 INDEX: e2 RELS: < [ unknown<0:20> LBL: h1 ARG0: e2 ARG: x3 ]
      [ udef_q<2:20> LBL: h4 ARG0: x3 [ x PERS: 3 NUM: sg ] RSTR: h5 BODY: h6 ]
      [ _place_v_1<2:8> LBL: h7 ARG0: e8 ARG2: x3 ] [ _order_n_of<9:14> LBL: h7 ARG0: x3 ]
      [ card<15:20> LBL: h7 CARG: "48213" ARG0: e9 ARG1: x3 ] >
      HCONS: < h0 qeq h1 h5 qeq h7 > ]"""
    results = linked([("I placed order 48213.", mrs), "It has not arrived."], "order")
    assert written(results, "text").endswith("\nOrder 48213 has not arrived.\n")
