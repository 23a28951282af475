"""The network, and its weights as whole numbers. demosaic/network.h describes both."""

import struct

import torch
from torch import Tensor, nn

CHANNELS = 32
REACH = 2  # in cells
FRACTION_BITS = 9  # of an activation
LARGEST = 32767 / 2**FRACTION_BITS


def rectify(values: Tensor) -> Tensor:
    return nn.functional.hardtanh(values, 0, LARGEST, inplace=True)


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, features: int, outputs: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(features, CHANNELS, 1)
        shapes = [(1, 3), (3, 1), (1, 3), (3, 1), (1, 1)]
        self.hidden = nn.ModuleList(nn.Conv2d(CHANNELS, CHANNELS, shape) for shape in shapes)
        self.gates = nn.Conv2d(CHANNELS, CHANNELS, 1)
        self.filters = nn.Conv2d(features, CHANNELS, 1)
        self.last = nn.Conv2d(CHANNELS + features, outputs, 1)
        with torch.no_grad():  # each hidden layer starts near the identity
            for layer, (rows, columns) in zip(self.hidden, shapes, strict=True):
                layer.weight *= 0.5
                layer.weight[:, :, rows // 2, columns // 2] += torch.eye(CHANNELS)
                layer.bias.zero_()
            self.last.weight *= 0.1

    def forward(self, features: Tensor) -> Tensor:
        """Both have the channels last."""
        own = features[:, REACH:-REACH, REACH:-REACH].contiguous().permute(0, 3, 1, 2)
        state = rectify(self.first(features.permute(0, 3, 1, 2)))
        for layer in self.hidden:
            state = rectify(layer(state))
        gated = rectify(self.gates(state)) * self.filters(own)
        return self.last(torch.cat([gated, own], 1)).permute(0, 2, 3, 1)

    def layers(self) -> list[nn.Conv2d]:
        return [self.first, *self.hidden, self.gates, self.filters, self.last]

    def to_bytes(self) -> bytes:
        return b"".join(quantise(x.weight.detach(), x.bias.detach()) for x in self.layers())

    @torch.no_grad()  # type: ignore[misc]
    def load(self, stored: bytes) -> None:
        """The inverse of that."""
        words = torch.frombuffer(bytearray(stored), dtype=torch.int32)
        for layer in self.layers():
            outputs, inputs, rows, columns = layer.weight.shape
            padded = outputs + -outputs % 4
            sizes = [1, padded, rows * columns * inputs // 2 * padded]
            shift, starts, pairs, words = words.split([*sizes, len(words) - sum(sizes)])
            weights = pairs.view(torch.int16).view(rows, columns, -1, padded, 2) / 2.0**shift
            layer.weight[:] = weights.permute(3, 2, 4, 0, 1).flatten(1, 2)[:outputs]
            layer.bias[:] = (starts[:outputs] / 2.0**shift - 0.5) / 2**FRACTION_BITS


def quantise(weights: Tensor, biases: Tensor) -> bytes:
    """With as many bits as leave every sum within 32, whatever the activations are."""
    spare = -len(weights) % 4
    weights = nn.functional.pad(weights.double().permute(2, 3, 1, 0), [0, spare]).flatten(0, 2)
    biases = nn.functional.pad(biases.double(), [0, spare])
    for shift in range(15, 0, -1):
        whole = (weights * 2**shift).round()
        starts = (biases * 2 ** (shift + FRACTION_BITS)).round() + 2 ** (shift - 1)
        if whole.abs().max() < 2**15 and (whole.abs().sum(0) * 2**15 + starts.abs()).max() < 2**31:
            break
    pairs = whole.unflatten(0, (-1, 2)).transpose(1, 2).flatten()
    words = [shift, *starts.long().tolist()]
    return struct.pack(f"<{len(words)}i{len(pairs)}h", *words, *pairs.long().tolist())
