#pragma once

#include "core/io/files.h"

namespace crewfit {

/// For a CAD or scene format that is known but not read: what it is, and what to export instead. Otherwise empty.
std::string advice_on_foreign_format(const Path& file);

}  // namespace crewfit
