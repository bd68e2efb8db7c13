"""Importing and downloading checkpoints that real PyTorch saved."""

import argparse
import hashlib
import http.server
import json
import os
import threading
import unittest
from pathlib import Path

import numpy as np
import pydicom
import torch
import torchvision
from program import WithProgram
from reference import networks
from safetensors.torch import load_file

WIDTH = 2


class Trap:
    """Unpickling it in Python would create a file."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def narrow_checkpoint(channels, seed):
    """The full network's keys, cut down to a few channels."""
    torch.manual_seed(seed)
    narrowed = {}
    for name, value in networks.SynSeq(channels).state_dict().items():
        shape = [size * WIDTH // 64 if size >= 64 else size for size in value.shape]
        narrowed[name] = value[tuple(map(slice, shape))].clone()
    return narrowed


def published_name(side, fold):
    return f"{side}/{side.title()}BinSyntax_R3D_fold0{fold}_lstm_mean_post_best.pt"


class Checkpoints(WithProgram):
    def save(self, name, checkpoint, **options):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        torch.save(checkpoint, self.folder / name, **options)

    def assert_holds(self, pack, part, state):
        stored = load_file(self.library / pack / f"{part}.safetensors")
        self.assertEqual(set(stored), {name for name in state if not name.endswith("num_batches_tracked")})
        self.assertTrue(all(torch.equal(value, state[name]) for name, value in stored.items()))


class Import(Checkpoints):
    def import_folder(self, **expected):
        return self.cathlens("models", "import", "in", "--name", "x", "--trained-on", "patients", "--json", **expected)

    def test_reads_every_way_of_saving_and_runs_nothing(self):
        states = [narrow_checkpoint(1, seed) for seed in range(4)]
        extras = {"hyper_parameters": argparse.Namespace(rate=1e-4, big=2**70), "callbacks": Trap(self.folder / "ran")}
        self.save("in/left_0.pt", states[0])
        self.save("in/left_1.ckpt", {"epoch": 3, "state_dict": states[1], **extras}, pickle_protocol=4)
        self.save("in/Right/0.pth", states[2], _use_new_zipfile_serialization=False)
        strided = {
            name: value.to(memory_format=torch.channels_last_3d) if value.dim() == 5 else value
            for name, value in states[3].items()
        }
        self.save("in/Right/1.pt", strided)
        self.assertTrue(self.import_folder()["card"]["accuracy"].startswith("SynSeq."))
        for part, state in zip(("left", "left-2", "right", "right-2"), states, strict=True):
            self.assert_holds("x", part, state)
        self.assertFalse((self.folder / "ran").exists())

    def test_names_the_file_and_the_cause_and_installs_nothing(self):
        sound = narrow_checkpoint(1, 0)
        self.save("in/left.pt", sound)
        self.assertIn("1 left and 0 right", self.import_folder(status=1))
        for cause, checkpoint in (
            ("lack model.stem.0.weight in the shape", narrow_checkpoint(3, 0)),
            ("hold head.weight", sound | {"head.weight": torch.ones(1)}),
            ("not as float32", {name: value.half() for name, value in sound.items()}),
            ("not a number", sound | {"lstm.bias_ih_l0": sound["lstm.bias_ih_l0"] * torch.nan}),
            ("is not a tensor", {"model": Trap(self.folder / "ran")}),
            ("holds no state_dict", torch.nn.Linear(1, 1)),
        ):
            self.save("in/right.pt", checkpoint)
            self.assertRegex(self.import_folder(status=1), f"right.pt: .*{cause}")
        for legacy in (False, True):
            self.save("in/right.pt", sound, _use_new_zipfile_serialization=not legacy)
            os.truncate(self.folder / "in/right.pt", 30_000)
            self.assertIn("damaged", self.import_folder(status=1))
        self.assertEqual(list(self.library.iterdir()), [])

    def test_kinetics_starts_the_backbone_with_a_grey_stem(self):
        kinetics = torchvision.models.video.r3d_18().state_dict()
        self.save("r3d_18.pth", kinetics, _use_new_zipfile_serialization=False)
        self.cathlens("simulate", "--studies", 9, "--seed", 11, "--size", 64, "--frame-rate", 1, "--out", "cohort")
        barely = "--folds 1 --input-size 32 --clip-length 1 --epochs 1 1 1 --rates 1e-8 1e-8 1e-8".split()
        self.cathlens("train", "synseq", "cohort", "--kinetics", "r3d_18.pth", "--out", "pack", *barely)
        trained = load_file(self.folder / "pack/right.safetensors")
        grey = (kinetics["stem.0.weight"] * torch.tensor([0.2989, 0.5870, 0.1140]).view(3, 1, 1, 1)).sum(1, True)
        torch.testing.assert_close(trained["model.stem.0.weight"], grey)
        torch.testing.assert_close(trained["model.layer4.1.conv2.0.weight"], kinetics["layer4.1.conv2.0.weight"])

    @unittest.skipUnless("CATHLENS_TEST_DATA" in os.environ, "needs the real angiograms")
    def test_full_size_mvl_scores_a_real_study_as_pytorch_does(self):
        torch.manual_seed(5)
        sides = {side: networks.responsive(networks.SynSeq(3), 0.05) for side in ("left", "right")}
        for side, network in sides.items():
            self.save("in/" + published_name(side, 0), network.state_dict())
        self.import_folder()
        patient = Path(os.environ["CATHLENS_TEST_DATA"]) / "studies/patient-3"
        (study,) = self.cathlens("analyze", patient, "--json")["studies"]
        self.assertIn("8.3 points too low", study["regressor"]["accuracy"])
        for side, network in sides.items():
            files = [run["file"] for run in study["runs"] if run["used"] and run["side"] == side]
            at_15_frames_a_second = [np.repeat(pydicom.dcmread(file).pixel_array, 2, axis=0) for file in files]
            features = network.mvl_features([networks.middle_32(run) for run in at_15_frames_a_second])
            expected = network.mvl_score(features)
            self.assertGreater(abs(network.mvl_score(1.01 * features) - expected), 0.02, "it would hide an error")
            self.assertAlmostEqual(study["regressor"]["unrounded"][side], expected, delta=0.005)


class Hub(http.server.BaseHTTPRequestHandler):
    """Redirects as a model hub does, honours Range, and can break off or corrupt what it sends."""

    def do_GET(self):
        if self.path.startswith("/resolve/"):
            self.send_response(302)
            self.send_header("Location", self.path.replace("/resolve/", "/files/"))
            self.end_headers()
            return
        server = self.server
        whole = (server.folder / self.path.removeprefix("/files/")).read_bytes()
        first = int(self.headers.get("Range", "bytes=0-")[6:-1]) if server.resumes else 0
        server.requests.append((Path(self.path).name, first))
        self.send_response(206 if first else 200)
        self.send_header("Content-Length", str(len(whole) - first))
        if first:
            self.send_header("Content-Range", f"bytes {first}-{len(whole) - 1}/{len(whole)}")
        self.end_headers()
        self.wfile.write(server.spoil(whole[first:]))

    def log_message(self, *_):
        pass


class Download(Checkpoints):
    def setUp(self):
        super().setUp()
        self.hub = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), Hub))
        self.hub.folder, self.hub.requests, self.hub.resumes = self.folder / "hub", [], True
        threading.Thread(target=self.hub.serve_forever, daemon=True).start()
        self.addCleanup(self.hub.shutdown)

        (entry,) = json.loads((Path(__file__).parents[2] / "models/catalogue.json").read_text())["packs"]
        self.states = {}
        for side in ("left", "right"):
            entry[side] = entry[side][:2]
            for fold, file in enumerate(entry[side]):
                self.states[side, fold] = narrow_checkpoint(3, len(self.states))
                self.save("hub/" + published_name(side, fold), self.states[side, fold])
                file["sha256"] = hashlib.sha256((self.folder / "hub" / file["path"]).read_bytes()).hexdigest()
        entry["address"] = f"http://127.0.0.1:{self.hub.server_port}/resolve/"
        self.library.mkdir(parents=True)
        (self.library / "catalogue.json").write_text(json.dumps({"packs": [entry]}))

    def install(self, spoil=bytes, status=0):
        self.hub.spoil = spoil
        return self.cathlens("models", "install", "mvl", status=status)

    def test_happens_only_when_asked_and_resumes(self):
        self.assertEqual([pack["name"] for pack in self.cathlens("models", "--json")["published"]], ["mvl"])
        self.assertEqual(self.hub.requests, [])
        self.assertIn("carries on", self.install(lambda body: body[:5000], status=1))
        self.assertIn("R² 0.07", self.install())
        self.assertEqual([first for _, first in self.hub.requests], [0, 5000, 0, 0, 0])
        self.assert_holds("mvl", "right-2", self.states["right", 1])
        self.assertEqual(sorted(path.name for path in self.library.iterdir()), ["catalogue.json", "mvl"])
        self.assertEqual(self.cathlens("models", "--json")["published"], [])

    def test_starts_again_where_the_server_cannot_resume(self):
        self.hub.resumes = False
        self.install(lambda body: body[:5000], status=1)
        self.install()
        self.assert_holds("mvl", "left", self.states["left", 0])

    def test_refuses_a_file_with_the_wrong_checksum(self):
        self.assertIn("does not match its checksum", self.install(lambda body: body[::-1], status=1))
        self.assertFalse((self.library / "mvl").exists())
        self.install()


if __name__ == "__main__":
    unittest.main()
