#pragma once

#include "study/document/study.h"

namespace crewfit {

struct ImportGuess {
  double metres_per_unit = 1.0;
  Axis up = Axis::plus_z;
  Axis forward = Axis::plus_x;
  std::vector<std::size_t> oversize;  ///< Parts far larger than the rest, such as light beams, which are not solid.
  Box bounds;                         ///< Of all other parts, in the file's units and axes.
};

/// Guesses a mesh's unit and axes for the user to confirm. Those that the file states are kept.
ImportGuess guess_import(const Model& model, const Path& file);

}  // namespace crewfit
