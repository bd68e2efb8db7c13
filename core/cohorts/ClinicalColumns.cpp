#include "cohorts/ClinicalColumns.h"

#include "tables/Cells.h"
#include "tables/Numbers.h"

namespace cathlens {
namespace {

/// In the order of `clinicalFields`. A bare "MI" or "stroke" could be an outcome, so those need a word such as "prior".
QStringList headingPatterns() {
    const auto earlier = [](const char* event) {
        return QString("(previous|prior|prev|past|history(of)?|hx(of)?)(%1)|(%1)(history|hx)").arg(event);
    };
    return {"age(in)?(y|yrs?|years)?",
            "sex|gender|male(sex)?",
            "(bmi|bodymassindex)(kgm2)?",
            "(arterial)?hypertension|htn",
            "diabetes(mellitus)?|diabetic|dm",
            "(hyper|dys)lipida?emia|hld",
            "(congestive)?heartfailure|c?hf",
            earlier("mi|(myocardial)?infarction"),
            earlier("pci"),
            earlier("cabg"),
            earlier("cva|stroke((or)?tia)?")};
}

std::optional<bool> isMale(const TableRow& row, qsizetype column, const QString& heading) {
    const QString cell = row.cells.value(column).toLower();
    if (QStringList{"m", "male", "man"}.contains(cell)) {
        return true;
    }
    if (QStringList{"f", "female", "woman", "w"}.contains(cell)) {
        return false;
    }
    if (!isBlank(cell) && !heading.startsWith("male", Qt::CaseInsensitive)) {
        refuse(row, QString(R"(write M or F under %1; for 1 and 0, name the column "male")").arg(heading));
    }
    return yesOrNoIn(row, column, heading);
}

std::optional<double> measurementIn(const TableRow& row, qsizetype column, const QString& heading,
                                    const ClinicalField& field) {
    const QString cell = row.cells.value(column);
    const auto value = numberIn(cell);
    if (!isBlank(cell) && (!value || *value < field.least || *value > field.most)) {
        refuse(row, QString("the cell under %1 is not a number from %2 to %3; correct it or leave it empty")
                        .arg(heading, QString::number(field.least), QString::number(field.most)));
    }
    return value;
}

}  // namespace

ClinicalColumns::ClinicalColumns(const QStringList& header) : header_(header) {
    const QStringList patterns = headingPatterns();
    for (size_t index = 0; index < clinicalFields.size(); ++index) {
        const QString pattern =
            QString("(%1)(yn|yesno|01|10|1yes(0no)?|mf|fm)?").arg(patterns.at(static_cast<qsizetype>(index)));
        if (const auto column = bestColumn(header, {pattern})) {
            columns_[clinicalFields.at(index).item] = *column;
        }
    }
}

ClinicalValues ClinicalColumns::in(const TableRow& row) const {
    ClinicalValues values;
    for (const ClinicalField& field : clinicalFields) {
        if (!columns_.contains(field.item)) {
            continue;
        }
        const qsizetype column = columns_.at(field.item);
        const auto answerIn = field.item == ClinicalItem::male ? isMale : yesOrNoIn;
        if (const auto value = field.isYesOrNo() ? std::optional<double>(answerIn(row, column, header_[column]))
                                                 : measurementIn(row, column, header_[column], field)) {
            values[field.item] = *value;
        }
    }
    return values;
}

std::optional<bool> yesOrNoIn(const TableRow& row, qsizetype column, const QString& heading) {
    const QString cell = row.cells.value(column).toLower();
    if (QStringList{"yes", "y", "true"}.contains(cell) || numberIn(cell) == 1) {
        return true;
    }
    if (QStringList{"no", "n", "false", "none"}.contains(cell) || numberIn(cell) == 0) {
        return false;
    }
    if (!isBlank(cell)) {
        refuse(row, QString("the cell under %1 is not yes or no; correct it or leave it empty").arg(heading));
    }
    return std::nullopt;
}

}  // namespace cathlens
