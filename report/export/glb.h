#pragma once

#include "report/export/exports.h"

namespace crewfit {

/// Binary glTF, in metres with y up: the scene, and each crew member as a skin on its joints, with the timeline as one
/// animation. glTF blends a skin's points linearly and knows nothing of seats, so flesh is not spread on them.
Result<std::string> format_glb(const StudyRun& run);

/// These meshes alone, as glass.
Result<std::string> format_glb(const StudyRun& run, std::span<const NamedMesh> meshes);

}  // namespace crewfit
