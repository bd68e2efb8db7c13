#include "files/ZipFile.h"

#include <zip.h>

#include <utility>

#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {

ZipFile::ZipFile(std::string_view bytes) : ZipFile(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr)) {}

ZipFile ZipFile::onDisk(const std::filesystem::path& file) {
    return ZipFile(zip_source_file_create(file.c_str(), 0, ZIP_LENGTH_TO_END, nullptr));
}

ZipFile::ZipFile(zip_source* source) : archive_(zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard) {
    if (!archive_) {
        zip_source_free(source);
        throw InputError(translated("is a ZIP archive that is damaged or cut short"));
    }
}

std::vector<std::string> ZipFile::names() const {
    std::vector<std::string> names;
    while (const char* name = zip_get_name(archive_.get(), names.size(), 0)) {
        names.emplace_back(name);
    }
    return names;
}

std::string ZipFile::read(const std::string& name, std::uint64_t limitInMegabytes) const {
    zip_stat_t entry{};
    if (zip_stat(archive_.get(), name.c_str(), 0, &entry) != 0 || entry.size > limitInMegabytes << 20U) {
        throw InputError(translated("{:.100} is missing from it, or larger than {} MB", name, limitInMegabytes));
    }
    std::string bytes;
    bytes.reserve(entry.size);
    stream(name, [&](std::string_view piece) { bytes += piece; });
    return bytes;
}

double ZipFile::unpackedBytes() const {
    double bytes = 0;
    zip_stat_t entry{};
    for (zip_uint64_t index = 0; zip_stat_index(archive_.get(), index, 0, &entry) == 0; ++index) {
        bytes += static_cast<double>(entry.size);
    }
    return bytes;
}

void ZipFile::stream(const std::string& name, const std::function<void(std::string_view)>& take) const {
    zip_stat_t entry{};
    zip_stat(archive_.get(), name.c_str(), 0, &entry);
    if (entry.encryption_method != ZIP_EM_NONE) {
        throw InputError(translated("it is protected by a password; unpack the archive first"));
    }
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(archive_.get(), name.c_str(), 0),
                                                                 zip_fclose);
    if (!file) {
        throw InputError(translated("{:.100} cannot be unpacked ({})", name, zip_strerror(archive_.get())));
    }
    std::vector<char> piece(size_t{1} << 16U);
    // To the very end, because only there does libzip check the CRC.
    while (const zip_int64_t length = zip_fread(file.get(), piece.data(), piece.size())) {
        if (length < 0 || std::cmp_greater(length, entry.size)) {
            throw InputError(translated("{:.100} is damaged", name));
        }
        entry.size -= static_cast<zip_uint64_t>(length);
        take({piece.data(), static_cast<size_t>(length)});
    }
}

}  // namespace cathlens
