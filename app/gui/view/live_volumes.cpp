#include "app/gui/view/live_volumes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "study/keys/write_study.h"

namespace crewfit {
namespace {

std::vector<std::size_t> chosen_volumes(const Session& session) {
  const std::vector<VolumeRequest>& all = session.run().compiled.volumes;
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < all.size(); ++i)
    if (std::ranges::count(session.view.volumes, all[i].name) > 0) chosen.push_back(i);
  return chosen;
}

VolumeRequest hand_of(const Session& session, Side side) {
  const std::size_t member = *session.shown_member();
  const bool is_seated = session.run().world().crew[member].seat.has_value();
  return {.name = side == Side::left ? "Left hand" : "Right hand",
          .member = member,
          .lineage = {*find_named(shipped_strategies(), usual_strategy(is_seated))},
          .terms = {.limb = static_cast<VolumeLimb>(arm_on(side)), .is_quick = true},
          .depth = 5,
          .colour = side == Side::left ? suit_colour(member) : suit_colour(member + 3)};
}

/// A cache key of all that the volumes depend on.
std::string key_of(const Session& session) {
  Study study = session.solved_study();
  study.title.clear();
  study.views.clear();
  study.measures.clear();
  study.checks.clear();
  for (MemberSpec& member : study.crew) member.tasks.clear();
  const std::vector<std::size_t> chosen = chosen_volumes(session);
  std::string key =
      format_study(study) + fmt::format("{} {} {} {}", session.open_count(), fmt::ptr(&session.layout()),
                                        fmt::join(chosen, ","), chosen.empty() ? session.view.person : "");
  for (const Figure& figure : session.run().assessment.frame.figures)
    key += fmt::format(" {}", fmt::join(figure.seat_position, " "));
  return key;
}

}  // namespace

LiveVolumes::LiveVolumes(Session& session) : session_(session) {
  delay_.setSingleShot(true);
  connect(&delay_, &QTimer::timeout, this, &LiveVolumes::start);
}

void LiveVolumes::stop() {
  delay_.stop();
  worker_.cancel();
  if (worker_.is_running()) started_key_.clear();
}

void LiveVolumes::add(DrawList& list) {
  // Show no volumes while geometry is missing, since it might have been an obstacle.
  if (!session_.run().compiled.omissions.empty()) return;
  wanted_key_ = key_of(session_);
  if (wanted_key_ != started_key_) worker_.cancel();
  if (wanted_key_ != started_key_ && !is_working()) delay_.start(0);

  const VolumeLook& look = session_.view.look;
  Volumes& volumes = session_.volumes_shown;
  for (std::size_t i = 0;
       i < volumes.size() && (look.as_boxes != look_.as_boxes || look.shows_effort != look_.shows_effort ||
                              look.slice.has_value() != look_.slice.has_value());
       ++i)
    if (volumes[i]) pictures_[i] = picture_of(session_.run().world(), *volumes[i], look);
  if (std::exchange(look_, look) != look || !slice_) {
    Volumes present;
    std::ranges::copy_if(volumes, std::back_inserter(present), [](const auto& volume) { return volume != nullptr; });
    slice_ = slice_of(present, look);
  }
  for (const VolumePicture& picture : pictures_) picture.add_to(list);
  slice_->add_to(list);
}

void LiveVolumes::take(std::size_t slot, const std::shared_ptr<const ReachVolume>& volume, VolumePicture picture,
                       const VolumeLook& look) {
  session_.volumes_shown[slot] = volume;
  pictures_[slot] = look == look_ ? std::move(picture) : picture_of(session_.run().world(), *volume, look_);
  slice_.reset();
  session_.notify();
}

void LiveVolumes::start() {
  if (!session_.shown_member()) return;
  std::vector<VolumeRequest> requests = session_.run().compiled.volumes;
  std::vector<std::size_t> chosen = chosen_volumes(session_);
  if (chosen.empty()) {
    requests = {hand_of(session_, Side::left), hand_of(session_, Side::right)};
    chosen = {0, 1};
  }
  std::vector<std::string> names(chosen.size());
  std::ranges::transform(chosen, names.begin(), [&](std::size_t i) {
    return fmt::format("{} {} {}", requests[i].name, requests[i].member, session_.open_count());
  });
  if (std::exchange(names_, names) != names) {
    session_.volumes_shown.assign(chosen.size(), nullptr);
    pictures_.assign(chosen.size(), {});
    slice_.reset();
  }
  // Part ids may differ in the new run, so drop the painted parts.
  for (VolumePicture& picture : pictures_) picture.painted.clear();
  started_key_ = key_of(session_);
  session_.are_volumes_final = false;
  auto work = [this, requests, chosen, look = look_,
               run = session_.builder().shared_run()](Progress& progress) -> Status {
    VolumeMaker maker(run->world(), run->assessment.frame, requests, &progress);
    const auto hand_over = [&](std::size_t slot, const std::shared_ptr<const ReachVolume>& volume) {
      if (progress.is_cancelled()) return;
      const auto show = [=, this, picture = picture_of(run->world(), *volume, look)] {
        take(slot, volume, picture, look);
      };
      QMetaObject::invokeMethod(this, show, Qt::QueuedConnection);
    };
    for (std::size_t slot = 0; slot < chosen.size(); ++slot)
      hand_over(slot, maker.make(chosen[slot],
                                 [&](const std::shared_ptr<const ReachVolume>& coarse) { hand_over(slot, coarse); }));
    return Done{};
  };
  worker_.launch<Done>("", std::move(work), [this](const Status& made, bool was_cancelled) {
    session_.are_volumes_final = made && !was_cancelled;
    if (was_cancelled) started_key_.clear();
    if (!made) session_.refuse("Reach volumes: " + made.error().what);
    session_.notify();
  });
}

}  // namespace crewfit
