#include "study/edit/seat_finder.h"

#include <set>
#include "core/base/median.h"

namespace crewfit {
namespace {

constexpr double trace_step = 0.002;
constexpr double widest_seam = 0.03;
/// Lateral offset of the profiles, in metres: under the ischial tuberosities, and clear of a central handle.
constexpr double profile_offset = 0.06;

struct Line {
  double slope = 0.0;
  double intercept = 0.0;

  double at(double x) const { return intercept + slope * x; }
};

/// Theil-Sen line fit, which is robust to outliers such as a belt or a seam.
std::optional<Line> fit_line(const std::vector<Vec2>& points) {
  std::vector<double> slopes;
  for (const Vec2& a : points)
    for (const Vec2& b : points)
      if (b.x() - a.x() > 0.045) slopes.push_back((b.y() - a.y()) / (b.x() - a.x()));
  if (slopes.empty()) return std::nullopt;
  const double slope = *median_of(slopes);
  std::vector<double> intercepts;
  intercepts.reserve(points.size());
  for (const Vec2& point : points) intercepts.push_back(point.y() - slope * point.x());
  return Line{slope, *median_of(intercepts)};
}

/// Works in the current estimate of the seat's frame: x is forward, and y is to the left of the midline.
class SeatFinder {
 public:
  SeatFinder(const Scene& scene, const Vec3& on_pan, const Vec3& on_back)
      : scene_(scene), on_pan_(on_pan), on_back_(on_back) {
    for (const auto& tree : scene.assemblies) solid_.trees.push_back({tree.get(), {}});
  }

  Result<FoundSeat> find() {
    const Vec3 apart = on_pan_ - on_back_;
    if (apart.z() > -0.05)
      return Error{.what = "the back must be higher than the pan: click the pan first, then the back"};
    if (apart.norm() > 1.3 || apart.head<2>().norm() < 0.02)
      return Error{.what = "these two points are not of one seat's pan and back"};
    frame_ = {about_z(std::atan2(apart.y(), apart.x())), on_back_};
    for (int pass = 0; pass < 2; ++pass) align_to_backrest();
    for (int pass = 0; pass < 3; ++pass) align_to_midline();
    const std::optional<Line> rough_back = fit_back(local(on_pan_).z());
    if (!rough_back) return Error{.what = "no backrest was found there; click nearer its middle"};
    std::optional<Line> pan = fit_pan(rough_back->at(local(on_pan_).z()));
    if (!pan) return Error{.what = "no seat pan was found there; click nearer its middle"};
    const auto corner_with = [&](const Line& back) {
      const double x = back.at(pan->intercept) / (1 - back.slope * pan->slope);
      return Vec3(x, 0, pan->at(x));
    };
    Line back = fit_back(corner_with(*rough_back).z()).value_or(*rough_back);
    const Vec3 clear_of_crease = corner_with(back) + Vec3(0.02, 0, 0.02);
    back.intercept -= recess_at({back.at(clear_of_crease.z()), 0, clear_of_crease.z()}, Vec3::UnitX());
    pan->intercept -= recess_at({clear_of_crease.x(), 0, pan->at(clear_of_crease.x())}, Vec3::UnitZ());
    const Vec3 corner = corner_with(back);
    FoundSeat found{
        frame_ * translation(corner),
        {.knee_point = Vec3(front_edge_, 0, pan->at(front_edge_)) - corner, .back_angle = std::atan(-back.slope)}};
    frame_ = found.world_from_seat;
    found.under_sitter = pan_part_;
    found.parts = parts_of(found.seat);
    return found;
  }

 private:
  Vec3 local(const Vec3& point) const { return inverse(frame_) * point; }

  /// Turns the frame to the median heading of the backrest's normals over a patch, as the click may be on a seam.
  void align_to_backrest() {
    std::vector<double> turns;
    for (int row = -3; row <= 3; ++row)
      for (int column = -3; column <= 3; ++column)
        if (const auto hit = probe(local(on_back_) + Vec3(0, column, row) * 0.025, Vec3::UnitX(), 0.1)) {
          const Vec3 normal = frame_.rotation.conjugate() * hit->normal;
          turns.push_back(std::atan2(normal.y(), normal.x()));
        }
    if (!turns.empty()) frame_.rotation = frame_.rotation * about_z(*median_of(turns));
  }

