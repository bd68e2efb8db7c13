#include "simulation/Recording.h"

namespace cathlens {
namespace {

constexpr int studyYear = 2026;

/// The 2.25 root takes any random number and needs no registration.
std::string uidFrom(Chance& chance) {
    const std::uint64_t high = 1 + chance.bits() % 1'000'000'000'000'000'000U;
    return std::format("2.25.{}{:018}", high, chance.bits() % 1'000'000'000'000'000'000U);
}

}  // namespace

Study studyOf(const SimulatedPatient& patient) {
    Chance chance{patient.seed, patient.number, -1};
    return {.identity = {.uid = uidFrom(chance),
                         .patientId = patient.id(),
                         .patientName = std::format("Simulated^Case {}", patient.number)},
            .date = std::format("{}0115", studyYear),
            .birthDate = std::format("{}0101", studyYear - patient.clinical.at(ClinicalItem::age)),
            .sex = patient.clinical.at(ClinicalItem::male) == 1 ? "M" : "F",
            .simulated = true};
}

std::string treatmentDateOf(const SimulatedPatient& patient) {
    return patient.treatment == "medical" ? "" : std::format("{}-01-{}", studyYear, 16 + patient.number % 14);
}

XaRecording recordingOf(const SimulatedPatient& patient, const Acquisition& run, Sampling sampling,
                        std::vector<cv::Mat1b> frames) {
    const double duration = static_cast<double>(frames.size()) / sampling.framesPerSecond;
    Chance chance{patient.seed, patient.number, run.number, sampling.size, static_cast<int>(frames.size())};
    XaRecording recording{.uid = uidFrom(chance),
                          .seriesUid = uidFrom(chance),
                          .number = run.number,
                          .time = std::format("09{:02}00", run.number),
                          .frames = std::move(frames),
                          .frameTimeMs = 1000 / sampling.framesPerSecond,
                          .primaryAngle = run.arm.primaryAngle,
                          .secondaryAngle = run.arm.secondaryAngle,
                          .sourceToIsocentre = run.arm.sourceToIsocentre,
                          .sourceToDetector = run.arm.sourceToDetector,
                          .detectorPixel = run.arm.detectorWidth / sampling.size};
    for (int sample = 0; sample < duration * XaRecording::ecgSamplesPerSecond; ++sample) {
        const double time = run.sinceRWave + static_cast<double>(sample) / XaRecording::ecgSamplesPerSecond;
        const double millivolts = chance.around(patient.heart.millivoltsAt(time), 0.008);
        recording.ecg.push_back(cv::saturate_cast<std::uint16_t>(2048 + 1000 * millivolts));
    }
    for (int beat = 1;; ++beat) {
        const int frame = cvRound((beat * patient.heart.secondsPerBeat() - run.sinceRWave) * sampling.framesPerSecond);
        if (frame >= std::ssize(recording.frames)) {
            return recording;
        }
        recording.rWaveFrames.push_back(frame);
    }
}

}  // namespace cathlens
