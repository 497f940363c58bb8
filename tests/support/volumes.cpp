#include "tests/support/volumes.h"

#include "study/keys/read_study.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

Study cockpit_study(std::string_view file) {
  return must(read_study(source_folder() / "tests" / "field" / path_from_text(file), {{shared_data()}}));
}

StudyRun run_of(const Study& study) {
  Assets assets(study.assets.folders);
  return must(run_study(study, assets));
}

}  // namespace

StudyRun run_cockpit(std::string_view file) { return run_of(cockpit_study(file)); }

StudyRun run_standing(bool at_the_cessna) {
  Study study = at_the_cessna ? cockpit_study("cessna_172.json") : Study{};
  study.checks.clear();
  study.crew = {{.name = "a", .body = {.sex = Sex::female}}};
  if (!at_the_cessna) return run_of(study);
  const StudyRun empty = run_of(study);
  const PlacedSeat& seat = empty.world().layout->seats.front();
  const Vec3 place = seat.world_from_seat * Vec3(seat.seat.sit_point + Vec3(0.3, 0.75, -0.8));
  study.floor = place.z();
  study.crew[0].position = place;
  return run_of(study);
}

ReachSampler prober_for(const StudyRun& run, std::size_t member, std::string_view strategy, const ReachTerms& terms) {
  return {run.assessment.stances[member], lineage_of(run.compiled.strategies, std::string(strategy)), terms};
}

}  // namespace crewfit
