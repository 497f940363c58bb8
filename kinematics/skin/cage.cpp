#include "kinematics/skin/cage.h"

namespace crewfit {
namespace {

using enum Joint;
using Loop = std::vector<std::uint32_t>;
using Blend = std::vector<std::pair<Joint, double>>;

constexpr std::size_t trunk_columns = 16;
constexpr std::size_t armpit_row = 5;
constexpr std::size_t shoulder_row = 8;

double angle_of(std::size_t column, std::size_t columns_round) {
  return 2 * pi * static_cast<double>(column) / static_cast<double>(columns_round);
}

/// Builds the trunk and head, then each side's limbs from a description of the left.
class CageBuilder {
 public:
  CageBuilder(const Body& body, const Pose& pose) : body_(body), shape_(body.shape), pose_(pose) {}

  Cage build() {
    add_trunk();
    add_head();
    const Loop crotch = add_crotch();
    for (const Side side : both_sides) {
      side_ = side;
      add_hand(add_arm());
      add_leg(crotch);
    }
    return std::move(cage_);
  }

 private:
  /// Adds a point given at rest on the left, moved by the joint `frame` into the bind pose.
  std::uint32_t add_point(const Vec3& point, Joint frame, const Blend& blend) {
    const Vec3 local = point - body_.skeleton.rest[frame];
    cage_.points.push_back(pose_[on_side(frame, side_)] * for_side(local, side_));
    std::vector<BoneWeight>& weights = cage_.weights.emplace_back();
    for (const auto& [bone, weight] : blend) weights.push_back({bone_on_side(bone, side_), weight});
    cage_.coverings.push_back(covering_);
    return static_cast<std::uint32_t>(cage_.points.size() - 1);
  }

  void add_quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    cage_.quads.push_back(side_ == Side::left ? Quad{a, b, c, d} : Quad{d, c, b, a});
  }

  template <typename IsOpening>
  void bridge(const Loop& from, const Loop& to, const IsOpening& is_opening) {
    for (std::size_t i = 0; i < from.size(); ++i) {
      const std::size_t next = (i + 1) % from.size();
      if (!is_opening(i)) add_quad(from[i], from[next], to[next], to[i]);
    }
  }
  void bridge(const Loop& from, const Loop& to) {
    bridge(from, to, [](std::size_t) { return false; });
  }

  Loop add_ring(const Ring& ring, std::size_t count, Joint frame, const Blend& blend, double first_angle = 0.0) {
    Loop loop;
    for (std::size_t i = 0; i < count; ++i)
      loop.push_back(add_point(ring.at(first_angle + angle_of(i, count)), frame, blend));
    return loop;
  }

  void extend(Loop& loop, const Ring& ring, Joint frame, const Blend& blend, double first_angle = 0.0) {
    Loop next = add_ring(ring, loop.size(), frame, blend, first_angle);
    bridge(loop, next);
    loop = std::move(next);
  }

  void close(const Loop& loop, std::uint32_t tip) {
    for (std::size_t i = 0; i < loop.size(); i += 2) add_quad(loop[i], loop[i + 1], loop[(i + 2) % loop.size()], tip);
  }

  /// A trunk point's skinning weights. `column` runs from 0 at the front, round the left side, to 8 at the back.
  static Blend trunk_blend(std::size_t row, std::size_t column) {
    constexpr std::array<Joint, 11> spine{sacroiliac, sacroiliac, vl3, vl1, vt10, vt8, vt6, vt4, vt2, vc7, vc4};
    const auto shared = [&](Joint bone, double share, double arm = 0.0) {
      return Blend{{spine[row], 1 - share - arm}, {bone, share}, {untwisted_upper_arm, arm}};
    };
    if (column == 0 || column == 8) return {{spine[row], 1}};
    const std::size_t from_side = column > 4 ? column - 4 : 4 - column;
    if (row == 0) return shared(l_hip, std::array{0.0, 0.38, 0.48, 0.5, 0.42, 0.3, 0.2, 0.12}[column]);
    if (row == 1) return shared(l_hip, column < 5 ? 0.08 : 0.03);
    if (row < armpit_row - 1 || row > shoulder_row + 1) return {{spine[row], 1}};
    const double near = std::array{1.0, 1.0, 0.5, 0.15}[from_side];
    const double girdle = std::array{0.0, 0.06, 0.25, 0.55, 0.8, 0.2}[row + 1 - armpit_row];
    const double arm = from_side <= 1 ? std::array{0.0, 0.03, 0.10, 0.22, 0.24, 0.0}[row + 1 - armpit_row] : 0.0;
    return shared(l_sternoclavicular, near * girdle, arm);
  }

