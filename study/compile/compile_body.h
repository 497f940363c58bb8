#pragma once

#include "study/assets/assets.h"

namespace crewfit {

struct CompiledBody {
  std::shared_ptr<const Body> body;
  std::string description;
  Dimensions given;                              ///< What was stated or measured, before the rest was filled in.
  std::shared_ptr<const Population> population;  ///< The study's own, if it names one.
  /// The reference population for percentiles, extended to every dimension.
  std::shared_ptr<const Population> origin;
  std::vector<Error> warnings;

  double percentile_of(std::size_t dimension) const;
};

/// Builds a member's manikin. Impossible or contradictory dimensions are errors, and unusual ones are warnings.
Result<CompiledBody> compile_body(const Study& study, const MemberSpec& member, Assets& assets);

}  // namespace crewfit
