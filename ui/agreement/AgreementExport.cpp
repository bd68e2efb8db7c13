#include "agreement/AgreementExport.h"

#include <QBuffer>
#include <QDateTime>
#include <QPainter>
#include <QSvgRenderer>
#include <format>

#include "files/Files.h"
#include "language/Translation.h"
#include "plots/ChartFile.h"
#include "tables/AgreementTables.h"

namespace cathlens {
namespace {

/// About 600 dots an inch at a journal's column width.
constexpr int pixelsPerUnit = 4;

void writePlot(const std::filesystem::path& stem, const Chart& chart, const std::string& title) {
    const std::string svg = svgOf(chart, title);
    writeFile(std::filesystem::path(stem) += ".svg", svg);
    QSvgRenderer renderer(QByteArray::fromStdString(svg));
    QImage picture(renderer.defaultSize() * pixelsPerUnit, QImage::Format_RGB32);
    picture.fill(Qt::white);
    QPainter painter(&picture);
    renderer.render(&painter);
    painter.end();
    QBuffer png;
    picture.save(&png, "PNG");
    writeFile(std::filesystem::path(stem) += ".png", QByteArrayView(png.data()));
}

/// The chosen pair comes first.
std::vector<ComparedPair> everyPair(const AgreementExport& content) {
    const auto& raters = content.overview->raters;
    std::vector compared{content.overview->compared};
    for (auto first = raters.begin(); first != raters.end(); ++first) {
        for (auto second = first + 1; second != raters.end(); ++second) {
            const auto pairs = content.table->pairs(*first, *second, content.selection);
            const auto& names = content.table->raters();
            if (!pairs.empty() && (names[*first] != compared[0].reference || names[*second] != compared[0].other)) {
                compared.push_back(compare(*content.table, *first, *second, pairs));
            }
        }
    }
    return compared;
}

}  // namespace

std::filesystem::path exportAgreement(const AgreementExport& content, const std::filesystem::path& parent) {
    const AgreementOverview& overview = *content.overview;
    const ComparedPair& compared = overview.compared;
    std::string suffix;
    for (const std::string& qualifier : content.qualifiers) {
        suffix += ", " + qualifier;
    }
    auto folder = parent / QDateTime::currentDateTime().toString("'agreement'-yyyyMMdd-HHmmss-zzz").toStdString();
    const std::string studies = std::format(" (n = {}{})", overview.pairs.size(), suffix);
    writePlot(folder / "bland-altman", overview.blandAltman,
              translated("{} minus {}", compared.other, compared.reference) + studies);
    writePlot(folder / "scatter", overview.scatter,
              translated("{} against {}", compared.other, compared.reference) + studies);
    writePlot(folder / "violins", overview.violins, translated("Differences from {}", compared.reference) + suffix);
    writeFile(folder / "statistics.csv", statisticsCsv(everyPair(content)));
    writeFile(folder / "bands.csv", bandsCsv(compared));
    writeFile(folder / "scores.csv", scoresCsv(compared, overview.pairs, content.withNames));
    return folder;
}

}  // namespace cathlens
