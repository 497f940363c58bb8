#include "kinematics/body/capsules.h"

#include "kinematics/skeleton/channels.h"

namespace crewfit {
namespace {

class CapsuleList {
 public:
  CapsuleList(const Skeleton& skeleton, std::vector<BodyCapsule>& all) : skeleton_(skeleton), all_(all) {}

  /// Runs `fill`, which describes the left side at rest, and returns what it added.
  template <typename Fill>
  CapsuleGroup group(Side side, const Fill& fill) {
    side_ = side;
    const std::size_t first = all_.size();
    fill();
    return {first, all_.size()};
  }

  void add(Joint bone, const Vec3& from, const Vec3& to, double radius, double soft = 0.0) {
    const auto local = [&](const Vec3& point) { return for_side<Vec3>(point - skeleton_.rest[bone], side_); };
    all_.push_back({on_side(bone, side_), {{local(from), local(to)}, radius}, soft});
  }

  /// Adds a capsule along a limb between two rings. Its radius errs large, since too thin could pass a wrong reach.
  void add_between(Joint bone, const Ring& from, const Ring& to, double soft) {
    const auto radius = [](const Ring& ring) {
      const auto [least, most] = std::minmax({ring.depth_radius(), ring.to_side.y()});
      return std::lerp(least, most, 0.75);
    };
    const auto [thin, thick] = std::minmax({radius(from), radius(to)});
    add(bone, from.centre, to.centre, std::lerp(thin, thick, 0.6), soft);
  }

  /// Adds a capsule across the trunk that fills one ring.
  void add_across(Joint bone, const Ring& ring, double soft) {
    // A ring is boxier than a capsule, and a little more radius shares the error between its faces and its corners.
    const double radius = std::min(ring.depth_radius(), ring.to_side.y());
    const Vec3 half = ring.to_side.normalized() * (ring.to_side.y() - radius);
    const Vec3 bulge = ring.to_front.normalized() * (ring.depth_radius() - radius);
    add(bone, ring.centre - half - bulge, ring.centre + half + bulge, radius + 0.003, soft);
  }

