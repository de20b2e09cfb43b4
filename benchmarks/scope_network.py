"""onscope/talk/network.py in PyTorch, so that its weights can be fitted."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from onscope.talk.network import ROUNDS

WIDTH, HIDDEN = 64, 128
# A new talk has few of the words that were seen here, so most are hidden at each step.
WORD_DROPOUT, SIGN_DROPOUT = 0.85, 0.2

Rows = list[Tensor]  # for each topic of a talk, the numbers of its clues


class TorchNetwork(nn.Module):
    def __init__(self, clues: list[str]) -> None:
        super().__init__()
        self.clues = clues
        is_sign = torch.tensor([clue.startswith(("sign:", "count:")) for clue in clues])
        self.share_hidden = torch.where(is_sign, SIGN_DROPOUT, WORD_DROPOUT)
        self.vectors = nn.EmbeddingBag(len(clues), WIDTH, mode="sum")
        nn.init.normal_(self.vectors.weight, std=0.01)
        self.bias = nn.Parameter(torch.zeros(WIDTH))
        self.ins = nn.ModuleList(nn.Linear(2 * WIDTH, HIDDEN) for _ in range(ROUNDS))
        self.outs = nn.ModuleList(nn.Linear(HIDDEN, WIDTH) for _ in range(ROUNDS))
        self.answers = nn.Linear(WIDTH, 2)

    def forward(self, talks: list[Rows]) -> Tensor:
        topics = [rows for talk in talks for rows in talk]
        rows, lengths = torch.cat(topics), torch.tensor([len(each) for each in topics])
        hidden = self.share_hidden[rows] * self.training
        shown = (torch.rand(len(rows)) >= hidden) / (1 - hidden)
        sums = self.vectors(rows, lengths.cumsum(0) - lengths, shown)

        # The talks are padded to one number of topics.
        sizes = torch.tensor([len(talk) for talk in talks])
        exists = torch.arange(sizes.max()) < sizes[:, None]
        is_other = exists[:, None] & ~torch.eye(exists.shape[1], dtype=torch.bool)
        state = torch.zeros(*exists.shape, WIDTH)
        state[exists] = (sums + self.bias).relu()
        for into, out in zip(self.ins, self.outs, strict=True):
            others = (state.relu()[:, None] * is_other[..., None]).amax(2)
            mixed = into(torch.cat([state, others], -1)).relu()
            state = state + out(nn.functional.dropout(mixed, 0.1, self.training))
        return self.answers(state)[exists]

    def save(self, file: Path) -> None:
        weights = {name: each.half().numpy() for name, each in self.state_dict().items()}
        clues = np.frombuffer("\n".join(self.clues).encode(), np.uint8)
        np.savez_compressed(file, clues=clues, **weights)