  /// Casts a ray through `near` along `-out`, and keeps a hit that faces `out`. Points are in the seat's frame.
  std::optional<SurfaceHit> probe(const Vec3& near, const Vec3& out, double depth = 0.045) const {
    std::optional<SurfaceHit> hit = solid_.cast(frame_ * Segment{near + out * depth, near - out * depth});
    if (!hit || hit->normal.dot(frame_.rotation * out) < 0.3) return std::nullopt;
    hit->point = local(hit->point);
    return hit;
  }

  /// Follows the surface from a point until it ends. It steps over a seam, but not over the gap between two seats.
  std::vector<SurfaceHit> trace(Vec3 from, const Vec3& along, const Vec3& out, double length) const {
    std::vector<SurfaceHit> hits;
    for (int step = 0, missed = 0; step * trace_step <= length && missed * trace_step < widest_seam; ++step) {
      const std::optional<SurfaceHit> hit = probe(from, out);
      missed = hit ? 0 : missed + 1;
      if (hit) from = hits.emplace_back(*hit).point;
      from += along * trace_step;
    }
    return hits;
  }

  /// Traces both ways from a point. The hits are ordered in the direction `along`.
  std::vector<SurfaceHit> trace_across(const Vec3& from, const Vec3& along, const Vec3& out) const {
    std::vector<SurfaceHit> hits = trace(from, -along, out, 0.8);
    std::ranges::reverse(hits);
    std::ranges::copy(trace(from + along * trace_step, along, out, 0.8), std::back_inserter(hits));
    return hits;
  }

  /// Appends the midpoints of lateral traces that are one seat wide. Many are taken, as one may stray onto an armrest.
  void add_middles(const Vec3& clicked, const Vec3& along, const Vec3& out, std::vector<double>& middles) const {
    const std::vector<SurfaceHit> spine = trace_across(local(clicked), along, out);
    for (std::size_t i = 5; i < spine.size(); i += 15) {
      const std::vector<SurfaceHit> row = trace_across(spine[i].point, Vec3::UnitY(), out);
      if (!row.empty() && Range{0.2, 0.7}.contains(row.back().point.y() - row.front().point.y()))
        middles.push_back((row.front().point.y() + row.back().point.y()) / 2);
    }
  }

  /// How far the surface lies behind `point`. A line fitted to a convex cushion stands proud of it at the sit point.
  double recess_at(const Vec3& point, const Vec3& out) const {
    std::vector<double> depths;
    for (const double aside : {-profile_offset, -profile_offset / 2, 0.0, profile_offset / 2, profile_offset})
      if (const auto hit = probe(point + Vec3(0, aside, 0), out)) depths.push_back(out.dot(point - hit->point));
    return std::clamp(median_of(depths).value_or(0.0), 0.0, 0.03);
  }

  /// Puts the frame on the midline, and turns it until the back is as far away on the left as on the right.
  void align_to_midline() {
    const std::vector<SurfaceHit> back = trace_across(local(on_back_), Vec3::UnitY(), Vec3::UnitX());
    std::vector<double> middles;
    add_middles(on_back_, Vec3::UnitZ(), Vec3::UnitX(), middles);
    add_middles(on_pan_, Vec3::UnitX(), Vec3::UnitZ(), middles);
    // A bench has no midline, so use the point that was clicked on the pan.
    const double middle = median_of(middles).value_or(local(on_pan_).y());
    std::vector<double> skews;
    for (const SurfaceHit& left : back)
      for (const SurfaceHit& right : back)
        if (Range{0.04, 0.2}.contains(left.point.y() - middle) &&
            std::abs(left.point.y() + right.point.y() - 2 * middle) < trace_step / 2)
          skews.push_back(std::atan2(right.point.x() - left.point.x(), left.point.y() - right.point.y()));
    double heading = fixed_angles_of(frame_.rotation).z() + median_of(skews).value_or(0.0);
    // Snap to the model's axes: nearly all seats are aligned with them, and their meshes are inexact.
    if (const double square = std::round(heading / (pi / 2)) * pi / 2; std::abs(heading - square) < radians(3))
      heading = square;
    frame_ = {about_z(heading), frame_ * Vec3(local(on_back_).x(), middle, local(on_back_).z())};
  }

