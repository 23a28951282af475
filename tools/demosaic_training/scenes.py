"""Training examples: crops of photographs, as a lens and a sensor would give them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.nn import functional

BLUR_RADIUS = 2
RAW_SHARE = 0.4  # the others stay as they are stored, with their gamma and their full sharpness
LIGHTS_SHARE = 0.3  # of the raws


@dataclass
class Batch:
    recorded: Tensor  # all three colours at each site, of which the sensor keeps one
    truth: Tensor
    noise: Tensor  # in `recorded`, before white balance
    visibility: Tensor  # of an error


def read_picture(path: Path) -> Tensor:
    return torch.from_numpy(np.array(Image.open(path).convert("RGB"))).permute(2, 0, 1)


def uniform(low: float, high: float, *shape: int) -> Tensor:
    return low + (high - low) * torch.rand(*shape, 1, 1)


def sometimes(share: float, count: int) -> Tensor:
    return (torch.rand(count, 1, 1, 1) < share).float()


def crop(pictures: list[Tensor], side: int) -> Tensor:
    """Anywhere, in any of the eight orientations, and with red and blue either way round."""
    choice, top, left, flips = (int(n) for n in torch.randint(1 << 30, (4,)))
    picture = pictures[choice % len(pictures)]
    top, left = top % (picture.shape[1] - side), left % (picture.shape[2] - side)
    part = picture[:, top : top + side, left : left + side]
    part = part.transpose(1, 2) if flips & 8 else part
    return part.flip([axis for axis in range(3) if flips >> axis & 1])


def detailed_crop(pictures: list[Tensor], side: int) -> Tensor:
    """The better of two, since a clear sky teaches nothing."""
    return max(
        (crop(pictures, side) for _ in range(2)),
        key=lambda part: float(part[1, ::4].float().diff().abs().mean()),
    )


def blur(images: Tensor, sigma: Tensor, shift: Tensor) -> Tensor:
    """Each plane by a Gaussian of its own, and moved by a fraction of a pixel along both axes."""
    count, planes, height, width = images.shape
    result = functional.pad(images, [BLUR_RADIUS] * 4, "reflect").flatten(0, 1)[None]
    places = torch.arange(-BLUR_RADIUS, BLUR_RADIUS + 1)
    for axis, shape in enumerate([(-1, 1, len(places), 1), (-1, 1, 1, len(places))]):
        taps = (-0.5 * ((places - shift[axis]) / sigma) ** 2).softmax(-1)
        result = functional.conv2d(result, taps.reshape(shape), groups=count * planes)
    return result.view(count, planes, height, width)


def vary_colour(images: Tensor) -> Tensor:
    """Scenes differ in how saturated they are, and in how much fine detail their colour has."""
    count = len(images)
    grey = (images * torch.tensor([0.3, 0.59, 0.11]).view(3, 1, 1)).sum(1, keepdim=True)
    sigma = 0.1 + sometimes(0.3, count) * uniform(0.3, 1.2, count, 1).expand(-1, 3, -1, -1)
    chroma = blur(images - grey, sigma, torch.zeros(2, 1))
    return (grey + chroma * (1 + sometimes(0.5, count) * uniform(-0.4, 0.5, count, 1))).clamp(0, 1)


def as_stored(images: Tensor) -> Batch:
    return Batch(images, images, torch.zeros_like(images), torch.ones_like(images))


def saturate(light: Tensor, ceilings: Tensor, rebuilt: Tensor) -> Tensor:
    """Highlight reconstruction comes before demosaicing, and guesses only roughly what was lost."""
    kept = light.minimum(ceilings)
    others = (kept.sum(1, keepdim=True) - kept) / 2
    return torch.where(light < ceilings, light, kept.maximum(rebuilt * others))


def add_coloured_lights(light: Tensor) -> Tensor:
    """Blobs with sharp edges, brighter and purer than stored pictures have them, as from LEDs."""
    count, _, height, width = light.shape
    field = functional.interpolate(torch.randn(count, 1, 7, 7), (height, width), mode="bicubic")
    cover = (0.5 + (field - uniform(0, 1, count, 1)) * uniform(3, 12, count, 1)).clamp(0, 1)
    colour = 2 ** uniform(-5, 0, count, 3)
    colour = colour / colour.amax(1, keepdim=True) * 2 ** uniform(-1, 6, count, 1)
    level = light.mean((1, 2, 3), keepdim=True)
    texture = level * (light.flip(2, 3) / level) ** uniform(0, 0.7, count, 1)
    behind = level * (light / level) ** uniform(0.1, 1, count, 1)
    behind = behind * 2 ** (sometimes(0.4, count) * uniform(-2, 2, count, 3))
    return light.lerp(behind.lerp(colour * texture, cover), sometimes(LIGHTS_SHARE, count))


def as_raw(images: Tensor, highlights: bool, lights: bool) -> Batch:
    """Linear light over up to 14 stops, through a lens, onto a noisy sensor that may saturate."""
    count = len(images)
    gamma = 2.2 + sometimes(0.3, count) * uniform(0, 1.5, count, 1)
    light = (images + 0.05) ** gamma
    lamps = sometimes(0.25, count) * uniform(0, 6, count, 1)  # stops above a picture's white
    light = light * 2 ** (lamps * (5 * images.mean(1, keepdim=True) - 4).clamp(0, 1))
    crosstalk = torch.eye(3) + uniform(0, 0.4, count) * torch.rand(count, 3, 3)
    light = torch.einsum("nij,njyx->niyx", crosstalk / crosstalk.sum(2, keepdim=True), light)
    light = light * 2 ** uniform(-0.5, 0.5, count, 3)
    light = add_coloured_lights(light) if lights else light

    sigma = uniform(0.2, 0.7, count, 1) * uniform(0.9, 1.2, count, 3)
    fringe = sometimes(0.4, count) * uniform(-0.6, 0.6, 2, count, 3)
    light = blur(light, sigma, fringe * torch.tensor([1.0, 0, 1]).view(3, 1, 1))

    balance = 2 ** (uniform(0.3, 1.4, count, 3) * torch.tensor([1.0, 0, 1]).view(3, 1, 1))
    level = light.mean((1, 2, 3), keepdim=True)
    electrons = 2 ** uniform(4, 17, count, 1) / level  # for a unit of light
    noise = torch.randn_like(light) * (light / balance * electrons + 9).sqrt() / electrons
    ceiling = level * 2 ** uniform(1, 8, count, 1)
    if highlights:
        ceiling = (level * ceiling).sqrt() * balance ** sometimes(0.7, count)
    rebuilt = uniform(0.4, 1.1, count, 3) if highlights else torch.zeros(1)
    recorded, truth = (saturate(x, ceiling, rebuilt) for x in (light + noise * balance, light))

    # An error counts by the slope of a display's curve, and for less where noise would hide it.
    white = 3 * level if highlights else truth.amax((1, 2, 3), keepdim=True)
    tone = 0.5 * (truth + truth.mean(1, keepdim=True)) / white
    slope = (tone + 0.002) ** -0.55 / white / (1 + tone if highlights else 1)
    hidden = 1 + 40 * (noise * slope).square().mean((1, 2, 3), keepdim=True).sqrt()
    return Batch(recorded, truth, noise * (light < ceiling), 0.45 * slope / hidden)


def draw(pictures: list[Tensor], count: int, side: int, highlights: bool) -> Batch:
    """With `highlights`, some raws have coloured lights, and half are often blown."""
    images = vary_colour(torch.stack([detailed_crop(pictures, side) for _ in range(count)]) / 255)
    raws = round(count * RAW_SHARE)
    blown = raws // 2 if highlights else 0
    parts = [as_raw(images[blown:raws], False, highlights), as_stored(images[raws:])]
    parts += [as_raw(images[:blown], True, True)] if blown else []
    return Batch(*map(torch.cat, zip(*(vars(part).values() for part in parts), strict=True)))
