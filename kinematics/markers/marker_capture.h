#pragma once

#include <map>

#include "kinematics/capture/performance.h"
#include "kinematics/markers/marker_paths.h"

namespace crewfit {

/// The landmarks that the user has given to labels. An empty one leaves its marker out.
using GivenLandmarks = std::map<std::string, std::optional<SidedLandmark>, std::less<>>;

/// Accepts the labels that have a landmark. `given` must outlive it.
LabelFilter known_labels(const GivenLandmarks& given);

/// Sizes a body to the markers and fits it to every frame. It gives the motion of the fifteen joints of a `JointMap`,
/// in metres and the file's axes, and puts in `hints` what else a `Performance` needs.
Result<Bvh> fit_markers(MarkerTrial trial, const GivenLandmarks& given, const std::string& file, CaptureHints& hints);

}  // namespace crewfit