  /// Traces two sagittal profiles, one on each side of the midline, starting level with a clicked point.
  std::vector<SurfaceHit> profile(const Vec3& clicked, const Vec3& along, const Vec3& out) const {
    std::vector<SurfaceHit> hits;
    for (const double aside : {-profile_offset, profile_offset}) {
      Vec3 from = local(clicked);
      const std::vector<SurfaceHit> way =
          trace(from, Vec3(0, std::copysign(1.0, aside - from.y()), 0), out, std::abs(aside - from.y()));
      if (!way.empty()) from = way.back().point;
      from.y() = aside;
      std::ranges::copy(trace_across(from, along, out), std::back_inserter(hits));
    }
    return hits;
  }

  /// Fits x as a function of z to the backrest, from the lumbar region to the shoulder blades.
  std::optional<Line> fit_back(double pan_height) {
    std::vector<Vec2> points;
    for (const SurfaceHit& hit : profile(on_back_, Vec3::UnitZ(), Vec3::UnitX())) {
      if (!Range{0.05, 0.5}.contains(hit.point.z() - pan_height)) continue;
      points.emplace_back(hit.point.z(), hit.point.x());
      touched_.insert(hit.part);
    }
    return fit_line(points);
  }

  /// Fits z as a function of x to the pan, leaving out its rounded front edge.
  std::optional<Line> fit_pan(double back) {
    std::vector<SurfaceHit> hits = profile(on_pan_, Vec3::UnitX(), Vec3::UnitZ());
    std::erase_if(hits, [&](const SurfaceHit& hit) { return !Range{0.05, 0.75}.contains(hit.point.x() - back); });
    front_edge_ = back;
    for (const SurfaceHit& hit : hits) front_edge_ = std::max(front_edge_, hit.point.x());
    std::vector<Vec2> points;
    for (const SurfaceHit& hit : hits) {
      if (hit.point.x() > front_edge_ - 0.05) continue;
      points.emplace_back(hit.point.x(), hit.point.z());
      pan_part_ = hit.part;
      touched_.insert(hit.part);
    }
    return fit_line(points);
  }

  Box local_bounds(PartId id) const { return inverse(frame_) * scene_.part(id).bounds; }

  /// The parts that make up the seat. They are treated as soft and move with it, so doubtful parts are left out.
  std::vector<PartId> parts_of(const Seat& seat) const {
    const Box a_row_of_seats(Vec3(-0.9, -1.6, -0.9), Vec3(seat.knee_point.x() + 0.3, 1.6, 1.3));
    std::vector<PartId> cushions;
    Box together;
    for (const PartId id : touched_) {
      if (!a_row_of_seats.contains(local_bounds(id))) continue;
      cushions.push_back(id);
      together.extend(local_bounds(id));
    }
    if (cushions.empty()) return cushions;
    const double half_width = std::min(together.sizes().y() / 2, 0.32) + 0.04;
    const Box one_seat(Vec3(-0.7, -half_width, -0.6), Vec3(seat.knee_point.x() + 0.05, half_width, 1.2));
    std::vector<PartId> parts = cushions;
    for (PartId id = 0; id < std::ssize(scene_.parts); ++id) {
      const Box bounds = local_bounds(id);
      const bool is_below_or_behind =
          seat.pan_normal().dot(bounds.center()) < 0 || seat.back_normal().dot(bounds.center()) < 0.03;
      const auto adjoins = [&](PartId cushion) { return local_bounds(cushion).exteriorDistance(bounds) < 0.01; };
      // A lever or a handle lies to one side, or is small; a frame or a headrest spans the midline.
      const bool spans = bounds.min().y() < -0.07 && bounds.max().y() > 0.07;
      if (!touched_.contains(id) && one_seat.contains(bounds) && is_below_or_behind && spans &&
          std::ranges::any_of(cushions, adjoins))
        parts.push_back(id);
    }
    return parts;
  }

  const Scene& scene_;
  const Vec3& on_pan_;
  const Vec3& on_back_;
  Obstacles solid_;
  Transform frame_;
  double front_edge_ = 0.0;
  PartId pan_part_ = no_part;
  std::set<PartId> touched_;
};

}  // namespace

Result<FoundSeat> find_seat(const Scene& scene, const Vec3& on_pan, const Vec3& on_back) {
  return SeatFinder(scene, on_pan, on_back).find();
}

}  // namespace crewfit
