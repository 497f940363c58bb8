#include "study/fit/mounting_surface.h"

#include "study/document/study.h"

namespace crewfit {
namespace {

/// In metres. A site with no part is taken for a small button, of this half width.
constexpr double bare_site_size = 0.01;
/// How far a control may be from the surface that it is said to be on, and how far that may rise or fall as it moves.
constexpr double greatest_stand_off = 0.05;
/// How uneven the surface may be under a control, beyond what it is now.
constexpr double flatness = 0.003;

using Cell = Eigen::Array2i;
using Cells = Eigen::AlignedBox2i;

Obstacles whole_scene(const Scene& scene) {
  Obstacles all;
  for (const auto& tree : scene.assemblies) all.trees.push_back({tree.get()});
  return all;
}

/// A height map of a surface and of what stands on it, on a square grid in the surface's axes.
class SurfaceRaster {
 public:
  SurfaceRaster(const Box& covered, double pitch)
      : corner_(covered.min().head<2>()),
        pitch_(pitch),
        size_(cell_of(covered.max()) + 2),
        heights_(Eigen::ArrayXXd::Constant(size_.x(), size_.y(), std::nan(""))),
        sums_(Eigen::ArrayXXi::Zero(size_.x() + 1, size_.y() + 1)) {}

  /// `survey` gives a place's height, or NaN, and whether anything stands there.
  void fill(const std::function<std::pair<double, bool>(const Vec2&)>& survey) {
    for (int x = 0; x < size_.x(); ++x)
      for (int y = 0; y < size_.y(); ++y) {
        const auto [height, is_taken] = survey(corner_ + pitch_ * Vec2(x, y));
        heights_(x, y) = height;
        sums_(x + 1, y + 1) = (is_taken ? 1 : 0) + sums_(x, y + 1) + sums_(x + 1, y) - sums_(x, y);
      }
  }

  Cell cell_of(const Vec3& point) const { return ((point.head<2>() - corner_) / pitch_).array().floor().cast<int>(); }
  Cells cells_under(const Box& box) const { return {cell_of(box.min()).matrix(), (cell_of(box.max()) + 1).matrix()}; }
  double height(const Cell& cell) const { return heights_(cell.x(), cell.y()); }

  /// By a summed-area table.
  bool is_free(const Cells& cells) const {
    const Cell low = cells.min();
    const Cell end = cells.max().array() + 1;
    return sums_(end.x(), end.y()) - sums_(low.x(), end.y()) - sums_(end.x(), low.y()) + sums_(low.x(), low.y()) == 0;
  }

  /// How much the surface under these cells rises after a step. Empty if it ends, or has another shape there. A hole
  /// that they are over now counts as being at `level`.
  std::optional<double> rise(std::span<const Cells> footprints, const Cell& step, double level) const {
    Range rises{any_depth, -any_depth};
    for (const Cells& cells : footprints)
      for (int x = cells.min().x(); x <= cells.max().x(); ++x)
        for (int y = cells.min().y(); y <= cells.max().y(); ++y) {
          const double rise = height(Cell(x, y) + step) - (std::isnan(heights_(x, y)) ? level : heights_(x, y));
          rises = {std::min(rises.low, rise), std::max(rises.high, rise)};
          if (std::isnan(rise) || rises.width() > flatness) return std::nullopt;
        }
    return rises.middle();
  }

