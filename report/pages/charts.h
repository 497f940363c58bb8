#pragma once

#include "analysis/fit/shares.h"
#include "analysis/vision/outside_view.h"
#include "core/io/json.h"

// Charts for reports, as the values of chart.svg.
namespace crewfit {

/// About five round tick values within a range.
std::vector<double> ticks_in(const Range& range);

struct Dot {
  Vec2 place = Vec2::Zero();
  Verdict verdict = Verdict::pass;
};
Json scatter_chart(std::span<const Dot> dots, std::string_view across, std::string_view up);

/// Bars for women and for men, with their intervals, and a line at each target.
Json shares_chart(std::span<const std::pair<std::string, Shares>> rows, const PerSex<std::optional<double>>& target);

/// A step plot: each point is a time in seconds and a value that holds until the next point.
struct Curve {
  std::string name;
  std::vector<Vec2> points;
};
Json curves_chart(std::span<const Curve> curves, std::string_view up, std::optional<double> limit);

/// Lines through marked points, which must be in order. The upward axis covers `shown` and all the points.
Json line_chart(std::span<const Curve> curves, std::string_view across, std::string_view up, const Range& shown);

/// The outline of each `clear_view` check among the results is drawn over it.
Json outside_view_chart(const OutsideView& view, std::span<const CheckResult> results = {});

}  // namespace crewfit
