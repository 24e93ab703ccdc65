"""Rebuild `compact` and `neural`. Run it again after an interruption, and it goes on."""

import argparse
import gzip
import json
import logging
from collections.abc import Mapping
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import torch

from mrsanaphora.encoder import compact, neural
from mrsanaphora.encoder.base import DATA, Encoder, segmenter
from mrsanaphora.encoder.integers import input_moments, smoothing
from mrsanaphora.encoder.segments import window
from mrsanaphora.encoder.sizes import BASE, LARGE, Size
from mrsanaphora.errors import log
from mrsanaphora.resolvers.trained.model import FOLDER, untrained
from mrsanaphora.training.corpora import LARGE_SHARES, SHARES, corpora
from mrsanaphora.training.examples import batches
from mrsanaphora.training.export import export
from mrsanaphora.training.finetuning import Run, inventory_of
from mrsanaphora.training.tuning import tune, tuning_documents
from mrsanaphora.training.weighing import Examiner

WRITTEN = Path(__file__).parent.parent / "training"
ROUNDING_BATCHES = 16


class Plan(NamedTuple):
    """One run. Its learning rate falls over the last `decay` of its steps."""

    size: Size
    shares: Mapping[str, float]
    steps: int
    decay: float


PLANS = {"base": Plan(BASE, SHARES, 7200, 4 / 7), "large": Plan(LARGE, LARGE_SHARES, 2500, 0.6)}


def build_encoder(plan: Plan, shared: Path, checkpoint: Path, device: str, threads: int) -> None:
    """Fine-tune, and write the files of each exit into the package."""
    texts = corpora(shared, WRITTEN, segmenter())
    if "compact" not in plan.size.exits:
        texts = {name: [text for text in own if text.answers] for name, own in texts.items()}
    inventory = inventory_of([text for each in texts.values() for text in each])

    def sample(size: int) -> list[list[int]]:
        drawn = islice(batches(texts, plan.shares, seed=1), size)
        return [window(each).ids for batch in drawn for own in batch for each in own.windows]

    frozen, place = neural.pretrained(plan.size.name), neural.choose_device(device)
    smooth = {name: smoothing(each) for name, each in input_moments(frozen, sample(2)).items()}
    transformer = neural.transformer_for({k: v.to(place) for k, v in frozen.items()}, smooth)
    run = Run(transformer, inventory, checkpoint)
    decay = max(round(plan.decay * plan.steps), 1)
    run.fit(batches(texts, plan.shares, seed=0), plan.steps, decay, threads)
    with torch.no_grad():
        fitted = {name: each.cpu() for name, each in run.weights.items()}
        export(frozen, fitted, inventory, sample(ROUNDING_BATCHES), DATA)


def build_top_layer(name: str, encoder: Encoder, shared: Path) -> None:
    """Fit the weights of the evidence, and the calibration."""
    model = tune(Examiner(encoder, untrained(name)), tuning_documents(shared))
    (FOLDER / f"{name}.json").write_text(json.dumps(asdict(model), indent=1) + "\n")


def main() -> None:
    """Build them in place."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with corpora/, labels/, profiles/")
    parser.add_argument("work", type=Path, help="a folder for the checkpoints")
    parser.add_argument("--size", choices=PLANS, help="fine-tune this one alone")
    parser.add_argument("--steps", type=int, help="of each run; a step is about 650 tokens")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--threads", type=int, default=2, help="batches worked on at once")
    parser.add_argument("--top-only", action="store_true", help="keep the encoders as they are")
    given = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    if not given.top_only:
        given.work.mkdir(parents=True, exist_ok=True)
        vocabulary = neural.locate(BASE.name, "tokenizer.json").read_bytes()
        (DATA / "vocabulary.json.gz").write_bytes(gzip.compress(vocabulary, mtime=0))
        for name in [given.size] if given.size else PLANS:
            plan = PLANS[name]._replace(steps=given.steps or PLANS[name].steps)
            checkpoint = given.work / f"{name}.pt"
            build_encoder(plan, given.shared, checkpoint, given.device, given.threads)
    build_top_layer("compact", compact.load(), given.shared)
    build_top_layer("neural", neural.Neural(None, given.device), given.shared)


if __name__ == "__main__":
    main()
