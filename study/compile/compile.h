#pragma once

#include "analysis/checks/reach_check.h"
#include "analysis/clearance/measures.h"
#include "analysis/volumes/volumes.h"
#include "study/compile/compile_body.h"

namespace crewfit {

struct CompiledStudy {
  std::string title;
  Units units = Units::millimetres;
  World world;
  std::vector<CompiledBody> bodies;      ///< In the crew's order.
  std::vector<Check> checks;             ///< One for each person that a check names.
  std::vector<std::size_t> check_specs;  ///< For each of those, its place among the study's checks.
  std::vector<Measure> measures;
  std::vector<ViewSpec> views;
  std::vector<Error> warnings;
  std::vector<Error> gaps;                   ///< What is missing from the scene. While anything is, no check is judged.
  std::vector<UnitQuestion> unit_questions;  ///< Each is one of the gaps too.
  std::vector<Strategy> strategies;          ///< Those that ship, then the study's own.
  std::vector<VolumeRequest> volumes;        ///< They are slow, so a run does not make them: a `VolumeMaker` does.
  std::map<std::size_t, std::shared_ptr<const StandIn>> stand_ins;  ///< By member.
};

/// Reads what the study refers to, and checks that every name leads somewhere.
Result<CompiledStudy> compile(const Study& study, Assets& assets, Progress* progress = nullptr);

}  // namespace crewfit
