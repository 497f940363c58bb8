#pragma once

#include "study/document/study.h"
#include "world/world.h"

namespace crewfit {

/// How a mesh file's numbers become its object's metres and axes.
struct MeshConversion {
  double scale = 1.0;
  Quat rotation = Quat::Identity();
};

/// The study's word first, then the file's, then metres with z up and x forward.
MeshConversion conversion_for(const MeshSpec& spec, const Model& model);

/// If the mesh is absurd beside a person in the unit that is stated, says so and names the likely one. `shown` lists
/// the nodes that count.
std::optional<std::string> doubt_about_size(const MeshSpec& spec, const Model& model,
                                            std::span<const std::size_t> shown);

/// A mesh whose unit nobody states, and which is unlikely to be in metres.
struct UnitQuestion {
  std::string object;
  LengthUnit likely;
  Error error;
};

/// `people` has where each of the crew starts.
std::vector<UnitQuestion> unit_questions(const Study& study, const Layout& layout, std::span<const Vec3> people);

/// The unit that would make something this many units long a likely workplace or tool.
const LengthUnit& likely_unit(double length_in_file);

}  // namespace crewfit
