import io
import os
import shutil
import subprocess
import sys
import threading

import pytest

import mrsanaphora
from mrsanaphora import sources
from mrsanaphora.errors import Error, UsageError
from mrsanaphora.options import SourceOptions


def test_a_directory_is_read_in_order_without_hidden_or_unknown_files(save, read, warnings):
    folder = save("in [1] é/b.TXT", "Two. Three.").parent
    save("in [1] é/a/note", "One.")
    save("in [1] é/c/1.", "From: a@shop.example\nTo: b@shop.example\n\nFour.")
    save("in [1] é/.hidden.txt", "No.")
    save("in [1] é/.git/config", "No.")
    save("in [1] é/logo.png", b"\x89PNG\0")
    save("in [1] é/run.py", "print()")
    (folder / "a" / "loop").symlink_to(folder)
    documents = read(folder)
    assert [each.id for each in documents] == ["a/note", "b.TXT", "c/1."]
    assert [s.i_id for each in documents for s in each.sentences] == [1, 2, 3, 4]
    assert (documents[1].source, documents[1].file) == (str(folder), str(folder / "b.TXT"))
    assert all(each.raw for each in documents)
    assert len(warnings) == 1
    assert "logo.png and 1 more" in warnings[0]


def test_profiles_in_a_directory_are_read_as_profiles(demo, tmp_path, read):
    shutil.copytree(demo, tmp_path / "gold" / "demo")
    (document,) = read(tmp_path / "gold", documents="profile")
    assert document.source == str(tmp_path / "gold" / "demo")
    assert document.sentences[0].readings


def test_ids_do_not_depend_on_what_the_caller_skips(save):
    paths = [str(save("a.txt", "It ran. " * 1500)), str(save("b.txt", "It stopped."))]
    *_, last = sources.read(paths, SourceOptions())
    assert [each.i_id for each in last.sentences] == [1501]


@pytest.mark.parametrize("encoding", ["UTF8", "utf-16", "cp1252"])
@pytest.mark.parametrize("saved", ["utf-8-sig", "utf-16"])
def test_offsets_count_line_ends_but_no_byte_order_mark(save, read, saved, encoding):
    path = save("a.txt", "“Café” 😀 shut.\r\nIt is dark.\r\n".encode(saved))
    (document,) = read(path, encoding=encoding)
    assert [(s.offset, s.before + s.text + s.after) for s in document.sentences] == [
        (0, "\ufeff“Café” 😀 shut.\r\n"),
        (16, "It is dark.\r\n"),
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "utf-16-le", "utf-32"])
def test_other_bytes_need_the_encoding_option(save, texts, encoding):
    path = save("a.txt", "The café shut.".encode(encoding))
    with pytest.raises(Error, match=r"a\.txt: .*--encoding"):
        texts(path.parent)
    assert texts(path, encoding=encoding) == ["The café shut."]


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_an_unknown_encoding(save, read, encoding):
    with pytest.raises(UsageError, match="no such encoding"):
        read(save("a.txt", "Hello."), encoding=encoding)


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("It ran.\n", {}),
        ('{"text": "It ran."}\n', {}),
        ("id,body\n1,It ran.\n", {"text_field": "body"}),
        ("From: a@shop.example\nTo: b@shop.example\n\nIt ran.\n", {}),
        ('[ "It ran." TOP: h0 ]', {}),
    ],
)
def test_standard_input_is_known_by_its_content(monkeypatch, texts, content, options):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert texts("-", **options) == ["It ran."]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_loses_nothing(tmp_path, texts):
    path = tmp_path / "pipe"
    os.mkfifo(path)
    threading.Thread(target=path.write_text, args=["It ran. " * 5000], daemon=True).start()
    assert texts(path) == ["It ran."] * 5000


@pytest.mark.parametrize(
    ("name", "content", "given", "message"),
    [
        ("a.txt", "", "missing", "missing: no such file"),
        ("d/logo.png", b"\0", "d", "d: not a profile"),
        ("d/item", "1@It ran.", "d", "broken profile: it has item but no relations"),
        ("a.bin", b"\x1f\x8b\0", "a.bin", "not a text file"),
        ("a.conll", "#begin document (a); part 000\n", "a.conll", "CoNLL-2012 is not read"),
        ("a.pdf", "%PDF-1.4", "a.pdf", "not a text file"),
    ],
)
def test_a_bad_path_is_refused_before_any_document(save, tmp_path, name, content, given, message):
    save(name, content)
    paths = [str(save("good.txt", "Fine.")), str(tmp_path / given)]
    with pytest.raises(Error, match=message):
        next(sources.read(paths, SourceOptions()))


