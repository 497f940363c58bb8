#pragma once

#include "app/render/staging/draw_list_builder.h"

namespace crewfit {

/// The bytes of an export that needs no rendering: .obj, .csv, .glb or .bvh, by the extension of `file`.
Result<std::string> format_data_file(const StudyRun& run, const ViewOptions& options, const Path& file);

}  // namespace crewfit
