"""The recognition branch of section 4.1, and the embeddings of section 4.2.1.

N is the number of lines, T that of the decoder's steps, and H the preset's hidden size.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from mlcore.networks.csvt import roi
from mlcore.networks.csvt.backbone import convolution
from mlcore.networks.csvt.presets import Preset
from mlcore.networks.csvt.vocabulary import SPECIAL

FRAMES = roi.WIDTH // 2 + 1
"""One for every two columns of a line, and one that lies beyond its end."""
MAX_ATTENTION_SHIFT = 12
"""Attention moves on by at most so many frames from one character to the next."""
EMBEDDING_SIZE = 64
"""The size of OPM's embedding space."""
SHARPNESS = 1.2
"""The initial log of the softmax's inverse temperature, so that a hesitant but right reading lies near 0."""


def roi_transform(shared: Tensor, grids: Tensor) -> Tensor:
    """From the map F, 1 x C x rows x columns, and `roi.grids`, to F_p: N x C x 8 x 64."""
    tall = functional.grid_sample(shared.float(), grids.reshape(1, -1, roi.WIDTH, 2), align_corners=False)
    return tall.reshape(shared.shape[1], -1, roi.HEIGHT, roi.WIDTH).transpose(0, 1)


class Encoder(nn.Module):
    def __init__(self, preset: Preset) -> None:
        super().__init__()
        hidden = preset.hidden
        self.convolutions = nn.Sequential(
            convolution(preset.features, hidden // 2, 2),
            convolution(hidden // 2, 3 * hidden // 4, (2, 1)),
            convolution(3 * hidden // 4, hidden, (2, 1)),
        )
        self.recurrent = nn.LSTM(hidden, hidden // 2, batch_first=True, bidirectional=True)

    def forward(self, shared: Tensor, grids: Tensor) -> Tensor:
        """The sequence F_s of each line: N x FRAMES x H."""
        small = roi_transform(shared, grids).contiguous(memory_format=torch.channels_last)
        frames = self.convolutions(small)[:, :, 0].transpose(1, 2)
        # Left to autocast, cuDNN may take fp16 where bf16 was asked for, and then nothing scales the loss.
        with torch.autocast("cuda", enabled=False):
            return functional.pad(frames + self.recurrent(frames.float())[0], (0, 0, 0, 1))


class Decoder(nn.Module):
    """An attention GRU, which recognition and OPM share."""

    def __init__(self, preset: Preset, characters: int) -> None:
        super().__init__()
        hidden = preset.hidden
        self.embedding = nn.Embedding(SPECIAL + characters, hidden // 2)
        self.keys = nn.Linear(hidden, hidden // 2)
        self.query = nn.Linear(hidden, hidden // 2, bias=False)
        self.energy = nn.Linear(hidden // 2, 1, bias=False)
        self.leaps = nn.Parameter(-0.3 * (torch.arange(MAX_ATTENTION_SHIFT) - 2.5).abs())
        self.cell = nn.GRUCell(hidden // 2 + hidden, hidden)
        self.output = nn.Linear(hidden, hidden, bias=False)
        self.classifier = nn.Linear(hidden, SPECIAL + characters)
        # Row i of the moves is where attention may go from frame i - 1. Row 0 is the start.
        ahead = torch.arange(FRAMES) - torch.arange(FRAMES + 1)[:, None]
        self._ahead: Tensor
        self.register_buffer(
            "_ahead",
            ahead.where((ahead >= 0) & (ahead < MAX_ATTENTION_SHIFT), MAX_ATTENTION_SHIFT),
            persistent=False,
        )

    def moves(self) -> Tensor:
        return functional.pad(self.leaps.softmax(0), (0, 1))[self._ahead]

    def start(self, frames: Tensor) -> Tensor:
        """The memory before the first step, N x (H + FRAMES): the GRU's state, and where it may look next."""
        state = torch.zeros_like(frames[:, 0], dtype=torch.float32)
        return torch.cat([state, self.moves()[0] + state[:, :1]], dim=1)

    def step(
        self, previous: Tensor, memory: Tensor, frames: Tensor, keys: Tensor, moves: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Given the embedding of y_(t-1): the state h_t that predicts y_t, the attention, the next memory."""
        state, expected = torch.split(memory, [self.cell.hidden_size, FRAMES], dim=1)
        energies = self.energy(torch.tanh(keys + self.query(state)[:, None]))[..., 0]
        attention = (energies + torch.log(expected + 1e-4)).softmax(1)
        context = (attention[:, None] @ frames)[:, 0]
        state = self.cell(torch.cat([previous, context], dim=1), state)
        return context + self.output(state), attention, torch.cat([state, attention @ moves[1:]], dim=1)

    def forward(self, frames: Tensor, previous: Tensor) -> Tensor:
        """The states h_t, N x T x H, when the decoder is given these characters, N x T."""
        memory, keys, moves, states = self.start(frames), self.keys(frames), self.moves(), []
        for embedded in self.embedding(previous).unbind(1):
            state, _attention, memory = self.step(embedded, memory, frames, keys, moves)
            states.append(state)
        return torch.stack(states, dim=1)


class Opm(nn.Module):
    """The embedding space f of equation 1.

    A character's place is W_e e. A state's is the mean of all those places, weighted by the decoder's
    belief in each, which W_h sharpens or softens.
    """

    def __init__(self, preset: Preset) -> None:
        super().__init__()
        self.of_characters = nn.Linear(preset.hidden // 2, EMBEDDING_SIZE, bias=False)
        self.of_states = nn.Linear(preset.hidden, 1)
        # Different characters begin about 1 apart, which is the margin of equation 2.
        nn.init.normal_(self.of_characters.weight, std=(EMBEDDING_SIZE * preset.hidden) ** -0.5)
        nn.init.zeros_(self.of_states.weight)
        nn.init.constant_(self.of_states.bias, SHARPNESS)

    def forward(self, states: Tensor, logits: Tensor, embeddings: Tensor, wanted: Tensor) -> Tensor:
        """Equation 1's term for each state: how far it lies from the character that is wanted there."""
        places = self.of_characters(embeddings)
        belief = (logits * self.of_states(states).clamp(-3, 3).exp()).softmax(-1)
        return torch.sqrt((belief @ places - places[wanted]).square().sum(-1) + 1e-8)
