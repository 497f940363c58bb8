#include "study/crewfit.h"

#include "analysis/volumes/volumes.h"
#include "report/results/results.h"
#include "study/keys/read_study.h"

namespace crewfit {

StudyAnswer answer_study(const Path& file, const std::vector<Path>& asset_folders) {
  const Result<Study> study = read_study(file, {asset_folders});
  Assets assets(asset_folders);
  const Result<StudyRun> run = study ? run_study(*study, assets) : study.error();
  if (!run) return {.error = run.error().message()};
  const Volumes volumes = VolumeMaker(run->world(), run->assessment.frame, run->compiled.volumes).make_all();
  return {.passed = all_succeeded(*run), .results = format_results(*run, volumes)};
}

}  // namespace crewfit
