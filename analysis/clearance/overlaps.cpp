#include "analysis/clearance/overlaps.h"

#include <map>
#include <utility>

#include "analysis/clearance/skin_cuts.h"
#include "core/collision/containment.h"

namespace crewfit {
namespace {

/// The fraction along `way` of its last intersection with the part; zero if there is none.
double last_crossing(const Obstacles::PlacedTree& placed, PartId part, const Segment& way) {
  const Segment local = inverse(placed.world_from_tree) * way;
  double last = 0.0;
  placed.tree->visit_near(local, 0.0, [&](PartId other, const Triangle& triangle) {
    if (other == part) last = std::max(last, crossing(local, triangle).value_or(0.0));
  });
  return last;
}

/// How far the skin may stand out from a capsule.
double looseness(const BodyCapsule& own) {
  const BodyLink link = link_of(own);
  return link == BodyLink::hand || link == BodyLink::foot ? 0.005 : 0.02;
}

class OverlapFinder {
 public:
  OverlapFinder(const Body& body, const Skin& skin, const Figure& figure, Overlaps which)
      : body_(body),
        figure_(figure),
        pose_(pose_of(body.skeleton, figure.posture)),
        which_(which),
        skin_(body, skin, pose_, figure.seat) {}

  /// `cushion` is how far the obstacles compress. The skin is posed only where the capsules find a candidate.
  void search(const Obstacles& obstacles, double least_depth, double cushion = 0.0) {
    least_depth_ = least_depth;
    cushion_ = cushion;
    const std::vector<PartId> parts = candidate_parts(obstacles);
    if (parts.empty()) return;
    const Obstacles meshes{obstacles.trees};
    if (parts.front() == floor_part) measure_under(*obstacles.floor);
    const PerJoint<bool> is_near = bones_near(meshes, parts);
    for (const Obstacles::PlacedTree& placed : meshes.trees)
      for (const auto& [part, cuts] : cuts_by(placed, parts, skin_, is_near)) measure_beyond(placed, part, cuts);
    measure_within(meshes, is_near);
  }

  /// Finds closed solids that contain the whole body, so that no surface cuts it.
  void search_solids(const Scene& scene, const Obstacles& obstacles) {
    least_depth_ = cushion_ = 0.0;
    const Vec3& pelvis = pose_[Joint::humanoid_root].translation;
    for (const Obstacles::PlacedTree& placed : obstacles.trees) {
      if (!placed.bounds.contains(pelvis)) continue;
      const Vec3 local = inverse(placed.world_from_tree) * pelvis;
      for (PartId id = 0; std::cmp_less(id, scene.parts.size()); ++id) {
        const Scene::Part& part = scene.part(id);
        if (scene.assemblies[part.assembly].get() != placed.tree || !part.bounds.contains(local) ||
            !contains(*part.mesh, local))
          continue;
        const std::optional<SurfaceHit> exit = Obstacles{{placed}}.nearest(
            {pelvis, pelvis}, part.bounds.diagonal().norm(), [&](PartId other) { return other == id; });
        note(Joint::humanoid_root, id, exit->distance + body_.build.hip_above_seat, pelvis, -exit->normal);
      }
    }
  }

  void search_other(const Body& other, const Posture& posture, PartId part) {
    constexpr double brushing = 0.012;
    least_depth_ = brushing;
    const Pose pose = pose_of(other.skeleton, posture);
    std::vector<Capsule> placed(other.capsules.all.size());
    std::ranges::transform(other.capsules.all, placed.begin(),
                           [&](const BodyCapsule& one) { return one.placed(pose); });
    Box bounds;
    for (const Capsule& capsule : placed) bounds.extend(bounds_of(capsule));
    for (const BodyCapsule& own : body_.capsules.all) {
      const Capsule capsule = own.placed(pose_);
      if (!bounds.intersects(bounds_of(capsule))) continue;
      for (std::size_t i = 0; i < placed.size(); ++i) {
        const BodyCapsule& theirs = other.capsules.all[i];
        const Penetration found = penetration(capsule, placed[i], part);
        // A forearm or hand never counts against fit, since either person would move it out of the way.
        const auto is_loose = [](const BodyCapsule& one) {
          return link_of(one) == BodyLink::forearm || link_of(one) == BodyLink::hand;
        };
        cushion_ = is_loose(own) || is_loose(theirs) ? any_depth : flesh_give(theirs.bone);
        note(own.bone, part, found.depth, found.point, found.contact_normal);
      }
    }
  }

  std::vector<Overlap> deepest_first() {
    std::ranges::stable_sort(found_, std::greater{}, &Overlap::depth);
    return found_;
  }

 private:
  double least_noted(Joint bone) const { return which_ == Overlaps::all ? least_depth_ : flesh_give(bone) + cushion_; }

