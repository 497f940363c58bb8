#include "analysis/vision/obscuration.h"

#include <map>

namespace crewfit {
namespace {

/// In degrees. At a windscreen it is about 2 mm.
constexpr double column_width = 0.2;

/// The elevations that are inside the outline at one azimuth, by the even-odd rule.
std::vector<Range> elevations_within(const ViewOutline& outline, double azimuth) {
  std::vector<double> crossings;
  for (std::size_t i = 0; i < outline.size(); ++i)
    if (const Vec2 &from = outline[i], &to = outline[(i + 1) % outline.size()];
        (from.x() > azimuth) != (to.x() > azimuth))
      crossings.push_back(std::lerp(from.y(), to.y(), (azimuth - from.x()) / (to.x() - from.x())));
  std::ranges::sort(crossings);
  std::vector<Range> spans;
  for (std::size_t i = 1; i < crossings.size(); i += 2) spans.push_back({crossings[i - 1], crossings[i]});
  return spans;
}

double elevation_at(double out, double up) { return degrees(std::atan2(up, out)); }

/// Nothing for a face that is straight above or below the eye, and so lies at every azimuth.
std::optional<Range> azimuths_of(const Triangle& face) {
  const auto azimuth = [](const Vec3& point) { return degrees(std::atan2(point.y(), point.x())); };
  const double first = azimuth(face.a);
  const auto [low, high] =
      std::minmax({0.0, std::remainder(azimuth(face.b) - first, 360), std::remainder(azimuth(face.c) - first, 360)});
  return high - low < 180 ? std::optional(Range{first + low, first + high}) : std::nullopt;
}

/// The elevations of the face within the vertical half-plane that leaves the eye along `heading`.
std::optional<Range> section_of(const Triangle& face, const Vec2& heading) {
  std::array<Vec2, 2> ends{Vec2::Zero(), Vec2::Zero()};
  std::size_t count = 0;
  const auto cut = [&](const Vec3& from, const Vec3& to) {
    const double first = heading.x() * from.y() - heading.y() * from.x();
    const double second = heading.x() * to.y() - heading.y() * to.x();
    if ((first > 0) == (second > 0)) return;
    const Vec3 point = from + (to - from) * (first / (first - second));
    ends[count++] = {heading.dot(point.head<2>()), point.z()};
  };
  cut(face.a, face.b);
  cut(face.b, face.c);
  cut(face.c, face.a);
  if (ends[0].x() > ends[1].x()) std::swap(ends[0], ends[1]);
  if (ends[1].x() <= 0) return std::nullopt;
  if (ends[0].x() < 0) ends[0] += (ends[1] - ends[0]) * (ends[0].x() / (ends[0].x() - ends[1].x()));
  const auto [low, high] =
      std::minmax({elevation_at(ends[0].x(), ends[0].y()), elevation_at(ends[1].x(), ends[1].y())});
  return Range{low, high};
}

/// The elevations of a face that is too narrow to be cut.
Range elevations_of(const Triangle& face) {
  const auto of = [](const Vec3& point) { return elevation_at(point.head<2>().norm(), point.z()); };
  const auto [low, high] = std::minmax({of(face.a), of(face.b), of(face.c)});
  return {low, high};
}

/// Whether the face is wholly in the cone below (-1) or above (+1) the eye whose side has this slope.
bool is_in_cone(const Triangle& face, double way, double slope) {
  const auto is_in = [&](const Vec3& point) { return way * point.z() > slope * point.head<2>().norm(); };
  return is_in(face.a) && is_in(face.b) && is_in(face.c);
}

}  // namespace

OutlineProjection::OutlineProjection(const Sightlines& lines, const Transform& world_from_eye, ViewOutline outline)
    : outline_(std::move(outline)) {
  Eigen::AlignedBox2d bounds;
  for (const Vec2& corner : outline_) bounds.extend(corner);
  bounds.min().array() -= Obscuration::widest_gap;
  bounds.max().array() += Obscuration::widest_gap;
  azimuths_ = {bounds.min().x(), bounds.max().x()};
  for (std::size_t column = 0; azimuth_of(column) < azimuths_.high; ++column) {
    headings_.emplace_back(std::cos(radians(azimuth_of(column))), std::sin(radians(azimuth_of(column))));
    within_.push_back(elevations_within(outline_, azimuth_of(column)));
  }
  const double below = std::tan(radians(std::clamp(-bounds.min().y(), 0.0, 90.0)));
  const double above = std::tan(radians(std::clamp(bounds.max().y(), 0.0, 90.0)));
  const Transform eye_from_world = inverse(world_from_eye);
  lines.visit_occluders(world_from_eye.translation, [&](PartId part, const Triangle& placed) {
    const Triangle face{eye_from_world * placed.a, eye_from_world * placed.b, eye_from_world * placed.c};
    if (is_in_cone(face, -1, below) || is_in_cone(face, 1, above)) return;
    const std::optional<Range> span = azimuths_of(face);
    if (!span ||
        std::abs(std::remainder(span->middle() - azimuths_.middle(), 360)) <= (span->width() + azimuths_.width()) / 2)
      faces_.push_back({face, part});
  });
}

double OutlineProjection::azimuth_of(std::size_t column) const {
  return azimuths_.low + (static_cast<double>(column) + 0.5) * column_width;
}

std::vector<std::vector<OutlineProjection::Shadow>> OutlineProjection::shadows_from(const Vec3& eye) const {
  std::vector<std::vector<Shadow>> columns(headings_.size());
  const auto add = [&](const Triangle& face, PartId part, const Range& span) {
    const double first = std::ceil((span.low - azimuths_.low) / column_width - 0.5);
    const double last = std::floor((span.high - azimuths_.low) / column_width - 0.5);
    const double nearest = std::floor((span.middle() - azimuths_.low) / column_width);
    const auto count = static_cast<double>(columns.size());
    if (first > last && nearest >= 0 && nearest < count)
      columns[static_cast<std::size_t>(nearest)].push_back({elevations_of(face), part});
    const auto end = static_cast<std::size_t>(std::clamp(last + 1, 0.0, count));
    for (auto column = static_cast<std::size_t>(std::max(first, 0.0)); column < end; ++column)
      if (const std::optional<Range> hidden = section_of(face, headings_[column]))
        columns[column].push_back({*hidden, part});
  };
  for (const auto& [corners, part] : faces_) {
    const Triangle face{corners.a - eye, corners.b - eye, corners.c - eye};
    if (const std::optional<Range> span = azimuths_of(face))
      for (const double turn : {-360.0, 0.0, 360.0}) add(face, part, {span->low + turn, span->high + turn});
    else
      add(face, part, azimuths_);
  }
  return columns;
}

void OutlineProjection::measure_gap(const std::vector<std::vector<Shadow>>& columns, Obscuration& found) const {
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const double azimuth = azimuth_of(column);
    for (std::size_t i = 0; i < outline_.size(); ++i) {
      const Vec2& from = outline_[i];
      const Vec2& to = outline_[(i + 1) % outline_.size()];
      if (std::abs(azimuth - (from.x() + to.x()) / 2) > std::abs(to.x() - from.x()) / 2 + found.gap) continue;
      for (const auto& [elevation, part] : columns[column]) {
        const NearestPoints points = nearest_points(Segment{{azimuth, elevation.low, 0}, {azimuth, elevation.high, 0}},
                                                    Segment{{from.x(), from.y(), 0}, {to.x(), to.y(), 0}});
        if (const double gap = std::sqrt(points.squared_distance()); gap < found.gap)
          std::tie(found.gap, found.part) = std::pair(gap, part);
      }
    }
  }
}

Obscuration OutlineProjection::obscuration(const Vec3& eye_shift) const {
  std::vector<std::vector<Shadow>> columns = shadows_from(eye_shift);
  Obscuration found;
  std::map<PartId, double> hidden_by;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    std::ranges::sort(columns[column], {}, [](const Shadow& one) { return std::pair(one.elevation.low, one.part); });
    for (const Range& span : within_[column]) {
      found.area += span.width() * column_width;
      double covered = span.low;
      for (const auto& [elevation, part] : columns[column]) {
        const double top = std::min(elevation.high, span.high);
        const double area = (top - std::max(elevation.low, covered)) * column_width;
        if (area <= 0) continue;
        hidden_by[part] += area;
        found.hidden += area;
        covered = top;
      }
    }
  }
  if (hidden_by.empty()) {
    measure_gap(columns, found);
    return found;
  }
  found.gap = 0.0;
  found.part = std::ranges::max_element(hidden_by, {}, &std::pair<const PartId, double>::second)->first;
  return found;
}

}  // namespace crewfit
