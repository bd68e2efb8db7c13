#pragma once

#include "archive/Reader.h"
#include "imaging/Study.h"
#include "session/ArchiveLink.h"
#include "session/Preferences.h"

namespace cathlens {

/// Tells the archive who has been shown a result. While the archive cannot be reached, it keeps that in the
/// preferences, so that not even a restart makes the reader blind again.
class Witness {
public:
    Witness(Preferences& preferences, ArchiveLink& archive) : preferences_(preferences), archive_(archive) {}

    void note(const Study& study, const Reader& reader);
    /// Whatever is asked of the archive after this finds them there, if it can be reached at all.
    void catchUp();

private:
    void send(const QStringList& sighting);

    Preferences& preferences_;
    ArchiveLink& archive_;
};

}  // namespace cathlens