  /// Broad phase: the sorted parts that the skin could penetrate deeply enough to report.
  std::vector<PartId> candidate_parts(const Obstacles& obstacles) const {
    std::vector<PartId> parts;
    for (const BodyCapsule& own : body_.capsules.all) {
      Capsule capsule = own.placed(pose_);
      capsule.radius = std::max(capsule.radius + looseness(own) - least_noted(own.bone), 0.002);
      for (const AllowedCollision& overlap : obstacles.overlaps(capsule)) parts.push_back(overlap.part);
    }
    std::ranges::sort(parts);
    parts.erase(std::ranges::unique(parts).begin(), parts.end());
    return parts;
  }

  /// The bones of each region of the body whose skin these parts could cut.
  PerJoint<bool> bones_near(const Obstacles& obstacles, std::span<const PartId> parts) const {
    std::vector<std::string_view> regions;
    for (const BodyCapsule& own : body_.capsules.all) {
      const Capsule capsule = own.placed(pose_);
      if (std::ranges::count(regions, region_of(own.bone)) == 0 &&
          obstacles.nearest(capsule.axis, capsule.radius + 2 * looseness(own),
                            [&](PartId part) { return std::ranges::binary_search(parts, part); }))
        regions.push_back(region_of(own.bone));
    }
    PerJoint<bool> is_near;
    for (std::size_t i = 0; i < joint_count; ++i)
      is_near.items[i] = std::ranges::count(regions, region_of(joint_at(i))) > 0;
    return is_near;
  }

  bool is_on_its_control(Joint bone, PartId part) const {
    const auto is_it = [&](const auto& hold) {
      return region_of(bone) == region_of(end_joint(hold.limb)) && allowed_depth_in(hold.contacts, part) > 0;
    };
    return std::ranges::any_of(figure_.holds, is_it) || std::ranges::any_of(figure_.lost_holds, is_it);
  }

  void note(Joint bone, PartId part, double depth, const Vec3& place, const Vec3& contact_normal) {
    if (depth <= least_noted(bone) || is_on_its_control(bone, part)) return;
    const Overlap overlap{region_of(bone), part, depth, place, bone, contact_normal, flesh_give(bone) + cushion_};
    const auto same = std::ranges::find_if(
        found_, [&](const Overlap& o) { return o.region == overlap.region && o.part == overlap.part; });
    if (same == found_.end())
      found_.push_back(overlap);
    else if (overlap.depth > same->depth)
      *same = overlap;
  }

  void measure_under(double floor) {
    for (std::uint32_t i = 0; i < skin_.points().size(); ++i)
      if (const Vec3 point = skin_.point(i); point.z() < floor)
        note(skin_vertex_bones()[i], floor_part, floor - point.z(), point, Vec3::UnitZ());
  }

  /// An open mesh has no inside, but its cuts split the skin into pieces. Every piece but the near one has penetrated,
  /// and its depth is the distance back through the surface.
  void measure_beyond(const Obstacles::PlacedTree& placed, PartId part, std::span<const SkinCut> cuts) {
    SkinPieces pieces(cuts);
    struct Entry {
      Vec3 points = Vec3::Zero();
      Vec3 normals = Vec3::Zero();
      double count = 0;
    };
    std::map<std::uint32_t, Entry> entries;
    for (const SkinCut& cut : cuts) {
      auto [near, beyond] = cut.edge;
      if (pieces.is_near(near) == pieces.is_near(beyond)) continue;
      if (pieces.is_near(beyond)) std::swap(near, beyond);
      Entry& entry = entries[pieces.of(beyond)];
      entry.points += cut.point;
      entry.normals += cut.normal * std::copysign(1.0, cut.normal.dot(skin_.point(near) - skin_.point(beyond)));
      entry.count += 1;
    }
    const std::span<const Joint> carriers = skin_vertex_bones();
    std::map<std::uint32_t, Overlap> worst;  ///< By piece. Here `give` is the least depth that is reported.
    for (const std::uint32_t i : pieces.beyond()) {
      const auto entry = entries.find(pieces.of(i));
      // Round a rod the normals cancel, so there is no single direction out.
      if (entry == entries.end() || entry->second.normals.norm() < 0.4 * entry->second.count) continue;
      const Vec3 point = skin_.point(i);
      const Vec3 back = entry->second.normals.normalized();
      const double furthest = back.dot(entry->second.points / entry->second.count - point) + 0.03;
      const double give = least_noted(carriers[i]);
      Overlap& known = worst[entry->first];
      if (furthest - give <= known.excess() || is_on_its_control(carriers[i], part)) continue;
      const double depth = last_crossing(placed, part, {point, point + back * furthest}) * furthest;
      if (depth - give > known.excess()) known = {{}, part, depth, point, carriers[i], back, give};
    }
    for (const auto& [piece, overlap] : worst)
      note(overlap.bone, part, overlap.depth, overlap.point, overlap.contact_normal);
  }

