#pragma once

#include "imaging/Study.h"

// What CathLens and its decoding helper say to each other. A request is one message. Its answer is two: the reason
// for failure, empty on success, and then a description or a frame's pixels.
namespace cathlens {

struct DecodeRequest {
    std::string file;
    std::string fileStamp;
    /// Absent to ask for the file's description.
    std::optional<int> frame;
};

std::string encodeRequest(const DecodeRequest& request);
DecodeRequest decodeRequest(std::string_view message);

/// A description is the file's study with that one run. A DICOMDIR's has no run.
std::string encodeDescription(const Study& study);
Study decodeDescription(std::string_view message);

}  // namespace cathlens
