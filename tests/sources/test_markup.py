"""Markup, code and addresses are not prose, from the file to the rewritten text."""

import json
import re

import pytest

import mrsanaphora
from mrsanaphora.ace.answers import text_for_ace
from mrsanaphora.sources import masking

QUEUE = "The client keeps a queue."


@pytest.fixture
def rewrite(save):
    def rewrite(name, content, **options):
        return mrsanaphora.resolve(save(name, content), resolver="recency", **options).format(
            "text"
        )

    return rewrite


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "other",
    [
        "```python\nfor x in it:\n\n    print(it)\n```",
        "~~~\nfor x in it:\n~~~",
        "    for x in it:",
        "- > ```\n  > for x in it:\n  > ```",
        "`for x in\nit` ``a ` it``",
        '[ ](/docs/it "Use it") ![it](it.png) <https://it.example/its>',
        "[its]: https://example.org/a 'Use it'",
        "<!-- fix it -->",
        "<pre>\nuse it\n\nuse it\n</pre>",
        '<img alt="Use it"> <kbd>it</kbd>',
        "| `it` | `a \\| it` |\n|---|---|",
    ],
)
def test_markdown_that_is_not_prose_holds_no_pronoun_and_no_antecedent(rewrite, other, end):
    text = f"---\ntitle: Use it\n---\n{QUEUE}\n\n{other}\n\n%s is full.\n".replace("\n", end)
    assert rewrite("a.md", "\ufeff" + text % "It") == "\ufeff" + text % "The queue"


@pytest.mark.parametrize(
    "layout",
    [
        "I bought a **red** lamp. *%s* broke.",
        "> I bought a red\n> lamp. [%s broke](a.html).",
        "1. I bought a _red lamp_\n2. %s broke",
        "| a red lamp | %s broke |\n|---|---|",
    ],
)
def test_markdown_keeps_its_marks_and_lends_none(rewrite, layout):
    assert rewrite("a.MD", layout % "It") == layout % "The red lamp"


@pytest.mark.parametrize(
    "other",
    [
        "<script>if (a<b) use(it)</script>",
        "<style>.it { }</style>",
        "<title>Use it</title>",
        "<pre><b>use</b> it</pre>",
        "<p><code>for x in it</code></p>",
        '<a class="it" title="Use it > now" href="/it"></a>',
        "<!-- <p>use it</p> -->",
    ],
)
def test_html_that_is_not_prose_holds_no_pronoun_and_no_antecedent(rewrite, other):
    text = f"<!DOCTYPE html>\r\n<p>{QUEUE}</p>{other}\r\n<p>%s is full.</p>"
    assert rewrite("a.html", text % "It") == text % "The queue"


@pytest.mark.parametrize("name", ["a.html", "page", "a.jsonl"])
def test_a_block_s_end_ends_a_sentence(rewrite, name):
    text = '<p>See <a href="/x">the route map</a></p><p>Captain Ortiz came. We saw %s.'
    content = json.dumps({"text": text % "her"}) if name == "a.jsonl" else text % "her"
    assert rewrite(name, content) == text % "Captain Ortiz"


def test_an_escape_stays_an_escape(rewrite):
    text = "<p>We met Mr. Ren&eacute;.&nbsp;%s left &lt;early&gt;.</p>"
    assert rewrite("a.html", text % "He") == text % "Mr. Ren&eacute;"


def test_only_in_a_file_is_a_line_end_in_html_a_space(save, texts):
    text = "<p>I read\n\nThe news</p>"
    assert texts(save("a.html", text)) == ["I read\n\nThe news"]
    assert texts(save("a.jsonl", json.dumps({"text": text}))) == ["I read", "The news"]


@pytest.mark.parametrize(
    ("cell", "count"),
    [
        ("Run:\n```\nuse it\n```", 0),
        ("Run `use it`.", 0),
        ("See `a`.\n\n    It is only indented.", 1),
        ("~~~ Review ~~~\nIt broke.", 1),
        ("See `a`.\n~~~~~~~~\nIt broke.", 1),
        ("Q&amp;A: add a <script> or a <title>, and it breaks.", 1),
        ("It`s cheap and it`s <5 kg, so add a <script> to it.", 3),
    ],
)
def test_a_cell_is_markup_only_if_it_shows_some(cell, count):
    assert len(mrsanaphora.resolve(cell, resolver="recency")) == count


