#pragma once

#include "core/io/json.h"
#include "study/document/study.h"

namespace crewfit {

/// The keys that `read_smarts` reads.
void add_smarts(Json& out, const ObjectSpec& object);

}  // namespace crewfit
