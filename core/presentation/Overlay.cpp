#include "presentation/Overlay.h"

#include <QObject>
#include <ranges>

#include "language/Translation.h"

namespace cathlens {
namespace {

bool hasHeat(const Findings& findings, size_t run, Overlay overlay) {
    switch (overlay) {
        case Overlay::scoreHeat:
            return !findings.runs[run].scoreHeat.empty();
        case Overlay::treatmentHeat:
            return findings.voteOf(run) != nullptr && !findings.voteOf(run)->heat.empty();
        case Overlay::sideHeat:
            return !findings.runs[run].sideHeat.empty();
        default:
            return false;
    }
}

}  // namespace

bool isHeat(Overlay overlay) {
    return overlay != Overlay::none && overlay != Overlay::lesions && overlay != Overlay::segments;
}

cv::Mat1f heatOf(const Findings& findings, size_t run, int frame, Overlay overlay) {
    if (run >= findings.runs.size() || !hasHeat(findings, run, overlay)) {
        return {};
    }
    const HeatSeries& series =
        overlay == Overlay::scoreHeat ? findings.runs[run].scoreHeat : findings.runs[run].sideHeat;
    return overlay == Overlay::treatmentHeat ? findings.voteOf(run)->heat : series.at(static_cast<size_t>(frame));
}

bool isAvailable(Overlay overlay, const Findings& findings) {
    if (overlay == Overlay::segments) {
        return std::ranges::any_of(findings.runs, [](const RunFindings& run) { return !run.segments.empty(); });
    }
    return !isHeat(overlay) || std::ranges::any_of(std::views::iota(size_t{0}, findings.runs.size()),
                                                   [&](size_t run) { return hasHeat(findings, run, overlay); });
}

Overlay defaultOverlay(const Findings& findings) {
    return isAvailable(Overlay::scoreHeat, findings) ? Overlay::scoreHeat : Overlay::lesions;
}

Overlay bestHeat(const Findings& findings) {
    for (const Overlay overlay : {Overlay::scoreHeat, Overlay::treatmentHeat}) {
        if (isAvailable(overlay, findings)) {
            return overlay;
        }
    }
    return Overlay::sideHeat;
}

QString nameOf(Overlay overlay) {
    const QStringList names{QObject::tr("No overlay"),          QObject::tr("Drafted lesions"),
                            QObject::tr("Segment names"),       QObject::tr("Grad-CAM: score"),
                            QObject::tr("Grad-CAM: treatment"), QObject::tr("Grad-CAM: side")};
    return names.at(static_cast<int>(overlay));
}

QString packOf(Overlay overlay, const Findings& findings) {
    const auto packBehind = []<typename Result>(const Outcome<Result>& outcome) {
        const auto* result = std::get_if<Result>(&outcome);
        return QString::fromStdString(result ? result->source.pack : "");
    };
    switch (overlay) {
        case Overlay::lesions:
        case Overlay::segments:
            return packBehind(findings.draft);
        case Overlay::scoreHeat:
            return packBehind(findings.regression);
        case Overlay::treatmentHeat:
            return packBehind(findings.treatment);
        case Overlay::sideHeat:
            return QString::fromStdString(findings.runSources ? findings.runSources->sides : "");
        default:
            return {};
    }
}

QString legendOf(Overlay overlay, const Findings& findings, size_t run, int frame) {
    if (!hasHeat(findings, run, overlay)) {
        return QObject::tr("No Grad-CAM for this run");
    }
    if (heatOf(findings, run, frame, overlay).empty()) {
        return QObject::tr("Frame not seen by the model");
    }
    if (overlay == Overlay::sideHeat) {
        return findings.runs[run].modelSide == Side::left ? QObject::tr("Evidence for LCA, not for lesions")
                                                          : QObject::tr("Evidence for RCA, not for lesions");
    }
    if (overlay == Overlay::treatmentHeat) {
        const ViewVote& view = *findings.voteOf(run);
        return QObject::tr("Evidence for %1 in frame %2")
            .arg(view.isForCabg() ? translated("CABG") : translated("PCI"))
            .arg(view.keyFrame + 1);
    }
    const auto only = findings.runs[run].scoreHeatFrame;
    return only ? QObject::tr("What raises the score in frame %1").arg(*only + 1)
                : QObject::tr("What raises the score");
}

}  // namespace cathlens
