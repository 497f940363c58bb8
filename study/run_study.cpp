#include "study/run_study.h"

#include "behaviors/reach/envelope.h"

namespace crewfit {

Result<StudyRun> run_study(const Study& study, Assets& assets) {
  Result<CompiledStudy> compiled = compile(study, assets);
  if (!compiled) return compiled.error();
  Assessment assessment = assess(compiled->world, compiled->checks);
  return StudyRun{std::move(*compiled), std::move(assessment)};
}

Mesh figure_mesh(const StudyRun& run, std::size_t member, const Posture& posture) {
  const Body& body = *run.world().crew[member].body;
  return pose_skin(body, *run.assessment.skins[member], pose_of(body.skeleton, posture),
                   run.assessment.frame.figures[member].seat);
}

Mesh envelope_mesh(const StudyRun& run, std::size_t member, Side side) {
  return reach_envelope(stance_of(run.world(), run.assessment.frame, member), arm_on(side), Grip::fingertip,
                        suit_colour(member));
}

}  // namespace crewfit
