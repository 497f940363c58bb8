#pragma once

#include <optional>
#include <string>

#include "core/geometry/mesh.h"

namespace crewfit {

/// The skeleton of a glTF or FBX file, with its skin and its longest animation, in the file's units and axes.
struct Rig {
  struct Bone {
    std::string name;
    std::int32_t parent = -1;  ///< Bones are in depth-first order.
    Transform bound;           ///< The bind pose, in the file's frame.
  };
  struct Influence {
    std::array<std::uint32_t, 4> bones{};
    std::array<float, 4> weights{};  ///< They sum to 1.
  };

  std::vector<Bone> bones;
  std::optional<double> metres_per_unit;

  Mesh skin;
  std::vector<Influence> influences;  ///< One per skin vertex.

  double frame_seconds = 0.0;
  std::vector<Transform> motion;  ///< Each bone's transform in the file's frame, frame by frame.
};

std::string pack(const Rig& rig);
std::optional<Rig> unpack_rig(std::string_view bytes);

}  // namespace crewfit
