#include "analysis/checks/sight_check.h"

#include "analysis/vision/edges.h"
#include "analysis/vision/sightlines.h"
#include "analysis/vision/surface_samples.h"
#include "kinematics/ik/head_aim.h"

namespace crewfit {
namespace {

/// A surface within this many metres of the target is the one that it lies on, and does not occlude it.
constexpr double skin_depth = 0.003;
/// A flat part is taken to be out of sight when the line of sight is nearer than this to its plane.
constexpr double edge_on = radians(5);

/// The point to look at: the site's position, or else the middle of its part.
Vec3 point_to_see(const Check& check, const Scene& scene, const Vec3& eyes) {
  if (!check.target.surface) return check.target.point_for(eyes);
  const Vec3 middle = scene.part(check.target.parts[0]).bounds.center();
  const std::optional<SurfaceHit> hit = check.target.surface->cast({eyes, mix(eyes, middle, 2.0)});
  return hit ? hit->point : check.target.point_for(middle);
}

/// A point's image in the plane that touches a mirror at `glass`.
Vec3 image_in(const SurfaceHit& glass, const Vec3& point) {
  return point - glass.normal * (2 * glass.normal.dot(point - glass.point));
}

/// One constraint on a view, with its angular margin. The least sets the check's margin.
struct Limit {
  double angle = any_depth;
  std::string_view name;
  Cause cause = Cause::blocked;
  PartId part = no_part;
  LinearMargin linear_margin;
};

/// The limit set by an occluding edge. Its linear margin is how far the eye may move before the target is hidden.
Limit limit_at(const OcclusionEdge& edge, double distance) {
  const double near = edge.of ? std::clamp(edge.of->distance, 0.01, 0.999 * distance) : distance / 2;
  const double turn_by_eye = (distance - near) / (near * distance);
  const double lever = std::min(1 / turn_by_eye, 2 * distance);
  return {edge.angle,
          "edge",
          Cause::blocked,
          edge.of ? edge.of->part : no_part,
          {edge.angle * lever, edge.to_visible * (lever * turn_by_eye), edge.to_visible * (lever / distance)}};
}

void settle(const Limit& limit, CheckResult& result) {
  constexpr double least = radians(0.01);
  const bool passes = limit.angle > least;
  result.verdict = passes ? Verdict::pass : Verdict::fail;
  result.margin = passes ? limit.angle : std::min(limit.angle, -least);
  result.cause = passes ? Cause::none : limit.cause;
  result.blocking_part = limit.part;
  result.blocked_bone = Joint::skullbase;
  result.linear_margin = limit.linear_margin;
  if (!passes) result.linear_margin.metres = std::min(result.linear_margin.metres, -least_margin);
  result.sighting->limit = limit.name;
}

class VisionEvaluator {
 public:
  VisionEvaluator(const Check& check, const Stance& stance, const Scene& scene, const Vec3& shift)
      : check_(check),
        stance_(stance),
        scene_(scene),
        skeleton_(stance.body->skeleton),
        shift_(shift),
        pose_(stance.pose),
        target_(point_to_see(check, scene, point_between_eyes(pose_) - shift) + shift),
        solids_(stance.surroundings.with_firm_seat().hard()),
        own_(parts_round_target()),
        lines_(stance, scene, own_, target_),
        glass_(middle_of_mirror()),
        seen_at_(reflected(target_)) {}

  CheckResult evaluate() {
    CheckResult result{.target = target_, .posture = stance_.figure.posture, .sighting = Sighting{}};
    Sighting& sighting = *result.sighting;
    std::vector<Limit> limits{turn_head(result)};
    const Vec3 eyes = point_between_eyes(pose_);
    const Vec3 line = heading_of(result.posture).conjugate() * (seen_at_ - eyes);
    sighting.distance = std::max(line.norm(), 0.01);
    sighting.azimuth = aim_along(line).yaw;
    sighting.elevation = -aim_along(line).pitch;
    find_face(eyes, sighting);

    PerSide<Limit> by_eye;
    for (const Side side : both_sides) {
      const Vec3& eye = eye_on(side);
      const Vec3 straight = (seen_at_ - eye).normalized();
      // Lengthen the rays for a hidden target, or they would end short of a cover that lies close over its panel.
      const double stretch = face_ && occluder(eye, straight, 1.0) ? 2.0 : 1.0;
      const OcclusionEdge edge = nearest_edge([&](const Vec3& direction) { return occluder(eye, direction, stretch); },
                                              straight, std::clamp(limits[0].angle, radians(20), pi / 2));
      by_eye[side] = limit_at(edge, sighting.distance);
      sighting.eyes[side] = edge.angle > 0;
      if (edge.of && is_mirror()(edge.of->part)) by_eye[side].name = "mirror";
      if (edge.angle > 0 && !edge.of) by_eye[side].angle = any_depth;
    }
    const bool left_is_better = by_eye[Side::left].angle > by_eye[Side::right].angle;
    const Side deciding = left_is_better != check_.terms.as<SightTerms>().needs_both_eyes ? Side::left : Side::right;
    limits.push_back(by_eye[deciding]);
    add_stated_limits(eyes, sighting, limits);
    settle(std::ranges::min(limits, {}, &Limit::angle), result);
    result.line = {eye_on(deciding), target_};
    if (const std::optional<SurfaceHit> glass = on_mirror(eye_on(deciding), seen_at_))
      result.line.insert(result.line.begin() + 1, glass->point);
    return result;
  }

