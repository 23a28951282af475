"""The optimiser: SOAP (Vyas and others, 2024), which is Adam in the eigenbasis of Shampoo's
preconditioner. A network this small needs several times fewer steps with it than with Adam."""

import torch
from torch import Tensor

MOMENTUM, MEMORY, REFRESH = 0.95, 0.99, 20


class Soap:
    """For one parameter, taken as a matrix with a row for each output."""

    def __init__(self, parameter: Tensor) -> None:
        self.parameter = parameter
        rows, columns = len(parameter), parameter[0].numel()
        self.mean, self.square = torch.zeros(rows, columns), torch.zeros(rows, columns)
        self.covariances = [torch.zeros(rows, rows), torch.zeros(columns, columns)]
        self.bases = [torch.eye(rows), torch.eye(columns)]
        self.steps = 0

    def refresh_bases(self) -> None:
        """Eigenvectors come in the order of their values, so the squares keep their meaning."""
        self.bases = [torch.linalg.eigh(c.double())[1].float() for c in self.covariances]

    @torch.no_grad()  # type: ignore[misc]
    def step(self, rate: float) -> None:
        assert self.parameter.grad is not None
        gradient = self.parameter.grad.reshape(self.mean.shape)
        self.parameter.grad = None
        self.covariances[0].lerp_(gradient @ gradient.T, 1 - MEMORY)
        self.covariances[1].lerp_(gradient.T @ gradient, 1 - MEMORY)
        if self.steps % REFRESH == 0:
            self.refresh_bases()
        self.steps += 1
        left, right = self.bases
        self.mean.lerp_(gradient, 1 - MOMENTUM)
        self.square.lerp_((left.T @ gradient @ right).square(), 1 - MEMORY)
        spread = (self.square / (1 - MEMORY**self.steps)).sqrt() + 1e-12
        turned = (left.T @ self.mean @ right / (1 - MOMENTUM**self.steps) / spread).clamp(-1, 1)
        self.parameter -= rate * (left @ turned @ right.T).view(self.parameter.shape)
