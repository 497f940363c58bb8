#pragma once

#include "study/compile/assets.h"

namespace crewfit {

struct CompiledBody {
  std::shared_ptr<const Body> body;
  std::string description;
  Dimensions given;                              ///< What was stated or measured, before the rest was filled in.
  std::shared_ptr<const Population> population;  ///< The study's own, if it names one.
  std::vector<Error> warnings;
};

/// Dimensions that no one has, or that contradict each other, are refused; unusual ones are warned of.
Result<CompiledBody> compile_body(const Study& study, const MemberSpec& member, Assets& assets);

/// "5th", "2.5th", "1st".
std::string ordinal(double number);

}  // namespace crewfit
