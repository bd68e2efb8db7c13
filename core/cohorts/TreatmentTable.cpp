#include "cohorts/TreatmentTable.h"

#include "analysis/Treatment.h"
#include "cohorts/ClinicalColumns.h"
#include "cohorts/LabelTable.h"
#include "cohorts/PreTreatment.h"
#include "cohorts/StudyIndex.h"
#include "tables/Cells.h"
#include "tables/Numbers.h"

namespace cathlens {
namespace {

/// Those that the table lacks are -1, under which every cell is blank.
struct Columns {
    qsizetype treatment, treatmentDate, treatmentTime, angiogramDate, interventionRun, vessels, multivessel, syntax,
        left, right;
};

Columns columnsOf(const QStringList& header) {
    const auto find = [&](std::initializer_list<QString> patterns) {
        return bestColumn(header, patterns).value_or(-1);
    };
    const QString treatment = "(treatment|revasculari[sz]ation|intervention|procedure|therapy)";
    const QString angiogram = "(angio(gram|graphy)?|cag|cath|study)";
    const Columns columns{
        .treatment = find({"treatment(pci(or)?cabg)?", "(heartteam)?decision", treatment + "(type)?"}),
        .treatmentDate = find(
            {"dateoftreatment|treatmentdate(time)?|treatedon", "dateof" + treatment + "|" + treatment + "date(time)?"}),
        .treatmentTime = find({"timeof" + treatment + "|" + treatment + "(start|time|starttime)"}),
        .angiogramDate = find({"dateof" + angiogram + "|" + angiogram + "date"}),
        .interventionRun = find({"(first)?(intervention|pci)(run|startsat(run)?)"}),
        .vessels = find({"((no|number)(of)?)?(diseased)?vessels(diseased)?|vesseldisease|vd|(disease)?extent"}),
        .multivessel = find({"(multivessel(disease)?|mvd)(yn)?"}),
        .syntax = find({"(total)?syntax(total)?(score)?"}),
        .left = scoreColumnOf(Side::left, header).value_or(-1),
        .right = scoreColumnOf(Side::right, header).value_or(-1)};
    for (const auto& [column, need] :
         {std::pair{columns.treatment, "treatment, with PCI or CABG"},
          {columns.treatmentDate, "treatment_date"},
          {std::max(columns.vessels, columns.multivessel), "vessels, with 0 to 3, or multivessel, with yes or no"}}) {
        if (column < 0) {
            throw InputError(std::format("needs a column named {}", need));
        }
    }
    return columns;
}

const char* const noIntervention = "(optimal )?medical.*|omt|gdmt|conservative|none|further tests";

bool matches(const QString& cell, const char* pattern) {
    return columnNamed({cell}, pattern).has_value();
}

class RowReader {
public:
    RowReader(const Table& table, const std::vector<Study>& studies, const std::filesystem::path& folder)
        : table_(table),
          index_(table, studies, folder),
          columns_(columnsOf(table.header)),
          clinical_(table.header),
          dates_(table, {columns_.treatmentDate, columns_.angiogramDate}) {
        for (const TableRow& row : table.rows) {
            if (!matches(row.cells.value(columns_.treatment), noIntervention)) {
                interventionDays_[index_.patientIn(row)].insert(dates_.dayAt(row, columns_.treatmentDate));
            }
        }
    }

    [[nodiscard]] std::vector<std::string> notes() const {
        std::vector<std::string> notes;
        for (const auto& [item, name] : {std::pair{ClinicalItem::age, "age"}, {ClinicalItem::male, "sex"}}) {
            if (!clinical_.has(item)) {
                notes.push_back(std::format("No column is named {}, so that comes from the files.", name));
            }
        }
        return notes;
    }

