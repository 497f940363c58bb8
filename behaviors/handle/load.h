#pragma once

#include "behaviors/crew/company.h"
#include "behaviors/grasp/closing.h"

namespace crewfit {

/// A thing with all that rides on it. The centre is given for the thing where it starts in the scene.
struct Burden {
  double mass = 0.0;
  Vec3 centre = Vec3::Zero();

  Vec3 weight() const { return {0, 0, -gravity * std::max(mass, 0.001)}; }
};

Burden burden_of(const Layout& layout, const Props& props, std::size_t object);

/// A thing in the hands. Its grasps are given for the thing where it starts in the scene.
struct Load {
  std::size_t object = 0;
  std::size_t mover = 0;
  std::vector<Grasp> grasps;   ///< One for each hand on it. It follows the first.
  std::optional<Grasp> pinch;  ///< What it was picked up in, if it has been regrasped.
  Purpose purpose = Purpose::move;
  bool stays_upright = false;
  Whereabouts origin;  ///< Where it was taken from,
  Transform rested;    ///< and its place in the world there.
  Reasoning taking;
  Burden burden;

  Side side() const { return grasps.front().placing.side; }
  const Vec3& pivot() const { return grasps.front().placing.centre; }
  Transform wrist_from_start() const { return inverse(grasps.front().closed().wrist); }

  /// Whether it must keep its tilt, as what spills or is held in two hands must.
  bool is_kept_level() const { return stays_upright || grasps.size() > 1; }

  /// The hands, with the thing at this place.
  Aims aims_at(const Transform& place) const;
};

Aim aim_of(const HandState& state);

/// Puts it in the member's hands, in place of whatever those hands had, and gives the body capsules round it.
void take_load(Company& company, std::size_t member, const Load& load);

void drop_load(Company& company, std::size_t member, const Load& load);

/// Null if they do not hold that object.
std::shared_ptr<const Load> load_of(const Actor& actor, std::size_t object);

}  // namespace crewfit
