#include "app/gui/live/operators.h"

#include "behaviors/live/live_reach.h"
#include "behaviors/live/live_states.h"
#include "behaviors/live/virtual_sensors.h"
#include "study/assets/recordings.h"
#include "study/run/demonstration.h"

namespace crewfit {
namespace {

/// The height of the surface below the feet, by ray cast: a deck is not the study's floor, and feet may hang above it.
double ground_under_feet(const Stance& stance) {
  const Vec3& ankle = stance.pose[Joint::l_ankle].translation;
  const std::optional<SurfaceHit> deck = stance.surroundings.hard().cast({ankle, ankle - Vec3::UnitZ()});
  return deck ? deck->point.z() : ankle.z() - stance.body->build.ankle_height;
}

}  // namespace

Status Operators::start(const std::string& person, const std::string& source, const Path& recording) {
  const Member* const who = find_named(session_.run().world().crew, person);
  if (who == nullptr) return Error{.what = "Add a person for the operator to drive."};
  stop(person);
  Operator made{source};
  if (source.empty()) {
    Result<std::unique_ptr<Simulator>> simulator =
        Simulator::start("vrpn:0", virtual_session(demonstration(), {.t_pose_seconds = 2}).frames);
    if (!simulator) return simulator.error();
    made.source = (*simulator)->source();
    made.simulator = std::move(*simulator);
  }
  // The T-pose is taken at the person's starting position, or in front of their seat if they sit.
  const std::size_t member = *session_.member_index(person);
  const Posture& start = session_.run().assessment.frame.figures[member].posture;
  const Vec3 before_seat = start.world_from_root * Vec3(0.4, 0, 0);
  const double ground = who->seat ? ground_under_feet(session_.run().assessment.stances[member]) : who->position.z();
  const Transform spot{heading_of(start), who->seat ? Vec3(before_seat.x(), before_seat.y(), ground) : who->position};
  Result<std::unique_ptr<LiveSession>> started =
      LiveSession::start(made.source, {.avatar = {{who->body, spot}}, .recording = recording});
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
  if (operators_.erase(person) == 0) return;
  if (operators_.empty()) run_.reset();
  refresh();
}

const Operators::Operator* Operators::of(const std::string& person) const {
  const auto found = operators_.find(person);
  return found == operators_.end() ? nullptr : &found->second;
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
    if (person == view.person) show_reach(member, one);
    view.live_postures[person] = one.state.posture;
    view.live_contacts.insert(view.live_contacts.end(), met.begin(), met.end());
  }
  view.live_places = hands_->places();
  return has_bumped;
}

}  // namespace crewfit
