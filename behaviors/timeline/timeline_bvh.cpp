#include "behaviors/timeline/timeline_bvh.h"

namespace crewfit {
namespace {

/// Euler filter: picks the equivalent angles nearest to the previous frame's, so that a player can interpolate them.
void unwrap_angles(const std::vector<double>& before, std::vector<double>& values) {
  for (std::size_t i = 3; i < values.size(); i += 3) {
    const Vec3 was(&before[i]);
    const auto near_that = [&](const Vec3& angles) -> Vec3 {
      return was + (angles - was).unaryExpr([](double change) { return std::remainder(change, 360.0); });
    };
    const Vec3 plain = near_that(Vec3(&values[i]));
    const Vec3 other = near_that({values[i] + 180, 180 - values[i + 1], values[i + 2] + 180});
    Eigen::Map<Vec3> angles(&values[i]);
    angles = (plain - was).norm() <= (other - was).norm() ? plain : other;
  }
}

class BvhFrameSource {
 public:
  BvhFrameSource(const World& world, const Timeline& timeline, std::size_t member)
      : world_(world),
        timeline_(timeline),
        member_(member),
        body_(*world.crew[member].body),
        upright_(pose_of(body_.skeleton, standing_posture(body_))) {}

  Bvh skeleton() const {
    Bvh bvh{.frame_seconds = 1 / timeline_.rate};
    for (std::size_t i = 0; i < joint_count; ++i) {
      const Joint joint = joint_at(i);
      Bvh::Node& node = bvh.joints.emplace_back(
          Bvh::Node{std::string(joint_names[joint]), i == 0 ? std::nullopt : std::optional(index_of(parent_of(joint))),
                    in_file(upright_[joint].translation - upright_[parent_of(joint)].translation)});
      if (i == 0) node.channels = {Bvh::x_position, Bvh::y_position, Bvh::z_position};
      node.channels.insert(node.channels.end(), {Bvh::z_rotation, Bvh::y_rotation, Bvh::x_rotation});
    }
    for (const Side side : both_sides)
      for (std::size_t digit = 0; digit < 5; ++digit) {
        const Joint last = on_side(digit_base(digit) + 2, side);
        bvh.joints[index_of(last)].end =
            in_file(fingertip(body_.skeleton, upright_, side, digit) - upright_[last].translation);
      }
    return bvh;
  }

  bool has_more() const { return frame_ < timeline_.frame_count(); }

  const std::vector<double>& next() {
    const Quat turn = y_up_from_z_up();
    const Pose pose = pose_of(
        body_.skeleton, timeline_.figure_at(world_, member_, static_cast<double>(frame_++) / timeline_.rate).posture);
    const auto rotation = [&](Joint joint) {
      return turn * pose[joint].rotation * upright_[joint].rotation.conjugate() * turn.conjugate();
    };
    const Vec3 place = in_file(pose[Joint::humanoid_root].translation);
    std::vector<double> values(place.begin(), place.end());
    for (std::size_t i = 0; i < joint_count; ++i) {
      const Quat own =
          i == 0 ? rotation(joint_at(i)) : rotation(parent_of(joint_at(i))).conjugate() * rotation(joint_at(i));
      const Vec3 angles = fixed_angles_of(own) * degrees(1);
      values.insert(values.end(), {angles.z(), angles.y(), angles.x()});
    }
    if (!last_.empty()) unwrap_angles(last_, values);
    return last_ = std::move(values);
  }

 private:
  static Vec3 in_file(const Vec3& metres) { return y_up_from_z_up() * metres * 100.0; }

  const World& world_;
  const Timeline& timeline_;
  std::size_t member_;
  const Body& body_;
  Pose upright_;
  std::size_t frame_ = 0;
  std::vector<double> last_;
};

}  // namespace

Bvh motion_of(const World& world, const Timeline& timeline, std::size_t member) {
  BvhFrameSource rows(world, timeline, member);
  Bvh bvh = rows.skeleton();
  while (rows.has_more()) bvh.frames.push_back(rows.next());
  return bvh;
}

Status write_motion(const Path& file, const World& world, const Timeline& timeline, std::size_t member) {
  constexpr std::size_t frames_per_piece = 64;
  BvhFrameSource rows(world, timeline, member);
  std::string head = format_bvh_head(rows.skeleton(), timeline.frame_count());
  std::string piece;
  return write_pieces(file, [&]() -> std::string_view {
    piece = std::exchange(head, {});
    for (std::size_t i = 0; i < frames_per_piece && rows.has_more(); ++i) piece += format_bvh_frame(rows.next());
    return piece;
  });
}

}  // namespace crewfit
