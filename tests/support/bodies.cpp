#include "tests/support/bodies.h"

#include "tests/support/files.h"

namespace crewfit {

Vec3 random_vector(Random& random, double largest) {
  Vec3 vector;
  for (double& value : vector) value = random.uniform(-largest, largest);
  return vector;
}

Quat random_rotation(Random& random) {
  Quat rotation;
  for (double& value : rotation.coeffs()) value = random.normal();
  return rotation.normalized();
}

LimbAngles random_legal_angles(const Limb& limb, Random& random) {
  const auto within = [&](const SwingTwistLimit& limit) {
    Quat rotation = random_rotation(random);
    while (limit.violation(rotation) > 0) rotation = random_rotation(random);
    return rotation;
  };
  return {within(limb.range->root), random.uniform(limb.range->hinge.low, limb.range->hinge.high),
          within(limb.range->end)};
}

Posture wild_posture(Random& random) {
  Posture posture;
  for (Vec3& section : posture.spine) section = random_vector(random);
  for (const LimbId limb : all_limbs)
    set_limb(posture, limb, {random_rotation(random), random.uniform(-0.5, 3), random_rotation(random)});
  for (HandShape& hand : posture.hands)
    for (auto& digit : hand)
      for (double& angle : digit) angle = random.uniform(-0.5, 2);
  for (const Side side : both_sides) {
    posture.toes[side] = random.uniform(-1, 1);
    posture.gaze[side] = random_rotation(random) * Vec3::UnitX();
  }
  return posture;
}

double worst_violation(const Posture& posture, const JointRanges& ranges) {
  double worst = 0.0;
  // Written so that a NaN is kept.
  const auto note = [&](double violation) { worst = violation <= worst || std::isnan(worst) ? worst : violation; };
  const auto check = [&](double angle, const Range& range) { note(std::abs(angle - range.clamp(angle))); };
  for (const Section section : all_sections)
    for (std::size_t axis = 0; axis < 3; ++axis)
      check(posture.spine[section][static_cast<Eigen::Index>(axis)], ranges.spine[section].angles[axis]);
  for (const LimbId limb : all_limbs) check(posture.limbs[limb].hinge, ranges.limbs[limb].hinge);
  for (const Side side : both_sides) {
    check(posture.girdles[side].protraction, ranges.girdles[side].protraction);
    check(posture.girdles[side].elevation, ranges.girdles[side].elevation);
    check(posture.toes[side], ranges.toes);
    for (std::size_t digit = 0; digit < 5; ++digit)
      for (std::size_t i = 0; i < 4; ++i)
        check(posture.hands[side][digit][i], (digit == 0 ? ranges.thumb : ranges.finger)[i]);
  }
  for (const LimbId limb : all_limbs) {
    note(ranges.limbs[limb].root.violation(posture.limbs[limb].root));
    note(ranges.limbs[limb].end.violation(posture.limbs[limb].end));
  }
  for (const Vec3& gaze : posture.gaze) note(std::cos(ranges.eye) - gaze.x());
  return worst;
}

std::vector<Subject> ansur_people() {
  std::vector<Subject> people;
  for (const char* name : {"ANSUR II FEMALE Public.csv", "ANSUR II MALE Public.csv"})
    std::ranges::move(must(read_survey(shared_data() / "anthropometry" / name)).subjects, std::back_inserter(people));
  return people;
}

}  // namespace crewfit
