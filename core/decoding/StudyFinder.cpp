#include "decoding/StudyFinder.h"

#include <algorithm>
#include <set>

#include "decoding/FrameSeries.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// A study while its files come in.
struct Gathering {
    Study study;
    std::vector<SingleFrame> singleFrames;
    std::map<std::string, fs::path> fileOfRun;
};

/// Without a UID, only its date and where a file lies say which runs belong together.
auto keyOf(const Study& study) {
    const Run& run = study.runs.front();
    const fs::path home = run.format == FileFormat::clip ? run.file : run.file.parent_path() / study.date;
    return std::tuple(study.identity, run.format, study.identity.uid.empty() ? home : "");
}

using Key = decltype(keyOf(Study()));

/// The keys that an anonymiser has given to several people, as their birth dates or sexes show.
std::set<Key> keysOfSeveralPatients(const std::vector<Description>& images) {
    std::map<Key, std::array<std::string, 2>> firstSeen;
    std::set<Key> shared;
    for (const Description& image : images) {
        const Key key = keyOf(image.study);
        auto& [birthDate, sex] = firstSeen[key];
        for (auto [seen, value] : {std::tie(birthDate, image.study.birthDate), std::tie(sex, image.study.sex)}) {
            if (seen.empty()) {
                seen = value;
            } else if (!value.empty() && value != seen) {
                shared.insert(key);
            }
        }
    }
    return shared;
}

/// By the clock when every run has one. Series and instance numbers can restart, so they come second.
void sortByAcquisition(std::vector<Run>& runs) {
    const bool timed = std::ranges::none_of(runs, [](const Run& run) { return run.time.empty(); });
    const bool dated = timed && std::ranges::none_of(runs, [](const Run& run) { return run.date.empty(); });
    std::ranges::sort(runs, {}, [&](const Run& run) {
        return std::tuple(dated ? run.date : "", timed ? run.time : "", run.seriesNumber, run.instanceNumber,
                          run.format == FileFormat::dicom ? run.id : run.file.string());
    });
}

void add(Gathering& gathering, Description image, std::vector<SkippedFile>& skipped) {
    Run run = std::move(image.study.runs.front());
    image.study.runs.clear();
    if (gathering.fileOfRun.empty()) {
        gathering.study = image.study;
    }
    if (const auto [twin, isNew] = gathering.fileOfRun.emplace(run.id, run.file); !isNew) {
        skipped.push_back({run.file, translated(SkippedFile::copyOf) + twin->second.string()});
        return;
    }
    gathering.study.simulated = gathering.study.simulated && image.study.simulated;
    if (run.frameCount == 1 && run.damage.empty()) {
        gathering.singleFrames.push_back({std::move(run), std::move(image.place)});
    } else {
        gathering.study.runs.push_back(std::move(run));
    }
}

Study completed(Gathering gathering) {
    Study& study = gathering.study;
    std::ranges::move(joinFrames(std::move(gathering.singleFrames)), std::back_inserter(study.runs));
    sortByAcquisition(study.runs);
    if (study.identity.uid.empty()) {
        study.identity.uid = study.runs.front().id;
    }
    return std::move(study);
}

}  // namespace

FoundStudies findStudies(std::span<const fs::path> paths, Decoder& decoder, const Progress& progress) {
    auto [images, skipped] = listFiles(paths, decoder, progress);
    std::vector<Gathering> gatherings;
    const std::set<Key> shared = keysOfSeveralPatients(images);
    std::map<std::pair<Key, std::string>, size_t> positions;
    for (Description& image : images) {
        const Key key = keyOf(image.study);
        const std::string person = shared.contains(key) ? '/' + image.study.birthDate + image.study.sex : "";
        if (!image.study.identity.uid.empty()) {
            image.study.identity.uid += person;  // So that the archive keeps them apart too.
        }
        const auto [position, isNew] = positions.try_emplace({key, person}, gatherings.size());
        add(isNew ? gatherings.emplace_back() : gatherings[position->second], std::move(image), skipped);
    }
    FoundStudies found{.skipped = std::move(skipped)};
    for (Gathering& gathering : gatherings) {
        found.studies.push_back(completed(std::move(gathering)));
        const fs::path mark = found.studies.back().runs.front().file.parent_path() / partialTransferMark;
        if (std::error_code ignored; fs::exists(mark, ignored)) {
            std::erase_if(found.skipped, [&](const SkippedFile& other) { return other.file == mark; });
            found.skipped.push_back(
                {mark, translated("PARTIAL: not all of this study came from the PACS; retrieve it again")});
        }
    }
    std::ranges::stable_sort(found.studies, {}, [](const Study& study) {
        return std::pair(std::ranges::max_element(study.runs, {}, &Run::frameCount)->frameCount == 1,
                         study.runs.front().format);
    });
    return found;
}

std::vector<SkippedFile> faultsOf(const Study& study, const FoundStudies& found) {
    std::vector<SkippedFile> faults;
    std::ranges::copy_if(found.skipped, std::back_inserter(faults), [&](const SkippedFile& skipped) {
        const auto isBeside = [&](const Run& run) { return run.file.parent_path() == skipped.file.parent_path(); };
        return !skipped.isHarmless() && (found.studies.size() == 1 || std::ranges::any_of(study.runs, isBeside));
    });
    return faults;
}

bool isPartial(const Study& study, const FoundStudies& found) {
    return !faultsOf(study, found).empty() || !std::ranges::all_of(study.runs, &std::string::empty, &Run::damage);
}

bool isOfClips(const Study& study) {
    return study.runs.front().format == FileFormat::clip;
}

void joinClips(std::vector<Study>& studies) {
    const auto others = std::ranges::stable_partition(studies, isOfClips);
    if (others.begin() - studies.begin() < 2) {
        return;
    }
    Study& joined = studies.front();
    for (const Study& study : std::span(studies.begin() + 1, others.begin())) {
        std::ranges::copy_if(study.runs, std::back_inserter(joined.runs),
                             [&](const Run& run) { return std::ranges::count(joined.runs, run.id, &Run::id) == 0; });
    }
    studies.erase(studies.begin() + 1, others.begin());
    sortByAcquisition(studies.front().runs);
    // Not the first clip's own, whose readings and scores were of that clip alone.
    studies.front().identity.uid = studies.front().runs.front().id + '+' + studies.front().runs.back().id;
}

}  // namespace cathlens
