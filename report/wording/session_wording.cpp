#include "report/wording/session_wording.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/io/table.h"

namespace crewfit {

std::string session_text(const SessionLog& log, Units units, std::size_t most) {
  std::array<std::vector<std::string>, session_event_names.size()> events;
  for (const auto& [kind, time, what, with] : log.events())
    events[index_of(kind)].push_back(fmt::format("{:.1f} s: {}, with the {}", time, what, spaced(with)));
  std::vector<std::string> missed;
  for (const auto& [control, nearest] : log.misses())
    missed.push_back(nearest ? fmt::format("{}, by {}", control, format_length(*nearest, units)) : control);
  const auto listed = [&](std::string_view heading, std::span<const std::string> lines) {
    if (lines.empty()) return fmt::format("{}: nothing\n", heading);
    return fmt::format("{}:\n{}  {}\n", heading, lines.size() > most ? "  …\n" : "",
                       fmt::join(lines.last(std::min(most, lines.size())), "\n  "));
  };
  if (const std::string why = log.why_incomplete(); !why.empty())
    return fmt::format("The log is incomplete: {}.\n{}{}{}", why, listed("Seen to be reached", events[0]),
                       listed("Not seen to be reached", missed), listed("Seen to be bumped", events[1]));
  return listed("Reached", events[0]) + listed("Missed", missed) + listed("Bumped", events[1]);
}

std::string format_session_table(const SessionLog& log) {
  std::string text = "event,time,what,with,nearest\n";
  for (const auto& [kind, time, what, with] : log.events())
    text += fmt::format("{},{},{},{},\n", session_event_names[index_of(kind)], rounded(time, 3), csv_cell(what), with);
  const std::string why = log.why_incomplete();
  if (!why.empty()) text += fmt::format("incomplete,,{},,\n", csv_cell(why));
  for (const auto& [control, nearest] : log.misses())
    text += fmt::format("{},,{},,{}\n", why.empty() ? "missed" : "unknown", csv_cell(control),
                        nearest ? fmt::to_string(rounded(*nearest, 4)) : "");
  return text;
}

void add_session(Json& out, const SessionLog& log) {
  std::array lists{Json::array(), Json::array()};
  for (const auto& [kind, time, what, with] : log.events())
    lists[index_of(kind)].items.push_back(Json::object({{"time", rounded(time, 3)}, {"what", what}, {"with", with}}));
  out.add("reached", lists[0]);
  const std::string why = log.why_incomplete();
  if (!why.empty()) out.add("incomplete", why);
  out.add(why.empty() ? "missed" : "unknown", Json::array_of(log.misses(), [](const SessionLog::Miss& one) {
            return Json::object(
                {{"what", one.control}, {"nearest", one.nearest ? Json(rounded(*one.nearest, 4)) : Json()}});
          }));
  out.add("bumped", lists[1]);
}

}  // namespace crewfit
