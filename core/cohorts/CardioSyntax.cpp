#include "cohorts/CardioSyntax.h"

#include <set>

#include "clinical/Points.h"
#include "files/JsonFile.h"
#include "imaging/NpyFile.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

const json& fieldOf(const json& object, const char* key) {
    static const json absent;
    return object.is_object() && object.contains(key) ? object.at(key) : absent;
}

std::optional<double> scoreOf(const json& object, const char* key) {
    const json& score = fieldOf(object, key);
    if (score.is_null()) {
        return std::nullopt;
    }
    if (!score.is_number() || score < 0 || score > Points::highestPlausible) {
        throw InputError(std::format("{} is not a number from 0 to {}", key, Points::highestPlausible));
    }
    return score.get<double>();
}

/// SynSeq's own split files give the artery as 0 or 1.
Side arteryOf(const json& video) {
    const json& artery = fieldOf(video, "artery");
    if (artery != "LCA" && artery != "RCA" && artery != 0 && artery != 1) {
        throw InputError("a video's artery is not LCA or RCA");
    }
    return artery == "LCA" || artery == 0 ? Side::left : Side::right;
}

Run runOf(const json& video, const fs::path& folder) {
    const json& path = fieldOf(video, "path");
    if (!path.is_string()) {
        throw InputError("a video has no path");
    }
    try {
        Run run = describeNpy(folder / path.get<std::string>());
        return run.damage.empty() ? run : throw InputError(run.damage);
    } catch (const InputError& error) {
        throw InputError(path.get<std::string>(), error.what());
    }
}

CohortStudy studyOf(const json& entry, const fs::path& folder) {
    const json& uid = fieldOf(entry, "study_uid");
    const auto total = scoreOf(entry, "syntax");
    if (!uid.is_string() || !total || !fieldOf(entry, "videos").is_array()) {
        throw InputError("it needs a study_uid, a syntax score and a list of videos");
    }
    // With the inner types left out, GCC 14 destroys them twice when a later member throws.
    CohortStudy study{
        .study = Study{.identity = StudyIdentity{.uid = uid}, .simulated = fieldOf(entry, "simulated") == true},
        .patient = uid,
        .total = *total,
        .left = {scoreOf(entry, "syntax_left")},
        .right = {scoreOf(entry, "syntax_right")}};
    for (const json& video : entry.at("videos")) {
        study.of(arteryOf(video)).runs.push_back(runOf(video, folder));
    }
    return study;
}

/// The first expert is the one who scored all.json.
void addExperts(CohortStudy& study, const json& scores) {
    study.markedForTest = !scores.is_null();
    for (const auto& [key, name] : {std::pair{"expert1_score", "Expert 2"}, {"expert2_score", "Expert 3"}}) {
        if (const auto score = scoreOf(scores, key)) {
            study.otherReadings[name] = *score;
        }
    }
}

/// The published files are used as they are, so these are not faults.
void noteInconsistencies(Cohort& cohort, const json& experts) {
    const auto note = [&](std::string_view what, std::ptrdiff_t count) {
        if (count > 0) {
            cohort.notes.push_back(std::format("{}: {}.", what, count));
        }
    };
    note("Studies whose sides do not add up to their total",
         std::ranges::count_if(cohort.studies, [](const CohortStudy& study) {
             return study.left.score && study.right.score && *study.left.score + *study.right.score != study.total;
         }));
    note("Studies whose expert0_score is not their total, which is used",
         std::ranges::count_if(cohort.studies, [&](const CohortStudy& study) {
             return study.markedForTest &&
                    fieldOf(experts.at(study.study.identity.uid), "expert0_score") != study.total;
         }));
    note("Studies of three_experts.json that are missing",
         std::ssize(experts) - std::ranges::count_if(cohort.studies, &CohortStudy::markedForTest));
}

}  // namespace

Cohort readCardioSyntax(const fs::path& folder, const Progress& progress) {
    Cohort cohort{.table = folder / "all.json"};
    const auto entries = readJsonFile(cohort.table, 256, [](const json& list) { return list.get<json::array_t>(); });
    const fs::path expertFile = folder / "three_experts.json";
    const json experts =
        fs::exists(expertFile)
            ? readJsonFile(expertFile, 16, [](const json& table) { return json(table.get<json::object_t>()); })
            : json();
    std::set<std::string> uids;
    int number = 0;
    for (const json& entry : entries) {
        progress.report({"Checking", number++, static_cast<int>(entries.size())});
        const std::string row = std::format("entry {}", number);
        try {
            CohortStudy study = studyOf(entry, folder);
            study.row = row;
            addExperts(study, fieldOf(experts, study.study.identity.uid.c_str()));
            if (!uids.insert(study.study.identity.uid).second) {
                throw InputError("an earlier entry has the same study_uid");
            }
            cohort.studies.push_back(std::move(study));
        } catch (const InputError& error) {
            cohort.faults.push_back(std::format("{}: {}", row, error.what()));
        }
    }
    noteInconsistencies(cohort, experts);
    return cohort;
}

}  // namespace cathlens
