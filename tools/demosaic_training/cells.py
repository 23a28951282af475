"""A mosaic as cells, and what the network sees of each. demosaic/kernels/learned.h does the same.

X-Trans has two kinds of cell, like a chessboard's squares, with red and blue exchanged. Each cell
names the colours as the first one does, so one network serves both."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

MARGIN = 2  # of a cell's patch, in sites
FLOOR = 1 / 32  # of the contrast, as a share of the level


@dataclass
class Pattern:
    side: int  # of a cell
    colours: Tensor  # of 6 x 6 sites, from the first cell's corner on

    def tiled(self, height: int, width: int, start: int = 0) -> Tensor:
        rows, columns = (torch.arange(start, start + n) % 6 for n in (height, width))
        return self.colours[rows][:, columns]

    @property
    def feature_count(self) -> int:
        return ((self.side + 2 * MARGIN) ** 2 + 5) // 2 * 2

    @property
    def missing(self) -> Tensor:
        """The site and the colour of each output."""
        own = self.tiled(self.side, self.side).flatten().tolist()
        return torch.tensor([(i, c) for i, has in enumerate(own) for c in range(3) if c != has]).T

    def sample(self, images: Tensor, start: int) -> Tensor:
        count, _, height, width = images.shape
        return images.gather(1, self.tiled(height, width, start).expand(count, 1, -1, -1))

    def describe(self, mosaic: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each cell's features, its mean colour and its contrast, with the channels last."""
        size = self.side + 2 * MARGIN
        patches = mosaic[:, 0].unfold(1, size, self.side).unfold(2, size, self.side).flatten(3)
        colours = self.tiled(size, size, -MARGIN).flatten()
        tent = torch.arange(1.0, size + 1).minimum(torch.arange(size, 0, -1))
        window = torch.outer(tent, tent).flatten() / tent.sum() ** 2
        members = functional.one_hot(colours).float()
        means = patches @ functional.normalize(window[:, None] * members, p=1, dim=0)
        details = patches - means @ members.T
        level = (patches.abs() @ window)[..., None]
        contrast = (details.abs() @ window)[..., None] + FLOOR * level + 1e-30
        tint = 2 * (means - means.mean(-1, keepdim=True))
        context = torch.cat([tint, 4 * contrast], -1) / (level + contrast)
        in_pairs = functional.pad(details / contrast, [0, size % 2])
        return torch.cat([in_pairs, context], -1), means, contrast

    def outputs_of(self, images: Tensor) -> Tensor:
        """What the network should give for images that begin with a cell of the first kind."""
        cells = functional.pixel_unshuffle(images, self.side).unflatten(1, (3, -1))
        if self.side == 3:
            rows, columns = (torch.arange(n) for n in cells.shape[3:])
            cells = torch.where((rows[:, None] + columns) % 2 == 1, cells.flip(1), cells)
        sites, colours = self.missing
        return cells[:, colours, sites].permute(0, 2, 3, 1)


def pattern_of(side: int, rows: str) -> Pattern:
    colours = torch.tensor([["RGB".index(letter) for letter in row] for row in rows.split()])
    return Pattern(side, colours.repeat(6 // len(colours), 6 // len(colours)))


PATTERNS = {
    "bayer": pattern_of(2, "RG GB"),
    "xtrans": pattern_of(3, "GBGGRG RGRBGB GBGGRG GRGGBG BGBRGR GRGGBG"),
}
