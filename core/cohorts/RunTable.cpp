#include "cohorts/RunTable.h"

#include <format>
#include <set>

#include "errors/InputError.h"
#include "files/Files.h"
#include "imaging/Limits.h"
#include "tables/Cells.h"
#include "tables/Csv.h"
#include "tables/Numbers.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

std::optional<Side> sideIn(const TableRow& row, qsizetype column) {
    const QString word = row.cells.value(column).toLower();
    if (QStringList{"left", "lca", "l"}.contains(word)) {
        return Side::left;
    }
    if (QStringList{"right", "rca", "r"}.contains(word)) {
        return Side::right;
    }
    if (word != "none") {
        refuse(row, "its side is not left, right or none");
    }
    return std::nullopt;
}

std::optional<int> keyFrameIn(const TableRow& row, qsizetype column) {
    const QString cell = row.cells.value(column);
    if (isBlank(cell)) {
        return std::nullopt;
    }
    const double frame = numberIn(cell).value_or(0);
    if (frame < 1 || frame > mostFramesInRun || frame != std::floor(frame)) {
        refuse(row, "its key frame is not a frame's number, counted from 1");
    }
    return static_cast<int>(frame) - 1;
}

}  // namespace

RunTable::RunTable(const fs::path& table, fs::path folder) : folder_(std::move(folder)) {
    if (!fs::exists(table)) {
        return;
    }
    Table cells = readTable(table);
    dropSummaries(cells);
    const auto file = columnNamed(cells.header, "file|path");
    const auto side = columnNamed(cells.header, "side|artery");
    const auto keyFrame = columnNamed(cells.header, "key[ _-]?frame");
    const auto digest = columnNamed(cells.header, "digest");
    if (!file || !side) {
        throw InputError(table, "needs columns named file and side");
    }
    try {
        for (const TableRow& row : cells.rows) {
            const RunLabel label{folder_ / QString(row.cells.value(*file)).replace(u'\\', u'/').toStdString(), row.line,
                                 sideIn(row, *side), keyFrameIn(row, keyFrame.value_or(-1)),
                                 row.cells.value(digest.value_or(-1)).toStdString()};
            if (const RunLabel* earlier = find(label.file); earlier && earlier->side != label.side) {
                refuse(row, QString("gives its file another side than line %1 does").arg(earlier->line));
            } else if (earlier && earlier->keyFrame != label.keyFrame) {
                refuse(row, QString("gives its file another key frame than line %1 does").arg(earlier->line));
            }
            add(label);
        }
    } catch (const InputError& error) {
        throw InputError(table, error.what());
    }
}

const RunLabel* RunTable::find(const fs::path& file) const {
    const auto found = labels_.constFind(keyOf(file));
    return found == labels_.constEnd() ? nullptr : &*found;
}

void RunTable::add(RunLabel label) {
    const QString key = keyOf(label.file);
    labels_[key] = std::move(label);
}

void RunTable::save(const fs::path& table) const {
    std::set<std::string> rows;
    for (const RunLabel& label : labels_) {
        rows.insert(std::format("{},{},{},{}\n", csvText("./" + label.file.lexically_relative(folder_).string()),
                                label.side ? nameOf(*label.side) : "none",
                                label.keyFrame ? std::to_string(*label.keyFrame + 1) : "", label.digest));
    }
    std::string text = "file,side,key_frame,digest\n";
    for (const std::string& row : rows) {
        text += row;
    }
    writeFile(table, text);
}

/// As a table's cells are read.
QString RunTable::keyOf(const fs::path& file) const {
    const fs::path relative = file.lexically_normal().lexically_relative(folder_);
    return QString::fromStdString(relative).normalized(QString::NormalizationForm_KC).simplified();
}

}  // namespace cathlens
