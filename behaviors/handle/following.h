#pragma once

#include "behaviors/handle/performer.h"

namespace crewfit {

/// One phase of operating an object: some of its parts move together, and it may enter a state.
struct Leg {
  std::vector<Drive> drives;
  std::optional<Enter> enters;
  std::optional<double> seconds;
};

/// A control's displacement from its present place, after all these phases but the last and a share of that one.
Transform control_motion(const Performer& performer, const Control& control, std::span<const Leg> legs, double share);

/// Moves the hands or feet with their controls through all the phases, and updates the touches to where they end. With
/// `steps`, someone standing walks along with what they move.
Failure follow(Performer& performer, const Touches& touches, std::span<const Leg> legs,
               const std::vector<PartId>& meets, bool steps);

/// The hand's motion when it slips round a cylindrical handle, by the share `slip` of the handle's turn.
Transform with_slip(const Touch& touch, const Transform& motion, double slip);

}  // namespace crewfit
