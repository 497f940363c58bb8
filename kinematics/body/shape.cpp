#include "kinematics/body/shape.h"

// The fractions here are estimates by eye, not survey data. They fill in between the measured sections.

namespace crewfit {
namespace {

/// A ring through two points of the side view, each (x, z).
Ring across(const Vec2& front, const Vec2& back, double half_breadth, double squareness = 2.0, double y = 0.0) {
  const Vec2 centre = (front + back) / 2;
  return {{centre.x(), y, centre.y()},
          {front.x() - centre.x(), 0, front.y() - centre.y()},
          {0, half_breadth, 0},
          squareness};
}

Ring level(const Vec3& centre, double half_depth, double half_breadth, double squareness = 2.0) {
  return {centre, {half_depth, 0, 0}, {0, half_breadth, 0}, squareness};
}

/// The squareness that gives a ring of this breadth and depth this girth, up to a plausible maximum.
double squareness_for(double girth, double breadth, double depth) {
  const double excess = std::max(0.0, girth / (pi * (breadth + depth) / 2) - 1);
  return std::min(2.7, 2.1 + 9 * excess);
}

double chin_height(const Dimensions& d, const Skeleton& skeleton) {
  return skeleton.rest[Joint::l_eyeball_joint].z() + 0.008 - d["mentonsellionlength"];
}

void shape_trunk(Sex sex, const Dimensions& d, const Build& build, const Skeleton& skeleton, Shape& shape) {
  const double size = d["sittingheight"] / 0.918;
  const Vec3& shoulder = skeleton.rest[Joint::l_shoulder];
  const double hip = skeleton.rest[Joint::l_hip].z();
  const double top = skeleton.rest[Joint::l_acromioclavicular].z() + 0.005;
  const double armpit = top - 0.125 * size;
  const double back = -build.hip_to_back;
  const double seat = d["buttockdepth"];
  const double waist = d["waistdepth"];
  shape.bust =
      sex == Sex::female ? std::clamp(0.45 * (d["chestdepth"] - 0.62 * d["chestbreadth"]), 0.018, 0.06) : 0.004;
  const double chest = d["chestdepth"] - shape.bust;
  const double ribs = (sex == Sex::female ? 0.57 : 0.595) * d["chestbreadth"];
  const double loins = back + 0.024 * size;
  const auto between = [&](double share) { return std::lerp(hip, armpit, share); };
  const auto flat = [](double z, double rear, double depth, double half_breadth, double squareness) {
    return across({rear + depth, z}, {rear, z}, half_breadth, squareness);
  };

  const double hips_square = squareness_for(d["buttockcircumference"], d["hipbreadth"], seat);
  const double waist_square = squareness_for(d["waistcircumference"], d["waistbreadth"], waist);
  const double chest_square = squareness_for(d["chestcircumference"], 2 * ribs, d["chestdepth"]);
  const double belly = std::lerp(0.42 * seat, loins + waist, 0.55);
  const double neck = 0.95 * radius_of(d["neckcircumference"]);
  const double nape = build.head_back + 0.022;
  const double chin = chin_height(d, skeleton);
  const double collar = std::max(top, std::min(top + 0.022 * size, chin - 0.035));
  const double collar_back = std::min(top + 0.068 * size, chin + 0.005);
  const double throat = std::max(back + 0.68 * chest, nape + 2.0 * neck + 0.008);
  shape.trunk = {
      across({0.41 * seat, hip - 0.018}, {-0.54 * seat, hip - 0.018}, 0.5 * d["hipbreadth"], hips_square),
      across({belly, between(0.14)}, {-0.53 * seat, between(0.14)},
             std::lerp(d["hipbreadth"], d["waistbreadth"], 0.4) / 2, hips_square),
      flat(between(0.36), loins, waist, d["waistbreadth"] / 2, waist_square),
      flat(between(0.55), back + 0.022 * size, std::lerp(waist, 0.92 * chest, 0.42),
           std::lerp(d["waistbreadth"] / 2, ribs, 0.42) * (sex == Sex::female ? 0.90 : 0.955), waist_square),
      flat(between(0.76), back + 0.009 * size, std::lerp(waist, chest, 0.85) * 0.97, 0.96 * ribs, chest_square),
      flat(armpit - 0.012, back, chest, ribs, chest_square),
      flat(armpit + 0.036 * size, back, 0.96 * chest, std::lerp(ribs, shoulder.y(), 0.55), 2.6),
      flat(armpit + 0.084 * size, back + 0.008,
           std::max(0.82 * chest, std::lerp(throat - back, 0.96 * chest, 0.5) - 0.008), 1.0 * shoulder.y(), 2.5),
      across({throat, std::min(top - 0.012, collar - 0.03)}, {back + 0.028 * size, top + 0.018 * size},
             0.97 * shoulder.y(), 2.1),
      across({nape + 2.0 * neck, collar}, {nape - 0.004, collar_back}, 1.42 * neck),
      across({nape + 1.88 * neck, std::lerp(collar, chin, 0.55)},
             {nape + 0.004, std::lerp(collar_back, chin + 0.04, 0.6)}, 0.97 * neck)};
  // The fold of the groin rises towards the hip, and the legs hang below it.
  shape.crotch = {-0.01, 0, std::clamp(build.crown - d["stature"] + d["crotchheight"], hip - 0.085, hip - 0.05)};
}

void shape_head(const Dimensions& d, const Build& build, const Skeleton& skeleton, Shape& shape) {
  const double length = d["headlength"];
  const double eye = skeleton.rest[Joint::l_eyeball_joint].z();
  const double chin = chin_height(d, skeleton);
  const double neck = 0.92 * radius_of(d["neckcircumference"]) / (d["headbreadth"] / 2);
  // Heights run from -1 at the chin through 0 at the eyes to 1 at the crown.
  const auto height = [&](double h) { return eye + h * (h < 0 ? eye - chin : build.crown - eye); };
  struct Level {
    double front, front_height, back, back_height, breadth, taper;
  };
  const std::array<Level, 12> levels{{{0.76, -1.03, 0.15, -0.66, neck, 0.15},
                                      {0.915, -0.99, 0.145, -0.58, std::max(neck, 0.73), 0.42},
                                      {0.965, -0.84, 0.125, -0.49, std::max(neck, 0.79), 0.36},
                                      {0.968, -0.68, 0.095, -0.40, std::max(neck, 0.84), 0.28},
                                      {0.982, -0.53, 0.065, -0.31, 0.88, 0.22},
                                      {0.975, -0.36, 0.035, -0.21, 0.92, 0.14},
                                      {0.968, -0.18, 0.015, -0.10, 0.95, 0.08},
                                      {0.965, 0.00, 0.003, 0.02, 0.97, 0.08},
                                      {0.995, 0.19, 0.000, 0.19, 1.00, 0.10},
                                      {0.975, 0.45, 0.025, 0.44, 0.98, 0.10},
                                      {0.895, 0.73, 0.100, 0.72, 0.83, 0.08},
                                      {0.725, 0.93, 0.245, 0.93, 0.50, 0.05}}};
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const Level& l = levels[i];
    shape.head[i] = across({build.head_back + l.front * length, height(l.front_height)},
                           {build.head_back + l.back * length, height(l.back_height)}, l.breadth * d["headbreadth"] / 2,
                           i >= 4 && i <= 9 ? 2.3 : 2.1);
    shape.head[i].taper = l.taper;
  }
  shape.crown = {build.head_back + 0.48 * length, 0, build.crown};
}

void shape_arm(const Dimensions& d, const Skeleton& skeleton, Shape& shape) {
  const Vec3& shoulder = skeleton.rest[Joint::l_shoulder];
  const Vec3& elbow = skeleton.rest[Joint::l_elbow];
  const Vec3& wrist = skeleton.rest[Joint::l_wrist];
  const double biceps = 0.92 * radius_of(d["bicepscircumferenceflexed"]);
  const double forearm = 0.95 * radius_of(d["forearmcircumferenceflexed"]);
  const double narrow = radius_of(d["wristcircumference"]);
  const double deltoid = d["bideltoidbreadth"] / 2 - shoulder.y();
  const auto upper = [&](double share, double outer, double half_depth, double half_breadth) {
    return level(mix(shoulder, elbow, share) + Vec3(0, outer - half_breadth, 0), half_depth, half_breadth);
  };
  // Breadth beyond the soldiers' range is taken as fat, which lies lower on the arm than the deltoid does.
  const double fat = std::max(0.0, deltoid - 0.1);
  shape.upper_arm = {upper(0.19, deltoid - 0.012 - 0.85 * fat, 1.22 * biceps, 1.08 * biceps),
                     upper(0.41, std::max(0.8 * biceps, deltoid - 0.012), 1.12 * biceps, 1.0 * biceps),
                     upper(0.62, std::lerp(0.9 * biceps, deltoid, 0.25) + 0.4 * fat, 1.03 * biceps, 0.88 * biceps),
                     upper(0.86, 0.90 * forearm, 0.92 * forearm, 0.88 * forearm),
                     level(elbow, 0.86 * forearm, 0.90 * forearm)};
  // The first ring slants from the top of the deltoid down to the armpit.
  shape.upper_arm[0].to_side.z() = 0.11 * (shoulder - elbow).z();

  shape.forearm = {level(mix(elbow, wrist, 0.13), 0.99 * forearm, 0.95 * forearm),
                   level(mix(elbow, wrist, 0.32), 1.02 * forearm, 0.92 * forearm),
                   level(mix(elbow, wrist, 0.62), 0.46 * forearm + 0.60 * narrow, 0.38 * forearm + 0.48 * narrow),
                   level(mix(elbow, wrist, 0.90), 1.16 * narrow, 0.84 * narrow),
                   level(wrist, 1.14 * narrow, 0.76 * narrow)};

  const double breadth = d["handbreadth"];
  const auto along = [&](double share) { return Vec3(wrist + bone_axis() * (share * d["handlength"])); };
  shape.palm = {level(along(0.11) + Vec3(0, -0.002, 0), 0.43 * breadth, 0.235 * breadth, 2.5),
                level(along(0.35) + Vec3(0, -0.002, 0), 0.50 * breadth, 0.19 * breadth, 2.8),
                level(along(0.51), 0.50 * breadth, 0.14 * breadth, 3.0)};
  shape.finger_radius = 0.108 * breadth;
}

void shape_leg(const Dimensions& d, const Build& build, const Skeleton& skeleton, Shape& shape) {
  const Vec3& hip = skeleton.rest[Joint::l_hip];
  const Vec3& knee = skeleton.rest[Joint::l_knee];
  const Vec3& ankle = skeleton.rest[Joint::l_ankle];
  const double thigh = radius_of(d["thighcircumference"]);
  const double low = radius_of(d["lowerthighcircumference"]);
  const double calf = radius_of(d["calfcircumference"]);
  const double thin = radius_of(d["anklecircumference"]);
  const auto from_front = [](const Vec3& axis, double front, double half_depth, double half_breadth) {
    return level(axis + Vec3(front - half_depth, 0, 0), half_depth, half_breadth);
  };
  const double top = std::clamp(d["thighclearance"] - build.hip_above_seat, 0.85 * thigh, 1.2 * thigh);
  const double half = std::min(0.92 * thigh, d["hipbreadth"] / 4 - 0.002);
  const double start = (hip.z() - shape.crotch.z() + 0.03) / (hip - knee).z();
  const double middle = std::lerp(thigh, low, 0.35);
  // A very stout thigh gains more in breadth than in depth.
  const double deep = std::min(thigh, 0.125 + 0.5 * (thigh - 0.125));
  shape.thigh = {
      from_front(mix(hip, knee, start), 0.96 * top, 1.08 * deep, half),
      from_front(mix(hip, knee, std::lerp(start, 1.0, 0.2)), 0.96 * top, 1.02 * deep, 0.98 * half),
      from_front(mix(hip, knee, std::lerp(start, 1.0, 0.45)), std::lerp(top, build.knee_top, 0.40),
                 middle * (deep / thigh), 0.92 * middle),
      from_front(mix(hip, knee, 0.80), std::lerp(top, build.knee_top, 0.82), 1.04 * low * (deep / thigh), 0.97 * low),
      from_front(mix(hip, knee, 0.92), build.knee_top - 0.003, 0.95 * low * (deep / thigh), 0.89 * low),
      from_front(knee, (build.knee_top + build.knee_front) / 2, 0.92 * low * (deep / thigh), 0.86 * low)};
  shape.thigh[0].centre.y() = d["hipbreadth"] / 2 - half;
  shape.thigh[0].to_side.z() = 0.012;
  shape.thigh[1].centre.y() = (shape.thigh[0].centre.y() + hip.y()) / 2;

  const double shin = build.knee_front;
  shape.shin = {from_front(mix(knee, ankle, 0.08), shin - 0.004, 0.46 * (low + calf), 0.43 * (low + calf)),
                from_front(mix(knee, ankle, 0.19), std::lerp(shin, 0.75 * calf, 0.6), 0.97 * calf, 0.91 * calf),
                from_front(mix(knee, ankle, 0.34), 0.72 * calf, 1.03 * calf, 0.97 * calf),
                from_front(mix(knee, ankle, 0.56), 0.62 * calf, 0.84 * calf, 0.79 * calf),
                from_front(mix(knee, ankle, 0.76), 1.0 * thin, 1.16 * thin, 1.03 * thin),
                from_front(mix(knee, ankle, 0.90), 1.02 * thin, 1.08 * thin, 0.92 * thin)};
}

/// The rings fan round the heel, from level at the ankle to upright at the instep.
void shape_foot(const Dimensions& d, const Build& build, const Skeleton& skeleton, Shape& shape) {
  const Vec3& ankle = skeleton.rest[Joint::l_ankle];
  const double sole = build.ankle_height - d["lateralmalleolusheight"];
  const double length = d["footlength"];
  const double heel = -build.heel_back;
  const double ball = skeleton.rest[Joint::l_midtarsal].x();
  const double wide = d["footbreadthhorizontal"] / 2;
  const double narrow = d["heelbreadth"] / 2;
  const double high = d["lateralmalleolusheight"];
  const auto top = [&](double x, double share) { return Vec2(heel + x * length, sole + share * high); };
  // The soles sink a little below the ground and are cut flat there.
  constexpr double under = -0.004;
  const double y = ankle.y();
  shape.foot = {across(top(0.385, 1.22), {0.76 * heel, ankle.z()}, d["bimalleolarbreadth"] * 0.47, 2.2, y),
                across(top(0.42, 1.10), {heel, 0.40 * ankle.z()}, narrow, 2.4, y),
                across(top(0.46, 1.00), {0.80 * heel, under}, 1.02 * narrow, 2.8, y),
                across(top(0.51, 0.90), {0.1 * ball, under}, std::lerp(narrow, wide, 0.35), 2.9, y),
                across(top(0.61, 0.72), {0.58 * ball, under}, 0.93 * wide, 2.9, y),
                across({ball, sole + 0.53 * high}, {ball, under}, wide, 2.9, y),
                across(top(0.86, 0.40), {heel + 0.86 * length, under}, 0.90 * wide, 2.8, y - 0.002),
                across(top(0.96, 0.32), {heel + 0.96 * length, 0.0}, 0.58 * wide, 2.5, y - 0.007)};
  shape.toe = {heel + length, y - 0.010, (sole + 0.32 * high) / 2};
}

}  // namespace

