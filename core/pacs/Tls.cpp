#include "pacs/Tls.h"

#include <dcmtk/dcmtls/tlslayer.h>
#include <openssl/ssl.h>

#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

int lastVerificationError = X509_V_OK;

int noteVerdict(int isTrusted, X509_STORE_CTX* chain) {
    if (isTrusted == 0) {
        lastVerificationError = X509_STORE_CTX_get_error(chain);
    }
    return isTrusted;
}

void require(const OFCondition& result, const std::string& file) {
    if (result.bad()) {
        throw InputError(file,
                         translated("cannot be used for TLS ({}); it must be PEM, without a password", result.text()));
    }
}

}  // namespace

std::unique_ptr<DcmTransportLayer> newTlsLayer(const PacsNode& node, bool listens) {
    auto layer = std::make_unique<DcmTLSTransportLayer>(listens ? NET_ACCEPTOR : NET_REQUESTOR, nullptr,
                                                        /*initializeOpenSSL=*/OFTrue);
    SSL_CTX* context = layer->getNativeHandle();
    if (layer->setTLSProfile(TSP_Profile_BCP_195_RFC_8996).bad() || layer->activateCipherSuites().bad()) {
        throw InputError(translated("TLS cannot be set up with this computer's OpenSSL."));
    }
    if (node.authority.empty()) {
        SSL_CTX_set_default_verify_paths(context);
    } else if (SSL_CTX_load_verify_file(context, node.authority.c_str()) != 1) {
        throw InputError(node.authority, translated("cannot be read as PEM certificates"));
    }
    if (!node.certificate.empty()) {
        layer->setPrivateKeyPasswd("");
        require(layer->setPrivateKeyFile(node.key.c_str(), DCF_Filetype_PEM), node.key);
        require(layer->setCertificateFile(node.certificate.c_str(), DCF_Filetype_PEM, TSP_Profile_BCP_195_RFC_8996),
                node.certificate);
        if (!layer->checkPrivateKeyMatchesCertificate()) {
            throw InputError(node.key, translated("is not the key of that certificate"));
        }
    }
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, noteVerdict);
    // DCMTK checks only the chain, which any other holder of a certificate from that authority would pass.
    if (X509_VERIFY_PARAM* checks = SSL_CTX_get0_param(context);
        !listens && X509_VERIFY_PARAM_set1_ip_asc(checks, node.host.c_str()) != 1) {
        X509_VERIFY_PARAM_set1_host(checks, node.host.c_str(), node.host.size());
        layer->setClientSNI(node.host.c_str());
    }
    return layer;
}

std::optional<std::string> doubtAboutCertificate() {
    return lastVerificationError == X509_V_OK
               ? std::nullopt
               : std::optional<std::string>(X509_verify_cert_error_string(lastVerificationError));
}

}  // namespace cathlens