@pytest.mark.parametrize(
    "address",
    [
        "https://news.example/a?u_his=2",
        "www.shop.example/it/its-new",
        "shop.example/it",
        "it.example.com",
        "his.team@it.example",
        "/usr/share/it/them",
        "~/it",
        r"C:\it\his",
        "docs/it/index.html",
        "it-works.pdf",
        "use_it_now",
        "it()",
        "IT",
    ],
)
def test_an_address_in_plain_text_is_no_pronoun_and_no_antecedent(rewrite, address):
    text = f"The printer jammed. See {address}. %s is old."
    assert rewrite("a.txt", text % "It") == text % "The printer"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Ann rang <PERSON> and <unk>.", ["<PERSON>", "<unk>"]),
        ("<ADDRESS> is <first-name>'s.", ["<ADDRESS>", "<first-name>"]),
        ("<ann> I rang.", []),
        ("Ann rang <b>Tom.", []),
        ("Ann rang <br> Tom.", []),
        ("Ann rang <name>Tom</name>.", []),
    ],
)
def test_a_placeholder_is_a_word_and_a_tag_is_not(text, masked):
    assert [text[each.start : each.end] for each in masking.find(text)] == masked


def test_a_placeholder_within_a_name_is_copied_whole(rewrite):
    text = "The throne went to Emperor <unk> Khan. %s ruled well."
    assert rewrite("a.txt", text % "He") == text % "Emperor <unk> Khan"


@pytest.mark.parametrize("gap", [" There ", "\n"])
def test_what_was_said_of_a_placeholder_is_not_said_of_someone_else(gap):
    text = f"Tom Lee rang the depot.{gap}<PERSON> lifted his receiver."
    assert mrsanaphora.resolve(text).format("text").strip() == text


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Call the IT desk.", 0),
        ("CALL THE IT DESK.", 0),
        ("I LOVE IT.", 1),
        ("I like it.It works.", 2),
        ("Ask him/her.", 2),
    ],
)
def test_what_only_looks_like_an_address(text, count):
    assert len(mrsanaphora.resolve(text, resolver="recency")) == count


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("plain", "Run `use it`.\n```\nfor x in it:\n```\nIt fails."),
        ("html", "<p>Run <code>use it</code>.<pre><code>for x in it:\n</code></pre>It fails."),
    ],
)
def test_code_in_a_mail(save, kind, body):
    path = save("a.eml", f"From: a@x\nContent-Type: text/{kind}\n\n{body}")
    assert [link.sentence for link in mrsanaphora.resolve(path, resolver="recency")] == [
        "It fails."
    ]


def test_the_noun_before_a_path_is_the_head():
    (link,) = mrsanaphora.resolve(
        r"The folder C:\sales\new is shared. It is full.", resolver="recency"
    )
    assert link.antecedents[0].text == "folder"


def test_ace_is_shown_addresses_and_no_markup(save, read):
    (document,) = read(save("a.md", "Send *it* to a@x.example."))
    assert text_for_ace(document.sentences[0]) == "Send \u200bit\u200b to a@x.example."


@pytest.mark.parametrize("name", ["a.txt", "a.rst"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "code",
    [
        "    for it in items:",
        "\tfor it in items:\n\t\t# Look at it and then drop it.\n\n\t\tit.drop()",
        "  while (it != end) {\n    it++;\n  }",
        '    print("We have lost it for good.")',
        "    auto it = v.begin();",
        "    docker run -it ubuntu",
        "    if it is not None:\n        return it",
        "::\n\n   Anything may be in it.\n\n   Or it may not.",
        ".. code-block:: text\n   :caption: Use it\n\n   Look at it.",
        ">>> it = iter(a)\n>>> it\nit",
        "```\nuse it\n\nuse it\n```",
    ],
)
def test_code_in_plain_text_is_no_prose(save, texts, code, end, name):
    text = f"{QUEUE}\n\n{code}\n\nIt is full.\n".replace("\n", end)
    assert texts(save(name, text)) == [QUEUE, "It is full."]


@pytest.mark.parametrize(
    "text",
    [
        "    It is only indented.",
        "    for it was late and we\n    had lost it",
        "    if it rains, we stay:",
        "  - send the file(s) with it",
        "    We found that x = 3 when it ran.",
        "    n = 30, and it is enough.",
        "    I went home\n    with it",
        "    Section 3.4(a) covers it",
        "    return it to the shop",
        ".. note::\n\n   Use it.",
        ">>> Did it come?",
        "He said `take it' and `go'.",
    ],
)
def test_indented_prose_is_no_code(save, read, text):
    (document,) = read(save("a.txt", f"{QUEUE}\n\n{text}\n"))
    prose = " ".join(each.prose for each in document.sentences)
    assert re.findall(r"(?i)\bit\b", prose) == re.findall(r"(?i)\bit\b", text)


def test_code_within_a_line_or_as_a_line_is_masked(save, read):
    (document,) = read(save("a.rst", "Use ``it`` so:\n    use(it)\n"), lines=True)
    assert [each.prose for each in document.sentences] == ["Use XXXXXX so:", "XXXXXXX"]
