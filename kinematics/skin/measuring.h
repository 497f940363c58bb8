#pragma once

#include "kinematics/skin/skin.h"

namespace crewfit {

/// The survey's seated posture: erect on a hard flat seat, thighs level, knees at 90 degrees, forearms held out level.
/// The seat is at z = 0, and the plate behind the buttocks at x = 0.
struct MeasuringSeat {
  Posture posture;
  SeatSupport support;
};
MeasuringSeat measuring_seat(const Body& body);

/// Puts the manikin in the survey's postures, and measures its skin and landmarks as the survey did, kit included.
/// Dimensions that are not measured are left unknown.
Dimensions measure(const Body& body, const Skin& skin);

}  // namespace crewfit
