#pragma once

#include "kinematics/anthropometry/dimensions.h"
#include "kinematics/skeleton/skeleton.h"

namespace crewfit {

/// How a control is worked, and so which point of the body must get to it.
enum class Grip : std::uint8_t { fingertip, pinch, hand, foot };
constexpr std::array<std::string_view, 4> grip_names{"fingertip", "pinch", "hand", "foot"};

HandShape relaxed_hand();
HandShape hand_shape_for(Grip grip);

/// That point, from the left wrist or ankle: the index tip, the thumb tip, the axis of the fist, the ball of the foot.
using Effectors = EnumArray<Grip, Vec3, 4>;
Effectors effectors_of(const Skeleton& skeleton, const Dimensions& dimensions);

/// The wrist turned inwards (pronated), bent back (extended) and bent towards the thumb, by these angles.
Quat wrist_rotation(double pronation, double extension, double deviation, Side side);

/// How the wrist or ankle is held for a reach at full stretch.
Quat stretched_end(Grip grip, Side side);

/// A pedal cannot be pressed with the foot pointed further. Drivers were seen at up to 23 degrees (Wolf et al. 2022).
constexpr double working_plantarflexion = radians(23);

}  // namespace crewfit
