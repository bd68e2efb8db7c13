#pragma once

#include "imaging/Description.h"

// What CathLens and its decoding helper say to each other. A request is one message. Its answer starts with the
// reason for failure. If that is empty, a description or a frame's pixels follow.
namespace cathlens {

struct DecodeRequest {
    std::string file;
    std::string fileStamp;
    /// Absent to ask for the file's description.
    std::optional<int> frame;
    bool shuttered = true;
};

std::string encodeRequest(const DecodeRequest& request);
DecodeRequest decodeRequest(std::string_view message);

std::string encodeDescription(const Description& description);
Description decodeDescription(std::string_view message);

}  // namespace cathlens
