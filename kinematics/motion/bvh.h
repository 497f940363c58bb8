#pragma once

#include <optional>
#include <vector>

#include "core/geometry/transform.h"
#include "core/io/files.h"

namespace crewfit {

/// A BVH file as it is written: in its own units and axes, with angles in degrees.
struct Bvh {
  enum Channel : std::uint8_t { x_position, y_position, z_position, x_rotation, y_rotation, z_rotation };
  struct Node {
    std::string name;
    std::optional<std::size_t> parent;  ///< An earlier index; nodes are in the order of the file.
    Vec3 offset = Vec3::Zero();
    std::vector<Channel> channels;
    std::optional<Vec3> end;
    int line = 0;  ///< The line of its name in the file, or 0.
  };

  std::vector<Node> joints;
  double frame_seconds = 0.0;
  std::vector<std::vector<double>> frames;
  std::size_t stride = 1;          ///< A very long capture keeps only every `stride`th frame of its file.
  std::optional<Error> shortfall;  ///< Set if the file is truncated. Its complete frames are kept.

  /// Forward kinematics for one frame. A position channel replaces the offset.
  std::vector<Transform> pose_at(std::size_t frame) const;
  /// The pose with every angle at zero.
  std::vector<Transform> zero_pose(std::size_t frame) const;
};

constexpr std::uintmax_t bvh_size_limit = 512 * megabyte;
constexpr std::size_t bvh_joint_limit = 4096;

Result<Bvh> parse_bvh(std::string_view bytes, const std::string& file);
Result<Bvh> read_bvh(const Path& file);
std::string format_bvh(const Bvh& bvh);

/// `format_bvh` in pieces, for motion too long to hold in memory: the header, and one frame.
std::string format_bvh_head(const Bvh& bvh, std::size_t frame_count);
std::string format_bvh_frame(const std::vector<double>& values);

}  // namespace crewfit
