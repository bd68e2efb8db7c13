#include "simulation/SimulatedCohort.h"

#include "clinical/Extent.h"
#include "errors/InputError.h"
#include "files/Files.h"
#include "imaging/NpyFile.h"
#include "imaging/Pictures.h"
#include "jobs/Parallel.h"
#include "language/Translation.h"
#include "simulation/Recording.h"
#include "simulation/Truth.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr double cardioSyntaxRate = 15;

/// What the tables need of a study once its files are written.
struct Listing {
    double score = 0;
    std::string uid;
    std::string labelRow;
    std::string runRows;
    Json cardioSyntaxEntry;
};

std::string labelHeader() {
    std::string header =
        "patient_id,study_uid,syntax,syntax_left,syntax_right,dominance,vessels,treatment,treatment_date";
    for (const ClinicalField& field : clinicalFields) {
        header += std::format(",{}", field.key);
    }
    return header + "\n";
}

std::string labelRow(const SimulatedPatient& patient, const std::string& uid) {
    std::string row = std::format("{},{},{},{},{},{},{},{},{}", patient.id(), uid, patient.score().value(),
                                  patient.score(Side::left).value(), patient.score(Side::right).value(),
                                  nameOf(patient.tree.dominance), diseasedVessels(patient.worksheet), patient.treatment,
                                  treatmentDateOf(patient));
    for (const ClinicalField& field : clinicalFields) {
        row += std::format(",{}", patient.clinical.at(field.item));
    }
    return row + "\n";
}

Json cardioSyntaxVideo(const fs::path& path, const Acquisition& run, const Angiogram& angiogram) {
    return {{"path", path.string()},
            {"artery", run.side == Side::left ? "LCA" : "RCA"},
            {"artery_prob", run.side == Side::left ? 0.0 : 1.0},
            {"shape", {angiogram.frames.size(), angiogram.segments.rows, angiogram.segments.cols}},
            {"PositionerPrimaryAngle", run.arm.primaryAngle},
            {"PositionerSecondaryAngle", run.arm.secondaryAngle}};
}

Listing writeStudy(const SimulatedPatient& patient, const SimulationPlan& plan, const fs::path& folder,
                   const Progress& progress) {
    const Sampling sampling{plan.size, plan.framesPerSecond};
    const Study study = studyOf(patient);
    const fs::path truthFolder = folder / "truth" / study.identity.uid;
    Json truth = truthOf(patient);
    Json videos = Json::array();
    std::string runRows;
    for (const Acquisition& run : planAcquisitions(patient)) {
        progress.throwIfCancelled();
        const Angiogram angiogram = film(patient, run, sampling);
        const XaRecording recording = recordingOf(patient, run, sampling, angiogram.frames);
        fs::path file = fs::path("studies") / patient.id() / std::format("run-{}.dcm", run.number);
        if (plan.layout == CohortLayout::dicom) {
            writeSimulatedXa(folder / file, study, recording);
        } else {
            file = fs::path(std::to_string(patient.number % 10)) / study.identity.uid / (recording.uid + ".npy");
            writeNpy(folder / file, angiogram.frames);
            videos.push_back(cardioSyntaxVideo(file, run, angiogram));
        }
        runRows += std::format("{},{},{}\n", file.string(), nameOf(run.side), angiogram.keyFrame + 1);
        writePng(truthFolder / (file.stem() += ".segments.png"), angiogram.segments);
        writePng(truthFolder / (file.stem() += ".stenosis.png"), angiogram.lesions);
        truth["runs"]
            .emplace_back(Json{{"file", file.string()}})
            .update(truthOf(patient, run, sampling, angiogram.keyFrame));
    }
    writeFile(truthFolder / "truth.json", truth.dump() + "\n");
    return {patient.score().value(),
            study.identity.uid,
            labelRow(patient, study.identity.uid),
            runRows,
            {{"study_uid", study.identity.uid},
             {"syntax", truth["syntax"]},
             {"syntax_left", truth["syntax_left"]},
             {"syntax_right", truth["syntax_right"]},
             {"dominance", nameOf(patient.tree.dominance)},
             {"bypass", false},
             {"simulated", true},
             {"videos", videos}}};
}

/// The first fifth, up to 60, stands in for the three-expert set: the truth, and the truth with errors added twice.
void writeCardioSyntaxTables(const std::vector<Listing>& listings, int seed, const fs::path& folder) {
    Json all = Json::array();
    Json experts = Json::object();
    Chance chance{seed};
    for (const Listing& listing : listings) {
        all.push_back(listing.cardioSyntaxEntry);
        const auto misread = [&] {
            return Points::nearest(std::max(0.0, listing.score * chance.around(1, 0.25))).value();
        };
        if (experts.size() < std::min<size_t>(60, (listings.size() + 4) / 5)) {
            experts[listing.uid] = {
                {"expert0_score", listing.score}, {"expert1_score", misread()}, {"expert2_score", misread()}};
        }
    }
    writeFile(folder / "three_experts.json", experts.dump(1) + "\n");
    writeFile(folder / "all.json", all.dump(1) + "\n");
}

std::vector<int> patientNumbers(const SimulationPlan& plan, const Progress& progress) {
    std::vector<int> numbers;
    for (int number = 1; std::ssize(numbers) < plan.studies; ++number) {
        progress.throwIfCancelled();
        if (!plan.multivesselOnly ||
            diseasedVessels(simulatePatient(plan.seed, number).worksheet) >= fewestVesselsOfMultivessel) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

}  // namespace

std::vector<double> simulateCohort(const SimulationPlan& plan, const fs::path& folder, const Progress& progress) {
    if (fs::exists(folder) && !fs::is_empty(folder)) {
        throw InputError(folder, "is not empty; choose a new folder, so that nothing is overwritten");
    }
    if (plan.layout == CohortLayout::cardioSyntax && plan.framesPerSecond != cardioSyntaxRate) {
        throw InputError("CardioSyntax's layout records no timing, so its frame rate is always 15.");
    }
    const std::vector<int> numbers = patientNumbers(plan, progress);
    std::vector<Listing> listings(numbers.size());
    inParallel(listings.size(), coreCount(), [&](size_t index, size_t thread) {
        if (thread == 0) {
            progress.report({translated("Simulating"), static_cast<int>(index), plan.studies});
        }
        listings[index] = writeStudy(simulatePatient(plan.seed, numbers[index]), plan, folder, progress);
    });
    if (plan.layout == CohortLayout::cardioSyntax) {
        writeCardioSyntaxTables(listings, plan.seed, folder);
    }
    std::string labels = labelHeader();
    std::string runs = "file,side,key_frame\n";
    std::vector<double> scores;
    for (const Listing& listing : listings) {
        labels += listing.labelRow;
        runs += listing.runRows;
        scores.push_back(listing.score);
    }
    writeFile(folder / "runs.csv", runs);
    writeFile(folder / "labels.csv", labels);
    return scores;
}

}  // namespace cathlens
