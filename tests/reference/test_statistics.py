"""`cathlens agree` against SciPy, scikit-learn and pingouin."""

import os
import unittest
from pathlib import Path

import numpy as np
import pandas as pd
import pingouin
from scipy import stats
from sklearn import metrics
from workflows.program import WithProgram

pingouin.options |= {key: None for key in pingouin.options if key.startswith("round")}


def band(scores):
    return np.digitize(np.floor(2 * scores + 0.5) / 2, [22, 32], right=True)


def kappa(reference, other):
    return metrics.cohen_kappa_score(band(reference), band(other), labels=[0, 1, 2], weights="linear")


def f1(reference, other):
    return metrics.f1_score(band(reference), band(other), average="weighted")


RESAMPLED = {"mae": metrics.mean_absolute_error, "r2": metrics.r2_score, "weighted_kappa": kappa, "weighted_f1": f1}


class Statistics(WithProgram):
    def check(self, file):
        table = pd.read_csv(file)
        pairs = self.cathlens("agree", file, "--json")["pairs"]
        self.assertTrue(pairs)
        for pair in pairs:
            with self.subTest(f"{pair['other']} against {pair['reference']}"):
                both = table[["study", pair["reference"], pair["other"]]].dropna()
                self.check_pair(pair, both, *both.iloc[:, 1:].to_numpy(float).T)

    def check_pair(self, got, both, reference, other):
        def same(value, wanted):
            np.testing.assert_allclose(value, wanted, rtol=1e-7, atol=1e-9)

        difference, mean = other - reference, (other + reference) / 2
        same(got["intervals"]["bias"], stats.ttest_1samp(difference, 0).confidence_interval())
        for key, sign in (("lower", -1), ("upper", 1)):
            limit = difference.mean() + sign * 1.96 * difference.std(ddof=1)
            same(got[key], limit)
            same(got["intervals"][key], stats.t.interval(0.95, len(mean) - 1, limit, 3**0.5 * stats.sem(difference)))
        line = stats.linregress(mean, difference)
        same([got["slope"], got["slope_p"]], [line.slope, line.pvalue])

        icc = pingouin.intraclass_corr(both.melt("study"), "study", "variable", "value").iloc[1]
        self.assertIn(icc["Type"], ("ICC2", "ICC(A,1)"))
        same(got["icc"], icc["ICC"])
        same(got["intervals"]["icc"], icc.iloc[-1])

        same(got["confusion"], metrics.confusion_matrix(band(reference), band(other), labels=[0, 1, 2]))
        for index, name in enumerate(("low", "intermediate", "high")):
            within = difference[band(mean) == index]
            same(
                [got["within_bands"][name][key] for key in ("n", "bias", "sd")],
                [len(within), within.mean(), within.std(ddof=1)],
            )

        for key, figure in RESAMPLED.items():
            same(got[key], figure(reference, other))
            options = {"paired": True, "vectorized": False, "method": "percentile", "n_resamples": 2000, "rng": 1}
            low, high = stats.bootstrap((reference, other), figure, **options).confidence_interval
            # Two bootstraps differ by chance: here by about a fiftieth of the interval's width at each end.
            np.testing.assert_allclose(got["intervals"][key], [low, high], atol=0.08 * (high - low))

    def test_on_seeded_scores_with_a_proportional_bias_and_gaps(self):
        chance = np.random.default_rng(6)
        first = np.round(2 * chance.gamma(2, 11, 90)) / 2
        second = np.clip(np.round(2 * (0.8 * first + chance.normal(2, 4, 90))) / 2, 0, None)
        second[::9] = np.nan
        pd.DataFrame({"study": range(90), "A": first, "B": second}).to_csv(self.folder / "scores.csv", index=False)
        self.check(self.folder / "scores.csv")

    @unittest.skipUnless(os.environ.get("CATHLENS_TEST_DATA"), "CATHLENS_TEST_DATA is not set")
    def test_on_three_experts(self):
        self.check(Path(os.environ["CATHLENS_TEST_DATA"]) / "readers/three_experts.csv")


if __name__ == "__main__":
    unittest.main()