  void adopt(const Posture& posture) { place_head(skeleton_, posture, pose_); }

  struct Display {
    double share = 0.0;
    double step = 0.0;  ///< The fraction that one ray stands for.
    double size = 0.0;  ///< Angular size, in radians.
    PartId occluder = no_part;
    Vec3 to_visible = Vec3::Zero();
    std::vector<Vec3> unhidden;  ///< Where the samples that nothing hides appear to be.
    bool is_flat = true;
  };

  /// Estimates the target's visible fraction.
  std::optional<Display> display() const {
    if (check_.target.parts.empty()) return std::nullopt;
    Box bounds;
    for (const PartId part : check_.target.parts) bounds.extend(scene_.part(part).bounds);
    const SurfaceSamples samples =
        sample_surface(solids_, check_.target.parts, bounds.translated(shift_), reflected(point_between_eyes(pose_)));
    if (samples.all.empty()) return std::nullopt;
    Display found{.step = 1.0 / static_cast<double>(samples.all.size()), .size = samples.size};
    for (const auto& [point, normal, offset] : samples.all) {
      found.is_flat &= std::abs(normal.dot(samples.all.front().normal)) > 0.99;
      if (const std::optional<SurfaceHit> hidden = occluder_from_eyes(reflected(point))) {
        found.occluder = hidden->part;
        found.to_visible -= reflected(point + offset) - reflected(point);
      } else {
        found.unhidden.push_back(reflected(point));
      }
    }
    found.share = static_cast<double>(found.unhidden.size()) / static_cast<double>(samples.all.size());
    found.to_visible.normalize();
    return found;
  }

 private:
  const Vec3& eye_on(Side side) const { return pose_[on_side(Joint::l_eyeball_joint, side)].translation; }

  /// The parts that do not occlude the target. A control hides a point on or just under its far side, but not inside.
  std::vector<PartId> parts_round_target() const {
    std::vector<PartId> parts = operated_parts(check_.target, target_ - shift_, Grip::fingertip, scene_);
    const Vec3 eyes = point_between_eyes(pose_);
    const Vec3 onward = (target_ - eyes).normalized();
    const PartFilter is_its = [&](PartId part) { return std::ranges::count(parts, part) > 0; };
    if (!check_.target.position) return parts;
    const std::optional<SurfaceHit> entry = solids_.cast({eyes, target_}, is_its);
    const double under = std::clamp(entry ? (entry->point - target_).norm() / 4 : 0.0, 0.001, 0.01);
    if (!solids_.cast({target_ + onward * under, target_ + onward}, is_its)) parts.clear();
    return parts;
  }

  PartFilter is_mirror() const {
    return [this](PartId part) { return std::ranges::binary_search(check_.mirror, part); };
  }

  std::optional<SurfaceHit> on_mirror(const Vec3& eye, const Vec3& to) const {
    return check_.mirror.empty() ? std::nullopt : solids_.cast({eye, to}, is_mirror());
  }

  /// The mirror is taken as the tangent plane where the line to its centre meets it.
  std::optional<SurfaceHit> middle_of_mirror() const {
    const Vec3 eyes = point_between_eyes(pose_);
    Box bounds;
    for (const PartId part : check_.mirror) bounds.extend(scene_.part(part).bounds);
    return bounds.isEmpty() ? std::nullopt : on_mirror(eyes, mix(eyes, bounds.center(), 2.0));
  }

