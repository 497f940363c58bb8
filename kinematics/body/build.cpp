#include "kinematics/body/build.h"

// Limb lengths follow de Leva 1996. Fractions with no source beside them are estimates from anatomy drawings' usual
// proportions, checked by measuring the finished skin (docs/validation.md).

namespace crewfit {
namespace {

double seat_level(const Dimensions& d) { return d["stature"] - d["sittingheight"]; }

/// The hip centre's height above a hard seat, from the trochanter's height. That landmark is hard to find under flesh,
/// so the result is clamped to a plausible range, where standing and sitting height decide instead.
double bare_hip_above_seat(const Dimensions& d) {
  return std::clamp(d["trochanterionheight"] + 0.003 - seat_level(d), 0.054, 0.120);
}

void lay_out_leg(const Dimensions& d, const Build& build, double hip_height, PerJoint<Vec3>& rest) {
  const double sole = build.ankle_height - d["lateralmalleolusheight"];
  const double y = 0.33 * d["bicristalbreadth"];
  const double ball = d["balloffootlength"] - build.heel_back;
  rest[Joint::l_hip] = {0, y, hip_height};
  rest[Joint::l_knee] = {0, y, sole + d["lateralfemoralepicondyleheight"]};
  rest[Joint::l_ankle] = {0, y, build.ankle_height};
  rest[Joint::l_subtalar] = {0.35 * ball, y, sole + 0.5 * d["lateralmalleolusheight"]};
  rest[Joint::l_midtarsal] = {ball, y, sole + 0.018};
  rest[Joint::l_metatarsal] = {ball + 0.6 * (d["footlength"] - d["balloffootlength"]), y, sole + 0.012};
}

void lay_out_spine_and_head(const Dimensions& d, const Build& build, PerJoint<Vec3>& rest) {
  const double floor = build.crown - d["stature"];
  const double hip = rest[Joint::humanoid_root].z();
  const double size = d["sittingheight"] / 0.9;
  const double back = -build.hip_to_back;
  const double eye = build.crown - (d["sittingheight"] - d["eyeheightsitting"]);
  const Vec3 skull(build.head_back + 0.46 * d["headlength"], 0, eye - 0.030 * size);
  const Vec3 sacrum(back + 0.098 * size, 0, hip + 0.085 * size);
  const Vec3 neck(back + 0.085 * size, 0, std::min(floor + d["cervicaleheight"] - 0.025, skull.z() - 0.07));

  // Lumbar vertebrae are taller than thoracic ones. The bow gives the lumbar lordosis and the thoracic kyphosis.
  rest[Joint::sacroiliac] = {-0.03 * size, 0, hip + 0.04 * size};
  for (std::size_t i = 0; i <= 16; ++i) {
    const auto level = static_cast<double>(i);
    const double share = i <= 5 ? 0.072 * level : 0.36 + 0.64 * std::pow((level - 5) / 11, 0.92);
    const double bow = i <= 5 ? 0.010 * std::sin(pi * share / 0.36) : -0.024 * std::sin(pi * (share - 0.36) / 0.64);
    rest[Joint::vl5 + i] = mix(sacrum, neck, share) + Vec3(bow * size, 0, 0);
  }
  for (std::size_t i = 1; i <= 8; ++i) rest[Joint::vt1 + i] = mix(neck, skull, static_cast<double>(i) / 8);

  rest[Joint::l_eyeball_joint] = {build.head_back + 0.885 * d["headlength"], d["interpupillarybreadth"] / 2, eye};
  rest[Joint::l_eyelid_joint] = rest[Joint::l_eyebrow_joint] = rest[Joint::l_eyeball_joint];
  rest[Joint::temporomandibular] = skull + Vec3(0.015, 0, 0.005);
}

void lay_out_arm(const Dimensions& d, const Build& build, PerJoint<Vec3>& rest) {
  const double upper = d["acromionradialelength"];
  const double acromion = build.crown - d["stature"] + d["acromialheight"];
  // The two landmark lengths sum to 10 mm more than the arm's drop from the acromion; trim most of that.
  constexpr double trim = 0.004;
  const Vec3 shoulder(-build.hip_to_back + 0.41 * d["chestdepth"], 0.43 * d["biacromialbreadth"],
                      acromion - 0.104 * upper);
  rest[Joint::l_sternoclavicular] = {shoulder.x() + 0.14 * d["biacromialbreadth"], 0.02, acromion - 0.012};
  rest[Joint::l_acromioclavicular] = {shoulder.x(), shoulder.y(), acromion - 0.005};
  rest[Joint::l_shoulder] = shoulder;
  rest[Joint::l_elbow] = shoulder + bone_axis() * (0.853 * upper - trim);
  rest[Joint::l_wrist] =
      rest[Joint::l_elbow] + bone_axis() * (0.043 * upper + 1.006 * d["radialestylionlength"] - trim);
}

void lay_out_hand(const Dimensions& d, Skeleton& skeleton) {
  struct Digit {
    double across;                ///< The knuckle's position, as a share of hand breadth.
    double knuckle;               ///< The knuckle's position, as a share of hand length.
    std::array<double, 3> bones;  ///< Millimetres, for a hand 186 mm long (Buryanov and Kotiuk 2010).
  };
  constexpr std::array<Digit, 5> digits{{{0.20, 0.135, {46.2, 31.6, 27.4}},
                                         {0.36, 0.500, {39.8, 22.4, 19.6}},
                                         {0.12, 0.504, {44.6, 26.3, 21.4}},
                                         {-0.12, 0.482, {41.4, 25.7, 21.3}},
                                         {-0.36, 0.445, {32.7, 18.1, 19.7}}}};
  const Vec3 wrist = skeleton.rest[Joint::l_wrist];
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const Vec3 step = (i == 0 ? Vec3(0.55, -0.12, -0.83).normalized() : bone_axis()) * (d["handlength"] / 186);
    const Vec3 knuckle(digits[i].across * d["handbreadth"], i == 0 ? -0.007 : 0.0,
                       -digits[i].knuckle * d["handlength"]);
    const Joint base = digit_base(i);
    if (i > 0) skeleton.rest[parent_of(base)] = wrist + knuckle.cwiseProduct(Vec3(0.5, 0, 0.28));
    skeleton.rest[base] = wrist + knuckle;
    skeleton.rest[base + 1] = skeleton.rest[base] + step * digits[i].bones[0];
    skeleton.rest[base + 2] = skeleton.rest[base + 1] + step * digits[i].bones[1];
    skeleton.fingertips[i] = step * digits[i].bones[2];
  }
}

}  // namespace

