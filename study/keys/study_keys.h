#pragma once

#include "study/keys/declarations.h"

namespace crewfit {

/// While reading, `study` must already have its file and its asset folders.
void study_keys(Keys& keys, Study& study);

/// A file of checks that several studies share.
struct Requirements {
  std::vector<CheckSpec> checks;
  FitTarget target;
};
void requirements_keys(Keys& keys, Requirements& requirements);

}  // namespace crewfit
