#include "study/output/wording.h"

#include <fmt/format.h>

namespace crewfit {

std::string spaced(std::string_view name) {
  std::string text(name);
  std::ranges::replace(text, '_', ' ');
  return text;
}

std::string margin_text(const CheckResult& result) {
  if (result.verdict == Verdict::unsolved) return "–";
  const double millimetres = std::round(result.margin * 1000);
  return fmt::format("{:+.0f} mm", result.verdict == Verdict::fail ? std::min(millimetres, -1.0) : millimetres);
}

std::string cause_text(const World& world, const CheckResult& result) {
  switch (result.cause) {
    case Cause::none:
      return "";
    case Cause::too_far:
      return "too far";
    case Cause::joint_limit:
      return "a joint is at its limit";
    case Cause::blocked:
      return fmt::format("{} blocked by {}", spaced(region_of(result.blocked_bone)),
                         world.name_of(result.blocking_part));
    case Cause::balance:
      return "too far to keep balance";
    case Cause::gave_up:
      break;
  }
  return "the solver gave up";
}

std::string overlap_text(const World& world, const Overlap& overlap) {
  return fmt::format("{} {:.0f} mm into {}", spaced(overlap.region), overlap.depth * 1000, world.name_of(overlap.part));
}

std::string body_text(const Member& member) {
  const Dimensions& dimensions = member.body->dimensions;
  return fmt::format("{}, {:.0f} mm, {:.0f} kg", member.description, dimensions["stature"] * 1000,
                     dimensions["weightkg"]);
}

std::string seat_text(const Member& member, const Figure& figure) {
  if (!member.seat) return "standing";
  const Vec2 position = (figure.seat_position * 1000).array().round();
  std::vector<std::string> moves;
  if (position.x() != 0)
    moves.push_back(fmt::format("{:.0f} mm {}", std::abs(position.x()), position.x() > 0 ? "forward" : "back"));
  if (position.y() != 0)
    moves.push_back(fmt::format("{:.0f} mm {}", std::abs(position.y()), position.y() > 0 ? "up" : "down"));
  return moves.empty() ? "seat at its zero position" : fmt::format("seat {}", fmt::join(moves, ", "));
}

std::string verdict_text(const StudyRun& run) {
  const std::vector<CheckResult>& results = run.assessment.results;
  const std::ptrdiff_t failed = std::ranges::count(results, Verdict::fail, &CheckResult::verdict);
  const std::ptrdiff_t unsolved = std::ranges::count(results, Verdict::unsolved, &CheckResult::verdict);
  const std::ptrdiff_t cramped =
      std::ranges::count_if(run.assessment.overlaps, [](const auto& list) { return !list.empty(); });
  const std::string_view noun = results.size() == 1 ? "check" : "checks";
  std::string text = results.empty() ? "No checks"
                                     : fmt::format("{} of {} {} passed", std::ssize(results) - failed - unsolved,
                                                   results.size(), noun);
  if (failed > 0) text += fmt::format(", {} failed", failed);
  if (unsolved > 0) text += fmt::format(", {} unsolved", unsolved);
  if (cramped > 0)
    text += fmt::format("; {} not fit", cramped == 1 ? "1 person does" : fmt::format("{} people do", cramped));
  return text;
}

}  // namespace crewfit
