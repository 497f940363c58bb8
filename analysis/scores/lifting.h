#pragma once

#include "analysis/scores/situation.h"

namespace crewfit {

/// The hands' position at the origin or destination of a lift. Metres and radians.
struct LiftEnd {
  double horizontal = 0.0;  ///< From the midpoint of the ankles.
  double vertical = 0.0;
  double asymmetry = 0.0;  ///< From the direction that the feet face.
};

LiftEnd lift_end_of(const Situation& situation);

/// The multipliers of the revised NIOSH lifting equation (Waters et al. 1994).
struct Multipliers {
  double horizontal = 1.0;
  double vertical = 1.0;
  double distance = 1.0;
  double asymmetry = 1.0;
  double frequency = 1.0;
  double coupling = 1.0;

  /// The recommended weight limit, in kilograms.
  double limit() const { return 23 * horizontal * vertical * distance * asymmetry * frequency * coupling; }
};

/// A frequency between two rows of the table is rounded up.
Multipliers multipliers_for(const LiftEnd& end, double travel, double per_minute, double hours, Coupling coupling);

/// One lift of one object, from grasp to release.
struct Lift {
  std::size_t object = 0;
  Range time;
  double kilograms = 0.0;
  double per_minute = 0.0;
  std::string_view out_of_scope;  ///< Why the equation does not apply, if it does not.
  std::array<LiftEnd, 2> ends;    ///< The origin and the destination.
  std::array<Multipliers, 2> multipliers;

  double travel() const { return std::abs(ends[1].vertical - ends[0].vertical); }
  std::size_t worse_end() const { return multipliers[1].limit() < multipliers[0].limit() ? 1 : 0; }

  /// The cap on the lifting index, which is infinite where the recommended weight limit is zero.
  static constexpr double max_index = 99.0;
  double index_at(std::size_t end) const {
    return std::min(kilograms / std::max(multipliers[end].limit(), 1e-9), max_index);
  }
  double index() const { return index_at(worse_end()); }
};

/// Finds the lifts in one person's situations, which `see` must be given in time order.
class LiftFinder {
 public:
  void see(double time, const Situation& situation);
  std::vector<Lift> finished(const Work& work) const;

 private:
  struct Open {
    std::size_t lift = 0;
    Vec3 hips = Vec3::Zero();  ///< The pelvis's last position.
    double carried = 0.0;
  };

  std::vector<Lift> lifts_;
  std::map<std::size_t, Open> open_;  ///< By object.
};

}  // namespace crewfit