Vec3 Ring::at(double angle) const {
  const double side = std::cos(angle);
  const double front = std::sin(angle);
  const double scale =
      std::pow(std::pow(std::abs(side), squareness) + std::pow(std::abs(front), squareness), -1 / squareness);
  return centre + to_front * (front * scale) + to_side * (side * scale * (1 - taper * std::max(front, 0.0)));
}

Ring Ring::grown(double thickness) const {
  return {centre, to_front + to_front.normalized() * thickness, to_side + Vec3(0, thickness, 0), squareness, taper};
}

Shape shape_from(Sex sex, const Dimensions& dimensions, const Kit& kit, const Build& build, const Skeleton& skeleton) {
  Shape shape;
  shape_trunk(sex, dimensions, build, skeleton, shape);
  shape_head(dimensions, build, skeleton, shape);
  shape_arm(dimensions, skeleton, shape);
  shape_leg(dimensions, build, skeleton, shape);
  shape_foot(dimensions, build, skeleton, shape);

  const auto grow = [](std::span<Ring> rings, double thickness) {
    for (Ring& ring : rings) ring = ring.grown(thickness);
  };
  grow(std::span(shape.trunk).first(10), kit.clothing);
  shape.trunk[8].centre.z() += kit.clothing;
  grow(shape.upper_arm, kit.clothing);
  grow(std::span(shape.forearm).first(4), kit.clothing);
  grow(shape.thigh, kit.clothing);
  grow(shape.shin, kit.clothing);
  grow(shape.palm, kit.gloves);
  shape.finger_radius += kit.gloves;
  // A boot's upper is taken as a quarter as thick as its sole.
  grow(shape.foot, kit.boots / 4);
  shape.toe.x() += kit.boots / 4;
  return shape;
}

}  // namespace crewfit
