#pragma once

#include <map>

#include "archive/Archive.h"
#include "archive/Reader.h"

// The list of studies, and the worklist.
namespace cathlens {

inline constexpr int mostStudiesListed = 200;

struct StudySearch {
    enum class Only : std::uint8_t { any, unread, awaitingConsensus };

    /// Each must be in the name, the ID or the date. Or it is a whole Study Instance UID.
    QString words;
    Only only = Only::any;
    bool simulated = false;
    /// Digests by name. Any other pack's result is stale.
    std::map<std::string, std::string> packsInUse;
};

struct ListedScore {
    QString rater;
    /// Absent for a study that is not evaluable, or that shows only one artery.
    std::optional<Points> total;
    bool isStale = false;
};

struct ListedStudy {
    StudyId id = 0;
    QString label;
    QString patientId;
    /// By this reader, in their round.
    bool isSigned = false;
    bool isBegun = false;
    /// In blind mode, only the reader's own of this round, and no results.
    std::vector<ListedScore> readings;
    std::vector<ListedScore> results;
};

/// The newest that match. It notes that the reader has seen the scores that it gives.
std::vector<ListedStudy> searchStudies(Archive& archive, const StudySearch& search, const Reader& reader);

/// The study that the reader is to read after `current`, among those whose files are known. The first round goes in
/// the order in which studies came. The second takes those signed in the first, shuffled for each reader.
std::optional<StudyId> nextUnread(Archive& archive, const Reader& reader, bool simulated,
                                  std::optional<StudyId> current);

/// Without case or accents.
QString searchable(const QString& text);

}  // namespace cathlens
