"""Measures CathLens. With no part named, it compares the analysis with its peers."""

import argparse
import functools
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import draft_accuracy
import gdcm
import numpy as np
import psutil
import pydicom
import speed
import Xlib.display
import Xlib.X
from pydicom.encaps import encapsulate, generate_frames

CORES = len(os.sched_getaffinity(0))
REPEATS = 5
IDENTITY = ("StudyInstanceUID", "PatientID", "PatientName", "PatientBirthDate", "PatientSex")


def quietly(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout


def medians(results):
    return {key: statistics.median(result[key] for result in results) for key in results[0]}


def seconds_for(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def decode_with_pydicom(file, plugin):
    pydicom.pixels.pixel_array(file, decoding_plugin=plugin)


def decode_with_gdcm(file, _):
    reader = gdcm.ImageReader()
    reader.SetFileName(str(file))
    assert reader.Read()
    # Decodes in C++ and stays there, since GetBuffer would be charged for making a Python string.
    change = gdcm.ImageChangeTransferSyntax()
    change.SetTransferSyntax(gdcm.TransferSyntax(gdcm.TransferSyntax.ExplicitVRLittleEndian))
    change.SetInput(reader.GetImage())
    assert change.Change()


class Bench:
    def __init__(self, programs, folder):
        self.cathlens = programs / "cathlens"
        self.driver = programs / "viewer-bench"
        self.folder = folder
        quietly(self.cathlens, "simulate", "--studies", 2, "--seed", 1, "--frame-rate", 30, "--out", folder / "cohort")
        self.files = sorted(file for file in (folder / "cohort/studies").rglob("*") if file.is_file())[:7]
        self.studies = {"baseline": self.write_study("+eb"), "lossless": self.write_study("+e1")}

    def write_study(self, compression):
        study = self.folder / compression
        study.mkdir()
        first = pydicom.dcmread(self.files[0], stop_before_pixels=True)
        for number, file in enumerate(self.files):
            run = pydicom.dcmread(file)
            run.update({key: first.get(key) for key in IDENTITY})
            run.save_as(self.folder / "plain")
            quietly("dcmcjpeg", compression, self.folder / "plain", study / str(number))
        (found,) = json.loads(quietly(self.cathlens, "inspect", study, "--json"))["studies"]
        assert len(found["runs"]) == 7
        return study

    def drive(self, *arguments):
        return json.loads(quietly(self.driver, *arguments))

    def launch(self):
        """Until the X server shows the window's first paint."""
        root = Xlib.display.Display().screen().root

        def is_painted():
            return any(root.get_image(4, 4, 1, 1, Xlib.X.ZPixmap, 0xFFFFFF).data)

        def once():
            while is_painted():
                time.sleep(0.01)
            with subprocess.Popen([self.cathlens, self.studies["lossless"]]) as program:
                start = time.perf_counter()
                while not is_painted() and program.poll() is None:
                    time.sleep(0.005)
                program.kill()
                return {"seconds_until_window": time.perf_counter() - start}

        return medians([once() for _ in range(REPEATS)])

    def play(self):
        results = [self.drive("play", self.studies["lossless"], self.folder / f"user{n}") for n in range(REPEATS)]
        worst = {f"worst_{key}": max(r[key] for r in results) for key in ("dropped_percent", "longest_stall_ms")}
        return medians(results) | worst

    def decode(self):
        """The peers' processes are started, and their modules imported, before the clock."""
        peers = {
            "baseline": {"pydicom_pillow": "pillow", "pydicom_gdcm": "gdcm", "gdcm": None},
            "lossless": {"pydicom_gdcm": "gdcm", "gdcm": None},
        }
        figures = {}
        for kind, study in self.studies.items():
            for workers in sorted({1, CORES}):
                with ProcessPoolExecutor(workers) as pool:
                    rounds = [self.decoding_round(study, workers, pool, peers[kind]) for _ in range(REPEATS + 1)]
                times = medians(rounds[1:])
                speedup = min(times[peer] for peer in peers[kind]) / times["cathlens"]
                figures |= {f"{kind}_{workers}_at_once_{name}_seconds": value for name, value in times.items()}
                figures[f"{kind}_{workers}_at_once_speedup"] = speedup
        return figures

    def decoding_round(self, study, workers, pool, peers):
        files = sorted(study.iterdir())
        times = {"cathlens": self.drive("decode", study, workers)["seconds"]}
        for name, plugin in peers.items():
            jobs = (decode_with_pydicom if plugin else decode_with_gdcm, files, [plugin] * len(files))
            times[name] = seconds_for(lambda jobs: list(pool.map(*jobs)), jobs)
        return times

    def memory(self):
        """100 runs of 150 frames at 1024² and 12 bits, as lossy JPEG so that they fit on a disk."""
        run = pydicom.dcmread(self.files[0])
        frames = run.pixel_array[::5].repeat(2, 1).repeat(2, 2).astype(np.uint16) * 16
        run.set_pixel_data(frames, "MONOCHROME2", 12)
        run.update({"WindowCenter": 2048, "WindowWidth": 4096})
        run.save_as(self.folder / "plain")
        quietly("dcmcjpeg", "+ee", "+q", 20, "+sr", "+bt", "+np", self.folder / "plain", self.folder / "large")
        run = pydicom.dcmread(self.folder / "large")
        streams = list(generate_frames(run.PixelData, number_of_frames=len(frames)))
        run.PixelData = encapsulate([streams[frame * len(streams) // 150] for frame in range(150)])
        run.NumberOfFrames = 150
        study = self.write_copies(run, 100)
        with psutil.Popen([self.driver, "tour", study, self.folder / "user"], stdout=subprocess.PIPE) as program:
            peak = 0
            while program.poll() is None:
                try:
                    peak = max(peak, sum(part.memory_full_info().pss for part in [program, *program.children()]))
                except psutil.NoSuchProcess:
                    continue
                time.sleep(0.2)
            return json.loads(program.stdout.read()) | {"peak_megabytes_with_helpers": peak / 1e6}

    def listing(self):
        run = pydicom.dcmread(self.files[0])
        run.set_pixel_data(run.pixel_array[:2, ::4, ::4].copy(), "MONOCHROME2", 8)
        few, many = (
            min(seconds_for(quietly, self.cathlens, "inspect", study, "--json") for _ in range(3))
            for study in (self.write_copies(run, count) for count in (2000, 20000))
        )
        start = min(seconds_for(quietly, self.cathlens, "--version") for _ in range(3))
        return {
            "seconds_for_2000": few - start,
            "seconds_for_20000": many - start,
            "ratio": (many - start) / (few - start),
        }

    def archive(self):
        figures = {}
        for database in ("sqlite", "postgresql"):
            results = [json.loads(quietly(self.driver.with_name("archive-bench"), database)) for _ in range(3)]
            figures |= {f"{database}_{name}": value for name, value in medians(results).items()}
        return figures

    def draft(self):
        program = self.driver.with_name("draft-bench")
        return medians([json.loads(quietly(program, self.studies["lossless"])) for _ in range(REPEATS)])

    def vessels(self):
        return json.loads(quietly(self.driver.with_name("vessel-bench"), 700, 60))

    def scores(self):
        return draft_accuracy.measure(self.cathlens)

    def write_copies(self, run, count):
        study = self.folder / "copies"
        shutil.rmtree(study, ignore_errors=True)
        study.mkdir()
        for number in range(count):
            run.SOPInstanceUID = f"1.2.{number + 1}"
            run.save_as(study / str(number))
        return study


def main():
    of_viewer = ["launch", "play", "decode", "listing", "memory", "archive", "draft", "vessels", "scores"]
    of_analysis = ["peers", "headline", "avx2", "ensemble", "precisions", "cohort", "training"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(of_analysis + of_viewer))
    parser.add_argument("--json", action="store_true")
    options = parser.parse_intermixed_args()
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {f"XDG_{kind}_HOME": folder for kind in ("CACHE", "CONFIG", "DATA")} | {"QT_QPA_PLATFORM": "xcb"}
        bench_of = functools.cache(lambda kind: kind(options.programs, Path(folder)))
        for part in options.parts or ["peers"]:
            figures[part] = getattr(bench_of(speed.Speed if part in of_analysis else Bench), part)()
    if options.json:
        headline = {
            name: value for name, value in figures.get("peers", {}).items() if name == "speedup_vs_stock_pytorch"
        }
        print(json.dumps(headline | figures))
        return
    for part, values in figures.items():
        print(part)
        for name, value in values.items():
            row = value if isinstance(value, dict) else {"": value}
            print(f"  {name.replace('_', ' '):56}", *(f"{key} {number:.3f} " for key, number in row.items()))


if __name__ == "__main__":
    main()
