#pragma once

namespace crewfit {

/// What a person wears, as thicknesses in metres.
struct Kit {
  double helmet = 0.0;    ///< Over the crown, the sides and the back of the head.
  double boots = 0.0;     ///< Under the foot.
  double gloves = 0.0;    ///< Round hand and fingers. It adds no reach.
  double clothing = 0.0;  ///< Round trunk, arms and legs, and so between the body and its seat.

  bool operator==(const Kit&) const = default;
};

}  // namespace crewfit
