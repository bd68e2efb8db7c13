#include "reports/DicomReport.h"

#include <QPainter>

#include "analysis/Wording.h"
#include "errors/InputError.h"
#include "presentation/CaseText.h"
#include "presentation/Style.h"
#include "reports/CaseReport.h"

namespace cathlens {
namespace {

CodedTerm own(const char* value, const char* meaning) {
    return {value, ownCodingScheme, meaning};
}

CodedTerm percent() {
    return {"%", "UCUM", "percent"};
}

CodedTerm pointsUnit() {
    return {"{points}", "UCUM", "points"};
}

CodedTerm termFor(Therapy therapy) {
    const std::array terms{CodedTerm{"415070008", "SCT", "Percutaneous coronary intervention"},
                           CodedTerm{"232717009", "SCT", "Coronary artery bypass grafting"},
                           own("HYBRID", "Hybrid revascularisation"), own("MEDICAL", "Medical therapy"),
                           own("TESTS", "Further tests")};
    return terms.at(static_cast<size_t>(therapy));
}

void comment(Observation& observation, const std::string& text) {
    observation.texts.emplace_back(CodedTerm{"121106", "DCM", "Comment"}, text);
}

class ObservationList {
public:
    explicit ObservationList(const Dossier& dossier) : dossier_(dossier) {}

    std::vector<Observation> observe() {
        for (const Reading& reading : dossier_.record.readings) {
            addReading(reading);
        }
        addScoreTwo();
        addModelScore(dossier_.findings.regression, own("SYNTAX-PREDICTED", "Predicted SYNTAX score"));
        addModelScore(dossier_.findings.draft, own("SYNTAX-DRAFT", "Draft SYNTAX score"));
        addVote();
        addNarrowings();
        if (!dossier_.record.decisions.empty()) {
            addDecision(dossier_.record.decisions.back());
        }
        return std::move(observations_);
    }

    [[nodiscard]] Observer observerOf(const std::string& pack) const {
        return {pack, dossier_.packs.contains(pack) ? dossier_.packs.at(pack).substr(0, 16) : "unknown"};
    }

    [[nodiscard]] SourceFrame sourceOf(size_t index, int frame) const {
        const Run& run = dossier_.study.runs.at(index);
        return run.frameFiles.empty() ? SourceFrame{run.file, frame}
                                      : SourceFrame{run.frameFiles.at(static_cast<size_t>(frame)).file};
    }

private:
    Observation& begin(std::string title, Observer observer) {
        return observations_.emplace_back(std::move(title), std::move(observer));
    }

    template <typename Result>
    Observation& beginFor(const Result& result, const std::string& title) {
        Observation& observation = begin(title, observerOf(result.source.pack));
        const Wording wording = wordingOf(result);
        comment(observation, wording.headline + ". " + wording.detail);
        for (const auto& sentences : {wording.warnings, wording.notes}) {
            std::ranges::for_each(sentences, [&](const std::string& sentence) { comment(observation, sentence); });
        }
        return observation;
    }

    void addReading(const Reading& reading) {
        const QString rater = raterName(reading.reader, reading.round);
        Observation& observation = begin("Reading: " + rater.toStdString(), {reading.reader.toStdString()});
        if (const auto total = scoresOf(reading.assessment).total) {
            observation.quantities.emplace_back(own("SYNTAX", "SYNTAX score"), total->value(), pointsUnit());
        } else {
            comment(observation, "Not evaluable: " + reading.assessment.whyNotEvaluable);
        }
    }

    void addScoreTwo() {
        const Ruling<ScoreTwo> ruling = scoreTwoFor(dossier_);
        if (const auto* score = std::get_if<ScoreTwo>(&ruling)) {
            Observation& observation = begin("SYNTAX Score II", {"SYNTAX Score II", "2013, as calculator 2.2"});
            const auto add = [&](const CodedTerm& name, double value, const CodedTerm& unit) {
                observation.quantities.emplace_back(name, std::round(10 * value) / 10, unit);
            };
            add(own("SS2-PCI", "SYNTAX Score II for PCI"), score->pci.points, pointsUnit());
            add(own("SS2-CABG", "SYNTAX Score II for CABG"), score->cabg.points, pointsUnit());
            add(own("SS2-PCI-DEATH", "Four-year mortality after PCI"), std::round(100 * score->pci.mortality),
                percent());
            add(own("SS2-CABG-DEATH", "Four-year mortality after CABG"), std::round(100 * score->cabg.mortality),
                percent());
            comment(observation, "From " + attributionOf(*leadingReading(dossier_.record)).toStdString() +
                                     ". It overestimated mortality in the EXCEL trial.");
        }
    }

    static std::optional<Points> totalOf(const Draft& draft) { return draft.totalToShow(); }
    static std::optional<Points> totalOf(const Regression& regression) { return regression.scores.total(); }

    template <typename Result>
    void addModelScore(const Outcome<Result>& outcome, const CodedTerm& name) {
        if (const auto* result = std::get_if<Result>(&outcome)) {
            Observation& observation = beginFor(*result, name.meaning);
            if (const auto total = totalOf(*result)) {
                observation.quantities.emplace_back(name, total->value(), pointsUnit());
            }
        }
    }

