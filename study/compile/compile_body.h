#pragma once

#include "study/assets/assets.h"

namespace crewfit {

struct CompiledBody {
  std::shared_ptr<const Body> body;
  std::string description;
  Dimensions given;                              ///< What was stated or measured, before the rest was filled in.
  std::shared_ptr<const Population> population;  ///< The study's own, if it names one.
  /// With every dimension: the population that they came from, in which their percentiles are.
  std::shared_ptr<const Population> origin;
  std::vector<Error> warnings;

  double percentile_of(std::size_t dimension) const;
};

/// Dimensions that no one has, or that contradict each other, are refused; unusual ones are warned of.
Result<CompiledBody> compile_body(const Study& study, const MemberSpec& member, Assets& assets);

/// "5th", "2.5th", "1st".
std::string ordinal(double number);

}  // namespace crewfit
