#pragma once

#include "analysis/checks/reach_check.h"
#include "analysis/clearance/measures.h"
#include "analysis/volumes/volumes.h"
#include "study/compile/compile_body.h"

namespace crewfit {

/// A study with its files read and its names resolved: the constant `World`, and what is to be evaluated in it.
struct CompiledStudy {
  std::string title;
  Units units = Units::millimetres;
  World world;
  std::vector<CompiledBody> bodies;      ///< In the crew's order.
  std::vector<Check> checks;             ///< One for each person that a check names.
  std::vector<std::size_t> check_specs;  ///< For each of `checks`, its index in `Study::checks`.
  std::vector<Measure> measures;
  std::vector<ViewSpec> views;
  std::vector<Error> warnings;
  std::vector<Error> omissions;                 ///< Geometry missing from the scene. No check is judged while any is.
  std::vector<UnitAmbiguity> unit_ambiguities;  ///< Each is also among the omissions.
  std::vector<Strategy> strategies;             ///< The built-in ones, then the study's own.
  std::vector<VolumeRequest> volumes;           ///< Slow to compute, so a run leaves them to a `VolumeMaker`.
  std::map<std::size_t, std::shared_ptr<const RiggedAvatar>> avatars;  ///< Rigged figures, by member.
  CoverSpec cover;
  Result<Path> logo = Path();  ///< Empty for none. One that is missing stops nothing, and the report names it.
};

/// Reads the files that the study refers to, and resolves every name in it.
Result<CompiledStudy> compile(const Study& study, Assets& assets, Progress* progress = nullptr);

}  // namespace crewfit
