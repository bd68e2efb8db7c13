#include "packs/Checksum.h"

#include <openssl/sha.h>

#include <array>
#include <format>

namespace cathlens {

std::string sha256(std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    std::string hex;
    for (const unsigned char byte : digest) {
        hex += std::format("{:02x}", byte);
    }
    return hex;
}

}  // namespace cathlens
