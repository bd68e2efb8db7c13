#pragma once

#include "errors/InputError.h"
#include "imaging/Study.h"
#include "language/Translation.h"

// What every export must pass.
namespace cathlens {

inline void requireNoDetailsUnlessWanted(const Run& run, bool detailsAreWanted) {
    if (run.hasBurnedInDetails && !detailsAreWanted) {
        throw InputError(translated(
            "This run's file says that patient details are burned into its pixels. To export it, ask for patient "
            "details."));
    }
}

/// An export replaces nothing, so it can never change a source file.
inline void requireNewFile(const std::filesystem::path& file) {
    if (std::filesystem::is_directory(file) || (std::filesystem::exists(file) && !std::filesystem::is_empty(file))) {
        throw InputError(file, translated("already exists; choose another name"));
    }
}

}  // namespace cathlens