  void add_trunk() {
    for (std::size_t row = 0; row < shape_.trunk.size(); ++row) {
      Loop& loop = trunk_.emplace_back();
      covering_ = row < 10 ? Covering::suit : Covering::bare;
      for (std::size_t column = 0; column < trunk_columns; ++column) {
        side_ = column <= 8 ? Side::left : Side::right;
        const std::size_t folded = std::min(column, trunk_columns - column);
        Vec3 point = shape_.trunk[row].at(pi / 2 - angle_of(folded, trunk_columns));
        if (row == 0) point.z() += std::array{-0.018, -0.008, 0.008, 0.016, 0.016, 0.01, 0.0, -0.008, -0.006}[folded];
        loop.push_back(add_point(point, humanoid_root, trunk_blend(row, folded)));
      }
      side_ = Side::left;
      const bool beside_arm = row > armpit_row && row <= shoulder_row;
      if (row > 0)
        bridge(trunk_[row - 1], loop, [&](std::size_t i) { return beside_arm && (i % 8 == 3 || i % 8 == 4); });
    }
  }

  void add_head() {
    Loop below = trunk_.back();
    for (std::size_t row = 0; row < shape_.head.size(); ++row) {
      Loop loop;
      for (std::size_t column = 0; column < trunk_columns; ++column) {
        // Points crowd towards the face, where the detail is.
        const double even = angle_of(column, trunk_columns);
        const double angle = even - (row == 0 ? 0.2 : 0.42) * std::sin(even);
        const double on_neck =
            std::max(0.0, 0.6 - 0.2 * static_cast<double>(row)) * (1 - (row == 0 ? 0.4 : 1) * std::cos(even)) / 2;
        loop.push_back(
            add_point(shape_.head[row].at(pi / 2 - angle), humanoid_root, {{skullbase, 1 - on_neck}, {vc3, on_neck}}));
      }
      bridge(below, loop);
      below = std::move(loop);
    }
    close(below, add_point(shape_.crown, humanoid_root, {{skullbase, 1}}));
  }

  /// Adds the points between the legs, from front to back.
  Loop add_crotch() {
    covering_ = Covering::suit;
    Loop points;
    for (const double along : {0.55, 0.0, -0.55})
      points.push_back(add_point(shape_.crotch + shape_.trunk[0].to_front * along + Vec3(0, 0, 0.012 * std::abs(along)),
                                 humanoid_root, {{sacroiliac, 0.7}, {l_hip, 0.15}, {r_hip, 0.15}}));
    return points;
  }

  std::uint32_t trunk_point(std::size_t row, std::size_t column) const {
    return trunk_[row][side_ == Side::left ? column : (trunk_columns - column) % trunk_columns];
  }

  Loop add_arm() {
    Loop loop{trunk_point(8, 4), trunk_point(8, 3), trunk_point(7, 3), trunk_point(6, 3), trunk_point(5, 3),
              trunk_point(5, 4), trunk_point(5, 5), trunk_point(6, 5), trunk_point(7, 5), trunk_point(8, 5)};
    const std::array<Blend, 5> upper{{{{untwisted_upper_arm, 0.88}, {l_sternoclavicular, 0.12}},
                                      {{untwisted_upper_arm, 0.6}, {l_shoulder, 0.4}},
                                      {{untwisted_upper_arm, 0.2}, {l_shoulder, 0.8}},
                                      {{l_shoulder, 0.97}, {l_elbow, 0.03}},
                                      {{l_shoulder, 0.5}, {l_elbow, 0.5}}}};
    const std::array<Blend, 5> lower{{{{l_elbow, 0.97}, {l_shoulder, 0.03}},
                                      {{l_elbow, 0.8}, {twisted_forearm, 0.2}},
                                      {{l_elbow, 0.42}, {twisted_forearm, 0.58}},
                                      {{l_elbow, 0.05}, {twisted_forearm, 0.95}},
                                      {{twisted_forearm, 0.5}, {l_wrist, 0.5}}}};
    covering_ = Covering::suit;
    for (std::size_t i = 0; i < upper.size(); ++i) extend(loop, shape_.upper_arm[i], l_shoulder, upper[i]);
    for (std::size_t i = 0; i < lower.size(); ++i) {
      covering_ = i + 1 < lower.size() ? Covering::suit : Covering::bare;
      extend(loop, shape_.forearm[i], l_shoulder, lower[i]);
    }
    return loop;
  }

