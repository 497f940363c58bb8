#pragma once

#include "report/export/exports.h"

namespace crewfit {

/// Binary glTF, in metres with y up: the scene, each crew member as a skinned mesh, and the timeline as one animation.
/// glTF uses linear blend skinning, so flesh is not flattened on seats.
Result<std::string> format_glb(const StudyRun& run);

/// Only these meshes, with a translucent material.
Result<std::string> format_glb(const StudyRun& run, std::span<const NamedMesh> meshes);

}  // namespace crewfit
