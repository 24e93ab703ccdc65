"""Fits the adapter and the heads of both exits in one run, which can be stopped and resumed."""

import time
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor

from mrsanaphora import files
from mrsanaphora.encoder import heads
from mrsanaphora.encoder.sizes import size_of
from mrsanaphora.encoder.transformer import Transformer, matrices
from mrsanaphora.errors import log
from mrsanaphora.training.examples import Excerpt
from mrsanaphora.training.losses import Inventory, Loss
from mrsanaphora.training.texts import Text

_RANK = 16
_ADAPTER_RATE, _HEAD_RATE = 6e-4, 1e-3
_WARM_UP = 60
_SAVE_EVERY = 50
_RAREST = 5  # A tag or a relation with fewer examples than this is not learnt.

Result = tuple[Sequence[Tensor | None], Counter[tuple[str, bool]]]


def inventory_of(texts: Sequence[Text]) -> Inventory:
    """The tags and relations of some texts."""
    arcs = [arc for text in texts for tree in text.trees.values() for arc in tree]
    counts = Counter(arc.tag for arc in arcs), Counter(arc.relation for arc in arcs)
    return Inventory(*(sorted(k for k, n in each.items() if n >= _RAREST) for each in counts))


def initial(frozen: Mapping[str, Tensor], inventory: Inventory) -> dict[str, Tensor]:
    """Random heads, and an adapter that changes nothing."""
    torch.manual_seed(0)
    weights, size = {}, size_of(frozen)
    for name in matrices(frozen):
        layer, _, kind = name.partition("/")
        if not layer.isdigit() or int(layer) >= size.frozen:
            outputs, inputs = frozen[name].shape
            rank = 2 * _RANK if kind.startswith("qk") else _RANK
            weights[f"adapter/{name}/in"] = torch.randn(inputs, rank) / inputs**0.5
            weights[f"adapter/{name}/out"] = torch.zeros(rank, outputs)
    shapes = dict.fromkeys(size.exits, heads.link_shapes(size))
    if "compact" in size.exits:
        shapes["syntax"] = heads.syntax_shapes(*map(len, inventory))
    for head, layers in shapes.items():
        for name, (inputs, outputs) in layers.items():
            gain = 1.4 if inputs == size.width else 1.0 if name in ("key", "arc") else 0.1
            weights[f"{head}/{name}"] = torch.randn(inputs, outputs) * gain / inputs**0.5
            weights[f"{head}/{name}/bias"] = torch.full((outputs,), 0.03 * (name == "attention"))
    return weights


class Run:
    """A run of `steps` steps, whose learning rate falls to nothing over the last `decay`."""

    def __init__(self, transformer: Transformer, inventory: Inventory, checkpoint: Path) -> None:
        self._transformer, self._inventory, self._checkpoint = transformer, inventory, checkpoint
        device = transformer.weights["words"].device
        self.weights = {k: v.to(device) for k, v in initial(transformer.weights, inventory).items()}
        groups = [
            [each for name, each in self.weights.items() if name.startswith("adapter/") == wanted]
            for wanted in (True, False)
        ]
        self._optimiser = torch.optim.AdamW(
            [{"params": each} for each in groups], betas=(0.9, 0.98), weight_decay=0.05, fused=True
        )
        self.step, self._norm = 0, 0.0
        if checkpoint.exists():
            saved = torch.load(checkpoint, map_location=device, weights_only=True)
            self.step, self._norm = saved["step"], saved["norm"]
            self._optimiser.load_state_dict(saved["optimiser"])
            for name, each in self.weights.items():
                each.copy_(saved["weights"][name])

    def fit(self, batches: Iterator[list[Excerpt]], steps: int, decay: int, threads: int) -> None:
        """Go on to the last step.

        Each thread works on a batch of its own, with weights that are `threads` steps old.
        On busy cores that is much faster than sharing every product between them.
        """
        torch.set_num_threads(1)
        wanted = islice(batches, self.step, steps)
        tally: Counter[tuple[str, bool]] = Counter()
        with ThreadPoolExecutor(threads) as pool:
            pending: deque[Future[Result]] = deque()
            while self.step < steps:
                for batch in islice(wanted, threads + 1 - len(pending)):
                    copy = {k: v.clone().requires_grad_() for k, v in self.weights.items()}
                    pending.append(pool.submit(self._gradients, copy, batch))
                gradients, counts = pending.popleft().result()
                self.step += 1
                self._update(
                    gradients, min(self.step / _WARM_UP, 1, (steps - self.step + 1) / decay)
                )
                tally += counts
                if self.step % _SAVE_EVERY == 0 or self.step == steps:
                    self._save()
                    log.info(f"{time.strftime('%X')} step {self.step}: {_accuracies(tally)}")
                    tally.clear()

    def _gradients(self, weights: dict[str, Tensor], batch: list[Excerpt]) -> Result:
        loss = Loss(self._transformer, weights, self._inventory)
        if (total := loss(batch)) is None:
            return [None] * len(weights), loss.tally
        return torch.autograd.grad(total, list(weights.values()), allow_unused=True), loss.tally

    def _update(self, gradients: Sequence[Tensor | None], rate: float) -> None:
        for each, gradient in zip(self.weights.values(), gradients, strict=True):
            each.grad = None if gradient is None else gradient.contiguous()
        limit = 1.5 * self._norm or float("inf")
        norm = min(float(torch.nn.utils.clip_grad_norm_(self.weights.values(), limit)), limit)
        self._norm = 0.95 * self._norm + 0.05 * norm if self._norm else norm
        for group, top in zip(
            self._optimiser.param_groups, (_ADAPTER_RATE, _HEAD_RATE), strict=True
        ):
            group["lr"] = top * rate
        self._optimiser.step()

    def _save(self) -> None:
        state = {
            "step": self.step,
            "norm": self._norm,
            "weights": self.weights,
            "optimiser": self._optimiser.state_dict(),
            "inventory": [list(each) for each in self._inventory],
        }
        with files.replacing(self._checkpoint) as file:
            torch.save(state, file.buffer)


def _accuracies(tally: Counter[tuple[str, bool]]) -> str:
    """Each is measured on a batch before it is learnt from."""
    names = sorted({name for name, _ in tally})
    return ", ".join(
        f"{name} {100 * tally[name, True] / (tally[name, True] + tally[name, False]):.0f}"
        for name in names
    )
