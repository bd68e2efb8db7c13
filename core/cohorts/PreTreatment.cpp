#include "cohorts/PreTreatment.h"

#include <algorithm>

#include "imaging/Labels.h"
#include "tables/Cells.h"

namespace cathlens {
namespace {

constexpr int mostMonths = 3;

QDate dateOf(const std::string& inFile, QDate otherwise) {
    const QDate date = QDate::fromString(QString::fromStdString(dateLabel(inFile)), Qt::ISODate);
    return date.isValid() ? date : otherwise;
}

/// Absent when a run is of the day of treatment, and no time places it.
std::optional<size_t> runsBeforeByTheClock(const Study& study, QDate studyDate, const Moment& treated) {
    QTime previous;
    for (size_t index = 0; index < study.runs.size(); ++index) {
        const QTime time = timeIn(QString::fromStdString(timeLabel(study.runs[index].time)));
        const QDate date = std::max(studyDate, dateOf(study.runs[index].date, studyDate));
        // Some systems stamp every run with the study's time.
        const bool timed = treated.time.isValid() && time.isValid() && time != previous;
        if (date == treated.date && !timed) {
            return std::nullopt;
        }
        if (date > treated.date || (date == treated.date && time >= treated.time)) {
            return index;
        }
        previous = time;
    }
    return study.runs.size();
}

std::variant<PreTreatment, std::string> runsOf(const Study& study, QDate studyDate, const Moment& treated,
                                               std::optional<size_t> stated, const TableRow& row) {
    if (stated >= study.runs.size() && stated != Timing::allRuns) {
        refuse(row, QString("its intervention's first run is beyond the study's %1 runs").arg(study.runs.size()));
    }
    const auto byTheClock = runsBeforeByTheClock(study, studyDate, treated);
    if (!stated && !byTheClock) {
        return "treated on the day of the angiogram, and nothing shows which runs came first";
    }
    const size_t runs = std::min(stated.value_or(study.runs.size()), byTheClock.value_or(study.runs.size()));
    if (runs == 0) {
        return "no run from before the intervention";
    }
    return PreTreatment{&study, studyDate, runs};
}

}  // namespace

std::variant<PreTreatment, std::string> choosePreTreatment(std::vector<const Study*> named, const Timing& timing,
                                                           const TableRow& row) {
    const auto patientOf = [](const Study* study) { return study->identity.patientId; };
    if (std::ranges::count(named, patientOf(named.front()), patientOf) < std::ssize(named)) {
        refuse(row, "names studies with different patient IDs; add a study_uid column");
    }
    const auto dayOf = [&](const Study* study) {
        return dateOf(study->date, dateOf(study->runs.front().date, named.size() == 1 ? timing.angiogram : QDate()));
    };
    if (std::ranges::any_of(named, [&](const Study* study) { return dayOf(study).isNull(); })) {
        refuse(row, "its files have no date; name one study, and add an angiogram_date column");
    }
    if (timing.angiogram.isValid()) {
        const auto ofAnotherDay =
            std::ranges::partition(named, [&](const Study* study) { return dayOf(study) == timing.angiogram; });
        if (ofAnotherDay.size() == named.size()) {
            refuse(row, "its files are of another day than its angiogram's date");
        }
        named.erase(ofAnotherDay.begin(), ofAnotherDay.end());
    }

    const QDate treated = timing.treated.date;
    std::ranges::sort(named, {}, [&](const Study* study) { return std::pair(dayOf(study), study->runs.front().time); });
    const auto sameDay = std::ranges::equal_range(named, treated, {}, dayOf);
    if (sameDay.begin() != named.begin()) {
        const Study* earlier = *std::prev(sameDay.begin());
        if (treated <= dayOf(earlier).addMonths(mostMonths)) {
            // Where there is also a study of the day of treatment, the table counts that one's runs.
            return runsOf(*earlier, dayOf(earlier), timing.treated, sameDay.empty() ? timing.runsBefore : std::nullopt,
                          row);
        }
    }
    if (sameDay.empty()) {
        return sameDay.begin() == named.begin() ? "no angiogram before the treatment"
                                                : "angiogram more than three months before the treatment";
    }
    if (sameDay.size() > 1 && timing.runsBefore) {
        refuse(row, "names several studies of the day of treatment; add a study_uid column");
    }
    return runsOf(*sameDay.front(), treated, timing.treated, timing.runsBefore, row);
}

}  // namespace cathlens
