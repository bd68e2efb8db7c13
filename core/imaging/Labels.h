#pragma once

#include "imaging/Study.h"

// Header values as a cardiologist writes them.
namespace cathlens {

/// "RAO 32 CRA 2". Absent when neither angle is known.
std::optional<std::string> projectionOf(const Run& run);

/// "Doe, Jane", or the patient's ID where there is no name.
std::string patientLabel(const StudyIdentity& identity);

/// "2026-03-04" and "09:41:07". Empty for an empty or malformed value.
std::string dateLabel(const std::string& date);
std::string timeLabel(const std::string& time);

/// "Doe, Jane, 2026-03-04"
std::string studyLabel(const StudyIdentity& identity, const std::string& date);

/// On the day of the study.
std::optional<int> ageOfPatient(const Study& study);

}  // namespace cathlens
