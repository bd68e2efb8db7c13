"""The analysis against its peers. Each contestant is a process of its own, and they take turns."""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pydicom

HERE = Path(__file__).parent
STAGES = ("decode", "selector", "filter", "treatment", "synseq")
RESNET_GFLOP, R3D_GFLOP = 8.2, 831
ONLY_AVX2 = {"ONEDNN_MAX_CPU_ISA": "AVX2", "ATEN_CPU_CAPABILITY": "avx2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}
PRECISIONS = {"fp32": {"avx2"}, "bf16": {"avx512_bf16"}, "int8": {"avx512_vnni", "avx_vnni"}}


def output_of(*command):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout


def peak_megabytes(process):
    """Resident, and 0 once it has ended."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


class Contestant:
    """Answers each line with a line of JSON."""

    def __init__(self, *command, settings=None):
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"CUDA_VISIBLE_DEVICES": ""} | (settings or {}),
        )

    def ask(self, line):
        print(line, file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        time.sleep(0.3)  # Its threads spin for a while, which would slow the next contestant.
        return answer

    def finish(self):
        peak = peak_megabytes(self.process)
        self.process.communicate()
        return peak


def median_of(answers):
    return {name: statistics.median(answer[name] for answer in answers) for name in answers[0]}


def precisions_here():
    flags = set(Path("/proc/cpuinfo").read_text().split())
    return [precision for precision, needs in PRECISIONS.items() if precision == "fp32" or needs & flags]


def matrix_product_peak(precision):
    """In GFLOP/s, by oneDNN, the best of five."""
    import torch

    size = 4096
    rows = torch.randn(size, size) * 40
    if precision == "int8":
        left = rows.to(torch.int8)
        multiply, arguments = torch._int_mm, (left, left)
    else:
        left = rows.to(torch.bfloat16 if precision == "bf16" else torch.float32)
        multiply, arguments = torch.ops.mkldnn._linear_pointwise, (left, left, None, "none", [], "")
    seconds = []
    for _ in range(5):
        start = time.perf_counter()
        multiply(*arguments)
        seconds.append(time.perf_counter() - start)
    return 2 * size**3 / min(seconds) / 1e9


class Speed:
    def __init__(self, programs, folder):
        self.programs, self.folder = programs, folder / "speed"
        self.cohort_folder, self.packs = self.folder / "cohort", self.folder / "packs"
        output_of(programs / "cathlens", "simulate", "--studies", 12, "--seed", 1, "--out", self.cohort_folder)
        self.others = sorted((self.cohort_folder / "studies").iterdir())
        self.study = next(study for study in self.others if len(list(study.iterdir())) == 7)
        self.others.remove(self.study)
        (listed,) = json.loads(output_of(programs / "cathlens", "inspect", self.study, "--json"))["studies"]
        self.files = [run["file"] for run in listed["runs"]]
        self.frames = sum(run["frames"] for run in listed["runs"])

    def cathlens(self, mode, precision, study=None, regressor="regressor", settings=None):
        packs = [self.seeded_packs() / name for name in ("selector", "filter", "treatment", regressor)]
        arguments = (mode, precision, self.cohort_folder, study or self.study, *packs)
        return Contestant(self.programs / "study-bench", *arguments, settings=settings)

    def peer(self, runtime, precision, settings=None):
        # PyTorch only resizes for the others, and its idle threads must not spin beside theirs.
        settings = (settings or {}) | ({} if "pytorch" in runtime else {"OMP_WAIT_POLICY": "passive"})
        arguments = (runtime, precision, self.seeded_packs(), *self.files)
        return Contestant(sys.executable, HERE / "peers.py", *arguments, settings=settings)

    def seeded_packs(self):
        if not self.packs.exists():
            output_of(sys.executable, HERE / "seeded_packs.py", self.packs, self.others[-1])
        return self.packs

    def race(self, by_run, whole):
        """Takes functions that start the contestants. `whole` analyse the whole study, after every third run."""
        started = {}
        for name, start in (by_run | whole).items():
            started[name] = start()
            started[name].ask(0)
        answers = {name: [] for name in started}
        for run in range(len(self.files)):
            for name in [*by_run, *(whole if run % 3 == 0 else [])]:
                answers[name].append(started[name].ask(run))
        figures = {name: median_of(answers[name]) for name in whole}
        stock = answers["stock_pytorch_fp32"]
        for name in by_run:
            runs = answers[name]
            figures[name] = {stage: sum(run[stage] for run in runs) for stage in runs[0] if stage != "score"}
            figures[name] |= {
                "seconds": sum(figures[name][stage] for stage in STAGES),
                "first_result": sum(runs[0][stage] for stage in STAGES[:3]),
                "points_moved": max(abs(run["score"] - exact["score"]) for run, exact in zip(runs, stock, strict=True)),
            }
        for name, row in figures.items():
            row["speedup"] = figures["stock_pytorch_fp32"]["seconds"] / row["seconds"]
            row["peak_megabytes"] = started[name].finish()
        return figures

    def earn_precisions(self):
        """As a site's first studies would. None of them is the study that is timed."""
        for study in self.others[:3]:
            contestant = self.cathlens("study", "auto", study)
            contestant.ask("try")
            contestant.finish()

    def check(self, known):
        """How the earned precisions' answers on the timed study compare with fp32's."""
        checker = self.cathlens("study", "auto")
        figures = {name: value for name, value in checker.ask("check").items() if name not in known}
        checker.finish()
        return figures

    def peers(self):
        precisions = precisions_here()
        self.earn_precisions()
        by_run = {"stock_pytorch_fp32": lambda: self.peer("stock_pytorch", "fp32")}
        for precision in precisions:
            by_run[f"cathlens_{precision}"] = lambda precision=precision: self.cathlens("networks", precision)
            for runtime in ("tuned_pytorch", "onnx_runtime", "openvino"):
                if (runtime, precision) != ("onnx_runtime", "bf16"):  # It has no such convolution.
                    by_run[f"{runtime}_{precision}"] = lambda pair=(runtime, precision): self.peer(*pair)
        whole = {f"whole_study_{path}": lambda path=path: self.cathlens("study", path) for path in ("auto", "fp32")}
        figures = self.race(by_run, whole)

        figures["check"] = self.check(figures["whole_study_auto"])
        for precision in precisions:
            figures[f"against_{precision}_peers"] = self.against_peers(figures, precision)
        fastest = "whole_study_auto" if figures["check"]["same_answers"] else "whole_study_fp32"
        return figures | {"frames": self.frames, "speedup_vs_stock_pytorch": figures[fastest]["speedup"]}

    def against_peers(self, figures, precision):
        ours, peak = figures[f"cathlens_{precision}"], matrix_product_peak(precision)
        rows = [
            row for name, row in figures.items() if name.endswith(precision) and "synseq" in row and row is not ours
        ]
        return {f"{stage}_speedup": min(row[stage] for row in rows) / ours[stage] for stage in STAGES[1:]} | {
            "peak_gflops": peak,
            "resnet_share_of_peak": RESNET_GFLOP * self.frames / ours["selector"] / peak,
            "r3d_share_of_peak": R3D_GFLOP * len(self.files) / ours["synseq"] / peak,
            "grad_cam_share": ours["grad_cam"] / ours["seconds"],
        }

    def against_stock(self, settings=None):
        by_run = {"stock_pytorch_fp32": lambda: self.peer("stock_pytorch", "fp32", settings)}
        return self.race(by_run, {"whole_study": lambda: self.cathlens("study", "auto", settings=settings)})

    def headline(self):
        """That one ratio of `peers`, in less time."""
        self.earn_precisions()
        figures = self.against_stock()
        return figures | {"check": self.check(figures["whole_study"])}

    def avx2(self):
        """Both sides are held to AVX2, where there is only fp32."""
        return self.against_stock(ONLY_AVX2)

    def ensemble(self):
        """Five folds. The first study is the worst case: loading, fp32, and then trials, which are not timed."""
        shutil.rmtree(self.cohort_folder / "trials", ignore_errors=True)
        figures = {}
        for name, precision, lines in (("first_study", "auto", ["try"]), ("fastest", precisions_here()[-1], [0, 0])):
            contestant = self.cathlens("study", precision, regressor="ensemble")
            figures[name] = [contestant.ask(line) for line in lines][-1] | {"peak_megabytes": contestant.finish()}
        return figures

    def precisions(self):
        """The demo packs on simulated studies; and, given real ones, the anatomy pack and CATHLENS_FILTER_PACK."""
        trials = {"simulated": [self.cohort_folder / "studies"]}
        if data := os.environ.get("CATHLENS_TEST_DATA"):
            trials["real"] = [Path(data) / "studies"]
            if pack := os.environ.get("CATHLENS_FILTER_PACK"):
                trials["real_with_filter"] = [Path(data) / "studies", pack]
        return {name: json.loads(output_of(self.programs / "precision-bench", *each)) for name, each in trials.items()}

    def cohort(self):
        """`analyze` with the shipped packs, on copies of ten small studies."""
        seeds = self.folder / "seeds"
        output_of(
            self.programs / "cathlens", "simulate", "--studies", 10, "--size", 256, "--frame-rate", 2, "--out", seeds
        )
        figures = {}
        for count in (20, 200):
            copies = self.folder / f"{count} studies"
            for number, study in enumerate(sorted((seeds / "studies").iterdir()) * (count // 10)):
                (copies / str(number)).mkdir(parents=True)
                for file in study.iterdir():
                    run = pydicom.dcmread(file)
                    run.StudyInstanceUID, run.SOPInstanceUID = f"1.2.{number + 1}", pydicom.uid.generate_uid()
                    run.save_as(copies / str(number) / file.name)
            command = [self.programs / "cathlens", "analyze", copies, "--precision", precisions_here()[-1], "--json"]
            start = time.perf_counter()
            peak = 0
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
                while process.poll() is None:
                    peak = max(peak, peak_megabytes(process))
                    time.sleep(0.1)
            assert process.returncode == 0
            figures[f"{count}_studies"] = {
                "seconds_each": (time.perf_counter() - start) / count,
                "peak_megabytes": peak,
            }
        return figures

    def training(self):
        """A step on one clip, and one on 16 frames: the median of three after a first."""
        contestants = {
            "cathlens": Contestant(self.programs / "training-bench", 1, 16),
            "pytorch": Contestant(sys.executable, HERE / "training_peer.py", 1, 16),
        }
        figures = {}
        for network in ("synseq", "classifier"):
            rounds = [{name: each.ask(network)["seconds"] for name, each in contestants.items()} for _ in range(4)]
            seconds = median_of(rounds[1:])
            figures[network] = seconds | {"speedup": seconds["pytorch"] / seconds["cathlens"]}
        return figures | {"peak_megabytes": {name: each.finish() for name, each in contestants.items()}}
