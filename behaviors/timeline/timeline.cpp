#include "behaviors/timeline/timeline.h"

#include "kinematics/motion/timing.h"

namespace crewfit {

double Timeline::seconds() const {
  double end = 0.0;
  for (const Row& row : rows) {
    end = std::max(end, row.track.end());
    for (const TaskOutcome& outcome : row.outcomes) end = std::max(end, outcome.end);
  }
  return whole_frames(end);
}

std::size_t Timeline::frame_count() const { return 1 + static_cast<std::size_t>(std::lround(seconds() * frame_rate)); }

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

Frame Timeline::frame_at(const World& world, double time) const {
  Frame frame{.rolls = rolls_at(world, time)};
  for (std::size_t member = 0; member < rows.size(); ++member) frame.figures.push_back(figure_at(world, member, time));
  return frame;
}

}  // namespace crewfit
