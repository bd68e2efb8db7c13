#pragma once

#include "imaging/Study.h"

// Header values as a cardiologist writes them.
namespace cathlens {

/// "RAO 32 CRA 2". Absent when neither angle is known.
std::optional<std::string> projectionOf(const Run& run, int frame = 0);

Angles anglesOf(const Run& run, int frame);

/// "Doe, Jane", or the patient's ID where there is no name.
std::string patientLabel(const StudyIdentity& identity);

/// "2026-03-04" and "09:41:07". Empty for an empty or malformed value.
std::string dateLabel(const std::string& date);
std::string timeLabel(const std::string& time);

/// "Doe, Jane, 2026-03-04"
std::string studyLabel(const StudyIdentity& identity, const std::string& date);

/// The patient's label or, where the files name nobody, the name of the clip or folder.
std::string ownerLabel(const Study& study);
/// That, and the date.
std::string studyLabel(const Study& study);

/// On the day of the study.
std::optional<int> ageOfPatient(const Study& study);

}  // namespace cathlens
