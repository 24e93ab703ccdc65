"""The training loop and the rounding, on random weights."""

import random
from itertools import repeat

import pytest

torch = pytest.importorskip("torch", reason="needs the rebuild extra")

from mrsanaphora.encoder import compact  # noqa: E402
from mrsanaphora.encoder.base import segmenter  # noqa: E402
from mrsanaphora.encoder.integers import Int8Linear  # noqa: E402
from mrsanaphora.encoder.sizes import BASE, LARGE  # noqa: E402
from mrsanaphora.encoder.transformer import Transformer  # noqa: E402
from mrsanaphora.english.tokens import words_of  # noqa: E402
from mrsanaphora.training.examples import excerpts  # noqa: E402
from mrsanaphora.training.finetuning import Run  # noqa: E402
from mrsanaphora.training.losses import Inventory, Loss  # noqa: E402
from mrsanaphora.training.quantisation import quantise  # noqa: E402
from mrsanaphora.training.texts import Arc, Member, Text  # noqa: E402

INVENTORY = Inventory(["X X", "Y Y"], ["dep", "root"])


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def random_transformer(size):
    width = size.width
    shapes = {
        "qkv": (3 * width, width),
        "out": (width, width),
        "up": (8, width),
        "down": (width, 8),
    }
    layer = {name: torch.randn(shape) / 50 for name, shape in shapes.items()}
    layer |= {"out/norm": torch.ones(width), "down/norm": torch.ones(width)}
    weights = {f"{n}/{name}": each for n in range(size.last) for name, each in layer.items()}
    weights |= {f"{name}/qk": layer["qkv"][: 2 * width] for name in size.exits}
    weights["norm"] = torch.ones(width)
    weights |= {f"{name}/bias": torch.zeros(len(each)) for name, each in weights.items()}
    return Transformer(
        weights | {"words": torch.randn(9000, width), "positions": torch.randn(9, width)}
    )


@pytest.mark.parametrize("size", [BASE, LARGE], ids=["base", "large"])
def test_a_run_learns_and_goes_on_from_its_checkpoint(tmp_path, size):
    text = Text()
    text.add(segmenter(), words_of("A car hit it"), [Arc("X X", 2, "dep")] * 4)
    text.link([Member(1, ("a",)), Member(3, ("a",))], complete=True)
    batch, transformer = list(excerpts("test", text, random.Random(0))), random_transformer(size)

    @torch.no_grad()
    def loss(run):
        return float(Loss(transformer, run.weights, INVENTORY)(batch))

    first = Run(transformer, INVENTORY, tmp_path / "run.pt")
    start = loss(first)
    first.fit(repeat(batch), steps=4, decay=1, threads=1)
    second = Run(transformer, INVENTORY, tmp_path / "run.pt")
    assert (second.step, loss(second)) == (4, loss(first))
    second.fit(repeat(batch), steps=8, decay=1, threads=2)
    assert loss(second) < loss(first) < start


def error(found, wanted):
    return float((found - wanted).norm() / wanted.norm())


@pytest.mark.skipif("fbgemm" not in torch.backends.quantized.supported_engines, reason="needs x86")
def test_integer_products_and_gradients_are_near_the_exact_ones():
    weight, bias, inputs = torch.randn(32, 64), torch.randn(32), torch.randn(5, 64)
    inputs = (inputs * torch.tensor([1, 1, 100, 1, 0.01])[:, None]).requires_grad_()
    found, wanted = Int8Linear(weight, bias, torch.ones(64))(inputs), inputs @ weight.T + bias
    assert max(map(error, found.detach(), wanted.detach())) < 0.03
    gradients = (torch.autograd.grad(each, inputs, wanted.detach())[0] for each in (found, wanted))
    assert error(*gradients) < 0.03


def test_rounding_to_four_bits_survives_a_few_huge_inputs():
    weight, inputs = torch.randn(128, 256), torch.randn(2000, 128)
    inputs[:, :3] *= 50
    found = quantise(weight, inputs.T @ inputs / len(inputs))
    integers = torch.from_numpy(compact._unpacked(found.codes, found.levels)).float()
    outputs = (inputs * found.smoothing) @ integers * found.scales
    outputs += inputs[:, found.large] @ found.exact
    assert found.codes.nbytes == weight.numel() / 2
    assert (outputs - inputs @ weight).norm() < 0.12 * (inputs[:, 3:] @ weight[3:]).norm()