  /// Five points along the back of the knuckles and five along the palm, so that each finger has a quad to grow from.
  Loop add_knuckles() {
    const Ring& ring = shape_.palm[2];
    Loop loop;
    for (const int border : {2, 1, 0, 0, 1, 2, 3, 4, 4, 3}) {
      const bool on_palm = loop.size() >= 3 && loop.size() <= 7;
      const Joint before = digit_base(static_cast<std::size_t>(std::max(border, 1)));
      const Joint after = digit_base(static_cast<std::size_t>(std::min(border + 1, 4)));
      const double z =
          (body_.skeleton.rest[before].z() + body_.skeleton.rest[after].z()) / 2 - (on_palm ? 0.012 : 0.004);
      const double thickness = ring.to_side.y() * (border % 4 == 0 ? 0.7 : 1.0);
      const Vec3 point(ring.centre.x() + ring.depth_radius() * 0.49 * (2 - border),
                       ring.centre.y() + (on_palm ? -thickness : thickness), z);
      loop.push_back(add_point(point, l_wrist, {{l_wrist, 0.5}, {before, 0.25}, {after, 0.25}}));
    }
    return loop;
  }

  void add_digit(Loop loop, std::size_t digit) {
    const PerJoint<Vec3>& rest = body_.skeleton.rest;
    const Joint base = digit_base(digit);
    const Vec3& tip = body_.skeleton.fingertips[digit];
    const Vec3 front = tip.cross(Vec3::UnitY()).normalized();
    const Vec3 side = front.cross(tip).normalized();
    const double radius = shape_.finger_radius * std::array{1.2, 1.0, 1.02, 0.97, 0.88}[digit];
    const auto add = [&](const Vec3& centre, double scale, const Blend& blend) {
      extend(loop, {centre, front * radius * scale, side * radius * scale}, base, blend, digit == 0 ? pi / 4 : -pi / 4);
    };
    if (digit == 0)
      add(mix(rest[base], rest[base + 1], 0.85), 1.2, {{base, 0.85}, {base + 1, 0.15}});
    else
      add(mix(rest[base], rest[base + 1], 0.55), 1.04, {{base, 1}});
    if (digit > 0) add(rest[base + 1], 1.0, {{base, 0.5}, {base + 1, 0.5}});
    add(mix(rest[base + 1], rest[base + 2], digit == 0 ? 0.35 : 0.5), 0.93, {{base + 1, 1}});
    add(rest[base + 2], 0.89, {{base + 1, 0.5}, {base + 2, 0.5}});
    add(rest[base + 2] + tip * 0.55, 0.85, {{base + 2, 1}});
    add(rest[base + 2] + tip * 0.9, 0.52, {{base + 2, 1}});
    add_quad(loop[0], loop[1], loop[2], loop[3]);
  }

  void add_hand(Loop loop) {
    extend(loop, shape_.palm[0], l_wrist, {{l_wrist, 0.95}, {twisted_forearm, 0.05}});
    const Loop middle = add_ring(shape_.palm[1], loop.size(), l_wrist, {{l_wrist, 1}});
    bridge(loop, middle, [](std::size_t i) { return i == 2; });
    for (const std::uint32_t point : {loop[2], loop[3], loop[4], middle[3]})
      cage_.weights[point] = {{bone_on_side(l_wrist, side_), 0.7}, {bone_on_side(l_thumb1, side_), 0.3}};
    add_digit({loop[2], loop[3], middle[3], middle[2]}, 0);

    const Loop k = add_knuckles();
    bridge(middle, k);
    add_digit({k[1], k[2], k[3], k[4]}, 1);
    add_digit({k[0], k[1], k[4], k[5]}, 2);
    add_digit({k[9], k[0], k[5], k[6]}, 3);
    add_digit({k[8], k[9], k[6], k[7]}, 4);
  }

