#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace cathlens {

/// The studies that a pack was trained or validated on, so that it is never tested on them. Only digests of their UIDs
/// are kept, because packs are shared.
class SeenStudies {
public:
    static constexpr const char* fileName = "seen-studies.txt";

    SeenStudies() = default;
    /// Empty for a pack that does not list them.
    explicit SeenStudies(const std::filesystem::path& packFolder);

    [[nodiscard]] bool isKnown() const { return !digests_.empty(); }
    [[nodiscard]] bool contains(const std::string& studyUid) const;

    void add(const std::string& studyUid);
    void saveIn(const std::filesystem::path& packFolder) const;

private:
    std::set<std::string> digests_;
};

}  // namespace cathlens
