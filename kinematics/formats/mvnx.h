#pragma once

#include <iosfwd>

#include "kinematics/motion/bvh.h"

namespace crewfit {

struct Mvnx {
  Bvh motion;            ///< In metres, with z up.
  bool has_legs = true;  ///< False for a suit that has sensors on the upper body alone.
  bool has_arms = true;
};

/// Reads Xsens's MVNX, versions 2 to 4: the body's segments, without fingers or props.
Result<Mvnx> parse_mvnx(std::istream& bytes, const std::string& file);
Result<Mvnx> read_mvnx(const Path& file);

}  // namespace crewfit
