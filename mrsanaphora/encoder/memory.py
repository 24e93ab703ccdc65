"""What is kept of the words that an anaphor may be linked to, after their window has passed."""

import numpy as np

from mrsanaphora.encoder.heads import Places
from mrsanaphora.encoder.segments import Floats, Segment

_RECENT = 700  # Words, all of which are kept.
_HELD = 64  # Older ones: the last use of each name, and of each word that "he" or "she" took up.


class Memory:
    """Words in the order of the text, each with a key for every link head."""

    def __init__(self) -> None:
        self.places = Places(*np.zeros((3, 0), np.int64))
        self.keys: Floats = np.zeros((0, 0, 0), np.float32)
        self._held: dict[int, int] = {}

    def add(self, first: int, segment: Segment) -> None:
        """Append the words of a segment, whose keys are still to be set."""
        size = len(segment.spans)
        new = np.array([range(first, first + size), [segment.sentence] * size, segment.forms])
        self.places = Places(*(np.append(a, b) for a, b in zip(self.places, new, strict=True)))

    def set_keys(self, keys: Floats, new: int) -> None:
        """Take the keys of a window that ends in `new` added words. The others had older keys."""
        kept = self.keys[: len(self.keys) - (len(keys) - new)]
        self.keys = np.concatenate([kept, keys]) if len(kept) else keys

    def hold(self, word: int) -> None:
        """Keep a word for longer, in place of the last that was spelt like it."""
        form = int(self.places.forms[np.searchsorted(self.places.words, word)])
        self._held[form] = max(word, self._held.pop(form, word))

    def forget(self) -> frozenset[int]:
        """Drop what is old and not held, and give the words that are left."""
        self._held = dict(list(self._held.items())[-_HELD:])
        is_kept = np.isin(self.places.words, list(self._held.values()))
        is_kept[-_RECENT:] = True
        self.places, self.keys = Places(*(a[is_kept] for a in self.places)), self.keys[is_kept]
        return frozenset(self.places.words.tolist())
