"""Writes the papers' four networks with seeded weights: as packs, and as ONNX backbones.

Usage: seeded_packs.py OUT STUDY
"""

import json
import logging
import os
import sys
import warnings
from pathlib import Path

import networks
import pydicom
import torch
from make_oracle import CLINICAL_DEVIATIONS, CLINICAL_MEANS, PICTURE, SYNSEQ, write_pack
from onnxruntime import quantization


class Samples(quantization.CalibrationDataReader):
    def __init__(self, inputs):
        self.feeds = iter([{"input": inputs.numpy()}])

    def get_next(self):
        return next(self.feeds, None)


def export(backbone, inputs, file):
    """Every peer calibrates its int8 on those inputs."""
    torch.save(inputs.clone(), file.with_suffix(".example.pt"))
    axes = {"input": {axis: f"axis{axis}" for axis in range(2, inputs.dim())}}
    torch.onnx.export(backbone, (inputs,), file, input_names=["input"], dynamic_axes=axes, dynamo=False)
    quantization.quantize_static(
        file,
        file.with_suffix(".int8.onnx"),
        Samples(inputs),
        per_channel=True,
        activation_type=quantization.QuantType.QUInt8,
    )


@torch.no_grad()
def normalise_as_trained(backbone, inputs):
    """Gives the batch norms the statistics of real inputs, and starts each block near the identity, as training does.

    Otherwise the biases drown the picture: every frame gets the same answer to four decimals, in any precision.
    """
    for name, module in backbone.named_modules():
        if hasattr(module, "running_var"):
            module.momentum = 1
            module.weight *= 0.3 if name.endswith(("bn3", "conv2.1")) else 1
    backbone.train()(inputs)
    backbone.eval()


def write_ensemble(single, folder):
    """Five folds with the same weights, which cost as much as five different ones."""
    folder.mkdir()
    manifest = json.loads((single / "manifest.json").read_text())
    parts = [side + fold for side in ("left", "right") for fold in ("", "-2", "-3", "-4", "-5")]
    for part in parts:
        os.link(single / "left.safetensors", folder / f"{part}.safetensors")
    manifest |= {"format": 2, "name": folder.name, "sha256": dict.fromkeys(parts, manifest["sha256"]["left"])}
    network = manifest["architecture"]
    network |= {"means": [network.pop("mean")], "deviations": [network.pop("deviation")]}
    network |= {"logarithmic": False, "disease_head": True, "folds": 5}
    (folder / "manifest.json").write_text(json.dumps(manifest))


def main(out, study):
    warnings.simplefilter("ignore")
    logging.disable()
    torch.manual_seed(7)
    runs = [pydicom.dcmread(file).pixel_array for file in sorted(study.iterdir())]
    pictures = torch.cat([networks.prepared(run[::12], 224, 0.449, 0.226) for run in runs])[:, None].expand(
        -1, 3, -1, -1
    )
    clips = torch.stack([networks.prepared(run[::4][:12], 256, 0.55871, 0.151)[None] for run in runs[:3]])
    classifiers = {
        "selector": (networks.FilterOrSelector(), {"flattened": False}),
        "filter": (networks.FilterOrSelector(), {"flattened": False, "filter_share": 0.7}),
        "treatment": (
            networks.Treatment(),
            {"clinical_means": CLINICAL_MEANS, "clinical_deviations": CLINICAL_DEVIATIONS},
        ),
    }
    for task, (network, settings) in classifiers.items():
        normalise_as_trained(networks.randomise_batch_norms(network).backbone, pictures)
        write_pack(out / task, task, PICTURE | settings, {"network": network})
        export(network.backbone, pictures[2:3].contiguous(), out / f"{task}.onnx")
    synseq = networks.responsive(networks.SynSeq(), 0.004)
    normalise_as_trained(synseq.model, clips)
    write_pack(out / "regressor", "regressor", SYNSEQ, {"left": synseq, "right": synseq})
    export(synseq.model, clips[:1], out / "synseq.onnx")
    write_ensemble(out / "regressor", out / "ensemble")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