  /// A point's virtual image, or the point itself if there is no mirror.
  Vec3 reflected(const Vec3& point) const { return glass_ ? image_in(*glass_, point) : point; }

  /// The range that the eyes, and the neck if it may turn, have left when they look along `line`.
  double turn_to_spare(const Vec3& line) const {
    const double eye_range = skeleton_.ranges.eye;
    const double by_eyes = eye_range - angle_between(stance_.pose[Joint::skullbase].rotation * Vec3::UnitX(), line);
    if (!check_.terms.as<SightTerms>().head_may_turn) return by_eyes;
    const Vec3 wanted = pose_[Joint::vt1].rotation.conjugate() * line;
    const HeadAim full = aim_along(wanted);
    const double left_over = angle_between(clamp_to_neck_range(skeleton_, full).rotation() * Vec3::UnitX(), wanted);
    const std::array<Range, 3>& neck = skeleton_.ranges.spine[Section::neck].angles;
    const double neck_spare = std::min(
        {neck[2].high - full.yaw, full.yaw - neck[2].low, neck[1].high - full.pitch, full.pitch - neck[1].low});
    return std::max(by_eyes, eye_range + (left_over > 1e-6 ? -left_over : neck_spare));
  }

  Limit turn_limit(const Vec3& line, double spare) const {
    const Vec3 outward = line.cross(line.cross(pose_[Joint::skullbase].rotation * Vec3::UnitX())).normalized();
    return {spare, "turn", Cause::joint_limit, no_part, {spare * line.norm(), outward, -outward}};
  }

  /// With no surface at the target, the viewing angle counts as zero.
  Limit angle_limit(const Vec3& line, double least) const {
    const Vec3 direction = line.normalized();
    const Vec3 normal = face_ ? face_->normal : Vec3::Zero();
    const double spare = std::asin(std::min(1.0, std::abs(normal.dot(direction)))) - least;
    const Vec3 squarer = direction.cross(normal.cross(direction)).normalized();
    return {spare, "angle", Cause::joint_limit, no_part, {spare * line.norm(), squarer, -squarer}};
  }

  /// Turns the eyes through their comfortable range and the head for the rest. Returns the margin of that turn.
  Limit turn_head(CheckResult& result) {
    const double eye_range = skeleton_.ranges.eye;
    Posture& posture = result.posture;
    const auto off_axis = [&] {
      return angle_between(pose_[Joint::skullbase].rotation * Vec3::UnitX(), seen_at_ - point_between_eyes(pose_));
    };
    const double at_first = off_axis();
    double spare = turn_to_spare(seen_at_ - point_between_eyes(pose_));
    if (check_.terms.as<SightTerms>().head_may_turn) {
      const Vec3 wanted = pose_[Joint::vt1].rotation.conjugate() * (seen_at_ - point_between_eyes(pose_));
      const HeadAim start = head_aim_of(skeleton_, posture.spine[Section::neck]);
      const HeadAim furthest = clamp_to_neck_range(skeleton_, aim_along(wanted));
      const double left_over = angle_between(furthest.rotation() * Vec3::UnitX(), wanted);
      const double excess = at_first - comfortable_eye_share * eye_range;
      result.sighting->turns_head = excess > 0;
      if (excess > 0) {
        const double share = std::min(1.0, excess / std::max(at_first - left_over, 1e-6));
        posture.spine[Section::neck] = neck_for(
            skeleton_, {std::lerp(start.yaw, furthest.yaw, share), std::lerp(start.pitch, furthest.pitch, share)});
        place_head(skeleton_, posture, pose_);
        // Measure again, since turning the head has moved the eyes.
        if (share == 1) spare = eye_range - off_axis();
      }
    }
    const Quat head = pose_[Joint::skullbase].rotation;
    for (const Side side : both_sides)
      posture.gaze[side] = clamp_to_cone(head.conjugate() * (seen_at_ - eye_on(side)).normalized(), eye_range);
    return turn_limit(seen_at_ - point_between_eyes(pose_), spare);
  }