  /// The depth of `place` under the skin; empty if the ray `outwards` from the bone leaves the skin before it.
  std::optional<double> depth_under_skin(const Segment& outwards, const Vec3& place, const PerJoint<bool>& bones) {
    const double length = (outwards.to - outwards.from).norm();
    const std::vector<SkinCluster>& clusters = skin_clusters().all;
    std::vector<std::pair<double, std::uint32_t>> near;
    std::optional<double> exit;
    for (std::uint32_t i = 0; i < clusters.size(); ++i) {
      if (!bones[clusters[i].bone]) continue;
      const auto& [axis, radius] = skin_.bounding_sphere(i);
      near.emplace_back((axis.from - place).norm() - radius, i);
      if ((nearest_point(outwards, axis.from) - axis.from).squaredNorm() > radius * radius) continue;
      for (const TriangleIndices& corners : clusters[i].triangles)
        if (const std::optional<double> share = crossing(outwards, triangle_of(corners)))
          exit = std::min(exit.value_or(1.0), *share);
    }
    if (!exit || *exit * length <= (place - outwards.from).norm()) return std::nullopt;

    double depth = *exit * length;
    std::ranges::sort(near);
    for (const auto& [at_least, i] : near)
      for (const TriangleIndices& corners :
           at_least < depth ? clusters[i].triangles : std::span<const TriangleIndices>())
        depth = std::min(depth, (nearest_point(triangle_of(corners), place) - place).norm());
    return depth;
  }

  Triangle triangle_of(const TriangleIndices& corners) {
    return {skin_.point(corners[0]), skin_.point(corners[1]), skin_.point(corners[2])};
  }

  /// Measures rods, knobs and the edges of sheets, which penetrate the body without cutting a piece off.
  void measure_within(const Obstacles& obstacles, const PerJoint<bool>& bones) {
    for (const BodyCapsule& own : body_.capsules.all) {
      const Capsule capsule = own.placed(pose_);
      std::vector<AllowedCollision> seen;
      for (Penetration next = obstacles.deepest(capsule); next.depth > 0; next = obstacles.deepest(capsule, seen)) {
        seen.push_back({next.part, any_depth});
        if (!next.passes_through && next.depth + looseness(own) / 2 < least_noted(own.bone)) break;
        if (is_on_its_control(own.bone, next.part)) continue;
        const Vec3 core = nearest_point(capsule.axis, next.point);
        if (const std::optional<double> depth =
                depth_under_skin({core, core - next.contact_normal * (capsule.radius + 0.03)}, next.point, bones))
          note(own.bone, next.part, *depth, next.point, next.contact_normal);
      }
    }
  }

  const Body& body_;
  const Figure& figure_;
  Pose pose_;
  Overlaps which_;
  PosedSkin skin_;
  std::vector<Overlap> found_;
  double least_depth_ = 0.0;
  double cushion_ = 0.0;
};

}  // namespace

double flesh_give(Joint bone) {
  // Estimates, from how much soft tissue, hair or shoe lies over the bone there.
  switch (link_of({bone})) {
    case BodyLink::head:
      return bone < Joint::skullbase ? 0.010 : 0.005;
    case BodyLink::hand:
    case BodyLink::foot:
      return 0.008;
    case BodyLink::forearm:
    case BodyLink::shin:
      return 0.010;
    case BodyLink::shoulder:
    case BodyLink::arm_root:
    case BodyLink::upper_arm:
      return 0.015;
    case BodyLink::abdomen:
    case BodyLink::chest:
      return 0.020;
    default:
      return 0.025;
  }
}

std::vector<Overlap> overlaps_beyond_flesh(const Body& body, const Skin& skin, const Figure& figure,
                                           const Obstacles& obstacles) {
  OverlapFinder finder(body, skin, figure, Overlaps::beyond_flesh);
  finder.search(obstacles, 0.0);
  return finder.deepest_first();
}

std::vector<Overlap> find_overlaps(const World& world, const Frame& frame, std::size_t member, const Skin& skin,
                                   Overlaps which) {
  const Figure& figure = frame.figures[member];
  const Surroundings surroundings = scene_around(world, frame, member);
  OverlapFinder finder(*world.crew[member].body, skin, figure, which);
  finder.search(surroundings.hard(), least_reported_overlap);
  finder.search_solids(world.layout->scene, surroundings.hard());
  const Member& who = world.crew[member];
  const double sunk = who.seat ? world.layout->seats[*who.seat].seat.sinkage(who.body->dimensions["weightkg"]) : 0.0;
  finder.search(surroundings.seat(), least_reported_seat_overlap + sunk, least_reported_seat_overlap + sunk);
  for (std::size_t other = 0; other < world.crew.size(); ++other) {
    const Posture& posture = frame.figures[other].posture;
    const double apart = (posture.world_from_root.translation - figure.posture.world_from_root.translation).norm();
    if (apart < 2.5 && !world.are_alternatives(member, other))
      finder.search_other(*world.crew[other].body, posture, part_for_member(other));
  }
  return finder.deepest_first();
}

}  // namespace crewfit
