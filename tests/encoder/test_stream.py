"""Windows and memory, with a stand-in for the transformer and the real heads."""

import numpy as np
import pytest

from mrsanaphora.encoder import compact
from mrsanaphora.encoder.base import AT_ONCE, DATA, WINDOW, Encoder, LinkHead, Output
from mrsanaphora.encoder.stream import Stream


class Blank(Encoder):
    def __init__(self, links=None):
        real = compact.load()
        super().__init__(real.tags, real.relations, real.syntax, links or real.links)
        self.lengths = []

    def start(self, threads):
        return self.encode

    def encode(self, ids):
        self.lengths.append(len(ids))
        states = np.zeros((len(ids), 768), np.float32)
        attention = [np.zeros((12, len(ids), len(ids)), np.float32)] * 4
        return [Output(states, attention)] * len(self.links)


@pytest.fixture
def encoder():
    return Blank()


def read(stream, texts, position, earliest=0):
    return stream.sentence(position, lambda start: iter(texts[start:]), earliest)


def test_a_long_document_is_read_about_once_in_bounded_memory(encoder):
    texts, stream = ["I bought a lamp, and it broke."] * 300, Stream(encoder, 50)
    found = [read(stream, texts, position) for position in range(300)]
    assert [each.first for each in found] == list(range(0, 2700, 9))
    assert all(len(each.tokens) == 9 and each.first + 6 in each.links for each in found)
    assert max(encoder.lengths) <= WINDOW + 3
    assert 2700 < sum(encoder.lengths) < 1.5 * 2700
    assert len(found[-1].remembered) < 800
    assert read(stream, texts, 0) is None


def test_a_sentence_longer_than_a_window_is_read_to_its_end(encoder):
    found = read(Stream(encoder, 50), ["and it hummed " * 300], 0)
    assert len(found.tokens) == 900
    assert 898 in found.links


def test_text_out_of_reach_is_skipped(encoder):
    texts, stream = ["The shop opens at nine."] * 2000, Stream(encoder, 50)
    read(stream, texts, 0)
    assert read(stream, texts, 1999, earliest=1949).tokens
    assert sum(encoder.lengths) < (AT_ONCE + 3) * WINDOW


def test_an_empty_sentence_has_no_tokens(encoder):
    texts, stream = ["", "It broke.", ""], Stream(encoder, 50)
    assert [len(read(stream, texts, at).tokens) for at in range(3)] == [0, 3, 0]


def test_links_are_probabilities_of_words_within_reach(encoder):
    first, second = (
        read(Stream(encoder, 50), ["A lamp fell.", "It broke.", "No."], n) for n in (0, 1)
    )
    links = second.links[len(first.tokens)]
    assert set(links.words) == {0, 1, 2, 3, 5, 6}
    total = np.exp([*links.words.values(), links.pleonastic, links.unnamed]).sum()
    assert total == pytest.approx(1, abs=1e-4)


def test_the_model_is_60_mb_at_most():
    files = (DATA / "compact.npz", DATA / "vocabulary.json.gz")
    assert sum(each.stat().st_size for each in files) <= 60_000_000


def test_each_link_head_adds_its_share_of_a_score():
    weights = compact.load().links[0].weights
    surer = {**weights, "status/bias": weights["status/bias"] + np.array([4, 0], np.float32)}

    def odds(*links):
        found = read(Stream(Blank(list(links)), 50), ["I bought a lamp, and it broke."], 0).links[6]
        return found.pleonastic - found.unnamed

    both = odds(LinkHead(weights, 0.75), LinkHead(surer, 0.25))
    assert both == pytest.approx(odds(LinkHead(weights, 1.0)) + 1, abs=1e-4)
