#include "app/gui/fit/live_trial.h"

#include <fmt/format.h>

#include "study/edit/fit_edits.h"
#include "study/keys/write_study.h"

namespace crewfit {
namespace {

constexpr std::size_t first_sample_size = 30;
constexpr std::size_t second_sample_size = 300;

}  // namespace

LiveTrial::LiveTrial(Session& session) : session_(session) {
  redraw_.setSingleShot(true);
  redraw_.setInterval(500);
  connect(&redraw_, &QTimer::timeout, this, [this] { refined(); });
}

Study LiveTrial::subject() const {
  Study study = session_.solved_study();
  static_cast<void>(remove(study, {Element::Kind::member, std::string(trial_person_name)}));
  if (session_.view.person != trial_person_name)
    study.fit.who = {session_.view.person};
  else if (run_)
    study.fit.who = run_->study.fit.who;
  return study;
}

std::string LiveTrial::key() const {
  std::string key = format_study(without_views(subject())) + std::to_string(session_.open_count());
  for (const PlacedObject& object : session_.layout().objects) key += fmt::format(" {}", fmt::ptr(object.model.get()));
  return key;
}

void LiveTrial::preload_meshes(Assets& assets) const {
  for (const PlacedObject& object : session_.layout().objects)
    if (object.model) assets.adopt(object.file, object.model_in_file);
}

void LiveTrial::stop() {
  worker_.cancel();
  started_key_.clear();
}

void LiveTrial::set_full_run(std::shared_ptr<const FitRun> run) {
  stop();
  run_ = std::move(run);
  error_.clear();
  solved_key_ = key();
  is_whole_ = true;
  requested_fit_ = subject().fit;
  estimate_.reset();
  estimated_key_.clear();
  session_.notify();
}

void LiveTrial::follow(const std::string& wanted) {
  if (std::exchange(estimated_key_, wanted) == wanted) return;
  estimate_.reset();
  const Study study = subject();
  if (run_ && wanted != solved_key_ && study.fit == requested_fit_)
    estimate_ = estimate_for(*run_, study, session_.layout());
}

void LiveTrial::synchronise() {
  const std::string wanted = key();
  follow(wanted);
  // Cancel a stale trial. With no estimate, let the first sample finish, or nothing would show during a drag.
  if (is_working() && wanted != started_key_ && (!is_first_sample_ || estimate_ || wanted == solved_key_))
    worker_.cancel();
  if (is_working() || !session_.shown_member()) return;
  if (estimate_) {
    if (session_.is_working()) return;
    Study study = subject();
    study.fit = run_->study.fit;
    is_first_sample_ = false;
    start(study, is_whole_);
  } else if (wanted != solved_key_) {
    start_sample(first_sample_size);
  } else if (!is_whole_ && run_ && run_->study.fit.sample == first_sample_size && !session_.is_working()) {
    start_sample(second_sample_size);
  }
}

void LiveTrial::start_sample(std::size_t count) {
  Study study = subject();
  study.fit.surveys.clear();
  study.fit.sample = count;
  is_first_sample_ = count == first_sample_size;
  start(study, false);
}

void LiveTrial::start(const Study& study, bool is_whole) {
  started_key_ = key();
  preload_meshes(assets_);
  const std::size_t count = estimate_ ? run_->roster.people.size() : 0;
  const VerdictListener listener = [this, count](std::size_t person, Verdict verdict) {
    const auto settle = [this, count, person, verdict] {
      // `person` can be out of range if the survey file has grown since the last run.
      if (worker_.is_cancelled() || !estimate_ || person >= count) return;
      estimate_->settle(person, verdict);
      if (!redraw_.isActive()) redraw_.start();
    };
    QMetaObject::invokeMethod(this, settle, Qt::QueuedConnection);
  };
  using SharedRun = std::shared_ptr<const FitRun>;
  auto work = [this, study, listener, earlier = run_](Progress& progress) -> Result<SharedRun> {
    Result<FitRun> run = run_fit(study, assets_, &progress, {.listener = listener, .keeps_memo = true}, earlier.get());
    if (!run) return run.error();
    return std::make_shared<const FitRun>(std::move(*run));
  };
  auto finish = [this, is_whole, asked = subject().fit, key = started_key_](const Result<SharedRun>& run,
                                                                            bool was_cancelled) {
    if (!was_cancelled) {
      run_ = run ? *run : nullptr;
      error_ = run ? "" : run.error().what;
      std::tie(solved_key_, is_whole_, requested_fit_) = std::tuple(key, is_whole, asked);
      estimate_.reset();
      estimated_key_.clear();
    }
    session_.notify();
  };
  worker_.launch<SharedRun>("", std::move(work), std::move(finish));
}

}  // namespace crewfit