  void find_face(const Vec3& eyes, Sighting& sighting) {
    if (!check_.mirror.empty()) return;
    const PartFilter any = [](PartId) { return true; };
    // Use the part's centre: its nearest point is often on the rim, whose normal says nothing of how it faces.
    Vec3 middle = target_;
    if (!check_.target.position) middle = scene_.part(check_.target.parts[0]).bounds.center() + shift_;
    const Vec3 direction = (middle - eyes).normalized();
    const PartFilter is_its = [&](PartId part) { return std::ranges::count(own_, part) > 0; };
    face_ = own_.empty() ? solids_.cast({middle - direction * skin_depth, middle + direction * skin_depth}, any)
                         : solids_.cast({eyes, middle + direction * 0.2}, is_its);
    if (face_) sighting.face_angle = std::asin(std::min(1.0, std::abs(face_->normal.dot(direction))));
  }

  /// What would occlude the target if it were rotated about the eye to `direction`. It stays on the plane of its panel,
  /// up to `stretch` times as far away.
  std::optional<SurfaceHit> occluder(const Vec3& eye, const Vec3& direction, double stretch) const {
    double length = stretch * (seen_at_ - eye).norm() - skin_depth;
    if (const double closing = face_ ? -face_->normal.dot(direction) : 0.0; closing > 1e-6)
      length = std::min(length, (face_->normal.dot(eye - target_) - skin_depth / 2) / closing);
    const Vec3 end = eye + direction * std::max(length, 0.001);
    const bool is_buried =
        check_.mirror.empty() && scene_.floor && target_.z() < *scene_.floor - skin_depth && end.z() < *scene_.floor;
    const std::optional<SurfaceHit> hit = first_along(eye, end);
    return hit || !is_buried ? hit : SurfaceHit{floor_part, length / 2, end};
  }

  /// What a line of sight meets first. With a mirror, `end` is a virtual image and the line is folded at the glass.
  std::optional<SurfaceHit> first_along(const Vec3& eye, const Vec3& end) const {
    if (check_.mirror.empty()) return lines_.first_along({eye, end});
    const std::optional<SurfaceHit> glass = on_mirror(eye, end);
    if (!glass) return SurfaceHit{check_.mirror[0], (scene_.part(check_.mirror[0]).bounds.center() - eye).norm()};
    const Vec3 turn = glass->point + glass->normal * 0.001;
    if (std::optional<SurfaceHit> hit = lines_.first_along({eye, turn})) return hit;
    std::optional<SurfaceHit> hit = lines_.first_along({turn, image_in(*glass, end)}, true);
    if (hit) hit->distance += glass->distance;
    return hit;
  }

  std::optional<SurfaceHit> occluder_from_eyes(const Vec3& point) const {
    const auto from = [&](Side side) {
      return first_along(eye_on(side), point - (point - eye_on(side)).normalized() * skin_depth);
    };
    const std::optional<SurfaceHit> left = from(Side::left);
    return left.has_value() == check_.terms.as<SightTerms>().needs_both_eyes ? left : from(Side::right);
  }

  /// The limit of turning and of viewing angle that `share` of the target is within, taking its easiest points first.
  Limit limit_over(const Display& seen, double share) const {
    const double least_angle = std::max(check_.terms.as<SightTerms>().angle, seen.is_flat && face_ ? edge_on : 0.0);
    std::vector<Limit> limits(seen.unhidden.size());
    std::ranges::transform(seen.unhidden, limits.begin(), [&](const Vec3& point) {
      const Vec3 line = point - point_between_eyes(pose_);
      const Limit turn = turn_limit(line, turn_to_spare(line));
      return least_angle > 0 ? std::ranges::min(turn, angle_limit(line, least_angle), {}, &Limit::angle) : turn;
    });
    const auto last =
        limits.begin() + std::clamp<std::ptrdiff_t>(std::lround(share / seen.step), 1, std::ssize(limits)) - 1;
    std::ranges::nth_element(limits, last, std::greater{}, &Limit::angle);
    return *last;
  }

