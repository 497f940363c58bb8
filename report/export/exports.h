#pragma once

#include "behaviors/timeline/timeline_bvh.h"
#include "study/run/run_study.h"

namespace crewfit {

/// CSV of `time,figure,joint,x,y,z,qw,qx,qy,qz` in the world frame. Rotations are identity when upright facing +x.
std::string format_joint_table(const World& world, const Frame& frame);
std::string format_joint_table(const World& world, const Timeline& timeline);

/// Streams the same table to a file, so that a long timeline need not fit in memory.
Status write_joint_table(const Path& file, const World& world, const Timeline& timeline);

/// The same table for one person, with a posture at each of `times`.
Status write_joint_table(const Path& file, const Member& who, std::span<const double> times,
                         std::span<const Posture> postures);

struct NamedMesh {
  std::string name;
  Mesh mesh;
};

std::string format_stl(std::span<const NamedMesh> meshes);
std::string format_obj(std::span<const NamedMesh> meshes);

/// In world metres, with one `o NAME` for each crew member's skin and each object that has a shape.
std::string format_obj(const StudyRun& run, const Frame& frame);

}  // namespace crewfit
