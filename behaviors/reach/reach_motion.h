#pragma once

#include "behaviors/plan/move.h"
#include "behaviors/timeline/track.h"
#include "behaviors/world/stance.h"

namespace crewfit {

/// Where one hand or foot is to be.
struct Aim {
  Grip grip = Grip::fingertip;
  Vec3 point = Vec3::Zero();
  std::vector<PartId> parts;  ///< What it works there.
  double width = 0.1;
};
using Aims = PerLimb<std::optional<Aim>>;

struct Reaching {
  std::vector<Clip> clips;  ///< One after another.
  Aims held;                ///< The new aims, and those of the old that could be kept.
};

/// With the freedom that the stance has, unless less is given.
Planned<Posture> posture_meeting(Stance stance, const Posture& start, const Aims& aims,
                                 std::optional<Freedom> freedom = {});

/// From a posture in which `held` are held to one that meets `wanted`. The end is solved from the stance, as a check's
/// is, so the two agree. With nothing wanted or held, it is the way back to the stance.
Planned<Reaching> plan_reach(const Stance& stance, const Room& room, const Posture& from, const Aims& held,
                             const Aims& wanted);
Planned<Reaching> plan_return(const Stance& stance, const Room& room, const Posture& from, const Aims& held);

/// A reach by the arms alone that ends as the track does, on the body that moves in it. The stance is its last posture.
Planned<Reaching> plan_reach_on_the_way(const Stance& stance, const Room& room, const Track& track, double earliest,
                                        const Aims& wanted);

}  // namespace crewfit
