#pragma once

#include <algorithm>
#include <filesystem>
#include <set>
#include <string>

namespace cathlens {

/// The studies that a pack was trained or validated on, so that it is never tested on them. Only digests of their UIDs
/// are kept, because packs are shared.
class SeenStudies {
public:
    SeenStudies() = default;
    /// Empty for a pack that does not list them. Only a treatment pack has a list for each fold.
    explicit SeenStudies(const std::filesystem::path& packFolder, int fold = 0);

    static std::string fileName(int fold);

    [[nodiscard]] bool isKnown() const { return !digests_.empty(); }
    [[nodiscard]] bool contains(const std::string& studyUid) const;

    /// The patients of those cohort entries that were seen, or whose patient's other studies were.
    [[nodiscard]] std::set<std::string> patientsAmong(const auto& entries) const {
        std::set<std::string> patients;
        const auto wasSeen = [this](const std::string& uid) { return contains(uid); };
        for (const auto& entry : entries) {
            if (wasSeen(entry.study.identity.uid) || std::ranges::any_of(entry.uidsOfPatient, wasSeen)) {
                patients.insert(entry.patient);
            }
        }
        return patients;
    }

    void add(const std::string& studyUid);
    void saveIn(const std::filesystem::path& packFolder, int fold = 0) const;

private:
    std::set<std::string> digests_;
};

}  // namespace cathlens
