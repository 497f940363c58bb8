#pragma once

#include "analysis/checks/check.h"
#include "analysis/clearance/body_region.h"
#include "kinematics/skin/posed_skin.h"

namespace crewfit {

struct ClearanceTerms {
  BodyRegion region = BodyRegion::head;
  double by = 0.0;
  Vec3 sweep = Vec3::Zero();   ///< A translation to sweep the body along, in the seat's or the heading's frame.
  bool through_travel = true;  ///< Moving parts are tried through their ranges.

  bool operator==(const ClearanceTerms&) const = default;
};

/// Evaluates a clearance check. `skin` must be in the stance's pose. `facing` rotates the sweep into the world frame.
CheckResult evaluate_clearance(const Check& check, const Stance& stance, const Layout& layout, PosedSkin& skin,
                               const Quat& facing);

}  // namespace crewfit
