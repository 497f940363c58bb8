#pragma once

#include "study/document/study.h"

namespace crewfit {

struct ImportGuess {
  double metres_per_unit = 1.0;
  Axis up = Axis::plus_z;
  Axis forward = Axis::plus_x;
  std::vector<std::size_t> oversize;  ///< Parts far larger than the rest, such as light beams, which are not solid.
  Box bounds;                         ///< Of the rest, in the file's units and axes.
};

/// What the file states is taken as it is. The rest is for the user to confirm.
ImportGuess guess_import(const Model& model, const Path& file);

}  // namespace crewfit
