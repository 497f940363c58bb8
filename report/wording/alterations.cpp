#include "report/wording/alterations.h"

#include <fmt/format.h>

#include "report/wording/wording.h"

namespace crewfit {

namespace {

std::string alteration_text(const Alteration& one, std::span<const Alteration> all, double start, Units units) {
  std::string when = fmt::format("{:.2f} to {:.2f} s", start + one.time.low, start + one.time.high);
  if (one.reason == Alteration::Reason::calibration_pose) return when;
  if (one.reason != Alteration::Reason::unseen)
    return fmt::format("{} {} ({})", spaced(one.part),
                       one.is_angle() ? fmt::format("{:.0f}°", degrees(one.amount)) : format_length(one.amount, units),
                       when);
  const auto spells = std::ranges::count_if(
      all, [&](const Alteration& other) { return other.reason == one.reason && other.part == one.part; });
  return fmt::format("{} ({}{})", spaced(one.part), when, spells > 1 ? fmt::format(", and {} more", spells - 1) : "");
}

}  // namespace

std::vector<std::string> alteration_lines(std::span<const Alteration> alterations, double start, Units units) {
  using Reason = Alteration::Reason;
  constexpr std::array<std::pair<Reason, std::string_view>, 8> headings{
      {{Reason::unseen, "Not measured"},
       {Reason::leap, "The source leaps, which nobody can; a short gap was bridged"},
       {Reason::still_inside, "Still inside the body"},
       {Reason::out_of_reach, "Short of the performer's place"},
       {Reason::joint_limit, "Held back by a joint's limit"},
       {Reason::own_body, "Turned out of the body"},
       {Reason::foot_contact, "Moved to stay put"},
       {Reason::calibration_pose, "A calibration pose was replaced"}}};
  std::vector<std::string> lines;
  for (const auto& [reason, heading] : headings) {
    std::map<std::string_view, const Alteration*> worst;
    for (const Alteration& one : alterations)
      if (one.reason == reason && (!worst.contains(one.part) || one.amount > worst[one.part]->amount))
        worst[one.part] = &one;
    std::vector<std::string> parts;
    parts.reserve(worst.size());
    for (const auto& [part, one] : worst) parts.push_back(alteration_text(*one, alterations, start, units));
    if (!parts.empty()) lines.push_back(fmt::format("{}: {}", heading, fmt::join(parts, ", ")));
  }
  return lines;
}

Json alterations_json(std::span<const Alteration> alterations, double start) {
  return Json::array_of(alterations, [&](const Alteration& one) {
    return Json::object({{"reason", alteration_names[index_of(one.reason)]},
                         {"part", one.part},
                         {"start", rounded(start + one.time.low, 4)},
                         {"end", rounded(start + one.time.high, 4)},
                         {one.is_angle() ? "degrees" : "metres",
                          one.is_angle() ? rounded(degrees(one.amount), 1) : rounded(one.amount, 4)}});
  });
}

std::vector<std::string> residual_lines(std::span<const MarkerResidual> markers, Units units) {
  std::vector<std::string> lines;
  std::vector<std::string_view> unused;
  for (const MarkerResidual& one : markers) {
    if (one.landmark.empty() || one.seen == 0) {
      unused.emplace_back(one.label);
      continue;
    }
    lines.push_back(fmt::format("{} ({}): off by {} on average and {} at most", one.label, spaced(one.landmark),
                                format_length(one.mean, units), format_length(one.worst, units)));
    if (one.seen < 1) lines.back() += fmt::format("; used in {:.0f}% of frames", std::floor(100 * one.seen));
    if (one.stray > 0) lines.back() += fmt::format(", and stray in {:.0f}%", std::ceil(100 * one.stray));
  }
  if (!unused.empty()) lines.push_back(fmt::format("Not used: {}", fmt::join(unused, ", ")));
  return lines;
}

Json residuals_json(std::span<const MarkerResidual> markers) {
  return Json::array_of(markers, [](const MarkerResidual& one) {
    const auto metres = [&](double value) { return one.seen > 0 ? Json(rounded(value, 4)) : Json(); };
    return Json::object({{"label", one.label},
                         {"landmark", one.landmark.empty() ? Json() : Json(one.landmark)},
                         {"used", rounded(one.seen, 4)},
                         {"stray", rounded(one.stray, 4)},
                         {"residual", metres(one.mean)},
                         {"worst", metres(one.worst)}});
  });
}

}  // namespace crewfit
