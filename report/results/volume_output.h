#pragma once

#include "core/io/json.h"
#include "study/run/run_study.h"

namespace crewfit {

/// "412 L", or "empty: …" with the likely reason.
std::string size_text(const World& world, const ReachVolume& volume);

/// "pilot, right hand, fingertip, seated lean".
std::string terms_text(const CompiledStudy& compiled, const VolumeRequest& request);

/// "cabin/Panel at 512 mm, 10 mm, 803 mm: reached by 98%, effort 0.41".
std::string place_text(const World& world, const SurfaceMap::Place& place, Units units);

Json volume_result_json(const World& world, const ReachVolume& volume);

/// The volumes' surface meshes as STL, OBJ or GLB, chosen by the file's extension.
Result<std::string> format_volumes(const StudyRun& run, const Volumes& volumes, const Path& file);

}  // namespace crewfit
