#pragma once

#include "dicom/XaWriter.h"
#include "simulation/Angiogram.h"

// What a cath lab would record around the simulated pictures: identifiers, times, geometry and the ECG.
namespace cathlens {

/// Without its runs.
Study studyOf(const SimulatedPatient& patient);

/// Within two weeks after the study. Empty for a patient on medical therapy.
std::string treatmentDateOf(const SimulatedPatient& patient);

XaRecording recordingOf(const SimulatedPatient& patient, const Acquisition& run, Sampling sampling,
                        std::vector<cv::Mat1b> frames);

}  // namespace cathlens
