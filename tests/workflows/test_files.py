"""Every kind of file that CathLens opens, and every kind of bad one, as written by other programs."""

import json
import random
import struct
import subprocess
import unittest
import zipfile

import numpy as np
import samples
from PIL import Image
from program import WithProgram
from pydicom import uid
from samples import FRAMES, saved, xa


class Files(WithProgram):
    def exported(self, path, *options):
        out = self.folder / "exported" / str(path).replace("/", "_")
        self.cathlens("export", path, "--format", "png", "--out", out, *options)
        return np.stack([Image.open(file) for file in sorted(out.iterdir())])

    def runs(self, *paths):
        return [study["runs"] for study in self.cathlens("inspect", *paths, "--json")["studies"]]

    def assert_alike(self, shown, frames):
        self.assertEqual(shown.shape, frames.shape)
        for got, wanted in zip(shown, frames, strict=True):
            self.assertGreater(np.corrcoef(got.ravel(), wanted.ravel())[0, 1], 0.997)

    def test_every_format_shows_the_same_frames_at_the_same_times(self):
        for file in samples.write_samples(self.folder / "samples"):
            with self.subTest(file.name):
                self.assert_alike(self.exported(file), FRAMES)
                ((run,),) = self.runs(file)
                self.assertIsNone(run["damage"])
                self.assertEqual(run["ecg_samples"], 60 if file.name == "everything" else None)
                if file.suffix == ".npy":
                    self.assertIsNone(run["frame_times_ms"])
                else:
                    np.testing.assert_allclose(run["frame_times_ms"], 40 * np.arange(6), atol=0.01)

    def test_a_clip_keeps_its_greys_and_is_turned_upright(self):
        samples.write_clip(self.folder / "a.mp4", *samples.CLIPS["h264.mp4"])
        self.assertLess(np.abs(self.exported("a.mp4") - FRAMES.astype(int)).mean(), 2)
        turn = ["ffmpeg", "-v", "error", "-display_rotation", "90", "-i", "a.mp4", "-c", "copy", "b.mp4"]
        subprocess.run(turn, cwd=self.folder, check=True)
        self.assert_alike(self.exported("b.mp4"), np.rot90(FRAMES, axes=(1, 2)))

    def test_white_that_lossy_compression_overshoots_stays_white(self):
        frames = np.zeros((1, 32, 32), np.uint8)
        frames[:, 5:21, 5:21] = 127
        streams = samples.pictures(frames, "JPEG", quality=30)
        (self.folder / "run").write_bytes(samples.compressed(xa(frames, bits=7), uid.JPEGBaseline8Bit, streams))
        self.assertGreater(self.exported("run")[:, 6:20, 6:20].min(), 150)

    def test_clips_are_studies_of_their_own_until_joined_and_arrays_go_by_folder(self):
        for number in range(2):
            samples.write_clip(self.folder / f"{number}.mkv", "-c:v", "ffv1", frames=FRAMES + number)
            (self.folder / f"study{number}").mkdir()
            for run in range(3):
                np.save(self.folder / f"study{number}/{run}.npy", FRAMES + 3 * number + run)
        (self.folder / "run").write_bytes(saved(xa()))
        self.assertEqual([len(runs) for runs in self.runs(".")], [1, 3, 3, 1, 1])
        joined = self.cathlens("analyze", "0.mkv", "1.mkv", "run", "--join-clips", "--json")
        self.assertEqual([len(study["runs"]) for study in joined["studies"]], [2, 1])

    def test_a_zip_of_two_patients_opens_like_its_folder_and_is_left_as_it_was(self):
        members = {
            "a\\RUN1": saved(xa(PatientID="1")),
            "./b/RUN1": saved(xa(PatientID="2")),
            "viewer.exe": b"MZ",
            "/": b"",
        }
        samples.write_zip(self.folder / "disc.ZIP", members)
        before = (self.folder / "disc.ZIP").read_bytes()
        files = [run["file"] for (run,) in self.runs("disc.ZIP")]
        self.assertEqual(files, [str(self.folder / "disc.ZIP" / name) for name in ("a/RUN1", "b/RUN1")])
        self.assert_alike(self.exported(files[1]), FRAMES)
        self.assertEqual((self.folder / "disc.ZIP").read_bytes(), before)

    def test_what_is_past_a_limit_or_damaged_is_refused_by_name(self):
        run = saved(xa())
        samples.write_zip(self.folder / "bomb.zip", {"RUN1": run + bytes(30_000_000)}, zipfile.ZIP_BZIP2)
        samples.write_zip(self.folder / "climbs.zip", {"a/../../RUN1": run})
        samples.write_zip(self.folder / "rooted.zip", {"/RUN1": run})
        samples.write_zip(self.folder / "whole.zip", {"RUN1": run})
        samples.write_zip(self.folder / "outer.zip", {"inner.zip": (self.folder / "whole.zip").read_bytes()})
        (self.folder / "cut.zip").write_bytes((self.folder / "whole.zip").read_bytes()[:900])
        (self.folder / "playlist.mp4").write_text("ffconcat version 1.0\nfile whole.zip\n")
        (self.folder / "headless").write_bytes(run[: run.index(b"\xe0\x7f\x10\x00")])
        (self.folder / "empty").touch()
        np.save(self.folder / "wide.npy", np.zeros((1, 1, 5000), np.uint8))
        for depth in (64, 65, 200_000):
            opening = struct.pack("<HH2sHIHHI", 0x40, 0xA730, b"SQ", 0, 0xFFFFFFFF, 0xFFFE, 0xE000, 0xFFFFFFFF)
            closing = struct.pack("<HHIHHI", 0xFFFE, 0xE00D, 0, 0xFFFE, 0xE0DD, 0)
            pixels = run.index(b"\xe0\x7f\x10\x00")
            (self.folder / f"deep{depth}").write_bytes(run[:pixels] + opening * depth + closing * depth + run[pixels:])
        causes = {
            "bomb.zip": "expands more than the limit of 1000",
            "climbs.zip": "outside itself",
            "rooted.zip": "outside itself",
            "outer.zip": "inside another",
            "cut.zip": "cut short",
            "playlist.mp4": "not a DICOM file, video clip",
            "headless": "cut short",
            "empty": "empty",
            "wide.npy": "the limit is 4096",
            "deep65": "deeper than the limit of 64",
            "deep200000": "deeper than the limit of 64",
        }
        for name, cause in causes.items():
            self.assertRegex(self.cathlens("inspect", name, status=1), f"{name}.*: .*{cause}")
        self.assertEqual(len(self.runs("deep64")), 1)

    def test_a_cut_file_plays_its_whole_frames_but_is_not_analysed(self):
        frames = samples.moving_disc(40)
        (self.folder / "run").write_bytes(saved(xa(frames)))
        np.save(self.folder / "run.npy", frames)
        samples.write_clip(self.folder / "run.avi", *samples.CLIPS["mjpeg.avi"], frames=frames)
        samples.write_clip(self.folder / "run.mkv", *samples.CLIPS["lossless.mkv"], frames=frames)
        samples.write_clip(
            self.folder / "run.mov", "-c:v", "mjpeg", "-q:v", "1", "-movflags", "faststart", frames=frames
        )
        for file in sorted(self.folder.glob("run*")):
            with self.subTest(file.name):
                file.write_bytes(file.read_bytes()[: file.stat().st_size * 3 // 4])
                shown = self.exported(file)
                self.assertIn(len(shown), range(24, 32))
                self.assert_alike(shown, frames[: len(shown)])
                (study,) = self.cathlens("analyze", file, "--json")["studies"]
                self.assertRegex(study["runs"][0]["reason"], f"{file.name}: .*cut short")

    def test_mp4_keeps_each_frames_time_and_holds_no_patient_details(self):
        frames = samples.moving_disc(6, 47, 63)
        gaps = {"FrameTime": None, "FrameTimeVector": [0, 40, 40, 120, 40, 60]}
        run = xa(frames, PatientName="Doe^Jane", PatientID="A7654", WindowCenter=128, WindowWidth=256, **gaps)
        (self.folder / "run").write_bytes(saved(run))
        self.cathlens("export", "run", "--format", "mp4", "--out", "a:b.mp4")
        video = self.folder / "a:b.mp4"
        probe = ["ffprobe", "-v", "error", "-of", "json", "-show_streams", "-show_frames", video]
        facts = json.loads(subprocess.run(probe, capture_output=True, check=True).stdout)
        self.assertEqual([float(frame["pts_time"]) for frame in facts["frames"]], [0, 0.04, 0.08, 0.2, 0.24, 0.3])
        self.assertEqual([facts["streams"][0][key] for key in ("codec_name", "duration")], ["h264", "0.360000"])
        decode = [
            "ffmpeg",
            "-v",
            "error",
            "-i",
            video,
            "-fps_mode",
            "passthrough",
            "-f",
            "rawvideo",
            "-pix_fmt",
            "gray",
            "-",
        ]
        shown = np.frombuffer(subprocess.run(decode, capture_output=True, check=True).stdout, np.uint8)
        self.assertLess(np.abs(shown.reshape(6, 48, 64)[:, :47, :63] - frames.astype(int)).mean(), 1.5)
        self.assertNotRegex(video.read_bytes(), b"Doe|A7654")
        self.assertIn("already exists", self.cathlens("export", video, "--out", video, status=1))

    def test_burned_in_details_are_exported_only_when_asked_for(self):
        (self.folder / "run").write_bytes(saved(xa(BurnedInAnnotation="YES")))
        self.assertIn("burned into its pixels", self.cathlens("export", "run", "--out", "png", status=1))
        self.assert_alike(self.exported("run", "--patient-details"), FRAMES)

    def test_no_mutated_file_stops_the_decoder(self):
        chance = random.Random(5)
        (self.folder / "mutants").mkdir()
        for file in samples.write_samples(self.folder / "samples"):
            for number in range(60):
                content = bytearray(file.read_bytes())
                for _ in range(chance.choice((1, 2, 8))):
                    at = chance.randrange(min(len(content), chance.choice((1200, len(content)))))
                    new = chance.choice((b"", b"\0\0", b"\xff" * 4, b"-9", b"1e9", chance.randbytes(1)))
                    content[at : at + (len(new) or chance.randrange(1, 9))] = new
                (self.folder / f"mutants/{number}-{file.name}").write_bytes(content)
        found = self.cathlens("inspect", "mutants", "--json")
        self.assertGreater(len(found["skipped"]), 500)
        unexplained = r"the decoder|OpenCV|std::|vector|basic_string"
        for skipped in found["skipped"]:
            self.assertNotRegex(skipped["reason"], unexplained, skipped["file"])


if __name__ == "__main__":
    unittest.main()
