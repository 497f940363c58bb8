#pragma once

#include <memory>

#include "core/base/random.h"
#include "study/run/run_study.h"

namespace crewfit {

/// Finds what one seated member of a run can reach with none of the product's solver, capsules or collision trees: by
/// random walks of the joints from the starting posture, tested on the skin's triangles by FCL. Threads may share it.
class SkinOracle {
 public:
  SkinOracle(const StudyRun& run, std::size_t member);
  ~SkinOracle();
  SkinOracle(const SkinOracle&) = delete;
  SkinOracle& operator=(const SkinOracle&) = delete;

  /// The end of one walk, with the hand in the grip's shape. Empty if the limb never came free to take that shape.
  /// The trunk stays still while any limb holds a control.
  std::optional<Posture> walk(const Posture& from, LimbId limb, Grip grip, Random& random) const;

  /// Each part that the skin of a limb is further into than `gives` times what its flesh gives, as "left_hand in
  /// cabin/Panel". What the starting posture is in already does not count for a limb that stays at rest, nor do the
  /// `worked` parts for a hand or a foot, nor the control that another holds.
  std::vector<std::string> faults_in(const Posture& posture, LimbId reaching, std::span<const PartId> worked = {},
                                     double gives = 1.0) const;

 private:
  class Models;
  std::unique_ptr<const Models> models_;
};

}  // namespace crewfit
