#include "kinematics/body/grip_strength.h"

namespace crewfit {

double grip_strength(const Body& body, Grip grip) {
  // Newtons, for an average man whose wrist flexes with 25 N m. Women's fingers have about 70% of men's strength
  // (DiDomenico and Nussbaum 2003), and their wrists about 60%, which gives the exponent.
  constexpr double poke = 52.0;
  constexpr double pinch = 65.0;
  const double fingers = std::pow(body.strength[Exertion::wrist_flexion].peak / 25.0, 0.7);
  // A limb pushes or pulls partly along its bones, so the moment arm is shorter than the bone.
  const double forearm = 0.5 * body.dimensions["forearmcenterofgriplength"];
  const double shin = 0.6 * limb_of(body.skeleton, LimbId::left_foot).lower;
  if (grip == Grip::hand) return body.strength[Exertion::elbow_flexion].peak / forearm;
  if (grip == Grip::foot) return body.strength[Exertion::knee_extension].peak / shin;
  return (grip == Grip::pinch ? pinch : poke) * fingers;
}

}  // namespace crewfit
