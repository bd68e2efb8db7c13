"""Writes full-size packs with seeded random weights, runs to give them, and what PyTorch answers.

Usage: make_oracle.py ANATOMY_PACK OUT
"""

import hashlib
import json
import sys
import warnings
from pathlib import Path

import networks
import torch
from safetensors.torch import load_file, save_file

CLINICAL_MEANS = [63.9, 0.74, 24.9, 0.66, 0.39, 0.34, 0.04, 0.07, 0.16, 0.005, 0.08]
CLINICAL_DEVIATIONS = [9.5, 0.44, 3.0, 0.47, 0.49, 0.47, 0.2, 0.25, 0.37, 0.07, 0.27]
PICTURE = {"width": 64, "input_size": 224, "mean": 0.449, "deviation": 0.226}
SYNSEQ = {
    "width": 64,
    "input_size": 256,
    "clip_length": 32,
    "frames_per_second": 15,
    "mean": 0.55871,
    "deviation": 0.151,
    "score_scale": 70,
}


def write_pack(folder, task, architecture, parts):
    folder.mkdir(parents=True, exist_ok=True)
    checksums = {}
    for part, network in parts.items():
        save_file(network.state_dict(), folder / f"{part}.safetensors")
        checksums[part] = hashlib.sha256((folder / f"{part}.safetensors").read_bytes()).hexdigest()
    manifest = {
        "format": 2 if task in ("filter", "selector") else 1,
        "name": folder.name,
        "task": task,
        "architecture": architecture,
        "trained_on": "nothing",
        "training_data": "None",
        "licence": "MIT",
        "accuracy": "Random weights.",
        "sha256": checksums,
    }
    (folder / "manifest.json").write_text(json.dumps(manifest))


def regressor_answers(out, runs):
    network = networks.responsive(networks.SynSeq(), 0.02)
    write_pack(out / "regressor", "regressor", SYNSEQ, {"left": network, "right": network})
    score, heat = network.score([networks.middle_32(run) for run in runs])
    return {"score": torch.tensor([score]), "score_heat": heat}


def treatment_answers(out, frames):
    network = networks.randomise_batch_norms(networks.Treatment())
    architecture = PICTURE | {"clinical_means": CLINICAL_MEANS, "clinical_deviations": CLINICAL_DEVIATIONS}
    write_pack(out / "treatment", "treatment", architecture, {"network": network})
    # A woman of 71 with diabetes, of whom nothing else is known.
    clinical = torch.tensor(CLINICAL_MEANS)
    clinical[[0, 1, 4]] = torch.tensor([71.0, 0, 1])
    probability, heat = network.vote(
        frames, (clinical - torch.tensor(CLINICAL_MEANS)) / torch.tensor(CLINICAL_DEVIATIONS)
    )
    return {"cabg_probability": torch.tensor([probability]), "treatment_heat": heat}


def filter_answers(out, frames):
    network = networks.randomise_batch_norms(networks.FilterOrSelector())
    architecture = PICTURE | {"flattened": False, "filter_share": 0.7}
    write_pack(out / "filter", "filter", architecture, {"network": network})
    probability, heat = network.vote(frames)
    return {"filter_probability": torch.tensor([probability]), "filter_heat": heat}


def main(anatomy_pack, out):
    warnings.filterwarnings("ignore", "LSTM with projections")
    torch.manual_seed(7)
    runs = [networks.moving_bands(41, 320, 320, 1), networks.moving_bands(13, 200, 300, 2)]
    answers = (
        regressor_answers(out, runs) | treatment_answers(out, runs[0][19:22]) | filter_answers(out, runs[1][[3, 3, 3]])
    )
    probability, heat = networks.side_of(load_file(anatomy_pack / "network.safetensors"), runs[0][0])
    answers |= {"right_probability": torch.tensor([probability]), "side_heat": heat}
    answers |= {f"run{number}": torch.from_numpy(run).float() for number, run in enumerate(runs)}
    save_file({name: value.contiguous() for name, value in answers.items()}, out / "answers.safetensors")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