 private:
  const Skeleton& skeleton_;
  std::vector<BodyCapsule>& all_;
  Side side_ = Side::left;
};

void add_trunk(const Shape& shape, const Kit& kit, CapsuleList& list) {
  constexpr double soft = 0.02;
  const Ring& seat = shape.trunk[0];
  const double buttock = 0.66 * seat.depth_radius();

  const Vec3 wide(0, 0.92 * seat.to_side.y() - buttock, 0);
  for (const double ahead : {-1.0, 0.7}) {
    const Vec3 middle = seat.centre + Vec3(ahead * (seat.depth_radius() - buttock), 0, 0.015);
    list.add(Joint::sacroiliac, middle - wide, middle + wide, buttock, soft);
  }
  list.add_across(Joint::sacroiliac, shape.trunk[1], soft);
  list.add_across(Joint::vl3, shape.trunk[2], soft);
  list.add_across(Joint::vl1, shape.trunk[3], soft);
  list.add_across(Joint::vt10, shape.trunk[4], soft);
  list.add_across(Joint::vt8, shape.trunk[5], soft);
  // Higher up the chest is boxy and soon ends, so it takes two thinner capsules, front and back.
  const Ring& upper = shape.trunk[6];
  const double radius = 0.62 * upper.depth_radius();
  const Vec3 half(0, 0.9 * upper.to_side.y() - radius, 0);
  const Vec3 behind = upper.centre + Vec3(radius - upper.depth_radius(), 0, 0.4 * radius);
  const Vec3 ahead = upper.centre + Vec3(upper.depth_radius() - radius, 0, -0.3 * radius);
  list.add(Joint::vt5, behind - half, behind + half, radius, soft);
  list.add(Joint::vt6, ahead - half, ahead + half, radius, soft);
  if (shape.bust > 0.01) {
    const Ring& chest = shape.trunk[5];
    const Vec3 middle = chest.centre + Vec3(chest.depth_radius() + shape.bust - 0.065, 0, -0.03);
    const Vec3 aside(0, 0.48 * chest.to_side.y(), 0);
    list.add(Joint::vt8, middle - aside, middle + aside, 0.06, soft);
  }
  list.add(Joint::vc5, shape.trunk[9].centre, shape.head[0].centre, shape.trunk[10].to_side.y() + 0.004);

  const Ring& brow = shape.head[8];
  const double skull = brow.to_side.y() + kit.helmet;
  const Vec3 top = Vec3(brow.centre.x(), 0, shape.crown.z() + kit.helmet - skull);
  const Vec3 length(brow.depth_radius() + kit.helmet - skull, 0, 0);
  list.add(Joint::skullbase, top - length, top + length, skull);
  list.add(Joint::skullbase, shape.head[6].centre - length, shape.head[6].centre + 1.3 * length, skull);
  const double jaw = 0.62 * brow.to_side.y();
  const Vec3 chin = shape.head[2].at(pi / 2) + Vec3(-0.85 * jaw, 0, 0.55 * jaw);
  list.add(Joint::skullbase, chin, shape.head[6].at(pi / 2) + Vec3(0.012 - jaw, 0, 0), jaw);
}

void add_hand(const Shape& shape, const Skeleton& skeleton, CapsuleList& list) {
  const double thickness = shape.palm[1].to_side.y();
  for (const double across : {-1.0, 0.0, 1.0}) {
    const auto point = [&](const Ring& ring) {
      return Vec3(ring.centre + Vec3(across * (ring.depth_radius() - thickness), 0, 0));
    };
    list.add(Joint::l_wrist, point(shape.palm[0]), point(shape.palm[2]) + Vec3(0, 0, 0.8 * thickness), thickness);
  }
  for (std::size_t digit = 0; digit < 5; ++digit)
    for (std::size_t link = 0; link < 3; ++link) {
      const Joint bone = digit_base(digit) + link;
      const double radius = shape.finger_radius * (digit == 0 ? 1.25 : 1.03) * (1.0 - 0.09 * static_cast<double>(link));
      const Vec3& tip = skeleton.fingertips[digit];
      const Vec3 end = link < 2 ? skeleton.rest[bone + 1] : Vec3(skeleton.rest[bone] + tip - tip.normalized() * radius);
      list.add(bone, skeleton.rest[bone], end, radius);
    }
}

void add_foot(const Shape& shape, CapsuleList& list) {
  const Ring& ball = shape.foot[5];
  const double y = ball.centre.y();
  const double heel = shape.foot[1].to_side.y();
  const double thin = (ball.centre.z() + ball.depth_radius()) / 2;
  const Vec3 back(shape.foot[1].at(-pi / 2).x() + heel, y, heel);
  list.add(Joint::l_ankle, back, shape.foot[0].centre, heel);
  const Vec3 arch(0.44 * ball.centre.x(), y, heel);
  list.add(Joint::l_ankle, back, arch, heel);
  const Vec3 crest = shape.foot[2].at(pi / 2);
  const double thick = std::min(heel, 0.52 * crest.z());
  list.add(Joint::l_ankle, shape.foot[0].centre, Vec3(0.4 * ball.centre.x(), y, 1.04 * crest.z() - thick), thick);
  const double toe = 0.82 * thin;
  const double wide = ball.to_side.y();
  for (const double across : {-1.0, 0.0, 1.0})
    list.add(Joint::l_ankle, Vec3(back.x() - 1.1 * (heel - thin), y + across * (heel - thin), thin),
             Vec3(ball.centre.x(), y + across * (wide - thin), thin), thin);
  // The toes end further back towards the outside of the foot.
  for (const auto& [across, short_by, outwards] :
       {std::tuple{-1.0, 1.25, -0.34}, {-0.33, 1.0, 0.04}, {0.33, 1.45, 0.44}, {1.0, 2.4, 0.78}})
    list.add(Joint::l_midtarsal, Vec3(ball.centre.x(), y + across * (wide - toe), toe),
             Vec3(shape.toe.x() - toe * short_by, shape.toe.y() + outwards * wide, toe), toe);
  // The instep goes under a pedal's lower edge, so its capsules are sized by the foot's height, not its breadth.
  const double instep = 1.1 * thin;
  for (const double across : {-0.55 * heel, 0.0, 0.55 * heel})
    list.add(Joint::l_ankle, Vec3(arch.x(), y + across, 0.92 * crest.z() - instep),
             Vec3(0.87 * ball.centre.x(), y + across, 1.05 * instep), instep);
}

/// About half the largest measured gap from capsule to skin: on the trunk, the ball of the thumb and the palm.
double skin_outside(Joint bone) {
  const auto is = [&](Joint left) { return bone == left || bone == on_side(left, Side::right); };
  if (channel_of(bone) == Channel::trunk) return 0.009;
  if (is(Joint::l_thumb1)) return 0.005;
  return is(Joint::l_wrist) ? 0.004 : 0.0;
}

}  // namespace

Capsule bounding_capsule(std::span<const Capsule> capsules) {
  Capsule round{{capsules.front().axis.from, capsules.back().axis.to}};
  if (capsules.size() > 6)
    round.axis = {capsules[1].axis.from, capsules[std::min(capsules.size(), hand_capsule_count) * 3 / 5].axis.to};
  for (const Capsule& capsule : capsules)
    for (const Vec3& end : {capsule.axis.from, capsule.axis.to})
      round.radius = std::max(round.radius, (nearest_point(round.axis, end) - end).norm() + capsule.radius);
  return round;
}

BodyCapsules capsules_from(const Shape& shape, const Skeleton& skeleton, const Kit& kit) {
  BodyCapsules capsules;
  CapsuleList list(skeleton, capsules.all);
  capsules.trunk = list.group(Side::left, [&] { add_trunk(shape, kit, list); });
  for (const Side side : both_sides) {
    capsules.shoulders[side] = list.group(side, [&] {
      const double radius = shape.upper_arm[0].to_side.y();
      const Vec3 deltoid(shape.upper_arm[0].centre.x(), shape.upper_arm[0].centre.y(),
                         skeleton.rest[Joint::l_shoulder].z() - 0.018);
      list.add(Joint::l_acromioclavicular, shape.trunk[9].centre + Vec3(0, 0.03, -0.035), deltoid, radius, 0.015);
      // The folds of the armpit: the back comes out as the shoulder goes forward, and the front as the arm is raised.
      list.add(Joint::l_acromioclavicular, deltoid + radius * Vec3(-0.1, -0.8, -1.3),
               deltoid + radius * Vec3(0.9, -0.6, -1.05), 0.75 * radius, 0.015);
    });
    capsules.bones[arm_on(side)] = list.group(side, [&] {
      list.add_between(Joint::l_shoulder, shape.upper_arm[0], shape.upper_arm[1], 0.015);
      list.add_between(Joint::l_shoulder, shape.upper_arm[1], shape.upper_arm[2], 0.015);
      list.add_between(Joint::l_shoulder, shape.upper_arm[3], shape.upper_arm[4], 0.01);
      list.add_between(Joint::l_elbow, shape.forearm[0], shape.forearm[1], 0.005);
      list.add_between(Joint::l_elbow, shape.forearm[1], shape.forearm[2], 0.005);
      list.add_between(Joint::l_elbow, shape.forearm[2], shape.forearm[3], 0.0);
      list.add_between(Joint::l_elbow, shape.forearm[3], shape.forearm[4], 0.0);
    });
    capsules.ends[arm_on(side)] = list.group(side, [&] { add_hand(shape, skeleton, list); });
    capsules.bones[leg_on(side)] = list.group(side, [&] {
      for (std::size_t i = 0; i < 3; ++i) list.add_between(Joint::l_hip, shape.thigh[i], shape.thigh[i + 1], 0.025);
      list.add_between(Joint::l_hip, shape.thigh[4], shape.thigh[5], 0.012);
      list.add_between(Joint::l_knee, shape.shin[0], shape.shin[1], 0.01);
      for (std::size_t i = 1; i < 5; ++i) list.add_between(Joint::l_knee, shape.shin[i], shape.shin[i + 1], 0.01);
      list.add(Joint::l_knee, shape.shin[5].centre, mix(shape.shin[5].centre, shape.foot[0].centre, 0.7),
               shape.shin[5].depth_radius(), 0.01);
    });
    capsules.ends[leg_on(side)] = list.group(side, [&] { add_foot(shape, list); });
  }
  for (const CapsuleGroup& bones : capsules.bones)
    for (std::size_t i = bones.first; i < bones.first + 2; ++i) capsules.all[i].is_limb_root = true;
  for (BodyCapsule& own : capsules.all) own.skin_outside = skin_outside(own.bone);
  return capsules;
}

}  // namespace crewfit
