"""`train` for `learned`, and for a neural model of format 1."""

import importlib.util
import io
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from mrsanaphora.encoder.sizes import BASE
from mrsanaphora.errors import Error
from mrsanaphora.evaluation import is_right
from mrsanaphora.options import ResolverOptions
from mrsanaphora.resolvers.format1.learned import resolver as learned
from mrsanaphora.resolvers.format1.learned.network import Network, load_network
from mrsanaphora.resolvers.format1.neural.resolver import check_encoder
from mrsanaphora.training.labelled import LabelledDocument

if TYPE_CHECKING:
    from mrsanaphora.resolvers.format1.neural.encoder import Encoder


def adapt(
    documents: Sequence[LabelledDocument],
    options: ResolverOptions,
    from_scratch: bool,
    progress: Callable[[int, int], None],
) -> tuple[bytes, list[list[bool]], list[list[bool]]]:
    """A model's file, and whether each document's pronouns were right before it and held out."""
    if importlib.util.find_spec("torch") is None:
        raise Error("this model needs PyTorch to train: in the clone, pip install '.[train]'")
    from mrsanaphora.training.format1.optimisation import FROM_SCRATCH, GOING_ON
    from mrsanaphora.training.format1.trainer import Trainer, calibrate

    start = None if from_scratch else load_network(options.model or learned.SHIPPED)
    recipe = FROM_SCRATCH if from_scratch else GOING_ON
    fits = len({None, *(each.fold for each in documents)})
    total = len(documents) + fits * recipe.members * recipe.epochs
    steps = iter(range(1, total + 1))
    with tempfile.TemporaryDirectory() as folder:
        encoder = _encoder(start, options, Path(folder)) if options.resolver == "neural" else None
        trainer = Trainer(recipe, start, encoder, lambda: progress(next(steps), total))
        trainer.add(list(documents))
        resolver = trainer.resolver(start) if start else None
        before = [
            [is_right(*pair) for pair in each.resolve(resolver)] for each in documents if resolver
        ]
        trials = trainer.cross_validate()
        model = io.BytesIO()
        calibrate(trainer.fit(), trials).save(model)
    after: dict[LabelledDocument, list[bool]] = {d: [] for d in documents if d.fold is not None}
    for trial in trials:
        after[trial.text].append(trial.is_right)
    return model.getvalue(), before, list(after.values())


def _encoder(start: Network | None, options: ResolverOptions, folder: Path) -> "Encoder":
    from mrsanaphora.training.format1.remembered import RememberingEncoder

    known = start.encoder["name"] if start and start.encoder else BASE.name
    encoder = RememberingEncoder(options.encoder or known, options.device, folder)
    if start:
        check_encoder(start, encoder)
    return encoder
