#include "Locations.h"
#include "commands/Opening.h"
#include "imaging/Labels.h"
#include "imaging/Timeline.h"

namespace cathlens {
namespace {

std::string calibrationOf(const Scale& scale) {
    constexpr std::array names{"isocenter", "detector", "file", "catheter"};
    return names.at(static_cast<size_t>(scale.source));
}

Json toJson(const Study& study) {
    Json runs = Json::array();
    for (const Run& run : study.runs) {
        runs.push_back({{"file", run.file.string()},
                        {"frames", run.frameCount},
                        {"rows", run.rows},
                        {"columns", run.columns},
                        {"frame_times_ms", run.frameTimesMs.empty() ? Json() : Json(run.frameTimesMs)},
                        {"primary_angle", orNull(run.primaryAngle)},
                        {"secondary_angle", orNull(run.secondaryAngle)},
                        {"projection", orNull(projectionOf(run))},
                        {"ecg_samples", run.ecg ? Json(run.ecg->samples.size()) : Json()},
                        {"damage", run.damage.empty() ? Json() : Json(run.damage)},
                        {"mm_per_pixel", orNull(run.scale, &Scale::millimetresPerPixel)},
                        {"calibration", orNull(run.scale, calibrationOf)}});
    }
    const std::string& name = study.identity.patientName;
    return {{"uid", study.identity.uid},
            {"patient_name", name.empty() ? Json() : Json(name)},
            {"simulated", study.simulated},
            {"runs", runs}};
}

void print(const Study& study) {
    printStudyHeading(study);
    Rows rows{{"Run", "Projection", "Frames", "Frames/s", "Size", "mm/pixel", "File"}};
    for (const Run& run : study.runs) {
        const auto& scale = run.scale;
        rows.push_back({std::to_string(rows.size()), projectionOf(run).value_or("-"), std::to_string(run.frameCount),
                        run.frameTimesMs.empty() ? "-" : orDash(Timeline(run).framesPerSecond(), 1),
                        std::format("{} × {}", run.columns, run.rows),
                        scale ? std::format("{:.3f} ({})", scale->millimetresPerPixel, calibrationOf(*scale)) : "-",
                        run.file.string()});
    }
    printTable(rows);
    for (const Run& run : study.runs) {
        if (!run.damage.empty()) {
            printLine(std::format("{}: {}", run.file.string(), run.damage));
        }
    }
    printLine("");
}

}  // namespace

void runCommand(const InspectOptions& options) {
    Decoder decoder(decoderProgram());
    const FoundStudies found = openStudies(options.paths, decoder);
    if (options.json) {
        Json studies = Json::array();
        std::ranges::transform(found.studies, std::back_inserter(studies), toJson);
        printJson({{"studies", studies}, {"skipped", skippedJson(found.skipped)}});
    } else {
        std::ranges::for_each(found.studies, print);
        printSkipped(found.skipped);
    }
}

}  // namespace cathlens
