#include "viewer/Overlay.h"

#include <QObject>

namespace cathlens {

bool isHeat(Overlay overlay) {
    return overlay != Overlay::none && overlay != Overlay::lesions;
}

const HeatSeries& heatOf(const RunFindings& run, Overlay overlay) {
    static const HeatSeries noHeat;
    switch (overlay) {
        case Overlay::scoreHeat:
            return run.scoreHeat;
        case Overlay::treatmentHeat:
            return run.treatmentHeat;
        case Overlay::sideHeat:
            return run.sideHeat;
        default:
            return noHeat;
    }
}

bool isAvailable(Overlay overlay, const Findings& findings) {
    return !isHeat(overlay) ||
           std::ranges::any_of(findings.runs, [&](const RunFindings& run) { return !heatOf(run, overlay).empty(); });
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
    const QStringList names{QObject::tr("No overlay"), QObject::tr("Drafted lesions"), QObject::tr("Grad-CAM: score"),
                            QObject::tr("Grad-CAM: treatment"), QObject::tr("Grad-CAM: side")};
    return names.at(static_cast<int>(overlay));
}

QString legendOf(Overlay overlay, const RunFindings& run, int frame) {
    const HeatSeries& heat = heatOf(run, overlay);
    if (heat.empty()) {
        return QObject::tr("No Grad-CAM for this run");
    }
    if (overlay == Overlay::sideHeat) {
        return run.modelSide == Side::left ? QObject::tr("Evidence for LCA, not for lesions")
                                           : QObject::tr("Evidence for RCA, not for lesions");
    }
    if (overlay == Overlay::treatmentHeat) {
        return QObject::tr("Evidence for %1 in frame %2")
            .arg(run.cabgProbability > 0.5 ? "CABG" : "PCI")
            .arg(run.keyFrame.value_or(0) + 1);
    }
    if (run.scoreHeatFrame) {
        return QObject::tr("What raises the score in frame %1").arg(*run.scoreHeatFrame + 1);
    }
    return heat.at(static_cast<size_t>(frame)).empty() ? QObject::tr("Frame not seen by the model")
                                                       : QObject::tr("What raises the score");
}

}  // namespace cathlens
