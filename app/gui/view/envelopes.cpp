#include "app/gui/view/envelopes.h"

#include <fmt/format.h>

#include "core/base/parallel.h"
#include "study/document/write_study.h"

namespace crewfit {
namespace {

constexpr std::size_t most_kept = 24;

/// All that an envelope depends on. Where the person is does not count, since nothing is in an envelope's way.
std::string key_of(const Session& session, std::size_t member) {
  const MemberSpec& spec = session.answered().crew[member];
  const Figure& figure = session.run().assessment.frame.figures[member];
  std::string key = format_study(
      {.crew = {{.body = spec.body, .kit = spec.kit, .mobility = spec.mobility, .harness = spec.harness}}});
  const Posture upright{.world_from_root = {heading_of(figure.posture), figure.posture.world_from_root.translation}};
  for (const double value : joint_values(figure.posture, upright))
    key += fmt::format(" {}", std::lround(degrees(value)));
  return key + fmt::format(" {} {} {}", session.openings(), member, figure.seat.has_value());
}

}  // namespace

Envelopes::Envelopes(Session& session) : session_(session) {
  delay_.setSingleShot(true);
  delay_.setInterval(150);
  connect(&delay_, &QTimer::timeout, this, &Envelopes::start);
}

void Envelopes::add(std::size_t member, const Transform& moved, DrawList& list) {
  const std::string key = key_of(session_, member);
  const auto found = std::ranges::find(made_, key, &Made::key);
  if (found == made_.end()) {
    if (key != making_) progress_->cancel();
    if (!is_working() && !session_.is_working()) delay_.start();
    return;
  }
  const Transform& world_from_root = session_.run().assessment.frame.figures[member].posture.world_from_root;
  for (const DrawList::Item& hand : found->hands)
    list.items.emplace_back(hand).placement = moved * world_from_root * inverse(found->world_from_root);
}

void Envelopes::start() {
  if (!session_.shown_member() || session_.is_working()) return;
  const std::size_t member = *session_.shown_member();
  const std::string key = making_ = key_of(session_, member);
  progress_ = std::make_shared<Progress>();
  worker_ = std::jthread(
      [this, member, key, run = session_.stage().shared_run(), progress = progress_, threads = session_.threads()] {
        Made made{key, run->assessment.frame.figures[member].posture.world_from_root};
        with_threads(threads, [&] {
          for (const Side side : both_sides)
            made.hands[side] = item_of(envelope_mesh(*run, member, side, progress.get()), DrawList::Finish::shell);
        });
        const auto hand_over = [this, made, progress] {
          worker_.join();
          if (!progress->is_cancelled()) made_.push_back(made);
          if (made_.size() > most_kept) made_.erase(made_.begin());
          session_.notify();
        };
        QMetaObject::invokeMethod(this, hand_over, Qt::QueuedConnection);
      });
}

}  // namespace crewfit
