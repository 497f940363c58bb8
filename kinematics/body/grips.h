#pragma once

#include "kinematics/anthropometry/dimensions.h"
#include "kinematics/skeleton/skeleton.h"

namespace crewfit {

/// How a control is operated, which sets the end-effector point that must reach it.
enum class Grip : std::uint8_t { fingertip, pinch, hand, foot };
constexpr std::array<std::string_view, 4> grip_names{"fingertip", "pinch", "hand", "foot"};

HandShape relaxed_hand();
HandShape hand_shape_for(Grip grip);

/// Each grip's point in the left wrist's or ankle's frame: index tip, thumb tip, axis of the fist, ball of the foot.
using Effectors = EnumArray<Grip, Vec3, 4>;
Effectors effectors_of(const Skeleton& skeleton, const Dimensions& dimensions);

/// A wrist's rotation from its pronation, extension and radial deviation.
Quat wrist_rotation(double pronation, double extension, double deviation, Side side);

/// How the wrist or ankle is held for a reach at full stretch.
Quat stretched_end(Grip grip, Side side);

/// The most plantarflexion with which a pedal can be pressed. Drivers were seen at up to 23 degrees (Wolf et al. 2022).
constexpr double working_plantarflexion = radians(23);

}  // namespace crewfit
