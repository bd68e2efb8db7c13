"""The command line as a script sees it: its JSON, its files and its exit status."""

import json
import os
import unittest

import numpy as np
import pydicom
from PIL import Image
from program import WithProgram


def write_run(path, frames):
    dataset = pydicom.Dataset()
    dataset.SOPClassUID = pydicom.uid.XRayAngiographicImageStorage
    dataset.StudyInstanceUID = "1.2.3"
    dataset.PatientName = "Test^Case\x1b[2J"
    dataset.Modality = "XA"
    dataset.FrameTime = 40
    dataset.PositionerPrimaryAngle = -32
    dataset.PositionerSecondaryAngle = 2
    dataset.set_pixel_data(frames, "MONOCHROME2", 12)
    dataset.save_as(path, enforce_file_format=True)


class Commands(WithProgram):
    def setUp(self):
        super().setUp()
        self.frames = np.random.default_rng(1).integers(500, 1500, (11, 40, 60), dtype=np.uint16)
        write_run(self.folder / "run", self.frames)

    def test_inspect_lists_runs_and_skipped_files(self):
        (self.folder / "notes.txt").write_text("no image")
        found = self.cathlens("inspect", ".", "--json")
        (run,) = found["studies"][0]["runs"]
        self.assertEqual(run["file"], str(self.folder / "run"))
        self.assertEqual((run["frames"], run["rows"], run["columns"]), (11, 40, 60))
        self.assertEqual(run["frame_times_ms"][:2], [0, 40])
        self.assertEqual(run["projection"], "RAO 32 CRA 2")
        self.assertIsNone(run["mm_per_pixel"])
        reason = "not a DICOM file, video clip, .npy array or ZIP archive"
        self.assertEqual(found["skipped"], [{"file": str(self.folder / "notes.txt"), "reason": reason}])

    def test_a_name_cannot_drive_the_terminal(self):
        self.assertNotIn("\x1b", self.cathlens("inspect", "run"))

    def test_export_writes_frames_in_order_and_overwrites_none(self):
        self.cathlens("export", "run", "--format", "png", "--out", "png")
        pictures = np.stack([Image.open(file) for file in sorted((self.folder / "png").iterdir())])
        self.assertEqual(pictures.dtype, np.uint8)
        self.assertGreater(np.corrcoef(pictures.ravel(), self.frames.ravel())[0, 1], 0.999)
        self.assertLess(max((pictures == 0).mean(), (pictures == 255).mean()), 0.005)
        self.assertIn("already holds", self.cathlens("export", "run", "--out", "png", status=1))

    def test_analyze_gives_null_and_a_reason_for_what_it_cannot_know(self):
        (study,) = self.cathlens("analyze", "run", "--json")["studies"]
        self.assertFalse(study["runs"][0]["used"])
        self.assertTrue(study["runs"][0]["reason"])
        self.assertEqual([study[key] for key in ("draft", "regressor", "treatment")], [None] * 3)
        self.assertEqual(set(study["unavailable"]), {"draft", "regressor", "treatment"})

    def test_analyze_passes_a_bad_study_and_resumes_a_cohort_after_a_kill(self):
        self.cathlens("simulate", "--studies", 4, "--size", 128, "--frame-rate", 3, "--out", "cohort")
        for file in (sorted((self.folder / "cohort/studies").iterdir())[1]).iterdir():
            os.truncate(file, file.stat().st_size // 2)
        command = ("analyze", "cohort/studies", "--precision", "fp32", "--json")
        whole = self.cathlens(*command)
        self.assertEqual(sorted(study["draft"] is None for study in whole["studies"]), [False] * 3 + [True])

        with self.start(*command) as process:
            next(line for line in process.stdout if line == "}\n")
            process.kill()
        self.assertEqual(self.cathlens(*command, notice="Resumed: [1-4] of 4 studies"), whole)
        self.assertEqual(list((self.folder / "cache/cathlens/unfinished").iterdir()), [])

    def test_segment_writes_at_the_pictures_size_and_passes_over_a_bad_one(self):
        Image.new("RGB", (300, 200), "grey").save(self.folder / "a.JPG")
        (self.folder / "b.png").write_bytes(b"")
        summary = self.cathlens("segment", ".", "--out", "out", "--json")
        self.assertEqual((summary["pictures"], len(summary["skipped"])), (1, 1))
        for layer in ("segments", "stenosis"):
            with Image.open(self.folder / f"out/a.{layer}.png") as picture:
                self.assertEqual((picture.size, picture.mode), ((300, 200), "L"))
        self.assertEqual(json.loads((self.folder / "out/a.lesions.json").read_text()), [])

    def test_score_and_agree(self):
        worksheet = {"dominance": "left", "lesions": [{"segments": ["5", "6", "11"], "medina": "111"}]}
        (self.folder / "w.json").write_text(json.dumps(worksheet))
        score = self.cathlens("score", "w.json", "--json")
        self.assertEqual((score["total"], score["band"], score["warnings"]), (26, "intermediate", []))

        (self.folder / "t.csv").write_text("study,A,B,C\n1,10,12,\n2,20,26,21\n")
        pairs = self.cathlens("agree", "t.csv", "--json")["pairs"]
        self.assertEqual(
            [(pair["reference"], pair["other"], pair["n"], pair["bias"]) for pair in pairs],
            [("A", "B", 2, 4), ("A", "C", 1, 1), ("B", "C", 1, -5)],
        )
        self.assertIsNone(pairs[1]["sd"])

    def test_train_writes_a_usable_pack_and_again_into_the_same_folder(self):
        for half, category in (("syntax", 2), ("stenosis", 26)):
            outline = {"id": 1, "image_id": 1, "category_id": category, "segmentation": [[5, 5, 20, 5, 20, 50, 5, 50]]}
            coco = {"images": [{"id": 1, "file_name": "1.png"}], "annotations": [outline]}
            for split in ("train", "val"):
                folder = self.folder / "arcade" / half / split
                (folder / "images").mkdir(parents=True)
                (folder / "annotations").mkdir()
                picture = Image.new("L", (64, 64), 160)
                picture.paste(80, (5, 5, 20, 50))
                picture.save(folder / "images/1.png")
                (folder / f"annotations/{split}.json").write_text(json.dumps(coco))
        briefly = ("--steps", "1", "--strip-steps", "1", "--simulated", "0", "--json")
        for out in ("mine/", "mine"):
            trained = self.cathlens("train", "anatomy", "arcade", "--out", out, *briefly)
            self.assertEqual(trained["pack"], str(self.folder / "mine"))
        used = self.cathlens("segment", "arcade/syntax/val/images", "--out", "out", "--pack", "mine", "--json")
        self.assertEqual(used["pack"], "mine")

    def test_bad_input_exits_with_1_and_bad_usage_with_2(self):
        (self.folder / "deep.json").write_text("[" * 100_000)
        self.assertIn("nested", self.cathlens("score", "deep.json", status=1))
        self.assertIn("missing: No such file", self.cathlens("inspect", "missing", status=1))
        self.assertIn("no model pack named", self.cathlens("analyze", "run", "--pack", "other", status=1))
        self.assertIn("no display", self.cathlens("run", status=1))
        for usage in (["inspect"], ["export", "run"], ["score", "a", "b"], ["analyze", "run", "--device", "x"]):
            self.cathlens(*usage, status=2)

    def test_every_command_has_help_with_an_example(self):
        commands = "inspect export analyze segment score agree simulate train evaluate models".split()
        commands += ["train anatomy", "train synseq"]
        commands += [f"models {verb}" for verb in ("install", "add", "import", "use", "remove")]
        for command in commands:
            self.assertIn(f"Example: cathlens {command}", self.cathlens(*command.split(), "--help"))


if __name__ == "__main__":
    unittest.main()
