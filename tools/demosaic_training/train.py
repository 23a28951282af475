#!/usr/bin/env python3
"""Trains the demosaicing method `learned`, and writes its weights. It needs PyTorch and Pillow.

docs/demosaic.md names the photographs, and has the commands that made the weights in data/.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import scenes
import torch
from cells import MARGIN, PATTERNS, Pattern
from network import LARGEST, REACH, Network
from soap import Soap
from torch import Tensor

CELLS = 24  # on a side of an example
BATCH = 16
FIRST_RATE, REFINING_RATE = 4e-3, 2e-3
# A site's noise is to show in all its colours: as fine grey grain, and not as coloured specks.
SHARED_NOISE = 0.8


@dataclass
class Examples:
    features: Tensor
    wanted: Tensor
    weights: Tensor  # of each output's error

    def errors(self, network: Network, which: Tensor) -> Tensor:
        """The root mean square of each example's."""
        with torch.autocast("cpu", torch.bfloat16):
            outputs = network(self.features[which])
        errors = (outputs.float() - self.wanted[which]) * self.weights[which]
        return (errors.square().mean((1, 2, 3)) + 1e-6).sqrt()


def examples_from(batch: scenes.Batch, pattern: Pattern) -> list[Tensor]:
    features, means, contrast = pattern.describe(pattern.sample(batch.recorded, -MARGIN))
    rim = MARGIN + REACH * pattern.side
    truth = batch.truth + SHARED_NOISE * pattern.sample(batch.noise, -MARGIN)
    wanted, visibility = (
        pattern.outputs_of(images[..., rim:-rim, rim:-rim]) for images in (truth, batch.visibility)
    )
    means, contrast = (cells[:, REACH:-REACH, REACH:-REACH] for cells in (means, contrast))
    return [
        features.clamp(-LARGEST, LARGEST).bfloat16(),
        ((wanted - means[..., pattern.missing[1]]) / contrast).clamp(-LARGEST, LARGEST).half(),
        (visibility * contrast).bfloat16(),
    ]


def draw_examples(folders: list[Path], pattern: Pattern, count: int, highlights: bool) -> Examples:
    """They are made once, since that takes longer than a step of training on them."""
    pictures = [scenes.read_picture(p) for folder in folders for p in sorted(folder.glob("*.png"))]
    side = (CELLS + 2 * REACH) * pattern.side + 2 * MARGIN
    fields: list[Tensor] = []
    for start in range(0, count, BATCH):
        parts = examples_from(scenes.draw(pictures, BATCH, side, highlights), pattern)
        fields = fields or [part.new_empty(count, *part.shape[1:]) for part in parts]
        for field, part in zip(fields, parts, strict=True):
            field[start : start + BATCH] = part
    return Examples(*fields)


def train(
    network: Network, examples: Examples, held_out: Examples, steps: int, rate: float
) -> None:
    optimisers = [Soap(parameter) for parameter in network.parameters()]
    for step in range(1, steps + 1):
        examples.errors(network, torch.randint(len(examples.wanted), (BATCH,))).mean().backward()
        for optimiser in optimisers:
            optimiser.step(rate * min(step / 100, (steps - step) / steps))
        if step % (steps // 20) == 0:
            with torch.no_grad():
                error = held_out.errors(network, torch.arange(len(held_out.wanted))).mean()
            print(f"step {step}: {-20 * error.log10():.2f} dB on the held-out photos", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", choices=list(PATTERNS))
    parser.add_argument("output", type=Path)
    parser.add_argument("--photos", type=Path, nargs="+", required=True, help="folders of PNGs")
    parser.add_argument("--held-out", type=Path, nargs="+", required=True, help="the same")
    parser.add_argument("--refine", type=Path, help="weights to go on from, with more highlights")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=50000)
    parser.add_argument("--batches", type=int, default=3000, help="of examples; each takes 1.5 MB")
    options = parser.parse_args()
    torch.set_num_threads(1)  # so that the seed decides the result
    torch.set_flush_denormal(True)
    refines = options.refine is not None
    torch.manual_seed(options.seed)
    pattern = PATTERNS[options.pattern]
    held_out = draw_examples(options.held_out, pattern, 32 * BATCH, refines)
    examples = draw_examples(options.photos, pattern, options.batches * BATCH, refines)
    network = Network(pattern.feature_count, pattern.missing.shape[1])
    if refines:
        network.load(options.refine.read_bytes())
    network = network.to(memory_format=torch.channels_last)
    train(network, examples, held_out, options.steps, REFINING_RATE if refines else FIRST_RATE)
    options.output.write_bytes(network.to_bytes())


if __name__ == "__main__":
    main()
