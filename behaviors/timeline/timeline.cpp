#include "behaviors/timeline/timeline.h"

namespace crewfit {

namespace {

/// Of members who are alternatives for one place, only one is present: the viewer, or else the first.
bool is_seen_by(const World& world, std::size_t row, std::size_t viewer) {
  if (world.are_alternatives(row, viewer)) return row == viewer;
  for (std::size_t earlier = 0; earlier < row; ++earlier)
    if (world.are_alternatives(earlier, row)) return false;
  return true;
}

}  // namespace

double Timeline::seconds() const {
  double end = 0.0;
  for (const Row& row : rows) {
    end = std::max(end, row.track.end());
    for (const TaskOutcome& outcome : row.outcomes) end = std::max(end, outcome.end);
  }
  return std::ceil(end * rate - 1e-6) / rate;
}

std::size_t Timeline::frame_count() const { return 1 + static_cast<std::size_t>(std::lround(seconds() * rate)); }

bool Timeline::all_done() const {
  return std::ranges::all_of(rows, [](const Row& row) {
    return std::ranges::none_of(row.outcomes, [](const TaskOutcome& outcome) { return outcome.failure.has_value(); });
  });
}

Figure Timeline::figure_at(const World& world, std::size_t member, double time) const {
  Figure figure = rows[member].track.at(time);
  figure.posture = touched_up(figure.posture, world.crew[member].body->skeleton.ranges, rows[member].touch_ups, time);
  return figure;
}

std::vector<double> Timeline::rolls_at(const World& world, double time, std::size_t member) const {
  std::vector<double> rolls(world.layout->seats.size(), 1.0);
  std::vector<double> since(rolls.size(), -1.0);
  for (const Member& who : world.crew)
    if (who.seat) rolls[*who.seat] = 0.0;
  for (std::size_t row = 0; row < rows.size(); ++row)
    for (const Clip& clip : rows[row].track.clips()) {
      if (!clip.roll || clip.start > time || clip.start <= since[clip.roll->seat]) continue;
      if (row != member && world.are_alternatives(member, row)) break;
      since[clip.roll->seat] = clip.start;
      rolls[clip.roll->seat] = clip.rolled_back_at(time);
    }
  return rolls;
}

SceneState Timeline::scene_state_at(const World& world, double time, std::size_t member) const {
  SceneState scene_state = initial_scene_state(*world.layout);
  std::vector<std::pair<const Clip*, std::size_t>> begun;
  for (std::size_t row = 0; row < rows.size(); ++row)
    for (const Clip& clip : rows[row].track.clips())
      if (!clip.effects.empty() && clip.start <= time + 1e-9 && is_seen_by(world, row, member))
        begun.emplace_back(&clip, row);
  std::ranges::stable_sort(begun, {}, [](const auto& one) { return one.first->start; });
  std::map<std::size_t, Side> hands;
  for (const auto& [clip, row] : begun)
    for (const Effect& effect : clip->effects) {
      const double progress = clip->progress_at(time);
      if (const auto* const drive = std::get_if<Drive>(&effect)) {
        scene_state.move(*drive, progress);
      } else if (const auto* const hold = std::get_if<Attach>(&effect)) {
        scene_state.movers[hold->mover] = {.place = hold->at(progress), .holder = row};
        hands[hold->mover] = hold->side;
      } else if (const auto* const leave = std::get_if<Detach>(&effect)) {
        scene_state.movers[leave->mover] = leave->object_state;
        hands.erase(leave->mover);
      } else if (clip->end() <= time + 1e-9) {
        scene_state.machine_states[std::get<EnterState>(effect).object] = std::get<EnterState>(effect).machine_state;
      }
    }
  for (const auto& [mover, side] : hands) {
    ObjectState& held = scene_state.movers[mover];
    const Posture posture = figure_at(world, *held.holder, std::min(time, rows[*held.holder].track.end() + 1)).posture;
    held.place = pose_of(world.crew[*held.holder].body->skeleton, posture)[end_joint(arm_on(side))] * held.place;
  }
  return scene_state;
}

void Timeline::arrange(const World& world, double time, Frame& frame, std::size_t member) const {
  frame.rolls = rolls_at(world, time, member);
  if (!world.layout->movers.empty()) frame.places = scene_state_at(world, time, member).places(*world.layout);
}

Frame Timeline::frame_at(const World& world, double time) const {
  Frame frame;
  arrange(world, time, frame);
  for (std::size_t member = 0; member < rows.size(); ++member) frame.figures.push_back(figure_at(world, member, time));
  return frame;
}

}  // namespace crewfit