    void add(const TableRow& row, TreatmentCohort& cohort) {
        checkWidth(table_, row);
        const auto leaveOut = [&](const std::string& reason, size_t runs = 0) {
            cohort.leftOut.push_back({StudyIndex::nameOf(row), reason, runs});
        };
        const auto hadCabg = hadCabgIn(row);
        if (!hadCabg) {
            leaveOut("treated by neither PCI nor CABG alone");
            return;
        }
        if (const auto multivessel = isMultivesselIn(row); multivessel != true) {
            leaveOut(multivessel ? "not multivessel disease" : "extent of disease not given");
            return;
        }
        const auto timing = timingIn(row);
        if (!timing) {
            leaveOut("no date of treatment");
            return;
        }
        const auto choice = choosePreTreatment(index_.namedIn(row), *timing, row);
        if (const auto* reason = std::get_if<std::string>(&choice)) {
            leaveOut(*reason);
            return;
        }
        const auto& [study, day, runsBefore] = std::get<PreTreatment>(choice);
        const std::set<QDate>& days = interventionDays_[index_.patientIn(row)];
        if (days.lower_bound(day) != days.lower_bound(timing->treated.date)) {
            leaveOut("another treatment came between the angiogram and this one");
            return;
        }
        TreatedStudy entry{.hadCabg = *hadCabg,
                           .clinical = withHeaderValues(clinical_.in(row), *study),
                           .syntaxScore = scoreIn(table_, row, columns_.syntax)};
        for (const auto& [side, column] : {std::pair{Side::left, columns_.left}, {Side::right, columns_.right}}) {
            if (const auto score = scoreIn(table_, row, column)) {
                entry.sideScores[side] = *score;
            }
        }
        index_.fill(entry, row, *study);
        if (runsBefore < study->runs.size()) {
            leaveOut("not from before the intervention", study->runs.size() - runsBefore);
            entry.study.runs.resize(runsBefore);
        }
        cohort.studies.push_back(std::move(entry));
    }

private:
    /// Absent for any other treatment.
    [[nodiscard]] std::optional<bool> hadCabgIn(const TableRow& row) const {
        const QString cell = row.cells.value(columns_.treatment);
        if (matches(cell, "pci|ptca|stent(s|ing)?")) {
            return false;
        }
        if (matches(cell, "cabg|opcab|bypass|(bypass )?surgery")) {
            return true;
        }
        if (!isBlank(cell) && !matches(cell, noIntervention) && !matches(cell, "hybrid")) {
            refuse(row, "its treatment is not PCI, CABG, hybrid or medical");
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<bool> isMultivesselIn(const TableRow& row) const {
        const auto stated = yesOrNoIn(row, columns_.multivessel, table_.header.value(columns_.multivessel));
        const QString cell = row.cells.value(columns_.vessels);
        if (isBlank(cell)) {
            return stated;
        }
        const auto counts = [&](const QString& numbers) {
            return columnNamed({cell}, "(" + numbers + ")([.,]0)?[ -]?(vd?|vessels?( disease)?)?").has_value();
        };
        const bool several = counts("2|3|d|t|m|two|three|double|triple|multi") ||
                             matches(cell, R"(([0-3] ?vd ?\+ ?)?(lm|left main)( ?\+ ?[0-3] ?vd)?)");
        if (!several && !counts("0|1|s|none|one|single")) {
            refuse(row, "its diseased vessels are not a number from 0 to 3, or LM");
        }
        if (stated && stated != several) {
            refuse(row, "its number of vessels and its answer on multivessel disease disagree");
        }
        return several;
    }

    [[nodiscard]] std::optional<Timing> timingIn(const TableRow& row) const {
        const auto treated = dates_.at(row, columns_.treatmentDate);
        if (!treated) {
            return std::nullopt;
        }
        Timing timing{.treated = *treated, .angiogram = dates_.at(row, columns_.angiogramDate).value_or(Moment()).date};
        if (const QString clock = row.cells.value(columns_.treatmentTime); !isBlank(clock)) {
            timing.treated.time = timeIn(clock);
            if (timing.treated.time.isNull()) {
                refuse(row, "its time of treatment is not such as 14:05");
            }
        }
        const QString run = row.cells.value(columns_.interventionRun);
        if (matches(run, "no intervention")) {
            timing.runsBefore = Timing::allRuns;
        } else if (matches(run, R"([1-9]\d{0,3}([.,]0)?)")) {
            timing.runsBefore = static_cast<size_t>(numberIn(run).value_or(1)) - 1;
        } else if (!isBlank(run)) {
            refuse(row, R"(its intervention's first run is not a number from 1, or "no intervention")");
        }
        return timing;
    }

    const Table& table_;
    StudyIndex index_;
    Columns columns_;
    ClinicalColumns clinical_;
    DateReader dates_;
    /// By patient.
    std::map<std::string, std::set<QDate>> interventionDays_;
};

void addRows(const Table& table, RowReader reader, TreatmentCohort& cohort) {
    cohort.notes = reader.notes();
    for (const TableRow& row : table.rows) {
        try {
            reader.add(row, cohort);
        } catch (const InputError& error) {
            cohort.faults.emplace_back(error.what());
        }
    }
}

}  // namespace

TreatmentCohort readTreatmentTable(const std::filesystem::path& file, const std::vector<Study>& studies,
                                   const std::filesystem::path& folder) {
    Table table = readTable(file);
    dropSummaries(table);
    TreatmentCohort cohort;
    cohort.folder = folder;
    cohort.table = file;
    try {
        addRows(table, RowReader(table, studies, folder), cohort);
    } catch (const InputError& error) {
        throw InputError(file, error.what());
    }
    return cohort;
}

}  // namespace cathlens