 private:
  Vec2 corner_;
  double pitch_;
  Cell size_;
  Eigen::ArrayXXd heights_;
  Eigen::ArrayXXi sums_;
};

/// Flood fill: the steps of at most `radius` cells that can be made from zero, through those that are free.
std::vector<Cell> steps_within(int radius, const std::function<bool(const Cell&)>& is_free) {
  Eigen::ArrayXXi is_seen = Eigen::ArrayXXi::Zero(2 * radius + 1, 2 * radius + 1);
  is_seen(radius, radius) = 1;
  std::vector<Cell> steps{Cell::Zero()};
  for (std::size_t i = 0; i < steps.size(); ++i)
    for (const Cell& way : {Cell(1, 0), Cell(-1, 0), Cell(0, 1), Cell(0, -1)}) {
      const Cell next = steps[i] + way;
      if (next.square().sum() <= radius * radius &&
          std::exchange(is_seen(next.x() + radius, next.y() + radius), 1) == 0 && is_free(next))
        steps.push_back(next);
    }
  return steps;
}

/// Displacements through a part's travel, so that a lever has room for its whole throw.
std::vector<Transform> places_in_travel(const Layout& layout, PartId part) {
  constexpr int steps = 8;
  std::vector<Transform> places(1);
  if (const std::optional<std::size_t> mover = layout.mover_of(part); mover && layout.movers[*mover].part) {
    const MovingPart& moving = *layout.movers[*mover].part;
    for (int step = 0; step <= steps; ++step)
      places.push_back(
          moving.moved_by(std::lerp(moving.range.low, moving.range.high, 1.0 * step / steps) - moving.start));
  }
  return places;
}

Box merged(std::span<const Box> boxes) {
  Box all;
  for (const Box& box : boxes) all.extend(box);
  return all;
}

}  // namespace

std::vector<Vec3> bare_sites(const Layout& layout, const Remedy& remedy) {
  std::vector<Vec3> points;
  for (const std::string& name : remedy.sites)
    if (const Control& site = *find_named(layout.controls, name); remedy.parts.empty() && site.position)
      points.push_back(*site.position);
  return points;
}

std::vector<Box> MountingSurface::boxes_of(const Layout& layout, const Remedy& remedy) const {
  std::vector<Box> boxes;
  for (const PartId part : remedy.parts) {
    Box box;
    for (const Transform& place : places_in_travel(layout, part))
      for (const Vec3f& corner : layout.scene.part(part).mesh->positions)
        box.extend(in_axes(place * Vec3(corner.cast<double>())));
    if (!box.isEmpty()) boxes.push_back(box);
  }
  for (const Vec3& point : bare_sites(layout, remedy)) boxes.push_back(grown(Box(in_axes(point)), bare_site_size));
  return boxes;
}

std::optional<MountingSurface> MountingSurface::under(const Layout& layout, const Remedy& remedy,
                                                      std::vector<PartId> parts, const Vec3& viewer) {
  MountingSurface surface;
  surface.axes_.setIdentity();
  std::erase_if(parts, [&](PartId part) { return std::ranges::count(remedy.parts, part) > 0; });
  const std::vector<Box> boxes = surface.boxes_of(layout, remedy);
  if (boxes.empty()) return std::nullopt;
  const Vec3 centre = boxes.front().center();
  ClosestFace closest{boxes.front().diagonal().norm() / 2 + greatest_stand_off};
  for (const PartId part : parts)
    for (const TriangleIndices& corners : layout.scene.part(part).mesh->triangles) {
      const Triangle face = triangle_of(*layout.scene.part(part).mesh, corners);
      if ((face.b - face.a).cross(face.c - face.a).norm() > 1e-10)
        closest.offer((nearest_point(face, centre) - centre).norm(), part, face);
    }
  if (closest.part == no_part) return std::nullopt;
  const auto& [a, b, c] = closest.face;
  Vec3 normal = (b - a).cross(c - a).normalized();
  if (normal.dot((closest.measure > 0.002 ? centre : viewer) - a) < 0) normal = -normal;
  // One axis is level, so that the grid follows a panel's rows.
  const Vec3 across = (std::abs(normal.z()) < 0.999 ? Vec3::UnitZ() : Vec3::UnitX()).cross(normal).normalized();
  surface.axes_ << across, normal.cross(across), normal;
  surface.level_ = normal.dot(a);
  surface.parts_ = std::move(parts);
  return surface;
}

std::vector<DesignValue> MountingSurface::places(const Layout& layout, const Remedy& remedy, double furthest,
                                                 double spacing, const PartFilter& is_obstacle) const {
  const double pitch = std::max(std::ceil(furthest / 0.05), 2.0) / 1000;
  const std::vector<Box> boxes = boxes_of(layout, remedy);
  const Box whole = merged(boxes);
  const double tall = std::max(whole.max().z() - level_, 0.01);
  // Columns of this radius cover the plane, so that no wall is too thin to be found.
  const double radius = pitch * 0.71;
  const Obstacles scene = whole_scene(layout.scene);
  const PartFilter is_surface = [&](PartId part) { return std::ranges::count(parts_, part) > 0; };
  const PartFilter stands_on_it = [&](PartId part) { return is_obstacle(part) && !is_surface(part); };
  SurfaceRaster raster(grown(whole, furthest + spacing + 2 * pitch), pitch);
  raster.fill([&](const Vec2& place) {
    const auto at = [&](double height) -> Vec3 { return axes_ * Vec3(place.x(), place.y(), height); };
    const auto hit = scene.cast({at(level_ + greatest_stand_off), at(level_ - greatest_stand_off)}, is_surface);
    const double height = hit ? normal().dot(hit->point) : level_;
    const auto meets = [&](double above, const PartFilter& filter) {
      const double foot = height + above + radius;
      return scene.nearest({at(foot), at(std::max(foot, height + tall))}, radius, filter).has_value();
    };
    return std::pair(hit ? height : std::nan(""), meets(-0.0005, stands_on_it) || meets(flatness + pitch, is_surface));
  });
  std::vector<Cells> footprints;
  std::vector<Cells> surrounds;
  for (const Box& box : boxes) {
    footprints.push_back(raster.cells_under(box));
    surrounds.push_back(raster.cells_under(grown(box, std::max(spacing - pitch / 2, 0.0))));
  }
  const Eigen::Vector2i centre = raster.cell_of(boxes.front().center());
  const auto is_open = [&](const Cell& step) { return raster.is_free(Cells(centre + step.matrix())); };
  std::vector<DesignValue> values(1);
  for (const Cell& step : steps_within(static_cast<int>(furthest / pitch + 1e-9), is_open)) {
    const auto has_room = [&](const Cells& cells) { return raster.is_free(cells.translated(step.matrix())); };
    if (step.isZero() || !std::ranges::all_of(surrounds, has_room)) continue;
    if (const std::optional<double> rise = raster.rise(footprints, step, level_)) {
      const Vec3 shift = axes_ * Vec3(step.x() * pitch, step.y() * pitch, *rise);
      values.push_back({shift.norm(), (shift * 1e5).array().round() / 1e5});
    }
  }
  return values;
}

}  // namespace crewfit
