#include "training/LabelledFrames.h"

#include "analysis/FrameAnatomy.h"
#include "simulation/Angiogram.h"

namespace cathlens {
namespace {

constexpr int trainingSeed = -1;
constexpr int runsPerEmptyFrame = 4;

}  // namespace

std::vector<LabelledFrame> labelledFrames(const std::vector<ArcadeFrame>& split) {
    std::vector<LabelledFrame> frames;
    frames.reserve(split.size());
    for (const ArcadeFrame& frame : split) {
        frames.push_back(frame.side ? LabelledFrame{frame.picture, frame.categories, {}, frame.side}
                                    : LabelledFrame{.picture = frame.picture, .stenosis = frame.categories > 0});
    }
    return frames;
}

std::vector<LabelledFrame> simulatedFrames(int patients, const Progress& progress) {
    std::vector<LabelledFrame> frames;
    for (int number = 1; number <= patients; ++number) {
        progress.report({"Simulating", number - 1, patients});
        const SimulatedPatient patient = simulatePatient(trainingSeed, number);
        for (const Acquisition& run : planAcquisitions(patient)) {
            const Angiogram angiogram = film(patient, run, {.framesPerSecond = 1.5});
            frames.push_back({angiogram.frames.at(static_cast<size_t>(angiogram.keyFrame)), angiogram.segments,
                              angiogram.lesions & (angiogram.segments > 0), run.side});
            if ((number + run.number) % runsPerEmptyFrame == 0) {
                const cv::Mat1b nothing = cv::Mat1b::zeros(angiogram.segments.size());
                frames.push_back({.picture = angiogram.frames.front(), .segments = nothing, .stenosis = nothing});
            }
        }
    }
    return frames;
}

void nameArteries(std::span<LabelledFrame> frames, const AnatomyModel& teacher, const Progress& progress) {
    int done = 0;
    for (LabelledFrame& frame : frames) {
        progress.report({"Naming arteries", done++, static_cast<int>(frames.size())});
        const Side side = sideShownIn(teacher, frame.picture);
        frame.side = side;
        const FrameAnatomy anatomy = outlineFrame(teacher, frame.picture, side);
        // A stenosis is lumen, whatever the teacher saw.
        frame.segments = anatomy.names & ((anatomy.segments > 0) | frame.stenosis);
    }
}

}  // namespace cathlens
