#pragma once

#include "study/assets/assets.h"

namespace crewfit {

/// The study's own file and each one that it names, once. Those that cannot be found are left out.
std::vector<Path> input_files(const Study& study, const Assets& assets);

}  // namespace crewfit
