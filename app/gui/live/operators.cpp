#include "app/gui/live/operators.h"

#include "behaviors/live/live_reach.h"
#include "behaviors/live/live_states.h"
#include "study/assets/recordings.h"
#include "study/run/live_setup.h"

namespace crewfit {

Status Operators::start(const std::string& person, const std::string& source, const Path& recording) {
  const Member* const who = find_named(session_.run().world().crew, person);
  if (who == nullptr) return Error{.what = "Add a person for the operator to drive."};
  stop(person);
  ended_.erase(person);
  const std::size_t member = *session_.member_index(person);
  Operator made{.source = source, .run = session_.builder().shared_run()};
  made.log = session_log_for(*made.run, member);
  if (source.empty()) {
    Result<std::unique_ptr<Simulator>> simulator = Simulator::start("vrpn:0", demonstration_for(*made.run, member, 2));
    if (!simulator) return simulator.error();
    made.source = (*simulator)->source();
    made.simulator = std::move(*simulator);
  }
  const auto keep = [unlogged = made.unlogged](double time, const Posture& posture) {
    const std::scoped_lock lock(unlogged->mutex);
    unlogged->postures.emplace_back(time, posture);
  };
  Result<std::unique_ptr<LiveSession>> started =
      LiveSession::start(made.source, {.avatar = avatar_of(*made.run, member), .posed = keep, .recording = recording});
  if (!started) return started.error();
  made.session = std::move(*started);
  made.envelopes = std::async(std::launch::async, [body = who->body, member] {
    PerSide<DrawList::Item> items;
    for (const Side side : both_sides)
      items[side] =
          item_of(arm_envelope(*body, side, suit_colour(member + 3 * index_of(side))), DrawList::Finish::shell);
    return items;
  });
  operators_[person] = std::move(made);
  return Done{};
}

void Operators::stop(const std::string& person) {
  auto ending = operators_.extract(person);
  if (!ending) return;
  ending.mapped().session.reset();
  catch_up_log(ending.mapped());
  ended_.insert_or_assign(person, EndedSession{ending.mapped().run, *ending.mapped().log});
  if (operators_.empty()) run_.reset();
  refresh();
}

const Operators::Operator* Operators::of(const std::string& person) const {
  const auto found = operators_.find(person);
  return found == operators_.end() ? nullptr : &found->second;
}

const SessionLog* Operators::log_of(const std::string& person) const {
  if (const Operator* const one = of(person)) return &*one->log;
  const auto found = ended_.find(person);
  return found == ended_.end() ? nullptr : &found->second.log;
}

void Operators::catch_up_log(Operator& one) const {
  std::unique_lock lock(one.unlogged->mutex);
  const std::vector<std::pair<double, Posture>> postures = std::exchange(one.unlogged->postures, {});
  lock.unlock();
  const std::vector<Transform> places = run_ == one.run ? hands_->places() : std::vector<Transform>{};
  for (const auto& [time, posture] : postures) one.log->see(time, posture, places);
  if (one.state.dropout) one.log->note_dropout(one.state.dropout->what);
}

std::vector<std::string> Operators::states() const {
  return run_ ? states_changed(*run_->world().layout, hands_->scene_state()) : std::vector<std::string>{};
}

void Operators::show_reach(std::size_t member, Operator& one) {
  constexpr double seconds_between_lists = 0.25;
  if (steady_seconds() > one.reach_found_at + seconds_between_lists) {
    Frame frame = run_->assessment.frame;
    frame.places = hands_->places();
    one.in_reach = controls_in_reach(run_->world(), frame, member, one.state.posture);
    one.reach_found_at = steady_seconds();
  }
  if (one.envelopes.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  for (DrawList::Item item : one.envelopes.get()) {
    item.placement = pose_of(one.state.body->skeleton, one.state.posture)[Joint::vt1];
    session_.view.live_envelopes.push_back(std::move(item));
  }
}

bool Operators::refresh() {
  ViewState& view = session_.view;
  view.live_postures.clear();
  view.live_places.clear();
  view.live_contacts.clear();
  view.live_envelopes.clear();
  std::erase_if(operators_, [&](const auto& one) { return !session_.member_index(one.first); });
  if (operators_.empty()) return false;
  if (std::exchange(run_, session_.builder().shared_run()) != run_) hands_.emplace(run_->world());
  bool has_bumped = false;
  for (auto& [person, one] : operators_) {
    one.state = one.session->state();
    if (!one.state.body) continue;
    const std::size_t member = *session_.member_index(person);
    const std::vector<PartId> met = hands_->act(member, one.state.buttons, run_->assessment.frame, one.state.posture);
    has_bumped |=
        std::ranges::any_of(met, [&, &before = one.met](PartId part) { return std::ranges::count(before, part) == 0; });
    one.met = met;
    catch_up_log(one);
    if (person == view.person) show_reach(member, one);
    view.live_postures[person] = one.state.posture;
    view.live_contacts.insert(view.live_contacts.end(), met.begin(), met.end());
  }
  view.live_places = hands_->places();
  return has_bumped;
}

}  // namespace crewfit
