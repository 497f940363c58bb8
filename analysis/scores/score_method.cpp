#include "analysis/scores/score_method.h"

#include <fmt/format.h>

#include "analysis/scores/lifting.h"
#include "analysis/scores/scores.h"
#include "core/base/text.h"

namespace crewfit {
namespace {

struct MethodRow {
  std::string_view title;
  std::string_view unit;
  int places;
  Range allowed_limits;
  double usual_limit;
  std::array<std::string_view, 4> levels;
};

const MethodRow& row_of(ScoreMethod method) {
  // clang-format off
  static constexpr std::array<MethodRow, all_methods.size()> rows{{
      {"RULA", "", 0, {1, 7}, 4, {"acceptable", "investigate", "change soon", "change now"}},
      {"REBA", "", 0, {1, 15}, 7, {"low risk", "medium risk", "high risk", "very high risk"}},
      {"OWAS", "", 0, {1, 4}, 2, {"no action", "act in the near future", "act soon", "act at once"}},
      {"NIOSH lifting index", "", 2, {0.1, 10}, 1,
       {"within the recommended weight", "over the recommended weight", "over twice the recommended weight",
        "over three times the recommended weight"}},
      {"Low-back compression", " N", 0, {100, 20'000}, 3400,
       {"under the action limit", "near the action limit", "over the action limit of 3400 N",
        "over the maximum of 6400 N"}},
      {"Share of people strong enough", "%", 1, {1.1, 99.9}, 75, {"90% or more", "75 to 90%", "25 to 75%", "under 25%"}},
      {"Endurance", " s", 0, {0.1, 28'000}, 60,
       {"10 minutes or more", "2 to 10 minutes", "30 s to 2 minutes", "under 30 s"}},
      {"Fatigue", "%", 1, {1.1, 99}, 30, {"up to 15%", "15 to 30%", "30 to 50%", "over 50%"}},
      {"Seated comfort", "°", 1, {}, 0,
       {"within its range", "up to 5° outside", "5 to 15° outside", "over 15° outside"}},
      {"Time", " s", 2, {0.01, 86'400}, 10, {}}}};
  // clang-format on
  return rows[index_of(method)];
}

}  // namespace

Range allowed_limits(ScoreMethod method) { return row_of(method).allowed_limits; }
double usual_limit(ScoreMethod method) { return row_of(method).usual_limit; }

std::string_view method_title(ScoreMethod method) { return row_of(method).title; }

std::string_view method_unit(ScoreMethod method) { return trimmed(row_of(method).unit); }

std::string value_text(ScoreMethod method, double value, bool is_change) {
  const MethodRow& row = row_of(method);
  if (method == ScoreMethod::niosh && std::abs(value) > Lift::max_index - (is_change ? 20 : 1e-6))
    return is_change && value < 0 ? "−∞" : "∞";
  if (!is_change) return fmt::format("{:.{}f}{}", value, row.places, row.unit);
  // A negative margin never rounds to zero.
  const int places = method <= ScoreMethod::owas && value != std::round(value) ? 1 : row.places;
  return fmt::format("{:+.{}f}{}", value < 0 ? std::min(value, -std::pow(0.1, places)) : value, places, row.unit);
}

std::string_view level_text(ScoreMethod method, double value) {
  if (method == ScoreMethod::reba && value <= 1) return "negligible risk";
  return row_of(method).levels[static_cast<std::size_t>(std::lround(3 * severity_of(method, value)))];
}

const std::array<std::string_view, 4>& level_names(ScoreMethod method) { return row_of(method).levels; }

}  // namespace crewfit
