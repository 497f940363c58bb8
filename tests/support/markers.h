#pragma once

#include "kinematics/formats/marker_trial.h"
#include "tests/support/captures.h"

namespace crewfit {

/// Plug-in Gait's markers on a body that acts `made_capture`, in millimetres. Each is up to 10 mm off its landmark.
struct MarkedMotion {
  Body body;
  Take take;
  MarkerTrial trial;

  /// Hides the markers whose labels are in this list, in these seconds.
  void hide(std::string_view labels, Range seconds = {0, 1e9});
};
MarkedMotion marked_motion();

std::string as_trc(const MarkerTrial& trial);

/// `processor` is 84 for Intel, 85 for DEC and 86 for MIPS. The file also has an angle among its points, and two
/// analogue samples in each frame.
std::string as_c3d(const MarkerTrial& trial, int processor = 84, bool has_floats = true);

}  // namespace crewfit
