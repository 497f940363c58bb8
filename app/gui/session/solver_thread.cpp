#include "app/gui/session/solver_thread.h"

#include "core/base/parallel.h"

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
  builder->prepare({});
  return builder;
}

}  // namespace

void SolverThread::start(Job job, std::function<void(const JobResult&, bool)> finished) {
  progress_ = std::make_shared<Progress>();
  worker_ = std::jthread([this, job = std::move(job), finished = std::move(finished), progress = progress_] {
    JobResult result = Error{};
    try {
      with_threads(threads_, [&] { result = answer(job, *progress); });
    } catch (const std::bad_alloc&) {
      result = Error{text_of(job.study.file), "", "there is not enough memory"};
    }
    const auto hand_over = [this, finished, result, progress] {
      worker_.join();
      finished(result, progress->is_cancelled());
    };
    QMetaObject::invokeMethod(this, hand_over, Qt::QueuedConnection);
  });
}

}  // namespace crewfit
