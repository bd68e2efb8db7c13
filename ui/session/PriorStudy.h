#pragma once

#include "decoding/Decoder.h"
#include "session/Job.h"

namespace cathlens {

/// Another study, shown beside the current one. It is never analysed, and its runs never join the current study's.
class PriorStudy : public QObject {
    Q_OBJECT

public:
    /// `current` must outlive it.
    PriorStudy(const Study& current, std::filesystem::path decoderProgram);

    /// Empty of runs when there is none.
    [[nodiscard]] const Study& study() const { return study_; }
    /// Whether the files fail to show that it is of the current study's patient.
    [[nodiscard]] bool mayBeOfAnotherPatient() const;
    /// What to call it, since it may be the later of the two.
    [[nodiscard]] QString title() const;
    Job& opening() { return opening_; }
    [[nodiscard]] const Job& opening() const { return opening_; }

    void show(Study study);
    /// Shows the patient's study in the paths that came last before the current one, or else the only study there.
    void open(const std::vector<std::filesystem::path>& paths);

signals:
    void changed();

private:
    const Study& current_;
    std::filesystem::path decoderProgram_;
    Study study_;
    Job opening_;
};

}  // namespace cathlens
