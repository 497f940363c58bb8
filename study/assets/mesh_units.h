#pragma once

#include "study/document/study.h"
#include "world/world.h"

namespace crewfit {

/// The scale and rotation from a mesh file's coordinates to its object's frame, in metres.
struct MeshConversion {
  double scale = 1.0;
  Quat rotation = Quat::Identity();
};

/// Takes the unit and axes from the study, else from the file, else metres with z up and x forward.
MeshConversion conversion_for(const MeshSpec& spec, const Model& model);

/// A warning if the stated unit gives the mesh an implausible size, or contradicts the file's own. `shown` lists the
/// nodes that are not hidden.
std::optional<std::string> mesh_size_warning(const MeshSpec& spec, const Model& model,
                                             std::span<const std::size_t> shown);

/// A mesh with no stated unit that is unlikely to be in metres.
struct UnitAmbiguity {
  std::string object;
  LengthUnit likely;
  std::string cause;
  Error error;  ///< The cause, and what to write in the study.
};

/// `people` holds each crew member's starting position in the world.
std::vector<UnitAmbiguity> unit_ambiguities(const Study& study, const Layout& layout, std::span<const Vec3> people);

/// The unit that would make something this many units long a likely workplace or tool.
const LengthUnit& likely_unit(double length_in_file);

}  // namespace crewfit
