#pragma once

#include "study/document/study.h"

namespace crewfit {

/// Keys come in a fixed order and defaults are left out, so that a small edit makes a small difference.
std::string format_study(const Study& study);

/// One of the study's objects as a file of its own, without its place.
std::string format_smart_object(const Study& study, ObjectSpec object, const Path& file);

/// The same study as it would be kept in another file: its paths still lead to the same files.
Study relocated(Study study, const Path& new_file);

Status save_study(const Study& study);

}  // namespace crewfit
