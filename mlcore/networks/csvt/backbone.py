"""The shared backbone: a ResNet, and a feature pyramid that fuses its scales into the map F."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from mlcore.networks.csvt.presets import Preset


def convolution(given: int, made: int, stride: int | tuple[int, int] = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(given, made, 3, stride, 1, bias=False), nn.BatchNorm2d(made), nn.ReLU(inplace=True)
    )


class Block(nn.Module):
    """A residual block. Its parts have the names that published ResNet weights give them."""

    def __init__(self, given: int, made: int, stride: int, *, bottleneck: bool) -> None:
        super().__init__()
        inner = made // 4
        layers = (
            [(given, inner, 1, 1), (inner, inner, 3, stride), (inner, made, 1, 1)]
            if bottleneck
            else [(given, made, 3, stride), (made, made, 3, 1)]
        )
        self._layers = [
            (nn.Conv2d(source, target, kernel, step, kernel // 2, bias=False), nn.BatchNorm2d(target))
            for source, target, kernel, step in layers
        ]
        for number, (weights, norm) in enumerate(self._layers, start=1):
            self.add_module(f"conv{number}", weights)
            self.add_module(f"bn{number}", norm)
        self.downsample = nn.Sequential()
        if stride > 1 or given != made:
            self.downsample.extend([nn.Conv2d(given, made, 1, stride, bias=False), nn.BatchNorm2d(made)])

    def forward(self, given: Tensor) -> Tensor:
        made = given
        for number, (weights, norm) in enumerate(self._layers):
            made = norm(weights(made.relu_() if number else made))
        return functional.relu(made + self.downsample(given), inplace=True)


class ResNet(nn.Module):
    def __init__(self, preset: Preset) -> None:
        super().__init__()
        stem, given, kernel = (64, 64, 7) if preset.bottleneck else (16, preset.widths[0], 3)
        self.conv1 = nn.Conv2d(3, stem, kernel, 2, kernel // 2, bias=False)
        self.bn1 = nn.BatchNorm2d(stem)
        self.halving = nn.MaxPool2d(3, 2, 1) if preset.bottleneck else convolution(stem, given, 2)
        self._stages = []
        for number, (made, count) in enumerate(zip(preset.widths, preset.blocks, strict=True), start=1):
            stage = nn.Sequential()
            for index in range(count):
                stride = 2 if number > 1 and index == 0 else 1
                stage.append(Block(given, made, stride, bottleneck=preset.bottleneck))
                given = made
            self.add_module(f"layer{number}", stage)
            self._stages.append(stage)

    def forward(self, images: Tensor) -> list[Tensor]:
        """The maps at strides 4, 8, 16 and 32."""
        maps = [self.halving(self.bn1(self.conv1(images)).relu_())]
        for stage in self._stages:
            maps.append(stage(maps[-1]))
        return maps[1:]


class Backbone(nn.Module):
    def __init__(self, preset: Preset) -> None:
        super().__init__()
        self.resnet = ResNet(preset)
        self.laterals = nn.ModuleList(nn.Conv2d(width, preset.pyramid, 1) for width in preset.widths)
        self.fusion = convolution(preset.pyramid, preset.features)
        with torch.no_grad():
            # Start with zero-mean filters and weak coarse levels, so that fine strokes dominate early
            # training.
            first = self.resnet.conv1.weight.data
            first -= first.mean((2, 3), keepdim=True)
            first[len(first) // 2 :] = -first[: len(first) // 2]
            for weight in self.laterals[2:].parameters():
                weight.mul_(0.1)

    def forward(self, images: Tensor) -> Tensor:
        """From batch x 3 x H x W, with sides that are multiples of 32, to batch x features x H/4 x W/4."""
        *finer, fused = (
            lateral(one) for lateral, one in zip(self.laterals, self.resnet(images), strict=True)
        )
        for one in reversed(finer):
            fused = one + functional.interpolate(fused, scale_factor=2.0)
        shared: Tensor = self.fusion(fused)
        return shared