  void add_leg(const Loop& crotch) {
    Loop loop{trunk_point(0, 4), trunk_point(0, 3), trunk_point(0, 2), trunk_point(0, 1),
              trunk_point(0, 0), crotch[0],         crotch[1],         crotch[2],
              trunk_point(0, 8), trunk_point(0, 7), trunk_point(0, 6), trunk_point(0, 5)};
    covering_ = Covering::suit;
    for (std::size_t i = 0; i < shape_.thigh.size(); ++i) {
      const double on_knee = std::array{0.0, 0.0, 0.0, 0.0, 0.04, 0.5}[i];
      extend(loop, shape_.thigh[i], l_hip, {{l_hip, 1 - on_knee}, {l_knee, on_knee}});
      // The back of the thigh is weighted to the pelvis more than its front is.
      for (std::size_t k = 0; i == 0 && k < loop.size(); ++k) {
        const double on_pelvis = 0.16 - 0.13 * std::sin(angle_of(k, loop.size()));
        cage_.weights[loop[k]] = {{bone_on_side(l_hip, side_), 1 - on_pelvis}, {index_of(sacroiliac), on_pelvis}};
      }
    }
    for (std::size_t i = 0; i < shape_.shin.size(); ++i)
      extend(loop, shape_.shin[i], l_hip, {{l_knee, i == 0 ? 0.96 : 1.0}, {l_hip, i == 0 ? 0.04 : 0.0}});
    covering_ = Covering::shoe;
    for (std::size_t i = 0; i < shape_.foot.size(); ++i) {
      const double on_shin = std::array{0.45, 0.08, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0}[i];
      const double on_toes = std::array{0.0, 0.0, 0.0, 0.0, 0.0, 0.5, 1.0, 1.0}[i];
      extend(loop, shape_.foot[i], l_ankle,
             {{l_knee, on_shin}, {l_ankle, 1 - on_shin - on_toes}, {l_midtarsal, on_toes}});
    }
    close(loop, add_point(shape_.toe, l_ankle, {{l_midtarsal, 1}}));
  }

  const Body& body_;
  const Shape& shape_;
  const Pose& pose_;
  Cage cage_;
  std::vector<Loop> trunk_;
  Side side_ = Side::left;
  Covering covering_ = Covering::suit;
};

/// The points in the middle of each arm's opening belong to no quad.
void drop_unused_points(Cage& cage) {
  std::vector<std::uint32_t> renumbered(cage.points.size(), UINT32_MAX);
  Cage kept;
  for (Quad& quad : cage.quads)
    for (std::uint32_t& corner : quad) {
      if (renumbered[corner] == UINT32_MAX) {
        renumbered[corner] = static_cast<std::uint32_t>(kept.points.size());
        kept.points.push_back(cage.points[corner]);
        kept.weights.push_back(std::move(cage.weights[corner]));
        kept.coverings.push_back(cage.coverings[corner]);
      }
      corner = renumbered[corner];
    }
  kept.quads = std::move(cage.quads);
  cage = std::move(kept);
}

}  // namespace

Posture bind_posture(const Body& body) {
  Posture posture;
  posture.world_from_root = translation(body.skeleton.rest[humanoid_root]);
  for (const Side side : both_sides) {
    posture.limbs[arm_on(side)].root = about_x(sign_of(side) * radians(32));
    posture.limbs[leg_on(side)].end = hinge_rotation(leg_on(side), 0.0).conjugate();
    for (std::size_t digit = 1; digit < 5; ++digit)
      posture.hands[side][digit][0] = radians(10 - 4.5 * static_cast<double>(digit));
  }
  return posture;
}

Cage make_cage(const Body& body, const Pose& bind_pose) {
  Cage cage = CageBuilder(body, bind_pose).build();
  drop_unused_points(cage);
  return cage;
}

}  // namespace crewfit
