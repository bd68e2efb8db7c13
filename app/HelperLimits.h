#pragma once

#include <sys/resource.h>

namespace cathlens {

/// For a process that parses strangers' files: bounds its memory, and forbids a core dump, which would hold patient
/// details.
inline void limitHelper([[maybe_unused]] rlim_t gigabytes) {
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // Their shadow memory is terabytes.
    const rlimit memory{.rlim_cur = gigabytes << 30U, .rlim_max = gigabytes << 30U};
    setrlimit(RLIMIT_DATA, &memory);
#endif
    const rlimit noCoreDump{};
    setrlimit(RLIMIT_CORE, &noCoreDump);
}

}  // namespace cathlens