Build build_from(const Dimensions& d, const Kit& kit) {
  const double hip_above_seat = bare_hip_above_seat(d);
  const double thigh = seat_level(d) + hip_above_seat - d["lateralfemoralepicondyleheight"];
  // Buttock-knee length less the thigh bone is shared between the knee and the buttocks.
  const double knee_top = std::clamp(d["kneeheightsitting"] - d["lateralfemoralepicondyleheight"], 0.028, 0.095);
  const double usual_knee = std::lerp(0.92 * radius_of(d["lowerthighcircumference"]), knee_top, 0.7);
  const double spare = d["buttockkneelength"] - thigh - usual_knee - 0.6 * d["buttockdepth"];
  const double knee_front = usual_knee + std::clamp(0.15 * spare, -0.010, 0.006);
  const double buttock =
      std::clamp(d["buttockkneelength"] - thigh - knee_front, 0.38 * d["buttockdepth"], 0.85 * d["buttockdepth"]);
  const double back = std::lerp(0.52 * d["buttockdepth"], buttock, 0.35);
  return {.hip_above_seat = hip_above_seat + kit.clothing,
          .hip_to_buttock = buttock + kit.clothing,
          .hip_to_back = back,
          .seated_breadth = d["hipbreadthsitting"] + 2 * kit.clothing,
          .knee_front = knee_front,
          .knee_top = knee_top,
          .ankle_height = d["lateralmalleolusheight"] + kit.boots,
          .heel_back = 0.22 * d["footlength"],
          .head_back = -back + 0.3 * (d["chestdepth"] - 0.17),
          .crown = d["stature"] + kit.boots};
}

Skeleton skeleton_from(Sex sex, const Dimensions& dimensions, const Build& build) {
  Skeleton skeleton;
  skeleton.rest.items.fill(Vec3::Zero());
  skeleton.ranges = default_joint_ranges(sex);
  const double hip = build.crown - dimensions["sittingheight"] + bare_hip_above_seat(dimensions);
  skeleton.rest[Joint::humanoid_root] = {0, 0, hip};
  lay_out_leg(dimensions, build, hip, skeleton.rest);
  lay_out_spine_and_head(dimensions, build, skeleton.rest);
  lay_out_arm(dimensions, build, skeleton.rest);
  lay_out_hand(dimensions, skeleton);
  skeleton.finish();
  return skeleton;
}

}  // namespace crewfit
