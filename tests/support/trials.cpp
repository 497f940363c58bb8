#include "tests/support/trials.h"

#include <fmt/format.h>

#include "analysis/checks/evaluator.h"
#include "reach/query/working_posture.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "tests/support/files.h"

namespace crewfit {

Study study_of(std::string_view keys) {
  return must(parse_study(fmt::format(R"({{"crewfit": 1, {}}})", keys), "study.json"));
}

Study cockpit_trial(std::string_view file) {
  Study study = must(read_study(source_folder() / "tests" / "field" / path_from_text(file), {{shared_data()}}));
  study.requirements = {{"cockpit.requirements.json"}};
  study.fit.who = {study.crew[0].name};
  return must(parse_study(format_study(study), study.file, study.assets));
}

Study with_ansur(Study study) {
  for (const char* const file : {"ANSUR II FEMALE Public.csv", "ANSUR II MALE Public.csv"})
    study.fit.surveys.push_back({text_of(shared_data() / "anthropometry" / file)});
  study.fit.sample = 0;
  return study;
}

Study with_sample(Study study, std::size_t count) {
  study.fit.sample = count;
  return study;
}

Study with_a_control_moved(Study study, Random& random, double most, bool may_be_held) {
  std::vector<std::pair<ObjectSpec*, SiteSpec*>> sites;
  for (ObjectSpec& object : study.objects)
    for (SiteSpec& site : object.sites)
      if (may_be_held || (site.grip != Grip::foot && site.grip != Grip::hand)) sites.emplace_back(&object, &site);
  const auto [object, site] = sites[static_cast<std::size_t>(random.uniform(0, static_cast<double>(sites.size())))];
  const Vec3 shift{random.uniform(-most, 0), random.uniform(-most, most), random.uniform(-most, most)};
  if (site->position) *site->position += shift;
  if (site->part) object->mesh->moved.push_back({{*site->part}, shift});
  return study;
}

FitRun fit_of(const Study& study) {
  Assets assets(study.assets.folders);
  return must(run_fit(study, assets));
}

bool grid_can_fit(const FitRun& run, std::size_t person) {
  const FitTrial& trial = run.trial;
  World world = trial.world;
  Member& member = world.crew[trial.member];
  member.body = body_for(run.roster.people[person], member);
  const Skin skin = make_skin(*member.body);
  const SettingRange range = setting_range(world, trial.member);
  const Eigen::Array2i steps = ((range.high - range.low).head<2>().array() / 0.005 + 1e-6).cast<int>();
  std::vector<Check> checks = trial.checks;
  Frame frame = trial.others;
  for (int column = 0; column <= steps.x(); ++column)
    for (int row = 0; row <= steps.y(); ++row) {
      frame.figures[trial.member].seat_position = range.low.head<2>() + 0.005 * Vec2(column, row);
      frame.figures[trial.member] = starting_figure(world, frame, trial.member);
      CheckEvaluator evaluator(world, frame, trial.member, stance_of(world, frame, trial.member), skin);
      const auto failed = std::ranges::find_if(checks, [&](const Check& check) {
        return evaluator.evaluate(check, CheckDetail::verdict).verdict != Verdict::pass;
      });
      if (failed == checks.end()) return true;
      std::rotate(checks.begin(), failed, failed + 1);
    }
  return false;
}

}  // namespace crewfit
