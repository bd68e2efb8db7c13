"""The treatment paper's three trainers and its tables, checked against SciPy and scikit-learn."""

import csv
import datetime
import json
import unittest
from xml.etree import ElementTree

import numpy as np
import openpyxl
import torch
import torchvision
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from program import WithProgram
from safetensors.torch import load_file, save_file
from scipy import stats
from sklearn import calibration, linear_model, metrics

TINY = "--width 2 --input-size 32 --rate 1e-2".split()
NOTES = "never vary: previous_cabg"


class Treatment(WithProgram):
    def simulate(self, studies, *options, rate=1):
        self.cathlens("simulate", "--studies", studies, "--size", 64, "--frame-rate", rate, "--out", "cohort", *options)

    def rows_of(self, table):
        with (self.folder / table).open() as file:
            return list(csv.DictReader(file))

    def train(self, name, *options, notice=NOTES):
        self.cathlens("train", "treatment", "cohort", *TINY, "--out", name, *options, notice=notice)
        return json.loads((self.folder / name / "manifest.json").read_text())

    def test_a_workbook_trains_the_same_weights_as_the_csv_and_both_say_what_was_left_out(self):
        self.simulate(50)
        rows = self.rows_of("cohort/labels.csv")
        options = ["--inputs", "clinical", "--folds", 1, "--epochs", 2]
        single = sum(row["vessels"] == "1" for row in rows)
        expected = self.train("plain", *options, notice=f"Rows left out, not multivessel disease: {single}")
        left_out = [row["row"] for row in self.rows_of("plain/training/left-out.csv")]
        self.assertEqual(left_out, [f"line {line}" for line, row in enumerate(rows, 2) if int(row["vessels"]) < 2])

        for name, epoch in (("windows", None), ("mac", CALENDAR_MAC_1904)):
            book = openpyxl.Workbook()
            book.epoch = epoch or book.epoch
            book.active.append(["Exported for the heart team"])
            sheet = book.create_sheet("Decisions")
            for cells in (["Decisions, 2026"], [], [None, *rows[0]]):
                sheet.append(cells)
            for row in rows:
                date = row["treatment_date"] and datetime.date.fromisoformat(row["treatment_date"])
                typed = {"treatment_date": date, "bmi": float(row["bmi"]), "diabetes": row["diabetes"] == "1"}
                sheet.append([None, *(row | typed).values()])
            book.save(self.folder / f"{name}.xlsx")
            self.assertEqual(self.train(name, *options, "--labels", f"{name}.xlsx")["sha256"], expected["sha256"])

        (self.folder / "cut.xlsx").write_bytes((self.folder / "mac.xlsx").read_bytes()[:3000])
        train = ["train", "treatment", "cohort", *TINY, "--out", "cut", "--labels", "cut.xlsx"]
        self.assertIn("cut.xlsx: is a ZIP archive that is damaged", self.cathlens(*train, status=1))

    def test_every_ablation_trains_and_is_evaluated_on_the_same_patients(self):
        self.simulate(20, "--multivessel", rate=2)
        ablations = {
            "baseline": "--inputs image --no-key-frames --no-filter",
            "one": "--channels 1",
            "five": "--channels 5 --sampling full-sequence",
            "seven": "--channels 7 --sampling representative-set",
        }
        cards = {
            name: self.train(name, "--folds", 1, "--epochs", 1, *options.split()) for name, options in ablations.items()
        }
        self.assertEqual(cards["baseline"]["architecture"]["clinical_means"], [])
        self.assertEqual(load_file(self.folder / "seven/network.safetensors")["backbone.conv1.weight"].shape[1], 7)
        packs = [word for name in ablations for word in ("--pack", name)]
        report = self.cathlens("evaluate", "cohort", *packs, "--json", notice=NOTES)
        self.assertEqual([method["folds"][0]["studies"] for method in report["methods"]], [4] * 4)
        self.assertIn("not treatment", self.cathlens("evaluate", "cohort", *packs, "--pack", "demo", status=1))

    def test_the_tables_agree_with_scipy_and_scikit_learn(self):
        self.simulate(80, "--multivessel")
        card = self.train("clinical", "--inputs", "clinical", "--epochs", 3)
        self.train("both", "--epochs", 1)
        evaluate = ["evaluate", "cohort", "--pack", "clinical", "--pack", "both", "--baselines"]
        report = self.cathlens(*evaluate, "--out", "results", "--json", notice=NOTES)
        rows = self.rows_of("results/predictions.csv")
        self.assertCountEqual([row["row"] for row in rows], [f"line {line}" for line in range(2, 82)])
        truth = np.array([row["treatment"] == "CABG" for row in rows])
        column = {
            name: np.array([float(row[name]) for row in rows]) for name in rows[0] if name not in ("row", "treatment")
        }
        folds = [column["fold"] == fold for fold in range(1, 6)]

        areas = {}
        for method in report["methods"]:
            probability, votes = column[method["name"]], column[method["name"] + " votes"]
            choice = np.where(votes == 0.5, ~truth, votes > 0.5)
            areas[method["name"]] = [metrics.roc_auc_score(truth[fold], probability[fold]) for fold in folds]
            for key, expected in (
                ("auc", areas[method["name"]]),
                ("auc_of_votes", [metrics.roc_auc_score(truth[fold], votes[fold]) for fold in folds]),
                ("f1", [metrics.f1_score(truth[fold], choice[fold]) for fold in folds]),
                ("accuracy", [metrics.accuracy_score(truth[fold], choice[fold]) for fold in folds]),
            ):
                np.testing.assert_allclose([fold[key] for fold in method["folds"]], expected, atol=1e-9)
                self.assertAlmostEqual(method["fold_sd"][key], np.std(expected, ddof=1))
            bins = [[each[key] for each in method["calibration"]] for key in ("cabg_share", "probability")]
            np.testing.assert_allclose(bins, calibration.calibration_curve(truth, probability, n_bins=10), atol=1e-9)
            np.testing.assert_allclose(
                [method["syntax"][key] for key in "rp"], stats.pearsonr(probability, column["syntax"])
            )
        for test in report["t_tests"]:
            np.testing.assert_allclose(
                [test["t"], test["p"]], stats.ttest_rel(areas["clinical"], areas[test["against"]]), atol=1e-9
            )
        self.assertIn(f"AUC {np.mean(areas['clinical']):.2f}", card["accuracy"])
        self.check_logistic_regression(rows, truth, column["Logistic regression"], folds[0])

        for chart, words in (("roc", "Random forest, AUC"), ("roc-folds", "Fold 5"), ("calibration", "Boosted trees")):
            self.assertIn(words, "".join(ElementTree.parse(self.folder / f"results/{chart}.svg").getroot().itertext()))
        self.assertRegex(self.cathlens(*evaluate, notice=NOTES), r"(?s)80 SIMULATED studies.* ± .*t-tests.*SYNTAX")

    def check_logistic_regression(self, rows, truth, found, tested):
        """The first pack's features are the clinical values, once for each view."""
        labels = self.rows_of("cohort/labels.csv")
        patients = [labels[int(row["row"].split()[1]) - 2] for row in rows]
        files = [run["file"].split("/")[1] for run in self.rows_of("cohort/runs.csv")]
        views = np.array([files.count(patient["patient_id"]) for patient in patients])[~tested]
        values = np.array([list(map(float, list(patient.values())[-11:])) for patient in patients])
        seen = values[~tested].repeat(views, 0)
        scaled = (values - seen.mean(0)) / np.where(seen.std(0) > 0, seen.std(0), np.inf)
        reference = linear_model.LogisticRegression(tol=1e-8).fit(scaled[~tested], truth[~tested], views)
        np.testing.assert_allclose(found[tested], reference.predict_proba(scaled[tested])[:, 1], atol=0.01)

    def test_a_filter_starts_from_imagenet_and_learns_to_tell_the_sides(self):
        self.simulate(30)
        self.cathlens(
            "train",
            "filter",
            "cohort",
            "--width",
            4,
            "--input-size",
            64,
            "--rate",
            1e-2,
            "--one-cycle",
            "--epochs",
            12,
            "--out",
            "narrow",
        )
        method = self.cathlens("evaluate", "cohort", "--pack", "narrow", "--json")["methods"][0]
        self.assertGreater(method["auc"], 0.9)

        torch.manual_seed(1)
        start = torchvision.models.resnet50().state_dict()
        save_file(start, self.folder / "imagenet.safetensors")
        runs = (self.folder / "cohort/runs.csv").read_text().splitlines(keepends=True)
        (self.folder / "few.csv").write_text("".join(runs[:20]))
        train = [
            "train",
            "filter",
            "cohort",
            "--labels",
            "few.csv",
            "--imagenet",
            "imagenet.safetensors",
            "--epochs",
            1,
        ]
        self.cathlens(*train, "--input-size", 32, "--rate", 1e-8, "--out", "full")
        trained = load_file(self.folder / "full/network.safetensors")
        for name in ("conv1.weight", "layer4.2.conv3.weight", "layer2.0.bn3.weight"):
            torch.testing.assert_close(trained[f"backbone.{name}"], start[name], atol=1e-6, rtol=0)
        self.assertIn("64 wide", self.cathlens(*train, "--width", 8, "--out", "refused", status=1))

    def test_a_selector_learns_and_takes_over_the_key_frames_when_asked(self):
        self.simulate(12, rate=4)
        train = ["train", "selector", "cohort", "--width", 4, "--input-size", 64, "--rate", 1e-2, "--one-cycle"]
        self.cathlens(*train, "--epochs", 6, "--method", "supervised", "--out", "ours", notice="|left out")
        ours, anatomy = self.cathlens(
            "evaluate", "cohort", "--pack", "ours", "--pack", "anatomy", "--json", notice="does not list"
        )["methods"]
        self.assertGreater(ours["auc"], 0.9)
        self.assertEqual(ours["frames"], anatomy["frames"])

        self.cathlens("models", "add", "ours")
        for command, source in (("add", "anatomy"), ("use", "ours"), ("stop", "anatomy")):
            if command != "add":
                self.cathlens("models", command, "ours")
            study = self.cathlens("analyze", "cohort/studies/SIM-1-0001/run-1.dcm", "--json")["studies"][0]
            self.assertEqual(study["run_packs"]["key_frames"], source)


if __name__ == "__main__":
    unittest.main()
