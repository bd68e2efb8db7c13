#include "analysis/TrialRecord.h"

#include <fstream>

#include "analysis/Models.h"
#include "packs/Checksum.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// Raise it with any change to the faster arithmetic, so that every pack is tried again.
constexpr int revision = 1;

std::string nameFor(const Pack& pack, Device device) {
    std::string inputs = std::format("{} {} {}", revision, nameOf(device), manifestTextOf(pack));
    for (const Precision precision : fasterPrecisions(device)) {
        inputs += nameOf(precision);
    }
    return sha256(inputs);
}

bool isThere(const fs::path& file) {
    std::error_code unreadable;
    return fs::exists(file, unreadable);
}

}  // namespace

TrialRecord::TrialRecord(const fs::path& folder, const Pack& pack, Device device, bool ofSimulatedStudies)
    : folder_(folder / (ofSimulatedStudies ? "simulated" : "real") / nameFor(pack, device)), device_(device) {}

Precision TrialRecord::earned() const {
    const Precision precision = fastestNotFailed();
    std::error_code none;
    const auto passes = std::ranges::distance(fs::directory_iterator(folder_ / nameOf(precision), none));
    return passes >= studiesToPass ? precision : Precision::fp32;
}

std::optional<Precision> TrialRecord::toTryOn(const Study& study) const {
    const Precision precision = fastestNotFailed();
    return precision == earned() || isThere(passOf(precision, study)) ? std::nullopt : std::optional(precision);
}

bool TrialRecord::add(Precision precision, const Study& study, bool passed) const {
    const fs::path file = passed ? passOf(precision, study) : folder_ / nameOf(precision) / "failed";
    std::error_code unwritable;
    fs::create_directories(file.parent_path(), unwritable);
    return std::ofstream(file).good();
}

Precision TrialRecord::fastestNotFailed() const {
    for (const Precision precision : fasterPrecisions(device_)) {
        if (!isThere(folder_ / nameOf(precision) / "failed")) {
            return precision;
        }
    }
    return Precision::fp32;
}

fs::path TrialRecord::passOf(Precision precision, const Study& study) const {
    return folder_ / nameOf(precision) / sha256(study.identity.uid + study.runs.front().id).substr(0, 8);
}

}  // namespace cathlens
