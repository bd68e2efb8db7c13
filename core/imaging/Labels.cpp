#include "imaging/Labels.h"

#include <cmath>
#include <format>
#include <ranges>

#include "language/Translation.h"

namespace cathlens {
namespace {

bool startsWithDigits(const std::string& text, size_t count) {
    return text.size() >= count && text.find_first_not_of("0123456789") >= count;
}

void append(std::string& text, std::string_view separator, std::string_view part) {
    if (!text.empty() && !part.empty()) {
        text += separator;
    }
    text += part;
}

std::string angleLabel(std::optional<double> degrees, const char* positive, const char* negative) {
    if (!degrees) {
        return {};
    }
    const long whole = std::lround(*degrees);
    return std::format("{} {}", whole < 0 ? negative : positive, std::abs(whole));
}

}  // namespace

Angles anglesOf(const Run& run, int frame) {
    return run.rotation.empty() ? Angles{run.primaryAngle, run.secondaryAngle}
                                : run.rotation.at(static_cast<size_t>(frame));
}

std::optional<std::string> projectionOf(const Run& run, int frame) {
    const auto [primary, secondary] = anglesOf(run, frame);
    std::string label = angleLabel(primary, translated("LAO"), translated("RAO"));
    append(label, " ", angleLabel(secondary, translated("CRA"), translated("CAU")));
    return label.empty() ? std::nullopt : std::optional(label);
}

std::string patientLabel(const StudyIdentity& identity) {
    std::string label;
    int position = 0;
    for (const auto part : std::views::split(identity.patientName, '^')) {
        append(label, position++ == 1 ? ", " : " ", {part.begin(), part.end()});
    }
    if (label.empty()) {
        return identity.patientId.empty() ? translated("Unnamed patient") : identity.patientId;
    }
    return label;
}

std::string dateLabel(const std::string& date) {
    return startsWithDigits(date, 8) ? date.substr(0, 4) + '-' + date.substr(4, 2) + '-' + date.substr(6, 2) : "";
}

std::string timeLabel(const std::string& time) {
    return startsWithDigits(time, 6) ? time.substr(0, 2) + ':' + time.substr(2, 2) + ':' + time.substr(4, 2) : "";
}

std::string studyLabel(const StudyIdentity& identity, const std::string& date) {
    std::string label = patientLabel(identity);
    append(label, ", ", dateLabel(date));
    return label;
}

std::string ownerLabel(const Study& study) {
    if (study.runs.empty() || study.runs.front().format == FileFormat::dicom) {
        return patientLabel(study.identity);
    }
    const Run& run = study.runs.front();
    return (run.format == FileFormat::clip && study.runs.size() == 1 ? run.file : run.file.parent_path()).filename();
}

std::string studyLabel(const Study& study) {
    std::string label = ownerLabel(study);
    append(label, ", ", dateLabel(study.date));
    return label;
}

std::optional<int> ageOfPatient(const Study& study) {
    if (!startsWithDigits(study.date, 8) || !startsWithDigits(study.birthDate, 8) || study.birthDate > study.date) {
        return std::nullopt;
    }
    return (std::stoi(study.date.substr(0, 8)) - std::stoi(study.birthDate.substr(0, 8))) / 10'000;
}

}  // namespace cathlens
