#include "kinematics/body/grips.h"

namespace crewfit {
namespace {

HandShape in_radians(HandShape shape) {
  for (auto& digit : shape)
    for (double& angle : digit) angle = radians(angle);
  return shape;
}

}  // namespace

HandShape relaxed_hand() {
  return in_radians({{{18, 6, 10, 10}, {2, 12, 18, 10}, {0, 15, 22, 12}, {-2, 17, 25, 14}, {-5, 18, 26, 15}}});
}

HandShape hand_shape_for(Grip grip) {
  switch (grip) {
    case Grip::fingertip:
      return in_radians({{{40, 12, 28, 30}, {-2, 4, 3, 2}, {0, 72, 92, 55}, {0, 78, 92, 55}, {0, 82, 90, 55}}});
    case Grip::pinch:
      return in_radians({{{52, -4, 6, 8}, {0, 34, 44, 24}, {0, 50, 75, 45}, {0, 60, 85, 50}, {0, 66, 85, 50}}});
    case Grip::hand:
      return in_radians({{{55, -2, 30, 45}, {0, 55, 72, 45}, {0, 60, 74, 46}, {0, 62, 74, 46}, {0, 62, 70, 44}}});
    case Grip::foot:
      break;
  }
  return relaxed_hand();
}

Effectors effectors_of(const Skeleton& skeleton, const Dimensions& d) {
  const auto tip = [&](Grip grip, std::size_t digit) {
    Posture posture;
    posture.hands[Side::left] = hand_shape_for(grip);
    Pose pose;
    place_digits(skeleton, posture, LimbId::left_hand, pose);
    return fingertip(skeleton, pose, Side::left, digit);
  };
  const double hand = d["handlength"];
  const double to_grip =
      std::clamp(d["forearmcenterofgriplength"] - d["forearmhandlength"] + hand, 0.27 * hand, 0.4 * hand);
  const Vec3& ankle = skeleton.rest[Joint::l_ankle];
  return {{tip(Grip::fingertip, 1), tip(Grip::pinch, 0), Vec3(0, -0.15 * hand, -to_grip),
           Vec3(skeleton.rest[Joint::l_midtarsal].x() - ankle.x(), 0, -ankle.z())}};
}

Quat wrist_rotation(double pronation, double extension, double deviation, Side side) {
  return for_side(about_z(-pronation) * from_rotation_vector(Vec3(extension, -deviation, 0)), side);
}

Quat stretched_end(Grip grip, Side side) {
  switch (grip) {
    case Grip::fingertip:
      return wrist_rotation(radians(35), 0, radians(-8), side);
    case Grip::pinch:
      return wrist_rotation(radians(15), radians(24), radians(-10), side);
    case Grip::hand:
      return wrist_rotation(radians(-10), radians(5), 0, side);
    case Grip::foot:
      break;
  }
  return ankle_rotation(working_plantarflexion, side);
}

}  // namespace crewfit
