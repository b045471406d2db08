"""Most examples are easy, so those that had a high loss when last seen come round sooner."""

import torch
from torch import Tensor

# The priority of an example that is already read without fault. That of the hardest is about 1.
LEAST = 0.1


class Priorities:
    def __init__(self, first: Tensor, gain: float) -> None:
        self.priorities, self.gain = first, gain

    def draw(self, count: int) -> Tensor:
        candidates = torch.randint(len(self.priorities), (16 * count,))
        self.chosen = candidates[torch.multinomial(self.priorities[candidates], count)]
        return self.chosen

    def mean(self, losses: Tensor) -> Tensor:
        """Of the last draw's losses, followed by those of any other examples."""
        weights, recent = torch.ones_like(losses), losses.detach()[: len(self.chosen)]
        weights[: len(self.chosen)] = self.priorities[self.chosen].rsqrt()
        # The highest losses are those of illegible examples, from which there is little to learn.
        self.priorities[self.chosen] = LEAST + (self.gain * recent).clamp(max=1) / (1 + recent / 2)
        return (losses * weights).sum() / weights.sum()
