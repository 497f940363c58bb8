#include "report/pages/charts.h"

#include <fmt/format.h>

namespace crewfit {
namespace {

constexpr std::string_view ink = "#1d2530";
constexpr std::string_view rule = "#d5dae1";
constexpr std::array<std::string_view, 4> curve_colours{"#c9701a", "#2b6cb0", "#2f855a", "#805ad5"};

enum class Stroke : std::uint8_t { plain, round, dashed, faint };

class Svg {
 public:
  Svg(int width, int height) : width_(width), height_(height) {}

  void label(double x, double y, std::string_view words, std::string_view anchor = "middle", int turn = 0) {
    add("label", ink,
        Json::object({{"x", tenths(x)}, {"y", tenths(y)}, {"turn", turn}, {"anchor", anchor}, {"words", words}}));
  }
  void box(double x, double y, double width, double height, std::string_view colour) {
    add("box", colour,
        Json::object({{"x", tenths(x)}, {"y", tenths(y)}, {"width", tenths(width)}, {"height", tenths(height)}}));
  }
  void path(std::string_view steps, std::string_view colour, double width = 1.0, Stroke stroke = Stroke::plain) {
    if (steps.empty()) return;
    add("path", colour,
        Json::object({{"steps", steps},
                      {"width", width},
                      {"is_round", stroke == Stroke::round},
                      {"is_dashed", stroke == Stroke::dashed},
                      {"is_faint", stroke == Stroke::faint}}));
  }
  void line(const Vec2& from, const Vec2& to, std::string_view colour, Stroke stroke = Stroke::plain) {
    path(fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", from.x(), from.y(), to.x(), to.y()), colour, 1.0, stroke);
  }
  void key(double x, std::string_view colour, std::string_view words) {
    box(x, 4, 11, 11, colour);
    label(x + 16, 14, words, "start");
  }

  Json finished() const { return Json::object({{"width", width_}, {"height", height_}, {"marks", marks_}}); }

 private:
  static std::string tenths(double pixels) { return fmt::format("{:.1f}", pixels); }

  void add(std::string_view shape, std::string_view colour, const Json& values) {
    marks_.items.push_back(Json::object({{shape, values}, {"colour", colour}}));
  }

  int width_;
  int height_;
  Json marks_ = Json::array();
};

std::string shortened(const std::string& name) {
  std::size_t end = 30;
  if (name.size() <= end) return name;
  // Do not cut inside a multi-byte UTF-8 character.
  while ((static_cast<unsigned char>(name[end]) & 0xC0U) == 0x80U) --end;
  return name.substr(0, end) + "…";
}

/// A path along each run of cells that at least this many eyes see out through.
std::string cells_seen_by(const OutsideView& view, std::size_t eyes, const Vec2& corner, double cell) {
  std::string runs;
  for (int row = 0; row < OutsideView::rows; ++row)
    for (int column = 0; column < OutsideView::columns; ++column) {
      const int first = column;
      while (column < OutsideView::columns && std::cmp_greater_equal(view.seen_by(row, column), eyes)) ++column;
      if (column > first)
        runs += fmt::format("M{:.1f} {:.1f}h{:.1f}", corner.x() + first * cell, corner.y() + (row + 0.5) * cell,
                            (column - first) * cell);
    }
  return runs;
}

}  // namespace

std::vector<double> ticks_in(const Range& range) {
  const double rough = std::max(range.width(), 1e-6) / 7;
  const double power = std::pow(10.0, std::floor(std::log10(rough)));
  double step = 10 * power;
  for (const double factor : {5.0, 2.0, 1.0})
    if (factor * power >= rough) step = factor * power;
  std::vector<double> ticks;
  for (auto i = std::lround(std::ceil(range.low / step)); static_cast<double>(i) * step <= range.high; ++i)
    ticks.push_back(static_cast<double>(i) * step);
  return ticks;
}

Json scatter_chart(std::span<const Dot> dots, std::string_view across, std::string_view up) {
  constexpr std::size_t most_dots = 7000;
  Eigen::AlignedBox2d bounds;
  for (const Dot& dot : dots) bounds.extend(dot.place);
  if (dots.empty()) return {};
  const Vec2 room = (bounds.sizes() * 0.04).cwiseMax(0.1);
  bounds = {bounds.min() - room, bounds.max() + room};
  const auto pixel = [&](const Vec2& place) {
    const Vec2 share = (place - bounds.min()).cwiseQuotient(bounds.sizes());
    return Vec2(62 + 448 * share.x(), 356 - 330 * share.y());
  };
  Svg svg(520, 396);
  for (const double x : ticks_in({bounds.min().x(), bounds.max().x()})) {
    svg.line(pixel({x, bounds.min().y()}), pixel({x, bounds.max().y()}), rule);
    svg.label(pixel({x, 0}).x(), 371, fmt::format("{:g}", x));
  }
  for (const double y : ticks_in({bounds.min().y(), bounds.max().y()})) {
    svg.line(pixel({bounds.min().x(), y}), pixel({bounds.max().x(), y}), rule);
    svg.label(56, pixel({0, y}).y() + 4, fmt::format("{:g}", y), "end");
  }
  svg.label(286, 390, across);
  svg.label(14, 191, up, "middle", -90);
  std::array<std::string, 3> marks;
  // Subsample with an odd stride, since women and men alternate in a sample.
  for (std::size_t i = 0; i < dots.size(); i += dots.size() / most_dots * 2 + 1) {
    const Vec2 at = pixel(dots[i].place);
    marks[index_of(dots[i].verdict)] += dots[i].verdict == Verdict::fail
                                            ? fmt::format("M{:.1f} {:.1f}l4 4m0-4l-4 4", at.x() - 2, at.y() - 2)
                                            : fmt::format("M{:.1f} {:.1f}h.1", at.x(), at.y());
  }
  svg.path(marks[0], "#4f9bd0", 3.4, Stroke::round);
  svg.path(marks[1], "#c62f23", 1.0);
  svg.path(marks[2], "#d89200", 6.0, Stroke::round);
  svg.key(62, "#4f9bd0", "pass (dots)");
  svg.key(172, "#c62f23", "fail (crosses)");
  if (!marks[2].empty()) svg.key(292, "#d89200", "unsolved");
  return svg.finished();
}

Json shares_chart(std::span<const std::pair<std::string, Shares>> rows, const PerSex<std::optional<double>>& target) {
  constexpr PerSex<std::string_view> colours{{"#7a4fb0", "#58b0a8"}};
  constexpr int pitch = 28;
  const int bottom = 26 + pitch * static_cast<int>(rows.size());
  const auto x_of = [](double share) { return 215 + 560 * share; };
  Svg svg(800, bottom + 38);
  for (int percent = 0; percent <= 100; percent += 10) {
    svg.line({x_of(percent / 100.0), 22}, {x_of(percent / 100.0), bottom}, rule);
    svg.label(x_of(percent / 100.0), bottom + 15, std::to_string(percent));
  }
  svg.label(x_of(0.5), bottom + 33, "Per cent who pass, with 95% intervals");
  double top = 26;
  for (const auto& [name, shares] : rows) {
    svg.label(207, top + 15, shortened(name), "end");
    for (const Sex sex : both_sexes) {
      const Share& share = shares.of[sex];
      const double y = top + (sex == Sex::female ? 1 : 12);
      if (share.people == 0) continue;
      svg.box(x_of(0), y, x_of(share.share) - x_of(0), 10, colours[sex]);
      svg.line({x_of(share.interval.low), y + 5}, {x_of(share.interval.high), y + 5}, ink);
    }
    top += pitch;
  }
  for (const Sex sex : both_sexes) {
    svg.key(sex == Sex::female ? 215 : 300, colours[sex], sex == Sex::female ? "women" : "men");
    if (!target[sex]) continue;
    svg.line({x_of(*target[sex]), 18}, {x_of(*target[sex]), bottom}, "#b3261e", Stroke::dashed);
    if (sex == Sex::female || !target[Sex::female]) svg.label(x_of(*target[sex]), 14, "target");
  }
  return svg.finished();
}

Json curves_chart(std::span<const Curve> curves, std::string_view up, std::optional<double> limit) {
  Vec2 most(0.1, limit.value_or(1.0));
  double least = 0.0;
  for (const Curve& curve : curves)
    for (const Vec2& point : curve.points) {
      most = most.cwiseMax(point);
      least = std::min(least, 1.08 * point.y());
    }
  most.y() *= 1.08;
  const auto pixel = [&](double time, double value) {
    return Vec2(62 + 720 * time / most.x(), 176 - 152 * (value - least) / (most.y() - least));
  };
  Svg svg(800, 200);
  for (const double time : ticks_in({0, most.x()})) svg.label(pixel(time, 0).x(), 192, fmt::format("{:g} s", time));
  for (const double value : ticks_in({least, most.y()})) {
    svg.line(pixel(0, value), pixel(most.x(), value), rule);
    svg.label(56, pixel(0, value).y() + 4, fmt::format("{:g}", value), "end");
  }
  svg.label(12, 100, up, "middle", -90);
  if (limit) svg.line(pixel(0, *limit), pixel(most.x(), *limit), "#b3261e", Stroke::dashed);
  if (limit) svg.label(782, pixel(0, *limit).y() - 4, "limit", "end");
  double key_at = 62;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    std::string steps;
    for (const Vec2& point : curves[i].points) {
      const Vec2 at = pixel(point.x(), point.y());
      steps += fmt::format(fmt::runtime(steps.empty() ? "M{:.1f} {:.1f}" : "H{:.1f}V{:.1f}"), at.x(), at.y());
    }
    svg.path(steps, curve_colours[i % curve_colours.size()], 1.8);
    svg.key(key_at, curve_colours[i % curve_colours.size()], curves[i].name);
    key_at += std::max(100.0, 30 + 6.2 * static_cast<double>(curves[i].name.size()));
  }
  return svg.finished();
}

Json line_chart(std::span<const Curve> curves, std::string_view across, std::string_view up, const Range& shown) {
  Eigen::AlignedBox2d bounds;
  for (const Curve& curve : curves)
    for (const Vec2& point : curve.points) bounds.extend(point);
  const double first = bounds.isEmpty() ? 0.0 : bounds.min().x();
  bounds.extend(Vec2(first, shown.low)).extend(Vec2(first, shown.high));
  const auto pixel = [&](double x, double y) {
    const Vec2 share = (Vec2(x, y) - bounds.min()).cwiseQuotient(bounds.sizes().cwiseMax(1e-6));
    return Vec2(62 + 710 * share.x(), 196 - 168 * share.y());
  };
  Svg svg(800, 240);
  for (const double x : ticks_in({bounds.min().x(), bounds.max().x()}))
    svg.label(pixel(x, 0).x(), 214, fmt::format("{:g}", x));
  for (const double y : ticks_in({bounds.min().y(), bounds.max().y()})) {
    svg.line(pixel(bounds.min().x(), y), pixel(bounds.max().x(), y), y == 0 ? ink : rule);
    svg.label(56, pixel(0, y).y() + 4, fmt::format("{:g}", y), "end");
  }
  svg.label(417, 232, across);
  svg.label(12, 112, up, "middle", -90);
  for (std::size_t i = 0; i < curves.size(); ++i) {
    std::string line;
    std::string dots;
    for (const Vec2& point : curves[i].points) {
      const Vec2 at = pixel(point.x(), point.y());
      line += fmt::format("{}{:.1f} {:.1f}", line.empty() ? 'M' : 'L', at.x(), at.y());
      dots += fmt::format("M{:.1f} {:.1f}h0", at.x(), at.y());
    }
    const std::string_view colour = curve_colours[i % curve_colours.size()];
    svg.path(line, colour, 1.8);
    svg.path(dots, colour, 6, Stroke::round);
    svg.key(62 + 100 * static_cast<double>(i), colour, curves[i].name);
  }
  return svg.finished();
}

Json outside_view_chart(const OutsideView& view, std::span<const CheckResult> results) {
  constexpr double scale = 1.3;
  constexpr double cell = scale * OutsideView::step;
  constexpr std::array<std::string_view, 3> colours{"#6b7480", "#b9d3e6", "#f2f9ff"};
  const Vec2 corner(44, 24);
  Svg svg(524, 296);
  svg.box(corner.x(), corner.y(), 360 * scale, 180 * scale, colours[0]);
  for (const std::size_t eyes : {1U, 2U}) svg.path(cells_seen_by(view, eyes, corner, cell), colours[eyes], cell + 0.5);
  for (int angle = -180; angle <= 180; angle += 30) {
    const double x = corner.x() + (angle + 180) * scale;
    svg.line({x, corner.y()}, {x, corner.y() + 180 * scale}, ink, Stroke::faint);
    svg.label(x, corner.y() + 180 * scale + 15, std::to_string(std::abs(angle)));
    if (std::abs(angle) > 90) continue;
    const double y = corner.y() + (90 - angle) * scale;
    svg.line({corner.x(), y}, {corner.x() + 360 * scale, y}, ink, Stroke::faint);
    svg.label(corner.x() - 5, y + 4, std::to_string(angle), "end");
  }
  for (const CheckResult& result : results) {
    if (result.kind->key != "clear_view" || result.line.empty()) continue;
    std::string outline;
    for (const Vec3& point : result.line) {
      const Vec3 way = view.heading.conjugate() * (point - result.target).normalized();
      const Vec2 at =
          corner + scale * Vec2(180 - degrees(std::atan2(way.y(), way.x())), 90 - degrees(std::asin(way.z())));
      outline += fmt::format("{}{:.1f} {:.1f}", outline.empty() ? "M" : "L", at.x(), at.y());
    }
    svg.path(outline, curve_colours[0], 2.0);
    svg.key(360, curve_colours[0], "must be clear");
  }
  svg.label(corner.x() + 180 * scale, 291, "left   ←   azimuth in degrees   →   right");
  svg.label(12, corner.y() + 90 * scale, "elevation", "middle", -90);
  svg.key(44, colours[0], "hidden");
  svg.key(134, colours[1], "one eye");
  svg.label(234, 14, "white: both eyes", "start");
  return svg.finished();
}

}  // namespace crewfit
