"""What the networks share."""

import torch
from torch import Tensor, nn
from torch.nn import functional

LUMA = (0.299, 0.587, 0.114)


def grey(colour: Tensor) -> Tensor:
    return (colour * torch.tensor(LUMA)[:, None, None]).sum(1, keepdim=True)


def normalise(planes: Tensor) -> Tensor:
    """Each about its mean, over their joint spread. The floor under that keeps bare paper flat."""
    mean = planes.mean(dim=(2, 3), keepdim=True)
    centred = planes - mean
    spread = (centred * centred).mean(dim=(2, 3), keepdim=True).sum(1, keepdim=True).sqrt()
    return centred / (spread + 0.03 * mean[:, :1] + 1.0)


def opponents(colour: Tensor) -> Tensor:
    """Grey and two colour differences, normalised."""
    mixing = torch.tensor([LUMA, (0.5, -0.5, 0), (0, -0.5, 0.5)])
    return normalise((mixing @ colour.flatten(2)).view(colour.shape))


def turned(cells: Tensor, turn: int) -> Tensor:
    """Turns 4 to 7 mirror left and right first; then come `turn % 4` quarter turns clockwise."""
    return torch.rot90(cells.flip(3) if turn >= 4 else cells, -(turn % 4), (2, 3))


def packed(planes: Tensor) -> Tensor:
    """In the order of memory in which PyTorch convolves fastest."""
    if torch.jit.is_tracing():
        return planes
    return planes.contiguous(memory_format=torch.channels_last)


class Convolution(nn.Module):
    """Its weights are kept as a matrix, which is what the Muon optimiser takes."""

    def __init__(self, depth: int, channels: int, kernel: int, stride: int, pad: int = 1) -> None:
        super().__init__()
        self.shape, self.stride, self.pad = (channels, kernel, kernel, depth), stride, pad
        self.weight = nn.Parameter(torch.zeros(channels, kernel * kernel * depth))
        self.bias = nn.Parameter(torch.zeros(channels))

    def kernels(self) -> Tensor:
        return self.weight.view(self.shape).permute(0, 3, 1, 2)

    def forward(self, planes: Tensor) -> Tensor:
        return functional.conv2d(planes, self.kernels(), self.bias, self.stride, self.pad).relu_()


def convolutions(depth: int, *shapes: tuple[int, ...]) -> nn.Sequential:
    """From the channels, kernel, stride and padding of each. Strides are faster than pooling."""
    depths = [depth, *(shape[0] for shape in shapes)]
    return nn.Sequential(*(Convolution(d, *s) for d, s in zip(depths, shapes, strict=False)))
