import pytest

from mrsanaphora.english.pronouns import find_pronouns
from mrsanaphora.english.tokens import split


def pronouns(text):
    return [text[slice(*span)] for span, _ in find_pronouns(text)]


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("He\u0301ctor", "Héctor"),
        ("He\u0301", "Hé"),
        ("E\u0301it", "Éit"),
        ("He\u200b\u200b\u0301ctor", "Héctor"),
        ("He\xadro", "Hero"),
        ("cred\xadit", "credit"),
        ("ex\xadhib\xadit-room", "exhibit-room"),
        ("It\u2060em", "Item"),
        ("shi\u200cit\u200dake", "shiitake"),
        ("\u200b\u200b\u200bIt\u200b\u200b\u200b\u200bem", "Item"),
        ("<b>It</b>em", "Item"),
        ('T<span class="hit">he</span>', "The"),
        ("vis<wbr>it", "visit"),
    ],
)
def test_what_is_not_seen_does_not_end_a_word(typed, word):
    text = f"So {typed} came."
    assert pronouns(text) == []
    assert [each.form for each in split(text)] == ["So", word, "came", "."]


@pytest.mark.parametrize(
    "text",
    [
        "<b>it</b> broke",
        "a lamp<br>it broke",
        "<td>lamp</td><td>it</td>",
        "\u200b\u200bit\u200b\u200b's broken",
        "it\u200b\u200b1 broke",
        "\ufeffit broke",
        "\u200eit\u200e broke",
        "I \u2764\ufe0fit",
        "cafe\u0301, it shut",
    ],
)
def test_a_pronoun_beside_what_is_not_seen_is_still_a_word(text):
    assert "it" in pronouns(text)
    assert "it" in [each.form for each in split(text)]


@pytest.mark.parametrize("name", ["a.txt", "a.html"])
@pytest.mark.parametrize("word", ["He\u0301ctor", "He\xadlen", "<b>It</b>em 4"])
def test_no_part_of_a_word_is_rewritten(run, tmp_path, name, word):
    text = f"Tom bought a kettle. {word} answered.\n"
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert run("resolve", tmp_path / name, "-f", "text").out == text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("knit-this country", ["knit", "-", "this", "country"]),
        ("C++ or C#", ["C++", "or", "C#"]),
        ("state-of-the-art tools", ["state-of-the-art", "tools"]),
    ],
)
def test_a_sign_joins_a_word_but_a_hyphen_typed_for_a_dash_does_not(text, words):
    assert [each.form for each in split(text)] == words
