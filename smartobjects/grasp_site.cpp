#include "smartobjects/grasp_site.h"

#include <fmt/format.h>

#include "core/base/units.h"

namespace crewfit {

namespace {

/// Roughly the radius that a hand covers, in metres.
constexpr double hand_radius = 0.055;
constexpr double slice = 0.014;

template <typename Predicate>
std::vector<Vec3> points_where(const Solid& solid, const Predicate& is_wanted) {
  std::vector<Vec3> points;
  std::ranges::copy_if(solid.points, std::back_inserter(points), is_wanted);
  return points;
}

std::vector<Vec3> slice_at(const Solid& solid, const Vec3& centre, const Vec3& axis, double half, double radius) {
  return points_where(solid, [&](const Vec3& point) {
    return std::abs(axis.dot(point - centre)) < half && axis.cross(point - centre).norm() < radius;
  });
}

/// The radius of a slice about the axis, which keeps neighbouring features out of a shaft's section.
double radius_of(const GraspSite& site) { return std::array{0.045, 1.0, 0.016}[static_cast<std::size_t>(site.shape)]; }

void centre_in_slice(const Solid& solid, GraspSite& site) {
  std::vector<Vec3> points = slice_at(solid, site.centre, site.axis, slice, radius_of(site));
  if (points.size() < 4) return;
  for (Vec3& point : points) point -= site.axis * site.axis.dot(point - site.centre);
  const PrincipalAxes principal = principal_axes_of(points);
  // A round or square section has no principal direction, so use the object's own axes.
  const bool is_oblong = principal.deviations[0] > 1.15 * principal.deviations[1];
  Vec3 across = principal.axes.col(0);
  if (!is_oblong) across = solid.axes.col(std::abs(site.axis.dot(solid.axes.col(1))) < 0.7 ? 1 : 2);
  const Mat3 axes = frame_with_axes(across, site.axis).toRotationMatrix();
  site.across = axes.col(0);
  site.centre = axes * extent_along(points, axes).center();
}

double girth_of(const Solid& solid, const GraspSite& site) {
  const CrossSection section = section_at(solid, site, site.axis, site.across);
  return std::hypot(section.width, section.depth.width());
}

/// Marks as the handle of a long object the shaft that is most even, nearest to 42 mm thick and far from the weight.
void mark_handle(const Solid& solid, const Vec3& weight, std::vector<GraspSite>& sites) {
  if (solid.sizes[0] < 2.2 * solid.sizes[2]) return;
  GraspSite* best = nullptr;
  double least = std::numeric_limits<double>::infinity();
  for (GraspSite& site : sites) {
    if (site.shape != GraspSite::Shape::rod) continue;
    const auto girth_by = [&](double offset) {
      GraspSite along = site;
      along.centre += site.axis * offset;
      return girth_of(solid, along);
    };
    const auto [thin, thick] = std::minmax({girth_by(-0.03), girth_by(0), girth_by(0.03)});
    constexpr double snug = 0.042;
    const double cost = (thick - thin) + std::abs(thick - snug) - 0.15 * (site.centre - weight).norm();
    if (cost >= least) continue;
    least = cost;
    best = &site;
  }
  if (best == nullptr) return;
  best->is_handle = true;
  best->name = "handle";
  // Point the axis to the side where the object extends further. Mass is no guide: a screwdriver's is in its handle.
  const Box extent = extent_along(solid.points, frame_with_axes(best->across, best->axis).toRotationMatrix());
  if (extent.center().z() < best->axis.dot(best->centre)) best->axis = -best->axis;
}

void add_rims(const Solid& solid, std::vector<GraspSite>& sites) {
  const double top = solid.bounds.max().z();
  const std::vector<Vec3> lip = points_where(solid, [&](const Vec3& point) { return point.z() > top - 0.008; });
  const Vec3 middle = extent_along(lip, Mat3::Identity()).center();
  const auto is_in_the_mouth = [&](const Vec3& point) {
    return (point - middle).head<2>().norm() < 0.02 && point.z() > top - 0.03;
  };
  if (lip.size() < 12 || solid.bounds.sizes().z() < 0.035 || std::ranges::any_of(solid.points, is_in_the_mouth)) return;
  constexpr int count = 6;
  for (int i = 0; i < count; ++i) {
    const Vec3 out = about_z(2 * pi * i / count) * Vec3::UnitX();
    const Vec3 at =
        std::ranges::max(lip, {}, [&](const Vec3& point) { return out.dot((point - middle).normalized()); });
    sites.push_back({fmt::format("rim_{}", i + 1), GraspSite::Shape::rim, Vec3(at.x(), at.y(), top - 0.014),
                     Vec3::UnitZ().cross(out), out});
  }
}

std::vector<Vec3> points_in_hand(const Solid& solid, const Vec3& centre) {
  return points_where(solid, [&](const Vec3& point) { return (point - centre).norm() < hand_radius; });
}

}  // namespace

GraspSite site_near(const Solid& solid, const Vec3& point, const std::optional<Vec3>& axis, const Vec3& weight) {
  GraspSite site{.centre = point, .axis = axis.value_or(solid.axes.col(0))};
  for (int pass = 0; pass < 3; ++pass) {
    const std::vector<Vec3> near = points_in_hand(solid, site.centre);
    const PrincipalAxes principal = principal_axes_of(near);
    const bool is_rod = near.size() > 8 && principal.deviations[0] > 1.3 * principal.deviations[1];
    site.shape = is_rod ? GraspSite::Shape::rod : GraspSite::Shape::lump;
    if (!axis) site.axis = is_rod ? principal.axes.col(0) : solid.axes.col(0);
    // A compact object, such as a cup, takes the vertical as its axis.
    if (!axis && !is_rod && solid.sizes[0] < 1.5 * solid.bounds.sizes().z() && solid.sizes[0] < 1.6 * solid.sizes[2])
      site.axis = Vec3::UnitZ();
    site.across = site.axis.unitOrthogonal();
    centre_in_slice(solid, site);
  }
  if (!axis && site.axis.dot(weight - site.centre) < 0) site.axis = -site.axis;
  return site;
}

Vec3 away_from_ends(const Solid& solid, Vec3 point) {
  for (int pass = 0; pass < 4; ++pass) {
    const std::vector<Vec3> near = points_in_hand(solid, point);
    if (!near.empty()) point = principal_axes_of(near).mean;
  }
  return point;
}

std::vector<GraspSite> proposed_sites(const Solid& solid, const Vec3& weight) {
  std::vector<GraspSite> sites{site_near(solid, weight, std::nullopt, weight)};
  sites[0].name = "middle";
  const Vec3 along = solid.axes.col(0);
  const int count = std::min(9, static_cast<int>(solid.sizes[0] / 0.028));
  for (int i = 1; i < count; ++i) {
    const Vec3 at = solid.middle + along * (solid.sizes[0] * (static_cast<double>(i) / count - 0.5));
    const std::vector<Vec3> section = slice_at(solid, at, along, slice, 1.0);
    if (section.empty()) continue;
    GraspSite site = site_near(solid, principal_axes_of(section).mean, std::nullopt, weight);
    site.name = fmt::format("side_{}", sites.size());
    if (std::ranges::none_of(sites,
                             [&](const GraspSite& other) { return (other.centre - site.centre).norm() < 0.018; }))
      sites.push_back(std::move(site));
  }
  mark_handle(solid, weight, sites);
  add_rims(solid, sites);
  for (GraspSite& site : sites) site.is_proposed = true;
  return sites;
}

CrossSection section_at(const Solid& solid, const GraspSite& site, const Vec3& knuckles, const Vec3& approach) {
  const Mat3 axes = frame_with_axes(approach, knuckles).toRotationMatrix();
  const bool is_end_on = std::abs(approach.dot(site.axis)) > 0.9;
  const std::vector<Vec3> points =
      slice_at(solid, site.centre, knuckles, 1.5 * slice, is_end_on ? 1.0 : radius_of(site));
  if (points.empty()) return {site.centre};
  const Box box = extent_along(points, axes);
  Vec3 centre = axes.transpose() * site.centre;
  centre.y() = box.center().y();
  return {axes * centre, box.sizes().y(), {box.min().x() - centre.x(), box.max().x() - centre.x()}};
}

}  // namespace crewfit
