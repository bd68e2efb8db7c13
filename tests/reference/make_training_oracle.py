"""Writes one joint training step at the paper's size, its schedule, and statistics, from PyTorch, SciPy and sklearn.

Usage: make_training_oracle.py OUT
"""

import json
import sys
import warnings
from pathlib import Path

import networks
import numpy as np
import torch
from safetensors.torch import save_file
from scipy import stats
from sklearn import metrics


def write_step(out):
    """Two sides, of two views and of one: each clip needs about 2 GB."""
    clips = [networks.moving_bands(32, 272, 272, seed) for seed in range(3)]
    scores, weights = torch.tensor([27.5, 0]), torch.tensor([1 / 3, 1 / 8])
    network = networks.randomise_batch_norms(networks.SynSeq()).train()
    save_file(network.state_dict(), out / "before.safetensors")

    features = network.model(torch.stack([networks.prepared(clip, 256, 0.55871, 0.151)[None] for clip in clips]))
    outputs = torch.stack([network.lstm(side)[0].mean(0) for side in features.split([2, 1])])
    regression = (weights * (outputs[:, 1] - scores / 70) ** 2).mean()
    disease = torch.nn.functional.binary_cross_entropy_with_logits(outputs[:, 0], (scores > 0).float(), weights)
    (regression + disease).backward()
    save_file({name: value.grad for name, value in network.named_parameters()}, out / "gradients.safetensors")
    torch.optim.Adam(network.parameters(), 1e-3, (0.85, 0.999), weight_decay=1e-3).step()
    after = {name: value for name, value in network.state_dict().items() if "lstm" in name or "running" in name}
    save_file(after, out / "after.safetensors")
    step = {"loss": (regression + disease).detach()[None], "clips": torch.from_numpy(np.stack(clips)).float()}
    save_file(step, out / "step.safetensors")


def schedule(steps):
    optimizer = torch.optim.Adam([torch.zeros(1)])
    scheduler = torch.optim.lr_scheduler.OneCycleLR(optimizer, 1e-4, total_steps=steps)
    for _ in range(steps):
        yield optimizer.param_groups[0]["lr"], optimizer.param_groups[0]["betas"][0]
        optimizer.step()
        scheduler.step()


def wilcoxon_cases(random):
    for count, decimals in ((8, 6), (12, 0), (50, 6), (80, 6), (200, 0)):
        differences = random.normal(-0.4, 2, count).round(decimals)
        yield {"differences": differences.tolist(), "p": stats.wilcoxon(differences, alternative="less").pvalue}


def confusion_cases(random):
    for true_classes, predicted_classes in ((3, 3), (3, 2), (2, 3), (2, 2)):
        truth, predicted = random.integers(true_classes, size=40), random.integers(predicted_classes, size=40)
        *macro, _ = metrics.precision_recall_fscore_support(truth, predicted, average="macro", zero_division=0)
        weighted = metrics.f1_score(truth, predicted, average="weighted")
        yield {"truth": truth.tolist(), "predicted": predicted.tolist(), "figures": [*macro, weighted]}


def main(out):
    warnings.filterwarnings("ignore", "LSTM with projections")
    torch.manual_seed(7)
    random = np.random.default_rng(7)
    out.mkdir(parents=True, exist_ok=True)
    answers = {"schedule": schedule(47), "wilcoxon": wilcoxon_cases(random), "confusion": confusion_cases(random)}
    (out / "answers.json").write_text(json.dumps({name: list(cases) for name, cases in answers.items()}))
    write_step(out)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
