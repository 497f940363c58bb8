#pragma once

#include "study/document/study.h"

namespace crewfit {

/// Keys come in a fixed order and defaults are left out, so that a small edit makes a small difference.
std::string format_study(const Study& study);

/// The same study as it would be kept in another file: its paths still lead to the same files.
Study relocated(Study study, const Path& new_file);

Status save_study(const Study& study);

}  // namespace crewfit