  /// Adds the check's limits on distance, viewing angle and visible fraction. `limits[1]` is the line of sight's.
  void add_stated_limits(const Vec3& eyes, Sighting& sighting, std::vector<Limit>& limits) const {
    const auto& terms = check_.terms.as<SightTerms>();
    const double distance = sighting.distance;
    const Vec3 direction = (seen_at_ - eyes).normalized();
    if (terms.distance) {
      for (const auto& [spare, way] :
           {std::pair{terms.distance->high - distance, 1.0}, {distance - terms.distance->low, -1.0}})
        limits.push_back(
            {spare / distance, "distance", Cause::too_far, no_part, {spare, direction * way, -direction * way}});
    }
    const double least_share = share_required(check_);
    const Display seen = (least_share > 0 ? display() : std::nullopt).value_or(Display{.size = radians(1)});
    if (!seen.unhidden.empty())
      limits[0] = limit_over(seen, least_share);
    else if (terms.angle > 0)
      limits.push_back(angle_limit(seen_at_ - eyes, terms.angle));
    if (least_share == 0) return;
    sighting.share = seen.share;
    if (limits[1].angle < 0 && std::ranges::count(check_.target.parts, limits[1].part) > 0) return;
    // The visible fraction replaces the line-of-sight limit, which only adds margin once everything is visible.
    Limit& line = limits[1];
    const double spare = (seen.share - least_share + seen.step / 2) * seen.size;
    if (seen.share < 1) {
      const std::string_view name = is_mirror()(seen.occluder) ? "mirror" : "share";
      line = {spare, name, Cause::blocked, seen.occluder, {spare * distance, seen.to_visible, seen.to_visible}};
    } else if (line.angle < any_depth) {
      const double angle = spare + std::max(line.angle - seen.size / 2, 0.0);
      line.linear_margin.metres = angle * distance;
      line.angle = angle;
    }
  }

  const Check& check_;
  const Stance& stance_;
  const Scene& scene_;
  const Skeleton& skeleton_;
  Vec3 shift_;
  Pose pose_;
  Vec3 target_;
  Obstacles solids_;
  std::vector<PartId> own_;
  Sightlines lines_;
  std::optional<SurfaceHit> glass_;
  Vec3 seen_at_;  ///< The target, or its image in the mirror.
  std::optional<SurfaceHit> face_;
};

}  // namespace

double share_required(const Check& check) {
  constexpr double by_default = 0.5;
  const double stated = check.terms.as<SightTerms>().share;
  return stated == 0 && check.target.surface ? by_default : stated;
}

CheckResult evaluate_over_nose(const Check& check, const Stance& stance, const Scene& scene, const Vec3& eye_shift) {
  const Sightlines lines(stance, scene);
  // Search from the horizon, since a gap under the panel is not a view over the nose.
  const double start = std::min(check.terms.as<SightTerms>().angle, 0.0);
  const Quat facing = heading_of(stance.figure.posture) * about_y(start);
  const Vec3 eyes = point_between_eyes(stance.pose) + eye_shift;
  const Vec3 line = facing * Vec3::UnitX();
  const View view = [&](const Vec3& direction) {
    return lines.first_along({eyes, eyes + direction * Sightlines::outside});
  };
  const auto edge_towards = [&](double up) {
    return nearest_edge(view, line, pi / 2, std::array{Vec3(facing * Vec3::UnitZ() * up)});
  };
  const bool is_hidden = view(line).has_value();
  OcclusionEdge edge = edge_towards(is_hidden ? 1.0 : -1.0);
  const double lowest_seen = -start - edge.angle;
  // With no view above either, the eyes are behind a visor or a header, and must come down.
  const OcclusionEdge below = is_hidden && edge.to_visible.isZero() ? edge_towards(-1.0) : OcclusionEdge{};
  edge.angle += start - check.terms.as<SightTerms>().angle;
  if (!below.to_visible.isZero()) edge = below;
  const double reach = edge.of ? edge.of->distance : 1.0;
  const Vec3 wanted = heading_of(stance.figure.posture) * about_y(check.terms.as<SightTerms>().angle) * Vec3::UnitX();
  CheckResult result{.target = eyes + wanted * reach, .posture = stance.figure.posture};
  result.sighting = {.distance = reach, .elevation = lowest_seen};
  result.line = {eyes, eyes + wanted * (reach + 0.6)};
  Limit limit = limit_at(edge, 1000.0);
  if (!edge.of) limit.linear_margin.metres = 1.0;
  settle(limit, result);
  return result;
}

CheckResult evaluate_vision(const Check& check, const Stance& stance, const Scene& scene, const Vec3& shift) {
  return check.kind == &over_nose_kind ? evaluate_over_nose(check, stance, scene, Vec3::Zero())
                                       : VisionEvaluator(check, stance, scene, shift).evaluate();
}

std::optional<double> share_seen(const Check& check, const Stance& stance, const Scene& scene, const Vec3& shift,
                                 const CheckResult& result) {
  VisionEvaluator evaluator(check, stance, scene, shift);
  evaluator.adopt(result.posture);
  const std::optional<VisionEvaluator::Display> display = evaluator.display();
  return display ? std::optional(display->share) : std::nullopt;
}

}  // namespace crewfit
