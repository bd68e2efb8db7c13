#pragma once

#include "imaging/Study.h"
#include "networks/Device.h"
#include "packs/Pack.h"

namespace cathlens {

/// How one pack's faster precisions have compared with fp32 on one device, on real or on simulated studies. Each
/// verdict is an empty file, so programs can share the folder. Where it cannot be written, the pack stays in fp32.
class TrialRecord {
public:
    static constexpr int studiesToPass = 3;

    TrialRecord(const std::filesystem::path& folder, const Pack& pack, Device device, bool ofSimulatedStudies);

    /// The fastest precision that has never failed, once it has passed often enough, and fp32 until then.
    [[nodiscard]] Precision earned() const;
    /// The precision that still needs studies, unless this one has been counted for it.
    [[nodiscard]] std::optional<Precision> toTryOn(const Study& study) const;

    /// False if it could not be written.
    [[nodiscard]] bool add(Precision precision, const Study& study, bool passed) const;

private:
    [[nodiscard]] Precision fastestNotFailed() const;
    [[nodiscard]] std::filesystem::path passOf(Precision precision, const Study& study) const;

    std::filesystem::path folder_;
    Device device_;
};

}  // namespace cathlens
