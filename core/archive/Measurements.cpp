#include "archive/Measurements.h"

#include <nlohmann/json.hpp>

#include "language/Translation.h"

namespace cv {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point2d, x, y)
}  // namespace cv

namespace cathlens {

NLOHMANN_JSON_SERIALIZE_ENUM(Measurement::Kind, {{Measurement::Kind::length, "length"},
                                                 {Measurement::Kind::angle, "angle"},
                                                 {Measurement::Kind::catheter, "catheter"},
                                                 {Measurement::Kind::vessel, "vessel"}})

namespace {

std::string encode(const Measurement& measurement, const Reader& author) {
    nlohmann::json document{{"kind", measurement.kind},
                            {"frame", measurement.frame + 1},
                            {"points", measurement.points},
                            {"french", measurement.french},
                            {"author", author.name.toStdString()}};
    if (const auto& contour = measurement.contour) {
        document["references"] = contour->references;
        for (const auto& [one, other] : contour->sections) {
            document["sections"].push_back({one.x, one.y, other.x, other.y});
        }
    }
    return document.dump();
}

Measurement decode(const QVariant& id, const QVariant& text, bool isOwn) {
    const auto document = nlohmann::json::parse(text.toString().toStdString());
    Measurement measurement{.kind = document.at("kind"),
                            .frame = document.at("frame").get<int>() - 1,
                            .points = document.at("points"),
                            .french = document.at("french"),
                            .id = id.toString().toStdString()};
    if (const std::string author = document.at("author"); !isOwn) {
        measurement.author = author.empty() ? translated("an unnamed reader") : author;
    }
    if (document.contains("sections")) {
        VesselContour& contour = measurement.contour.emplace();
        document.at("references").get_to(contour.references);
        for (const auto [x, y, otherX, otherY] : document["sections"].get<std::vector<std::array<float, 4>>>()) {
            contour.sections.push_back({cv::Point2f(x, y), cv::Point2f(otherX, otherY)});
        }
    }
    return measurement;
}

}  // namespace

StudyMeasurements measurementsOf(Archive& archive, const StudyIdentity& study, const Reader& reader, bool onlyOwn) {
    // What was measured at this login without a name is anybody's to change, but not for a blind reader to see.
    QString statement = R"(SELECT run, measurements.id, document, reader_key IN (?, ?) AS own
                           FROM measurements JOIN studies ON studies.id = study
                           WHERE uid = ? AND patient_id = ? AND patient_name = ?)";
    QVariantList values{sqlText(reader.key()), sqlText(reader.accountKey()), sqlText(study.uid),
                        sqlText(study.patientId), sqlText(study.patientName)};
    if (onlyOwn) {
        statement += " AND reader_key = ? AND round = ?";
        values << sqlText(reader.key()) << static_cast<int>(reader.round);
    }
    StudyMeasurements measurements;
    for (QSqlQuery row = archive.run(statement + " ORDER BY own, turn", values); row.next();) {
        measurements[row.value(0).toString().toStdString()].push_back(
            decode(row.value(1), row.value(2), row.value(3).toBool()));
    }
    return measurements;
}

void saveMeasurement(Archive& archive, StudyId study, const std::string& run, const Reader& reader,
                     const Measurement& measurement) {
    archive.transaction([&] {
        const qint64 last = archive.value("SELECT max(turn) FROM measurements WHERE study = ?", {study}).toLongLong();
        deleteMeasurement(archive, study, measurement.id);
        archive.run("INSERT INTO measurements VALUES (?, ?, ?, ?, ?, ?, ?)",
                    {study, sqlText(measurement.id), sqlText(run), sqlText(reader.key()),
                     static_cast<int>(reader.round), last + 1, sqlText(encode(measurement, reader))});
    });
}

void deleteMeasurement(Archive& archive, StudyId study, const std::string& id) {
    archive.run("DELETE FROM measurements WHERE study = ? AND id = ?", {study, sqlText(id)});
}

}  // namespace cathlens
