"""The files in data/.

A table (.tsv) is long: its lines are sorted, and are searched without being parsed. A word list
(.txt) is short: each line has a word and then its features, and `#` begins a comment.
"""

from functools import cache, lru_cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@cache
def _read(table: str) -> bytes:
    return (DATA / f"{table}.tsv").read_bytes()


@lru_cache(maxsize=1 << 15)
def find(table: str, key: str) -> list[str] | None:
    """The other fields of the line of `table` that begins with `key`, by binary search.

    >>> find("plurals", "geese"), find("plurals", "goose")
    (['goose'], None)
    """
    data, wanted = _read(table), key.encode(errors="replace")
    low, high = 0, len(data)
    while low < high:
        start = data.rfind(b"\n", 0, (low + high) // 2) + 1
        end = data.index(b"\n", start)
        first = data[start:end].partition(b"\t")[0].rstrip()
        if first == wanted:
            return data[start:end].rstrip().decode().split("\t")[1:]
        low, high = (end + 1, high) if first < wanted else (low, start)
    return None


@cache
def features(name: str) -> dict[str, list[str]]:
    """Each word of a word list, with its features.

    >>> features("titles")["mrs"]
    ['female', 'abbreviation']
    """
    lines = (DATA / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.partition("#")[0].split() for line in lines)
    return {row[0]: row[1:] for row in rows if row}


def word_list(name: str, feature: str | None = None) -> frozenset[str]:
    """The words of a word list, or those that have a feature.

    >>> "shout" in word_list("verbs-of-saying", "speech")
    True
    """
    return frozenset(word for word, own in features(name).items() if feature in (None, *own))