def test_an_option_that_no_source_heeds_is_named(save, read, warnings):
    read(save("a.txt", "Hello."), documents="item", lines=True, id_field="id")
    assert [each.split()[0] for each in warnings] == ["--documents", "--id-field"]


def test_a_profile_loads_no_other_reader(demo):
    script = (
        "import sys; from mrsanaphora import sources, options\n"
        "next(sources.read(sys.argv[1:], options.SourceOptions())); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, demo], text=True).split()
    assert "mrsanaphora.sources.profile" in loaded
    readers = {f"mrsanaphora.sources.{name}" for name in ("mail", "graphs", "rows", "conllu")}
    assert not {"sentencex", *readers} & set(loaded)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Le chat dort sur le canapé. Il est fatigué.", 1),
        ("Der Drucker ist kaputt und ich brauche einen neuen.", 1),
        ("Принтер сломался.", 1),
        ("Les drove to Los Angeles and Las Vegas.", 0),
    ],
)
def test_text_that_does_not_look_english(save, read, warnings, text, count):
    read(save("a.txt", text), save("b.csv", f"text\n{text}\n"))
    assert ["does not look English" in each for each in warnings] == [True] * count


def test_many_blank_lines_may_come_first(save, texts):
    assert texts(save("a.txt", "\n" * 500 + "It ran.")) == ["It ran."]


def test_a_stray_nul_does_not_make_text_binary(save, texts):
    assert texts(save("a.txt", "The lamp\0 broke.")) == ["The lamp\0 broke."]


@pytest.mark.parametrize("suffix", ["txt", "eml", "mbox", "csv", "jsonl", "mrs", "conllu"])
def test_an_empty_file_costs_a_warning(save, read, warnings, suffix):
    path = save(f"a.{suffix}", "")
    assert read(path) == []
    assert warnings == [f"{path}: holds no sentence"]


@pytest.mark.parametrize(
    ("name", "sender"),
    [("a.txt", "London"), ("a.TXT", "a@shop.example"), ("a.rst", "a@x"), ("notes", "London")],
)
def test_text_that_begins_like_mail_loses_nothing(save, read, name, sender):
    text = f"From: {sender}\nTo: Paris\nNote: Bring a coat.\n\nIt is cold.\n"
    path = save(f"in/{name}", text)
    for (document,) in (read(path), read(path.parent)):
        assert "".join(s.before + s.text + s.after for s in document.sentences) == text


@pytest.mark.parametrize("name", ["a.txt", "a.tsv"])
def test_excel_s_unicode_text(save, texts, name):
    path = save(name, "id\tbody\r\n1\tThe café shut.\r\n".encode("utf-16"))
    assert texts(path, text_field="body") == ["The café shut."]


@pytest.mark.parametrize(
    ("meta", "saved", "options"),
    [
        ('<meta charset="iso-8859-1">', "cp1252", {}),
        (
            '<meta http-equiv="Content-Type" content="text/html; charset=macintosh">',
            "mac-roman",
            {},
        ),
        ('<meta charset="windows-1252">', "utf-8-sig", {}),
        ('<meta charset="utf-8">', "cp1252", {"encoding": "cp1252"}),
        ('<meta charset="windows-1252">', "utf-8", {"encoding": "utf-8"}),
    ],
)
def test_html_is_decoded_as_a_browser_would(save, texts, meta, saved, options):
    path = save("a.html", f"<html><head>{meta}</head><p>The café’s shut.</p>".encode(saved))
    assert texts(path, **options) == ["The café’s shut."]


@pytest.mark.parametrize("charset", ["windows-1252", "UTF8"])
def test_a_rewritten_page_still_reads_as_it_did(save, texts, charset):
    page = f'<html><meta charset="{charset}"><p>A café opened. It shut.</p>'
    path = save("a.html", page.encode(charset))
    written = mrsanaphora.resolve(path, resolver="recency").format("text")
    assert texts(save("b.html", written.encode())) == ["A café opened.", "The café shut."]
    assert written.startswith("<html>") is (charset == "UTF8")


def test_a_txt_is_json_only_if_it_has_the_text_s_key(save, texts):
    assert texts(save("a.txt", '{"text": "It ran."}\n')) == ["It ran."]
    assert texts(save("a.txt", '{"error": 5}\n\nIt ran.\n')) == ['{"error": 5}', "It ran."]


@pytest.mark.parametrize(
    "flag", ["--text-field", "--id-field", "--speaker-field", "--context-field"]
)
def test_an_option_for_rows_has_no_effect_on_text(run, tmp_path, flag):
    (tmp_path / "a.md").write_text("Nothing happened.")
    done = run("resolve", tmp_path / "a.md", flag, "name")
    assert done.status == 0
    assert f"{flag} has no effect here: it applies to CSV and JSON Lines" in done.err
