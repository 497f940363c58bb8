#pragma once

#include "analysis/reach_check.h"
#include "study/compile/compile_body.h"

namespace crewfit {

struct CompiledStudy {
  std::string title;
  World world;
  std::vector<CompiledBody> bodies;  ///< In the crew's order.
  std::vector<ReachCheck> checks;    ///< One for each person that a check names.
  std::vector<Error> warnings;
};

/// Reads what the study refers to, and checks that every name leads somewhere.
Result<CompiledStudy> compile(const Study& study, Assets& assets);

}  // namespace crewfit