    void addVote() {
        const Outcome<TreatmentVote> outcome = voteGiven(dossier_.record.readings, dossier_.findings);
        const auto* vote = std::get_if<TreatmentVote>(&outcome);
        if (!vote) {
            return;
        }
        Observation& observation = beginFor(*vote, "Treatment vote");
        if (vote->forPci() != vote->forCabg()) {
            observation.codes.emplace_back(own("VOTE", "Predicted heart team decision"),
                                           termFor(vote->forPci() > vote->forCabg() ? Therapy::pci : Therapy::cabg));
        }
        for (const ViewVote& view : vote->views) {
            Observation& ofView =
                begin(std::format("Vote of run {} for CABG", view.run + 1), observerOf(vote->source.pack));
            ofView.quantities.emplace_back(CodedTerm{"122157", "DCM", "Probability"},
                                           std::round(100 * view.cabgProbability), percent());
            ofView.image = sourceOf(view.run, view.keyFrame);
        }
    }

    void addNarrowings() {
        const auto add = [&](const std::string& title, const Observer& observer, double narrowing,
                             const SourceFrame& image) {
            Observation& observation = begin(title, observer);
            observation.quantities.emplace_back(CodedTerm{"408715008", "SCT", "Lumen diameter stenosis"},
                                                std::round(narrowing), percent());
            observation.image = image;
        };
        for (size_t index = 0; index < dossier_.study.runs.size(); ++index) {
            const Run& run = dossier_.study.runs[index];
            for (const Measurement& each : dossier_.record.measurementsOn(run)) {
                if (each.contour && each.frame < run.frameCount) {
                    add(std::format("Vessel measured in run {}", index + 1), {each.author.value_or("")},
                        figuresOf(*each.contour, run.pixelWidth).percent(), sourceOf(index, each.frame));
                }
            }
        }
        if (const auto* draft = std::get_if<Draft>(&dossier_.findings.draft)) {
            for (const Draft::ScoredLesion& scored : draft->lesions) {
                add("Draft: " + titleOf(scored), observerOf(draft->source.pack), scored.lesion.percent,
                    sourceOf(scored.lesion.clearest.run, scored.lesion.clearest.frame));
            }
        }
    }

    void addDecision(const SignedDecision& kept) {
        const Decision& decision = kept.decision;
        Observation& observation = begin("Heart team, " + kept.meeting.day.toString(Qt::ISODate).toStdString(),
                                         {kept.meeting.chair.toStdString()});
        if (decision.therapy) {
            observation.codes.emplace_back(own("DECISION", "Heart team decision"), termFor(*decision.therapy));
        }
        comment(observation, summaryOf(decision).toStdString());
        comment(observation, hasChangedSince(kept, dossier_) ? "The card or the reading has changed since." : "");
        observation.texts.emplace_back(own("REASON", "Reason for the decision"), decision.reason);
        observation.texts.emplace_back(own("OWNER", "Who sees to it"), decision.owner);
        observation.texts.emplace_back(own("PRESENT", "Who attended"), kept.meeting.attendees.toStdString());
        observation.texts.emplace_back(own("AMENDED", "Reason for the amendment"), kept.whyAmended.toStdString());
        observation.texts.emplace_back(own("VOTE-VISIBLE", "The model's vote was visible"),
                                       decision.voteWasVisible ? "Yes" : "No");
    }

    const Dossier& dossier_;
    std::vector<Observation> observations_;
};

/// With its source beneath, since a PACS shows a picture without its header.
void putPicture(HeatCapture& capture, const Plate& plate) {
    const QSizeF size = plate.image.deviceIndependentSize();
    const QRectF foot(gap, size.height(), size.width() - 2 * gap, 32);
    const QImage image = painted({size.width(), foot.bottom()}, Qt::black, [&](QPainter& painter) {
                             painter.drawImage(QPointF(), plate.image);
                             QFont small = painter.font();
                             small.setPixelSize(10);
                             painter.setFont(small);
                             painter.setPen(Qt::white);
                             painter.drawText(foot, Qt::AlignVCenter, plate.caption + '\n' + researchStatement());
                         }).convertedTo(QImage::Format_RGB888);
    capture.rows = image.height();
    capture.columns = image.width();
    for (int row = 0; row < image.height(); ++row) {
        capture.rgb.append(reinterpret_cast<const char*>(image.constScanLine(row)),
                           3 * static_cast<size_t>(image.width()));
    }
}

}  // namespace

std::vector<std::string> writeDicomReport(const Dossier& dossier, std::span<const Plate> plates, const Courier& courier,
                                          const std::filesystem::path& folder, const Progress& progress) {
    if (dossier.study.runs.empty() || dossier.study.runs.front().format != FileFormat::dicom) {
        throw InputError("A DICOM report needs the study's DICOM files, to join their study.");
    }
    ObservationList list(dossier);
    ResultsErrand errand{
        .source = dossier.study.runs.front().file, .folder = folder, .pdf = caseReportOf(dossier, plates)};
    errand.statement = (researchStatement() + ' ' + cautionAbout(dossier)).trimmed().toStdString();
    errand.observations = list.observe();
    for (const Plate& plate : plates) {
        if (isHeat(plate.overlay)) {
            putPicture(errand.captures.emplace_back(
                           list.sourceOf(plate.run, plate.frame),
                           list.observerOf(packOf(plate.overlay, dossier.findings).toStdString()),
                           legendOf(plate.overlay, dossier.findings, plate.run, plate.frame).toStdString()),
                       plate);
        }
    }
    return courier.run(errand, progress);
}

}  // namespace cathlens
