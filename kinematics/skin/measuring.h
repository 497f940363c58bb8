#pragma once

#include "kinematics/skin/skin.h"

namespace crewfit {

/// As the survey seats people: erect on a hard flat seat, thighs level, knees square, forearms held out level.
/// The seat is at z = 0, and the plate behind the buttocks at x = 0.
struct MeasuringSeat {
  Posture posture;
  SeatSupport support;
};
MeasuringSeat measuring_seat(const Body& body);

/// Puts the manikin in the survey's postures, and measures its skin and landmarks as the survey did. Kit is measured
/// with it. The dimensions that this does not take are left unknown.
Dimensions measure(const Body& body, const Skin& skin);

}  // namespace crewfit
