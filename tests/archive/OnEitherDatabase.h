#pragma once

#include "archive/Readings.h"
#include "archive/Studies.h"
#include "support/Postgres.h"

namespace cathlens::test {

inline Reader readerNamed(const QString& name, bool blind = false, Round round = Round::first) {
    return {name, "desk@lab", blind, round};
}

inline Assessment totalOf(double score) {
    return {.total = Points::nearest(score)};
}

/// Its parameter is "SQLite" or "PostgreSQL".
class OnEitherDatabase : public testing::TestWithParam<std::string> {
protected:
    StudyId add(const std::string& patient, bool simulated = false) {
        const Study study{.identity = {"1.2.3", patient, "Case^" + patient},
                          .date = "20260304",
                          .simulated = simulated,
                          .runs = {{.file = "/discs/folder " + patient + "/DICOM/RUN1"}}};
        recordOpening(archive, {study});
        return enrol(archive, study);
    }

    Scratch folder;
    std::unique_ptr<Postgres> server = GetParam() == "PostgreSQL" ? std::make_unique<Postgres>() : nullptr;
    ArchivePlace place{folder.path() / "new/archive.sqlite", server ? server->address() : "", Postgres::password};
    Archive archive{place};
};

inline auto eitherDatabase() {
    return testing::Values("SQLite", "PostgreSQL");
}

inline std::string nameOfDatabase(const testing::TestParamInfo<std::string>& parameter) {
    return parameter.param;
}

}  // namespace cathlens::test
