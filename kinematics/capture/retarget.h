#pragma once

#include "kinematics/capture/cut.h"
#include "kinematics/capture/performance.h"
#include "kinematics/capture/take.h"

namespace crewfit {

/// An error message if the cut does not fit this performance.
std::optional<std::string> validate_cut(const Cut& cut, const Performance& performance);

/// Retargets the performance to this body and cleans it up, with the floor at zero. It keeps the file's frame rate.
Take retarget(const Performance& performance, const Body& body, const Cut& cut = {});

/// Like `retarget`, but frees the file's frames once they are read, which matters for an hour of motion.
Take retarget_and_release(Performance performance, const Body& body, const Cut& cut = {});

}  // namespace crewfit
