#include "tables/AgreementTables.h"

#include "clinical/Points.h"
#include "tables/Csv.h"

namespace cathlens {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

std::string cell(std::optional<double> value) {
    return value ? std::format(",{:.6g}", *value) : ",";
}

std::string cells(std::optional<double> value, std::optional<Interval> interval) {
    return cell(value) + (interval ? cell(interval->least) + cell(interval->most) : ",,");
}

std::optional<double> ifEnough(const Agreement& figures, std::optional<double> value) {
    return figures.count >= fewestPairsForLimits ? value : std::nullopt;
}

}  // namespace

std::string statisticsCsv(std::span<const ComparedPair> compared) {
    std::string text = std::format("{}reference,other,n,sd", byteOrderMark);
    for (const char* name : {"bias", "lower", "upper", "mae", "r2", "icc", "weighted_kappa", "weighted_f1"}) {
        text += std::format(",{0},{0}_ci_low,{0}_ci_high", name);
    }
    text += ",slope,slope_p\n";
    for (const auto& [reference, other, hasBands, report] : compared) {
        const Agreement& figures = report.figures;
        const auto& trend = report.proportionalBias;
        text += std::format("{},{},{}{}", csvText(reference), csvText(other), figures.count, cell(figures.deviation)) +
                cells(figures.bias, report.bias) + cells(ifEnough(figures, figures.lower), report.lower) +
                cells(ifEnough(figures, figures.upper), report.upper) +
                cells(figures.meanAbsoluteError, report.meanAbsoluteError) +
                cells(ifEnough(figures, figures.rSquared), report.rSquared) +
                cells(ifEnough(figures, figures.intraclass), report.intraclass) +
                cells(ifEnough(figures, figures.weightedKappa), report.weightedKappa) +
                cells(ifEnough(figures, figures.weightedF1), report.weightedF1) +
                (trend ? cell(trend->slope) + cell(trend->p) : ",,") + '\n';
    }
    return text;
}

std::string bandsCsv(const ComparedPair& compared) {
    std::string text =
        std::format("{}band,n_by_mean,bias,lower,upper,other_low,other_intermediate,other_high\n", byteOrderMark);
    for (const Band band : {Band::low, Band::intermediate, Band::high}) {
        const Agreement& within = compared.report.withinBands.at(static_cast<size_t>(band));
        text += std::format("{},{}", nameOf(band), within.count) + cell(within.bias) +
                cell(ifEnough(within, within.lower)) + cell(ifEnough(within, within.upper));
        for (const int count : compared.report.bands.counts().at(static_cast<size_t>(band))) {
            text += compared.hasBands ? cell(count) : ",";
        }
        text += '\n';
    }
    return text;
}

std::string scoresCsv(const ComparedPair& compared, std::span<const ScorePair> pairs, bool withNames) {
    std::string text =
        std::format("{}study,{},{}\n", byteOrderMark, csvText(compared.reference), csvText(compared.other));
    for (std::int64_t number = 0; const ScorePair& pair : pairs) {
        // The number tells apart two studies of one patient on one day.
        const std::string name = std::format("case {}", pair.id.value_or(++number));
        text += csvText(withNames ? pair.study + (pair.id ? ", " + name : "") : name) + cell(pair.reference) +
                cell(pair.other) + '\n';
    }
    return text;
}

}  // namespace cathlens
