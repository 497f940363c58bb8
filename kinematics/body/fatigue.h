#pragma once

#include <cstdint>

namespace crewfit {

enum class MuscleGroup : std::uint8_t { general, ankle, trunk, elbow, grip, knee, shoulder };

/// The seconds for which an effort, as a share of strength, can be held (Frey-Law and Avin 2010).
double endurance_time(MuscleGroup group, double effort);

/// The inverse of `endurance_time`: the greatest effort that can be held for so long.
double sustainable_effort(MuscleGroup group, double seconds);

/// The three-compartment fatigue model of Xia and Frey-Law 2008, with the faster recovery at rest of Looft 2018.
class Muscle {
 public:
  explicit Muscle(MuscleGroup group) : group_(group) {}

  /// Integrates the model over this time. An effort of zero is rest.
  void exert(double effort, double seconds);

  double fatigued() const { return fatigued_; }
  bool can_sustain(double effort) const { return 1 - fatigued_ >= effort; }

 private:
  MuscleGroup group_;
  double active_ = 0.0;
  double fatigued_ = 0.0;
};

}  // namespace crewfit
