#pragma once

#include <functional>

#include "behaviors/plan/path_clearance.h"
#include "behaviors/timeline/track.h"

namespace crewfit {

struct Looking {
  std::function<Vec3(const Pose&)> target;  ///< It may be a hand, and so move with the body.
  double width = 0.1;
  Eyes eyes = Eyes::converge;
  double start = 0.0;
  double until = 0.0;  ///< It is followed at least until then.
};

struct Look {
  Clip clip;
  std::optional<Hindrance> shortfall;  ///< Why the eyes do not end on the target.
};

/// The head and eyes over what the rest of the body does in the track. The eyes go first, and the head joins where they
/// would pass their easy range; it never rolls against the upper torso. A target past the limits is followed along the
/// arc towards it, to the last direction that can be seen. A head that would meet something turns less.
Look plan_look(const Body& body, const Track& track, const Room& room, const Looking& looking);

}  // namespace crewfit
