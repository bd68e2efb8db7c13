"""The shipped pack's drafts against the simulator's truth."""

import json
import statistics
import subprocess
import tempfile
from pathlib import Path

# Ten studies of each, which neither training nor any threshold has seen.
SEEDS = range(701, 711)


def drafts_and_truths(cathlens, seed):
    with tempfile.TemporaryDirectory() as folder:
        for command in (
            ["simulate", "--studies", "10", "--seed", str(seed), "--frame-rate", "7.5", "--out", folder],
            ["analyze", f"{folder}/studies", "--json"],
        ):
            printed = subprocess.run([cathlens, *command], check=True, capture_output=True).stdout
        for study in json.loads(printed)["studies"]:
            yield study["draft"], json.loads(Path(folder, "truth", study["uid"], "truth.json").read_text())


def segments_of(lesions):
    return [set(lesion["segments"]) for lesion in lesions]


def share_matched(pairs):
    """Of the first list's lesions, in each pair of lists, those that share a segment with one of the second's."""
    return statistics.mean(any(one & other for other in others) for ones, others in pairs for one in ones)


def measure(cathlens):
    studies = [study for seed in SEEDS for study in drafts_and_truths(cathlens, seed)]
    drafted = [(draft, truth) for draft, truth in studies if draft]
    totals = [(draft["total"], truth["syntax"]) for draft, truth in drafted if draft["total"] is not None]
    healthy = [draft for draft, truth in drafted if not truth["lesions"]]
    lesions = [(segments_of(draft["lesions"]), segments_of(truth["lesions"])) for draft, truth in drafted]
    median = statistics.median(true for _, true in totals)
    occlusions = [
        (
            [{end["segment"]} for end in draft["possible_occlusions"]],
            segments_of(lesion for lesion in truth["worksheet"]["lesions"] if "occlusion" in lesion),
        )
        for draft, truth in drafted
    ]
    return {
        "studies": len(studies),
        "with_a_total": len(totals),
        "mean_absolute_error": statistics.mean(abs(total - true) for total, true in totals),
        "bias": statistics.mean(total - true for total, true in totals),
        "mean_absolute_error_of_the_best_constant": statistics.mean(abs(median - true) for _, true in totals),
        "lesion_recall": share_matched(pair[::-1] for pair in lesions),
        "lesion_precision": share_matched(lesions),
        "occlusions": sum(len(true) for _, true in occlusions),
        "occlusion_recall": share_matched(pair[::-1] for pair in occlusions),
        "healthy_studies": len(healthy),
    } | {
        f"{kind}_per_healthy_study": statistics.mean(len(draft[kind]) for draft in healthy)
        for kind in ("lesions", "borderline", "possible_occlusions")
    }
