#include "tables/Xlsx.h"

#include <QDateTime>
#include <QHash>
#include <QRegularExpression>
#include <QTimeZone>
#include <QXmlStreamReader>
#include <algorithm>

#include "errors/InputError.h"
#include "files/ZipFile.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

constexpr int mostColumns = 2000;
constexpr size_t mostRows = 200'000;

/// Whatever its namespace.
QString attribute(const QXmlStreamReader& xml, QStringView name) {
    const QXmlStreamAttributes attributes = xml.attributes();
    const auto found = std::ranges::find(attributes, name, &QXmlStreamAttribute::name);
    return found == attributes.end() ? QString() : found->value().toString();
}

/// Of a string or a cell, which can hold several runs of text, a formula and a reading aid.
QString textOf(QXmlStreamReader& xml) {
    QString text;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        if (!xml.readNextStartElement()) {
            --depth;
        } else if (xml.name() == u"t" || xml.name() == u"v") {
            text += xml.readElementText();
        } else if (xml.name() == u"is" || xml.name() == u"r") {
            ++depth;
        } else {
            xml.skipCurrentElement();
        }
    }
    return text.remove("_x000D_").normalized(QString::NormalizationForm_KC).simplified();
}

/// "C7" is 2.
qsizetype columnOf(const QString& reference) {
    qsizetype number = 0;
    for (const QChar letter : reference.left(3)) {
        number = letter.isUpper() ? 26 * number + letter.unicode() - u'A' + 1 : number;
    }
    return number - 1;
}

bool showsADate(int builtInFormat, QString code) {
    const auto within = [&](int first, int last) { return builtInFormat >= first && builtInFormat <= last; };
    static const QRegularExpression literals(R"("[^"]*"|\[[^\]]*\]|[\\_*].)");
    return within(14, 22) || within(27, 36) || within(45, 47) || within(50, 58) ||
           code.remove(literals).contains(QRegularExpression("[dmyh]", QRegularExpression::CaseInsensitiveOption));
}

class Workbook {
public:
    explicit Workbook(const std::string& bytes) : zip_(bytes) {
        QHash<QString, QString> parts;
        visit("xl/_rels/workbook.xml.rels", [&](QXmlStreamReader& xml) {
            const QString target = attribute(xml, u"Target");
            const QString part = target.startsWith(u'/') ? target.mid(1) : "xl/" + target;
            parts[attribute(xml, u"Id")] = parts[attribute(xml, u"Type").section(u'/', -1)] = part;
        });
        visit("xl/workbook.xml", [&](QXmlStreamReader& xml) {
            if (xml.name() == u"sheet" && !attribute(xml, u"state").contains("hidden", Qt::CaseInsensitive)) {
                sheets_ << parts.value(attribute(xml, u"id"));
            } else if (QStringList{"1", "true"}.contains(attribute(xml, u"date1904"))) {
                epoch_ = {1904, 1, 1};
            }
        });
        if (parts.contains("sharedStrings")) {
            visit(parts["sharedStrings"], [&](QXmlStreamReader& xml) {
                if (xml.name() == u"si") {
                    strings_ << textOf(xml);
                }
            });
        }
        if (parts.contains("styles")) {
            readStyles(parts["styles"]);
        }
    }

    [[nodiscard]] const QStringList& sheets() const { return sheets_; }

    [[nodiscard]] std::vector<TableRow> rowsOf(const QString& sheet) const {
        std::vector<TableRow> rows;
        TableRow row;
        visit(sheet, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"row") {
                addRow(rows, std::exchange(row, {.line = std::max(row.line + 1, attribute(xml, u"r").toInt())}));
            } else if (xml.name() == u"c") {
                row.cells.resize(std::max(row.cells.size(), columnOf(attribute(xml, u"r"))));
                row.cells << valueOf(xml);
            }
            if (rows.size() > mostRows || (row.cells.size() > mostColumns && !row.cells.back().isEmpty())) {
                throw InputError(translated("has a sheet of more than 200,000 rows or 2,000 columns"));
            }
        });
        addRow(rows, row);
        return rows;
    }

private:
    void visit(const QString& part, const std::function<void(QXmlStreamReader&)>& onElement) const {
        QXmlStreamReader xml(QByteArray::fromStdString(zip_.read(part.toStdString(), 256)));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement) {
                onElement(xml);
            }
        }
        if (xml.hasError()) {
            throw InputError(QObject::tr("%1 is damaged").arg(part).toStdString());
        }
    }

    void readStyles(const QString& part) {
        QHash<int, QString> codes;
        visit(part, [&](QXmlStreamReader& xml) {
            const int format = attribute(xml, u"numFmtId").toInt();
            if (xml.name() == u"numFmt") {
                codes[format] = attribute(xml, u"formatCode");
            } else if (xml.name() == u"cellXfs") {
                dateStyles_.clear();  // Those before it are of named styles, which cells do not index.
            } else if (xml.name() == u"xf") {
                dateStyles_ << showsADate(format, codes.value(format));
            }
        });
    }

    QString valueOf(QXmlStreamReader& xml) const {
        const QString type = attribute(xml, u"t");
        const bool isDate = dateStyles_.value(attribute(xml, u"s").toInt());
        QString text = textOf(xml);
        if (type == "s" && !text.isEmpty()) {
            return strings_.value(text.toInt());
        }
        if (text.isEmpty() || !(type.isEmpty() || type == "n")) {
            return text;
        }
        const double number = text.toDouble();
        if (!isDate || number < 0 || number > 1e6) {
            return QString::number(number, 'g', 15);  // As Excel shows it, not 27.100000000000001.
        }
        const QDateTime moment = epoch_.startOfDay(QTimeZone::UTC).addSecs(qRound64(number * 86'400));
        return moment.toString(number < 1 ? "HH:mm:ss" : "yyyy-MM-dd HH:mm:ss").remove(" 00:00:00");
    }

    ZipFile zip_;
    QStringList sheets_;
    QStringList strings_;
    QList<bool> dateStyles_;
    QDate epoch_{1899, 12, 30};
};

}  // namespace

std::vector<std::vector<TableRow>> parseXlsx(const std::string& bytes) {
    if (std::ranges::count(ZipFile(bytes).names(), "xl/workbook.xml") == 0) {
        throw InputError(translated("is not an .xlsx workbook; save it as one, or as CSV"));
    }
    const Workbook workbook(bytes);
    std::vector<std::vector<TableRow>> sheets;
    for (const QString& sheet : workbook.sheets()) {
        sheets.push_back(workbook.rowsOf(sheet));
    }
    return sheets;
}

}  // namespace cathlens
