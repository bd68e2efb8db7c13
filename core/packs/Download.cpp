#include "packs/Download.h"

#include <curl/curl.h>

#include <fstream>
#include <memory>

#include "errors/InputError.h"
#include "files/Files.h"
#include "language/Translation.h"
#include "packs/Checksum.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

constexpr curl_off_t limitInMegabytes = 2048;

struct Transfer {
    std::ofstream file;
    curl_off_t resumedAt = 0;
    std::function<void(double)> onProgress;
    /// Kept, because it must not pass through libcurl.
    std::exception_ptr stop;
};

size_t receive(const char* bytes, size_t /*one*/, size_t count, Transfer* transfer) {
    return transfer->file.write(bytes, static_cast<std::streamsize>(count)) ? count : 0;
}

int report(Transfer* transfer, curl_off_t expected, curl_off_t received, curl_off_t /*toSend*/, curl_off_t /*sent*/) {
    try {
        const auto before = static_cast<double>(transfer->resumedAt);
        transfer->onProgress(
            expected > 0 ? (before + static_cast<double>(received)) / (before + static_cast<double>(expected)) : 0);
        return 0;
    } catch (...) {
        transfer->stop = std::current_exception();
        return 1;
    }
}

struct Reply {
    CURLcode result = CURLE_OK;
    long status = 0;
};

Reply appendRest(const std::string& url, const fs::path& file, const std::function<void(double)>& onProgress) {
    Transfer transfer{.file = std::ofstream(file, std::ios::binary | std::ios::app), .onProgress = onProgress};
    transfer.resumedAt = static_cast<curl_off_t>(fs::file_size(file));
    const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
    const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(curl.get(), option, value); };
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, 30L);
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, 60L);
    set(CURLOPT_MAXFILESIZE_LARGE, limitInMegabytes * 1024 * 1024);
    set(CURLOPT_RESUME_FROM_LARGE, transfer.resumedAt);
    set(CURLOPT_WRITEFUNCTION, receive);
    set(CURLOPT_WRITEDATA, &transfer);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFOFUNCTION, report);
    set(CURLOPT_XFERINFODATA, &transfer);
    // The bundle can be moved away from the path that libcurl was built with.
    if (const char* authorities = std::getenv("SSL_CERT_FILE")) {  // NOLINT(concurrency-mt-unsafe): nothing sets it.
        set(CURLOPT_CAINFO, authorities);
    }
    set(CURLOPT_CAPATH, "/etc/ssl/certs");  // Where a hospital adds the certificate of its proxy.
    Reply reply{curl_easy_perform(curl.get())};
    curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &reply.status);
    if (transfer.stop) {
        std::rethrow_exception(transfer.stop);
    }
    return reply;
}

}  // namespace

void download(const std::string& url, const std::string& checksum, const fs::path& file,
              const std::function<void(double)>& onProgress) {
    const auto isWhole = [&] { return fs::exists(file) && sha256(readFile(file, limitInMegabytes)) == checksum; };
    if (isWhole()) {
        return;
    }
    fs::create_directories(file.parent_path());
    Reply reply = appendRest(url, file, onProgress);
    if (reply.result == CURLE_RANGE_ERROR) {  // The server cannot resume.
        fs::remove(file);
        reply = appendRest(url, file, onProgress);
    }
    if (reply.result != CURLE_OK) {
        const std::string cause = reply.result == CURLE_HTTP_RETURNED_ERROR
                                      ? translated("the server answered {}", reply.status)
                                      : curl_easy_strerror(reply.result);
        throw InputError(translated("{} could not be downloaded: {}. Trying again carries on from here.", url, cause));
    }
    if (!isWhole()) {
        fs::remove(file);
        throw InputError(translated("What came from {} does not match its checksum, and was deleted.", url));
    }
}

}  // namespace cathlens
