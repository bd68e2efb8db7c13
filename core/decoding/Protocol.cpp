#include "decoding/Protocol.h"

#include "errors/InputError.h"
#include "files/JsonOptional.h"
#include "language/Translation.h"

namespace cathlens {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DecodeRequest, file, fileStamp, frame, shuttered)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GreyWindow, black, white)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scale, millimetresPerPixel, source)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Angles, primary, secondary)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ecg, samples, samplesPerSecond)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Run, fileStamp, id, modality, rows, columns, frameCount, brightestValue, window,
                                   frameTimesMs, primaryAngle, secondaryAngle, scale, ecg, date, time, seriesNumber,
                                   instanceNumber, format, damage, pixelWidth, rotation, rWaveFrames, plane,
                                   referencedUids, opening, hasBurnedInDetails)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StudyIdentity, uid, patientId, patientName)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Study, identity, date, birthDate, sex, simulated, runs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlaceInSeries, seriesUid, acquisitionNumber, acquisitionTime, contentTime,
                                   frameIntervalMs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Description, study, place, members)

// CBOR, because a path is bytes and need not be UTF-8.
std::string encodeRequest(const DecodeRequest& request) {
    std::string message;
    nlohmann::json::to_cbor(request, message);
    return message;
}

DecodeRequest decodeRequest(std::string_view message) {
    return nlohmann::json::from_cbor(message);
}

std::string encodeDescription(const Description& description) {
    return nlohmann::json(description).dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

Description decodeDescription(std::string_view message) {
    try {
        return nlohmann::json::parse(message);
    } catch (const nlohmann::json::exception&) {
        throw InputError(
            translated("its header holds impossible values"));  // Such as a window that overflows to infinity.
    }
}

}  // namespace cathlens
