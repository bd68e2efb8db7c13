#include "files/ZipFile.h"

#include <zip.h>

#include <format>
#include <utility>

#include "errors/InputError.h"

namespace cathlens {

ZipFile::ZipFile(std::string_view bytes) : archive_(nullptr, zip_discard) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!archive_) {
        zip_source_free(source);
        throw InputError("is a ZIP archive that is damaged or cut short");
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
        throw InputError(std::format("{:.100} is missing from it, or larger than {} MB", name, limitInMegabytes));
    }
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive_.get(), entry.index, 0),
                                                                 zip_fclose);
    std::string bytes(entry.size, '\0');
    char beyond = 0;  // libzip checks the CRC only on reaching the end.
    if (!file || std::cmp_not_equal(zip_fread(file.get(), bytes.data(), bytes.size()), bytes.size()) ||
        zip_fread(file.get(), &beyond, 1) != 0) {
        throw InputError(std::format("{:.100} is damaged", name));
    }
    return bytes;
}

}  // namespace cathlens
