#pragma once

#include <set>

#include "clinical/CaseCard.h"
#include "language/Translation.h"

namespace cathlens {

enum class Therapy : std::uint8_t { pci, cabg, hybrid, medical, furtherTests };
enum class Urgency : std::uint8_t { elective, urgent, emergency };

// Each in the order of its enumeration. A therapy's key is also its word in the treatment trainer's table.
inline constexpr auto therapies = std::to_array<NamedValue>({{"PCI", translatable("PCI")},
                                                             {"CABG", translatable("CABG")},
                                                             {"hybrid", translatable("Hybrid")},
                                                             {"medical", translatable("Medical therapy")},
                                                             {"further tests", translatable("Further tests")}});
inline constexpr auto urgencies = std::to_array<NamedValue>({{"elective", translatable("Elective")},
                                                             {"urgent", translatable("Urgent")},
                                                             {"emergency", translatable("Emergency")}});

/// What a heart team decides about a case, signed or not.
struct Decision {
    std::optional<Therapy> therapy;
    std::set<MainVessel> targets;
    std::optional<Urgency> urgency;
    std::string reason;
    /// Who sees to it.
    std::string owner;
    bool voteWasVisible = false;

    [[nodiscard]] bool revascularises() const { return therapy && *therapy <= Therapy::hybrid; }
    bool operator==(const Decision&) const = default;
};

/// All that the team has to put right, if anything.
std::optional<std::string> objectionToSigning(const Decision& decision);

}  // namespace cathlens
