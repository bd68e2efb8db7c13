#include "analysis/Measuring.h"

#include "analysis/Planes.h"
#include "errors/InputError.h"
#include "networks/Cores.h"

namespace cathlens {
namespace {

struct MeasuredFrame {
    const RunToMeasure* run = nullptr;
    int frame = 0;
    std::vector<NamedStretch> segments;
    std::vector<FrameLesion> lesions;
    std::optional<std::string> failure;
};

MeasuredRun gathered(std::span<const MeasuredFrame> ofRun) {
    MeasuredRun measured;
    std::vector<Sighting> sightings;
    for (const auto& [run, frame, segments, lesions, failure] : ofRun) {
        if (failure) {
            return {.failure = failure};
        }
        measured.segments[frame] = segments;
        for (const FrameLesion& lesion : lesions) {
            sightings.push_back({run->index, frame, lesion});
        }
    }
    measured.lesions = persistentLesions(sightings, ofRun.size());
    return measured;
}

}  // namespace

std::vector<MeasuredRun> measureRuns(const AnatomyModel& model, const Study& study, std::span<const RunToMeasure> runs,
                                     FrameSource& frames, const Progress& progress) {
    std::vector<MeasuredFrame> all;
    for (const RunToMeasure& run : runs) {
        for (const int frame : run.frames) {
            all.push_back({&run, frame});
        }
    }
    shareAmongCores(all.size(), [&](size_t turn) {
        progress.throwIfCancelled();
        MeasuredFrame& each = all[turn];
        const Run& run = study.runs[each.run->index];
        try {
            const FrameTree tree(model, analysisPicture(frames, run, each.frame), each.run->side, run.pixelWidth);
            each.segments = tree.namedStretches();
            each.lesions = findLesions(tree, run.scale);
        } catch (const InputError& error) {
            each.failure = error.what();
        }
    });
    std::vector<MeasuredRun> measured;
    for (size_t first = 0; const RunToMeasure& run : runs) {
        measured.push_back(gathered(std::span(all).subspan(first, run.frames.size())));
        first += run.frames.size();
    }
    return measured;
}

}  // namespace cathlens
