#pragma once

#include "kinematics/motion/bvh.h"

namespace crewfit {

struct Acclaim {
  Bvh motion;  ///< The format states no rate, so this has CMU's usual 120 frames a second.
  double metres_per_unit = 0.0;
};

/// Reads Acclaim's skeleton (ASF) and a motion of it (AMC).
Result<Acclaim> parse_acclaim(std::string_view asf, const std::string& asf_file, std::string_view amc,
                              const std::string& amc_file);

/// The skeleton is the ASF beside it that has the same name, or the name before an underscore, or the name that the
/// AMC's header gives, or else is the only one there.
Result<Path> skeleton_file_of(const Path& amc_file);
Result<Acclaim> read_acclaim(const Path& amc_file);

}  // namespace crewfit
