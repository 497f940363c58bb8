#include "kinematics/skeleton/skeleton.h"

namespace crewfit {
namespace {

void place(const Skeleton& skeleton, Joint joint, Joint parent, const Quat& rotation, Pose& pose) {
  pose[joint] = {pose[parent].rotation * rotation, pose[parent] * skeleton.offsets[joint]};
}

/// Places a fixed joint.
void carry(const Skeleton& skeleton, Joint joint, Joint parent, Pose& pose) {
  pose[joint] = {pose[parent].rotation, pose[parent] * skeleton.offsets[joint]};
}

void place_section(const Skeleton& skeleton, const Posture& posture, Section section, Pose& pose) {
  Joint parent = parent_of(first_vertebra[section]);
  for (std::size_t i = 0; i < vertebra_count[section]; ++i) {
    const Joint joint = first_vertebra[section] + i;
    const Vec3 own = posture.spine[section].cwiseProduct(skeleton.ranges.spine[section].shares[i]);
    place(skeleton, joint, parent, from_rotation_vector(own), pose);
    parent = joint;
  }
}

struct GirdleRotations {
  Quat clavicle;  ///< Both are relative to the chest.
  Quat scapula;
};

GirdleRotations girdle_rotations(const Skeleton& skeleton, const Girdle& girdle, Side side) {
  const GirdleAngles followed = coupled_girdle_angles(for_side(girdle.following, side), skeleton.rhythm);
  // Voluntary elevation shrinks as the arm rises, since the coupling has already used most of it.
  const double shrug = girdle.elevation * (1 - 0.8 * followed.scapula / scapular_rotation(pi));
  const Quat forward = about_z(-(followed.protraction + girdle.protraction));
  return {for_side(forward * about_x(followed.elevation + shrug), side),
          for_side(forward * about_x(followed.scapula + shrug), side)};
}

}  // namespace

void Skeleton::finish() {
  for (std::size_t i = 0; i < joint_count; ++i)
    if (joint_names[joint_at(i)].starts_with("l_"))
      rest[on_side(joint_at(i), Side::right)] = mirrored(rest[joint_at(i)]);
  for (std::size_t i = 0; i < joint_count; ++i) offsets[joint_at(i)] = rest[joint_at(i)] - rest[parent_of(joint_at(i))];
}

Quat hinge_rotation(LimbId limb, double flexion) {
  if (is_arm(limb)) return about_y(-flexion);
  const double turn = screw_home(flexion);
  return turn == 0 ? about_y(flexion) : about_y(flexion) * about_z(sign_of(side_of(limb)) * turn);
}

Vec3 shoulder_in_chest(const Skeleton& skeleton, const Girdle& girdle, Side side) {
  const Joint first = on_side(Joint::l_sternoclavicular, side);
  const GirdleRotations turns = girdle_rotations(skeleton, girdle, side);
  return skeleton.offsets[first] + turns.clavicle * skeleton.offsets[first + 1] +
         turns.scapula * skeleton.offsets[first + 2];
}

void place_trunk(const Skeleton& skeleton, const Posture& posture, Pose& pose) {
  pose[Joint::humanoid_root] = posture.world_from_root;
  carry(skeleton, Joint::sacroiliac, Joint::humanoid_root, pose);
  place_section(skeleton, posture, Section::lumbar, pose);
  place_section(skeleton, posture, Section::thoracic, pose);
}

void place_head(const Skeleton& skeleton, const Posture& posture, Pose& pose) {
  place_section(skeleton, posture, Section::neck, pose);
  for (const Side side : both_sides) {
    const Joint eye = on_side(Joint::l_eyeball_joint, side);
    place(skeleton, eye, Joint::skullbase, rotation_between(Vec3::UnitX(), posture.gaze[side]), pose);
    carry(skeleton, eye + 1, Joint::skullbase, pose);
    carry(skeleton, eye + 2, Joint::skullbase, pose);
  }
  carry(skeleton, Joint::temporomandibular, Joint::skullbase, pose);
}

void place_limb(const Skeleton& skeleton, const Posture& posture, LimbId limb, Pose& pose) {
  const LimbAngles& angles = posture.limbs[limb];
  const Joint root = root_joint(limb);
  const Quat& base = pose[base_joint(limb)].rotation;
  Joint carrier = Joint::sacroiliac;
  if (is_arm(limb)) {
    const Side side = side_of(limb);
    const Joint clavicle = on_side(Joint::l_sternoclavicular, side);
    const GirdleRotations turns = girdle_rotations(skeleton, posture.girdles[side], side);
    carrier = clavicle + 1;
    place(skeleton, clavicle, Joint::vt1, turns.clavicle, pose);
    pose[carrier] = {base * turns.scapula, pose[clavicle] * skeleton.offsets[carrier]};
  }
  pose[root] = {base * angles.root, pose[carrier] * skeleton.offsets[root]};
  place(skeleton, root + 1, root, hinge_rotation(limb, angles.hinge), pose);
  place(skeleton, root + 2, root + 1, angles.end, pose);
}

void place_digit(const Skeleton& skeleton, const DigitAngles& angles, Side side, std::size_t digit, Pose& pose) {
  const Joint wrist = on_side(Joint::l_wrist, side);
  const auto& [spread, base, middle, tip] = angles;
  const Joint first = on_side(digit_base(digit), side);
  // The thumb opposes the fingers: it spreads about the hand's long axis, and bends across the palm.
  const Vec3 bend = digit == 0 ? Vec3(-0.55, 0.73, -0.405) : Vec3(-1, 0, 0);
  const Quat spreading = digit == 0 ? about_z(-spread) : about_y(-spread);
  const Joint carrier = digit == 0 ? wrist : joint_at(index_of(first) - 1);
  if (digit > 0) carry(skeleton, carrier, wrist, pose);
  place(skeleton, first, carrier, for_side(spreading * from_rotation_vector(bend * base), side), pose);
  place(skeleton, first + 1, first, for_side(from_rotation_vector(bend * middle), side), pose);
  place(skeleton, first + 2, first + 1, for_side(from_rotation_vector(bend * tip), side), pose);
}

void place_digits(const Skeleton& skeleton, const Posture& posture, LimbId limb, Pose& pose) {
  const Side side = side_of(limb);
  if (is_arm(limb)) {
    for (std::size_t digit = 0; digit < 5; ++digit)
      place_digit(skeleton, posture.hands[side][digit], side, digit, pose);
    return;
  }
  const Joint ankle = end_joint(limb);
  carry(skeleton, ankle + 1, ankle, pose);
  place(skeleton, ankle + 2, ankle + 1, about_y(posture.toes[side]), pose);
  carry(skeleton, ankle + 3, ankle + 2, pose);
}

Pose pose_of(const Skeleton& skeleton, const Posture& posture) {
  Pose pose;
  place_trunk(skeleton, posture, pose);
  place_head(skeleton, posture, pose);
  for (const LimbId limb : all_limbs) {
    place_limb(skeleton, posture, limb, pose);
    place_digits(skeleton, posture, limb, pose);
  }
  return pose;
}

Vec3 fingertip(const Skeleton& skeleton, const Pose& pose, Side side, std::size_t digit) {
  return pose[on_side(digit_base(digit) + 2, side)] * for_side(skeleton.fingertips[digit], side);
}

Vec3 point_between_eyes(const Pose& pose) {
  return (pose[Joint::l_eyeball_joint].translation + pose[Joint::r_eyeball_joint].translation) / 2;
}

Vec3 line_of_sight(const Pose& pose, const Posture& posture) {
  return pose[Joint::skullbase].rotation * (posture.gaze[Side::left] + posture.gaze[Side::right]).normalized();
}

}  // namespace crewfit
