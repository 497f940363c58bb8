#include "app/gui/session/solver_thread.h"

namespace crewfit {
namespace {

SolverThread::JobResult answer(const SolverThread::Job& job, Progress& progress) {
  for (const auto& [file, model] : job.models) job.assets->adopt(file, model);
  Study study = job.study;
  for (const auto& [name, position] : job.fixed_seat_positions) find_named(study.crew, name)->seat_position = position;
  Result<StudyRun> run = run_study(study, *job.assets, &progress);
  if (!run) return run.error();
  std::vector<Member>& crew = run->compiled.world.crew;
  for (const auto& [name, position] : job.fixed_seat_positions) find_named(crew, name)->seat_position.reset();
  const auto builder = std::make_shared<DrawListBuilder>(std::make_shared<const StudyRun>(std::move(*run)));
  builder->describe({}, {});  // Fills the mesh cache now, so that the GUI thread need not.
  return builder;
}

}  // namespace

void SolverThread::start(Job job, std::function<void(const JobResult&, bool)> finished) {
  const std::string file = text_of(job.study.file);
  launch<std::shared_ptr<DrawListBuilder>>(
      file, [job = std::move(job)](Progress& progress) { return answer(job, progress); }, std::move(finished));
}

}  // namespace crewfit
