#include "clinical/Decision.h"

#include "language/Translation.h"

namespace cathlens {

std::optional<std::string> objectionToSigning(const Decision& decision) {
    std::string objections;
    const auto objectIf = [&](bool holds, const char* advice) { objections += holds ? std::string(" ") + advice : ""; };
    objectIf(!decision.therapy, translated("Choose the treatment."));
    objectIf(decision.revascularises() && decision.targets.empty(), translated("Choose the target vessels."));
    objectIf(decision.therapy == Therapy::medical && !decision.targets.empty(),
             translated("Medical therapy has no target vessels."));
    objectIf(decision.therapy && decision.therapy != Therapy::medical && !decision.urgency,
             translated("Choose the urgency."));
    objectIf(decision.reason.empty(), translated("Give the reason."));
    objectIf(decision.owner.empty(), translated("Name the owner, who sees to it."));
    return objections.empty() ? std::nullopt : std::optional(objections.substr(1));
}

}  // namespace cathlens
