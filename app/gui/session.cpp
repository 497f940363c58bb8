#include "app/gui/session.h"

#include "core/base/parallel.h"
#include "study/document/write_study.h"

namespace crewfit {

Session::Session(std::vector<Path> asset_folders, int threads, Listener listener)
    : asset_folders_(std::move(asset_folders)), threads_(threads), listener_(std::move(listener)) {
  shown_.assets = latest_.assets = std::make_shared<Assets>(asset_folders_);
  settle_.setSingleShot(true);
  settle_.setInterval(400);
  connect(&settle_, &QTimer::timeout, this, [this] { submit({latest_.study, latest_.assets}); });
}

void Session::open(Study study) {
  submit({.study = std::move(study),
          .assets = std::make_shared<Assets>(asset_folders_),
          .is_opening = true,
          .is_new_scene = true});
}

void Session::edit(const std::function<void(Study&)>& change) {
  // The panels still show the old study, so the edit would land on the wrong one.
  if (latest_.is_opening) return;
  Job job{.study = latest_.study, .assets = latest_.assets, .holds_seats = true};
  change(job.study);
  if (job.study != latest_.study) submit(std::move(job));
}

void Session::edit_member(const std::function<void(MemberSpec&)>& change) {
  if (showing.member) edit([&](Study& study) { change(study.crew[*showing.member]); });
}

void Session::edit_scene(const std::function<void(Study&)>& change) {
  Job job{.study = latest_.study, .assets = latest_.assets, .is_new_scene = true};
  change(job.study);
  submit(std::move(job));
}

Status Session::save(const Path& file) {
  Study moved = file == latest_.study.file ? latest_.study : relocated(latest_.study, file);
  if (Status saved = save_study(moved); !saved) return saved;
  saved_ = moved;
  submit({std::move(moved), latest_.assets});
  return Done{};
}

Study Session::with_seats_held(Study study) const {
  const std::vector<Figure> none;
  const std::vector<Figure>& figures = stage_ ? stage_->run().assessment.frame.figures : none;
  for (std::size_t i = 0; i < std::min(study.crew.size(), figures.size()); ++i)
    if (study.crew[i].seat && !study.crew[i].seat_position) study.crew[i].seat_position = figures[i].seat_position;
  return study;
}

void Session::submit(Job job) {
  settle_.stop();
  latest_ = job;
  waiting_ = std::move(job);
  if (!worker_.joinable()) start_next();
}

void Session::start_next() {
  const Job job = *std::exchange(waiting_, std::nullopt);
  worker_ = std::jthread([this, job, study = job.holds_seats ? with_seats_held(job.study) : job.study,
                          wanted = showing] {
    Result<std::shared_ptr<Stage>> result = Error{};
    with_threads(threads_, [&] {
      Result<StudyRun> run = run_study(study, *job.assets);
      if (!run) {
        result = run.error();
        return;
      }
      const std::size_t member = job.is_opening ? 0 : wanted.member.value_or(0);
      const bool has_member = member < run->world().crew.size();
      result = std::make_shared<Stage>(std::make_shared<const StudyRun>(std::move(*run)));
      (*result)->prepare({.member = has_member ? std::optional(member) : std::nullopt, .envelopes = wanted.envelopes});
    });
    QMetaObject::invokeMethod(this, [this, job, result] { finish(job, result); }, Qt::QueuedConnection);
  });
  listener_.busy_changed();
}

void Session::finish(const Job& job, const Result<std::shared_ptr<Stage>>& result) {
  worker_.join();
  if (result) {
    shown_ = {job.study, job.assets};
    stage_ = *result;
    if (job.is_opening) saved_ = job.study;
    listener_.changed(job.is_new_scene);
  }
  if (waiting_) {
    start_next();
  } else {
    latest_ = shown_;
    if (result && job.holds_seats) settle_.start();
    listener_.busy_changed();
  }
  if (!result) listener_.failed(result.error());
}

}  // namespace crewfit
