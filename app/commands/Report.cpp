#include <QGuiApplication>

#include "Locations.h"
#include "analysis/Engine.h"
#include "analysis/KeptFindings.h"
#include "archive/Results.h"
#include "archive/Sightings.h"
#include "archive/Studies.h"
#include "commands/ExchangeCommands.h"
#include "commands/Opening.h"
#include "exchange/Anonymising.h"
#include "files/Files.h"
#include "imaging/ExportRules.h"
#include "imaging/FrameCache.h"
#include "reports/CaseReport.h"
#include "reports/DicomReport.h"
#include "session/Desk.h"

namespace cathlens {
namespace {

/// Fills in what people have entered, if the window's archive has the study, and returns its kept analysis.
KeptAnalysis consultArchive(Dossier& dossier) {
    const Preferences preferences(preferencesFile());
    const ArchivePlace place{archiveFile(), preferences.value(archiveServerKey, QString())};
    if (place.server.isEmpty() && !std::filesystem::exists(place.file)) {
        return {};
    }
    Archive archive(place);
    const auto id = idOf(archive, dossier.study);
    if (!id) {
        return {};
    }
    dossier.record = recordOf(archive, *id);
    noteSeen(archive, {*id}, readerIn(preferences));
    return keptAnalysisOf(archive, *id);
}

}  // namespace

void runCommand(const ReportOptions& options) {
    requireNewFile(options.out);
    if (options.dicom) {
        requireEmptyFolder(*options.dicom);
    }
    // Text needs the fonts of a Qt application, which needs no display on this platform.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("LC_ALL", "C.UTF-8");  // Or Qt would complain in a script that has no locale.
    std::string name = "cathlens";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QGuiApplication application(count, arguments.data());

    Decoder decoder(decoderProgram());
    const FoundStudies found = openStudies({options.path}, decoder);
    if (found.studies.size() > 1) {
        throw InputError(options.path, std::format("holds {} studies; name the folder of one", found.studies.size()));
    }
    Dossier dossier{.study = found.studies.front(), .isPartial = isPartial(found.studies.front(), found)};
    const KeptAnalysis kept = consultArchive(dossier);

    Engine engine({packLibraries(), options.models.packs, options.models.device}, {trialsFolder()}, printNotice);
    FrameCache frames(decoder, Engine::bytesOfFramesToKeep);
    Engine::Case subject(dossier.study, frames);
    const Review& review = dossier.record.review;
    dossier.packs = engine.packsFor(dossier.study);
    const auto findings = findingsIn(kept, inputsOf(dossier.study, review, dossier.packs));
    dossier.findings = findings ? *findings : engine.analyse(subject, review, terminalProgress());

    const std::vector<Plate> plates = platesOf(dossier, frames);
    std::vector<std::string> objects;
    if (options.dicom) {
        objects = writeDicomReport(dossier, plates, Courier(dicomProgram()), std::filesystem::absolute(*options.dicom),
                                   terminalProgress());
    }
    writeFile(options.out, caseReportOf(dossier, plates));
    if (options.json) {
        printJson({{"out", std::filesystem::absolute(options.out).string()},
                   {"dicom", objects},
                   {"skipped", skippedJson(found.skipped)}});
        return;
    }
    printSkipped(found.skipped);
    printLine(std::format("Wrote {}{}", options.out.string(),
                          options.dicom ? std::format(", and {} DICOM files", objects.size()) : ""));
}

}  // namespace cathlens
