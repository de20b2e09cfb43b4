"""Fits onscope/talk/weights.npz to labelled talks, and overwrites it. It needs no language model.

uv run --with torch python benchmarks/scope_fit.py \
    benchmarks/scope_talks/{fitting/*,development,short}.jsonl
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import torch
from scope_examples import Example, examples_in
from scope_inference import read_talks
from scope_network import TorchNetwork
from torch.nn.functional import binary_cross_entropy_with_logits

from onscope.talk.weighing import WEIGHTS

FEWEST_TALKS = 30  # a rarer clue would only be learnt by heart
EPOCHS, BATCH = 14, 64
VECTOR_RATE, LAYER_RATE, DECAY = 1e-3, 4e-3, 0.2
TOPIC_SHARE = 0.3  # of the loss, for telling topics from scenery


def common_clues(talks: list[list[Example]]) -> list[str]:
    seen = Counter[str]()
    for examples in talks:
        seen.update({clue for each in examples for clues in each.clues for clue in clues})
    return sorted(clue for clue, count in seen.items() if count >= FEWEST_TALKS)


def batches(examples: list[Example]) -> list[list[int]]:
    """Talks with about as many topics go together, which saves padding."""
    order = sorted(range(len(examples)), key=lambda n: len(examples[n].clues) + 2 * random.random())
    found = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
    return random.sample(found, len(found))


def loss(answers: torch.Tensor, examples: list[Example]) -> torch.Tensor:
    labels = torch.tensor([label for each in examples for label in each.labels])
    weights = ~labels.isnan() * torch.tensor([1, TOPIC_SHARE])
    return binary_cross_entropy_with_logits(answers, labels.nan_to_num(), weights, reduction="sum")


def fit(talks: list[list[Example]]) -> TorchNetwork:
    random.seed(0)
    torch.manual_seed(0)
    network = TorchNetwork(common_clues(talks))
    number = {clue: row for row, clue in enumerate(network.clues)}
    examples = [each for examples in talks for each in examples]
    rows = [
        [torch.tensor([number[clue] for clue in clues if clue in number]) for clues in each.clues]
        for each in examples
    ]
    layers = [each for each in network.parameters() if each is not network.vectors.weight]
    groups = [{"params": [network.vectors.weight]}, {"params": layers}]
    optimiser = torch.optim.AdamW(groups, weight_decay=DECAY, fused=True)
    steps = [batch for _ in range(EPOCHS) for batch in batches(examples)]
    rates = [VECTOR_RATE, LAYER_RATE]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rates, len(steps), pct_start=0.15)
    for batch in steps:
        optimiser.zero_grad()
        loss(network([rows[n] for n in batch]), [examples[n] for n in batch]).backward()
        optimiser.step()
        schedule.step()
    return network.eval()


def main(files: list[str]) -> None:
    with ProcessPoolExecutor() as pool:
        labelled = [talk for file in files for talk in read_talks(file)]
        talks = list(pool.map(examples_in, labelled, chunksize=50))
    network = fit(talks)
    network.save(WEIGHTS)
    print(f"Wrote {WEIGHTS}: {len(network.clues)} clues from {len(talks)} talks.")


if __name__ == "__main__":
    main(sys.argv[1:])
