#include "session/FileFaults.h"

#include <QObject>
#include <ranges>

#include "language/Translation.h"

namespace cathlens {

QString firstFew(std::vector<SkippedFile> files) {
    constexpr size_t few = 3;
    std::ranges::stable_partition(files, std::not_fn(&SkippedFile::isHarmless));
    QString lines;
    for (const auto& [file, reason] : files | std::views::take(few)) {
        lines += QString::fromStdString('\n' + file.string() + ": " + translated(reason));
    }
    return files.size() > few ? lines + '\n' + QObject::tr("And %1 more.").arg(files.size() - few) : lines;
}

QString faultsIn(const FoundStudies& found) {
    std::vector<SkippedFile> faults;
    std::ranges::copy_if(found.skipped, std::back_inserter(faults), std::not_fn(&SkippedFile::isHarmless));
    for (const Study& study : found.studies) {
        for (const Run& run : study.runs) {
            if (!run.damage.empty()) {
                faults.push_back({run.file, run.damage});
            }
        }
    }
    return faults.empty() ? ""
                          : QObject::tr("Not everything could be read. Whole frames still play.") + firstFew(faults);
}

}  // namespace cathlens
