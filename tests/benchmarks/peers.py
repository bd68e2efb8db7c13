"""The papers' pipeline in another runtime, with nothing skipped and no Grad-CAM.

Usage: peers.py RUNTIME PRECISION PACKS FILE... For each run number on standard input, prints the seconds in each stage.
"""

import json
import os
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networks
import numpy as np
import pydicom
import torch
from safetensors.torch import load_file

CORES = len(os.sched_getaffinity(0))
SHAPES = {"synseq": (1, 1, 32, 256, 256)} | dict.fromkeys(("selector", "filter", "treatment"), (1, 3, 224, 224))


def stock_pytorch(backbone, _name, _precision, _packs):
    return lambda inputs: torch.cat([backbone(batch) for batch in inputs.split(16)])


def tuned_pytorch(backbone, name, precision, packs):
    """Batch norms folded, channels-last, and frozen by TorchScript, with packed weights in fp32 and int8."""
    from torch.ao import quantization
    from torch.ao.quantization import quantize_fx

    layout = torch.channels_last_3d if name == "synseq" else torch.channels_last
    kind = torch.bfloat16 if precision == "bf16" else torch.float32
    example = torch.load(packs / f"{name}.example.pt").contiguous(memory_format=layout)
    if precision == "int8":
        observed = quantize_fx.prepare_fx(backbone, quantization.get_default_qconfig_mapping("x86"), (example,))
        observed(example)
        backbone = quantize_fx.convert_fx(observed)
    else:
        backbone = quantize_fx.fuse_fx(backbone).to(kind, memory_format=layout)
    frozen = torch.jit.freeze(torch.jit.trace(backbone, example.to(kind), check_trace=False))
    if precision == "fp32":
        frozen = torch.jit.optimize_for_inference(frozen)

    def infer(inputs):
        return torch.cat([frozen(batch.to(kind).contiguous(memory_format=layout)).float() for batch in inputs.split(4)])

    for _ in range(2):  # TorchScript compiles on its second call.
        infer(example)
    return infer


def onnx_file(name, precision, packs):
    return str(packs / (f"{name}.int8.onnx" if precision == "int8" else f"{name}.onnx"))


def onnx_runtime(_backbone, name, precision, packs):
    import onnxruntime

    of_many = name in ("selector", "filter")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1 if of_many else CORES
    options.add_session_config_entry("session.force_spinning_stop", "1")
    session = onnxruntime.InferenceSession(onnx_file(name, precision, packs), options)

    def infer(one):
        return torch.from_numpy(session.run(None, {"input": one.contiguous().numpy()})[0])

    pool = ThreadPoolExecutor(CORES)
    return lambda inputs: torch.cat(list(pool.map(infer, inputs.split(1))))


def openvino(_backbone, name, precision, packs):
    # Its model converter, which is not needed here, would report its use to Intel on import.
    sys.modules["openvino.tools.ovc"] = None
    import openvino

    core = openvino.Core()
    model = core.read_model(onnx_file(name, precision, packs))
    model.reshape(SHAPES[name])
    settings = {"PERFORMANCE_HINT": "THROUGHPUT" if name in ("selector", "filter") else "LATENCY"}
    settings |= {} if precision == "int8" else {"INFERENCE_PRECISION_HINT": precision.replace("fp", "f")}
    queue = openvino.AsyncInferQueue(core.compile_model(model, "CPU", settings))
    outputs = {}
    queue.set_callback(lambda request, index: outputs.update({index: request.get_output_tensor().data.copy()}))

    def infer(inputs):
        for index, one in enumerate(inputs.split(1)):
            queue.start_async(one.contiguous().numpy(), index)
        queue.wait_all()
        return torch.from_numpy(np.concatenate([outputs[index] for index in range(len(inputs))]))

    return infer


class Pipeline:
    def __init__(self, runtime, precision, packs):
        self.networks = {
            "selector": networks.FilterOrSelector(),
            "filter": networks.FilterOrSelector(),
            "treatment": networks.Treatment(),
            "synseq": networks.SynSeq(),
        }
        self.backbones = {}
        for name, network in self.networks.items():
            file = "regressor/left.safetensors" if name == "synseq" else f"{name}/network.safetensors"
            network.eval().load_state_dict(load_file(packs / file))
            part = "model" if name == "synseq" else "backbone"
            self.backbones[name] = runtime(getattr(network, part), name, precision, packs)
            delattr(network, part)

    def classify(self, name, pictures, clinical=0):
        features = torch.nn.functional.pad(self.backbones[name](pictures), (0, clinical))
        return self.networks[name].output(self.networks[name].hidden(features).relu()).softmax(1)

    def time(self, file):
        figures, start = {}, time.perf_counter()

        def lap(stage):
            nonlocal start
            figures[stage], start = time.perf_counter() - start, time.perf_counter()

        run = pydicom.dcmread(file).pixel_array
        lap("decode")
        for name in ("selector", "filter"):
            self.classify(name, networks.prepared(run, 224, 0.449, 0.226)[:, None].expand(-1, 3, -1, -1))
            lap(name)
        self.classify("treatment", networks.prepared(run[len(run) // 2 :][:3], 224, 0.449, 0.226)[None], 11)
        lap("treatment")
        clip = networks.prepared(networks.middle_32(run), 256, 0.55871, 0.151)[None, None]
        score = 70 * self.networks["synseq"].lstm(self.backbones["synseq"](clip))[0][0, 1].item()
        lap("synseq")
        return figures | {"score": score}


@torch.no_grad()
def main(runtime, precision, packs, *files):
    warnings.simplefilter("ignore")
    runtimes = {each.__name__: each for each in (stock_pytorch, tuned_pytorch, onnx_runtime, openvino)}
    pipeline = Pipeline(runtimes[runtime], precision, Path(packs))
    for line in sys.stdin:
        print(json.dumps(pipeline.time(files[int(line)])), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
