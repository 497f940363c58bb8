#include "tests/support/motion_audit.h"

#include <fmt/format.h>

#include <cstdlib>
#include <map>

namespace crewfit {
namespace {

constexpr double rate = 240.0;
constexpr float hard_depth = 0.005F;
constexpr float cushion_depth = 0.015F;

bool pierces(const Vec3& from, const Vec3& to, const Triangle& triangle) {
  const auto volume = [](const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    return (b - a).cross(c - a).dot(d - a);
  };
  const auto& [a, b, c] = triangle;
  if (volume(a, b, c, from) * volume(a, b, c, to) >= 0) return false;
  const std::array sides{volume(from, to, a, b), volume(from, to, b, c), volume(from, to, c, a)};
  return std::ranges::min(sides) >= 0 || std::ranges::max(sides) <= 0;
}

bool cross(const Triangle& one, const Triangle& other) {
  const auto any_edge = [](const Triangle& p, const Triangle& q) {
    return pierces(p.a, p.b, q) || pierces(p.b, p.c, q) || pierces(p.c, p.a, q);
  };
  return any_edge(one, other) || any_edge(other, one);
}

/// A few neighbouring triangles of one region of the skin.
struct Patch {
  std::vector<TriangleIndices> triangles;
  std::vector<std::uint32_t> points;
};

struct Region {
  std::string_view name;
  std::optional<LimbId> limb;
  bool is_lower = false;  ///< Past the elbow or the knee.
  bool is_soft = false;   ///< The flesh of the trunk and the legs.
  bool is_end = false;
  std::size_t first = 0;
  std::size_t end = 0;
};

struct Atlas {
  Atlas() {
    const Skin skin = make_skin(make_body(Sex::male, 50.0));
    std::map<std::string_view, std::map<std::array<int, 3>, Patch>> cells;
    std::map<std::string_view, Joint> bones;
    for (const TriangleIndices& triangle : skin_triangles()) {
      const Joint bone = skin_vertex_bones()[triangle[0]];
      const float size = region_of(bone).ends_with("hand") ? 0.03F : 0.07F;
      const Eigen::Array3i cell = (skin.points[triangle[0]].array() / size).floor().cast<int>();
      bones[region_of(bone)] = bone;
      Patch& patch = cells[region_of(bone)][{cell.x(), cell.y(), cell.z()}];
      patch.triangles.push_back(triangle);
      for (const std::uint32_t point : triangle) fans[point].push_back(triangle);
      for (const std::uint32_t point : triangle)
        if (std::ranges::count(patch.points, point) == 0) patch.points.push_back(point);
    }
    for (const auto& [name, own] : cells) {
      regions.push_back(region_named(name, bones[name]));
      for (const auto& [cell, patch] : own) patches.push_back(patch);
      regions.back().end = patches.size();
    }
  }

  Region region_named(std::string_view name, Joint bone) const {
    Region region{.name = name, .is_end = name.ends_with("hand") || name.ends_with("foot"), .first = patches.size()};
    for (const LimbId limb : all_limbs)
      if (bone >= root_joint(limb) && bone <= root_joint(limb) + (is_arm(limb) ? 21 : 5)) region.limb = limb;
    region.is_lower = region.limb && bone >= hinge_joint(*region.limb);
    region.is_soft = region.limb ? !is_arm(*region.limb) && !region.is_end : name != "head" && name != "neck";
    return region;
  }

  std::vector<Patch> patches;
  std::vector<Region> regions;
  std::vector<std::vector<TriangleIndices>> fans{skin_vertex_bones().size()};  ///< Round each point.
};

const Atlas& atlas() {
  static const Atlas only;
  return only;
}

/// A surface that crosses the skin when that is drawn in by some depth is deeper than that in the body.
class Surface {
 public:
  Surface(const Body& body, const Skin& skin, const Figure& figure)
      : pose_(pose_of(body.skeleton, figure.posture)),
        points_(pose_points(body, skin, pose_, figure.seat)),
        normals_(points_.size(), Vec3f::Zero()) {
    for (const Region& region : atlas().regions) {
      Box& whole = region_bounds_.emplace_back();
      for (std::size_t patch = region.first; patch < region.end; ++patch) {
        Eigen::AlignedBox3f bounds;
        for (const std::uint32_t point : atlas().patches[patch].points) bounds.extend(points_[point]);
        whole.extend(bounds_.emplace_back(bounds.cast<double>()));
      }
    }
  }

  const std::vector<Vec3f>& points() const { return points_; }
  const Box& bounds(const Region& region) const {
    return region_bounds_[static_cast<std::size_t>(&region - atlas().regions.data())];
  }

  bool is_same(const Region& region, const Surface& other) const {
    return std::ranges::all_of(std::span(atlas().patches).subspan(region.first, region.end - region.first),
                               [&](const Patch& patch) {
                                 return std::ranges::all_of(patch.points, [&](std::uint32_t point) {
                                   return (points_[point] - other.points_[point]).squaredNorm() < 1e-12F;
                                 });
                               });
  }

  /// Those that meet the box.
  void gather(std::size_t patch, float depth, const Box& box, std::vector<std::pair<Triangle, Box>>& found) const {
    found.clear();
    const auto at = [&](std::uint32_t i) { return Vec3((points_[i] - normal_at(i) * depth).cast<double>()); };
    for (const auto& [a, b, c] : atlas().patches[patch].triangles)
      if (const Triangle triangle{at(a), at(b), at(c)}; bounds_of(triangle).intersects(box))
        found.emplace_back(triangle, bounds_of(triangle));
  }

  bool is_crossed(const Region& region, const Triangle& triangle, float depth) const {
    const Box box = bounds_of(triangle);
    const Vec3 normal = (triangle.b - triangle.a).cross(triangle.c - triangle.a);
    for (std::size_t patch = region.first; patch < region.end && box.intersects(bounds(region)); ++patch) {
      const Box& own = bounds_[patch];
      if (!box.intersects(own) ||
          std::abs(normal.dot(own.center() - triangle.a)) > normal.cwiseAbs().dot(own.sizes()) / 2)
        continue;
      gather(patch, depth, box, mine_);
      if (std::ranges::any_of(mine_, [&](const auto& one) { return cross(one.first, triangle); })) return true;
    }
    return false;
  }

  /// Flesh that is pressed flat has folded triangles, and cannot be drawn in. There the depth is that of its points:
  /// the way to one from its bone crosses the part, and it is this far from all of that. A handle in the fist is no
  /// cushion.
  bool is_sunk(const Region& region, const Obstacles::PlacedTree& placed, PartId part, float depth) const {
    const Obstacles around{.trees = {placed}};
    const PartFilter is_it = [&](PartId other) { return other == part; };
    for (const Patch& patch : std::span(atlas().patches).subspan(region.first, region.end - region.first))
      for (const std::uint32_t index : patch.points) {
        Joint bone = skin_vertex_bones()[index];
        const Joint far_end = region.limb && !region.is_end ? hinge_joint(*region.limb) : bone;
        const Vec3 point = points_[index].cast<double>();
        const Segment way{nearest_point(Segment{pose_[bone].translation, pose_[far_end].translation}, point), point};
        bool is_beyond = around.cast(way, is_it).has_value();
        // A finger is followed joint by joint, since a cable may pass between it and the palm.
        for (; region.is_end && bone > end_joint(*region.limb); bone = parent_of(bone))
          is_beyond |= around.cast({pose_[parent_of(bone)].translation, pose_[bone].translation}, is_it).has_value();
        if (is_beyond && !around.nearest({point, point}, depth, is_it)) return true;
      }
    return false;
  }

  /// The two are drawn in by this depth between them. Fingers are thin, and so take little of it.
  bool crosses(const Region& region, const Surface& other, const Region& theirs, float depth) const {
    const Box shared = bounds(region).intersection(other.bounds(theirs));
    for (std::size_t i = region.first; i < region.end && !shared.isEmpty(); ++i)
      for (std::size_t k = theirs.first; k < theirs.end && bounds_[i].intersects(shared); ++k) {
        if (!bounds_[i].intersects(other.bounds_[k])) continue;
        other.gather(k, depth - hard_depth / 2, bounds_[i], theirs_);
        Box near;
        for (const auto& [triangle, box] : theirs_) near.extend(box);
        if (theirs_.empty()) continue;
        gather(i, hard_depth / 2, near, mine_);
        if (gathered_cross()) return true;
      }
    return false;
  }

 private:
  const Vec3f& normal_at(std::uint32_t point) const {
    Vec3f& normal = normals_[point];
    if (normal != Vec3f::Zero()) return normal;
    for (const auto& [a, b, c] : atlas().fans[point])
      normal += (points_[b] - points_[a]).cross(points_[c] - points_[a]);
    return normal = normal.normalized();
  }

  bool gathered_cross() const {
    for (const auto& [one, its_box] : mine_)
      for (const auto& [other, box] : theirs_)
        if (its_box.intersects(box) && cross(one, other)) return true;
    return false;
  }

  Pose pose_;
  std::vector<Vec3f> points_;
  mutable std::vector<Vec3f> normals_;  ///< Each is made when it is first needed.

  std::vector<Box> bounds_;
  std::vector<Box> region_bounds_;
  mutable std::vector<std::pair<Triangle, Box>> mine_;
  mutable std::vector<std::pair<Triangle, Box>> theirs_;
};

/// For each region and what it is too deep in, how deep it has been, to the millimetre, and when first.
class Meetings {
 public:
  void test(std::string_view region, std::string_view portable, PartId part, float allowed,
            const std::function<bool(float)>& is_deeper) {
    const auto found = depths_.find({region, portable, part});
    float depth = found == depths_.end() ? allowed : found->second.first;
    if (depth > deepest || !is_deeper(depth)) return;
    while (depth < deepest && is_deeper(depth)) depth += 0.001F;
    depths_.try_emplace({region, portable, part}, depth, time).first->second.first = depth;
  }

  /// Those so far are passed over from now on.
  void remove_from_check() {
    for (auto& [key, worst] : depths_) worst.first = 2 * deepest;
  }

  std::vector<std::string> faults() const {
    std::vector<std::string> lines;
    for (const auto& [key, worst] : depths_)
      if (const auto& [region, portable, part] = key; worst.first < 2 * deepest)
        lines.push_back(fmt::format("{} {:.0f} mm in {} at {:.2f} s", region, 1000 * worst.first,
                                    part < 0 ? std::string(portable) : fmt::format("part {}", part), worst.second));
    return lines;
  }

  double time = 0.0;

 private:
  static constexpr float deepest = 0.05F;
  std::map<std::tuple<std::string_view, std::string_view, PartId>, std::pair<float, double>> depths_;
};

bool is_same(const Obstacles& one, const Obstacles& other) {
  return std::ranges::equal(one.trees, other.trees, [](const auto& a, const auto& b) {
    return a.tree == b.tree && a.world_from_tree.translation == b.world_from_tree.translation &&
           a.world_from_tree.rotation.coeffs() == b.world_from_tree.rotation.coeffs();
  });
}

void meet_scene(const Surface& surface, const Region& region, const Solids& solids, Meetings& meetings) {
  const Box& bounds = surface.bounds(region);
  if (solids.scene.floor)
    meetings.test(region.name, "the floor", no_part, hard_depth,
                  [&](float depth) { return bounds.min().z() < *solids.scene.floor - depth; });
  for (const Obstacles::PlacedTree& placed : solids.scene.trees) {
    const Transform& place = placed.world_from_tree;
    Eigen::Index longest = 0;
    const Vec3 half = bounds.sizes().maxCoeff(&longest) / 2 * Vec3::Unit(longest);
    const Segment axis = inverse(place) * Segment{bounds.center() - half, bounds.center() + half};
    placed.tree->visit_near(axis, (bounds.sizes() / 2 - half).norm(), [&](PartId part, const Triangle& local) {
      const Triangle triangle{place * local.a, place * local.b, place * local.c};
      if (!bounds_of(triangle).intersects(bounds) || (region.is_end && std::ranges::count(solids.worked, part) > 0))
        return;
      const bool is_cushion = std::ranges::count(solids.cushions, part) > 0;
      meetings.test(region.name, "", part, is_cushion ? cushion_depth : hard_depth, [&](float depth) {
        // A finger is too thin to be drawn in that far: its skin folds, and comes out again.
        if (region.is_end && is_arm(*region.limb))
          return surface.is_crossed(region, triangle, hard_depth) && surface.is_sunk(region, placed, part, depth);
        return surface.is_crossed(region, triangle, depth) &&
               (!is_cushion || !region.is_soft || region.is_lower || surface.is_sunk(region, placed, part, depth));
      });
    });
  }
}

/// A region that is just as it was in `tested`, against the same solids, is passed over.
void meet_scene(const Surface& surface, const Solids& solids, Meetings& meetings, const Surface* tested = nullptr) {
  for (const Region& region : atlas().regions)
    if (tested == nullptr || !surface.is_same(region, *tested)) meet_scene(surface, region, solids, meetings);
}

/// Forearms, hands, shins and feet against all but their own limb.
void meet_self(const Surface& surface, Meetings& meetings, float in_soft = cushion_depth, float in_hard = hard_depth) {
  for (const Region& region : atlas().regions)
    for (const Region& other : atlas().regions)
      if (region.is_lower && other.limb != region.limb && surface.bounds(region).intersects(surface.bounds(other)))
        meetings.test(region.name, other.name, no_part, other.is_soft ? in_soft : in_hard,
                      [&](float depth) { return surface.crosses(region, surface, other, depth); });
}

class SlideGauge {
 public:
  double after(const std::vector<Vec3f>& points, double floor) {
    constexpr double touching = 0.002;
    double furthest = 0.0;
    for (std::uint32_t point = 0; point < skin_vertex_bones().size(); ++point) {
      const Vec3f& now = points[point];
      if (now.z() > floor + touching)
        landed_[point].reset();
      else if (!landed_[point])
        landed_[point] = now;
      else
        furthest = std::max<double>(furthest, (now - *landed_[point]).head<2>().norm());
    }
    return furthest;
  }

 private:
  std::vector<std::optional<Vec3f>> landed_{skin_vertex_bones().size()};
};

bool is_same(const Posture& one, const Posture& other) {
  return (one.world_from_root.translation - other.world_from_root.translation).norm() < 1e-9 &&
         (one.limbs[LimbId::right_hand].root.coeffs() - other.limbs[LimbId::right_hand].root.coeffs()).norm() < 1e-7 &&
         largest_turn(one, other) < 1e-6;
}

/// Gives whether anything has moved.
bool note_change(const Pose& before, const Pose& now, Audit& audit) {
  double step = 0.0;
  for (std::size_t i = 0; i < joint_count; ++i) {
    const Joint joint = joint_at(i);
    step = std::max(step, (now[joint] * Vec3(0, 0, 0.01) - before[joint] * Vec3(0, 0, 0.01)).norm());
    if (i == 0 || (joint > Joint::skullbase && joint <= Joint::temporomandibular)) continue;
    const auto local = [&](const Pose& pose) {
      return pose[parent_of(joint)].rotation.conjugate() * pose[joint].rotation;
    };
    audit.fastest_turn = std::max(audit.fastest_turn, degrees(local(before).angularDistance(local(now))));
  }
  audit.longest_step = std::max(audit.longest_step, step);
  return step > 1e-9;
}

}  // namespace

Audit audit_motion(const Body& body, const Skin& skin, Range seconds, const std::function<Figure(double)>& figure_at,
                   const std::function<Solids(double)>& solids_at) {
  Audit audit;
  Meetings meetings;
  SlideGauge gauge;
  Pose before;
  std::vector<Posture> tested;
  std::optional<Surface> last_surface;
  Obstacles last_scene;
  for (int i = 0; seconds.low + (i - 1) / rate < seconds.high; ++i) {
    const double time = seconds.low + i / rate;
    const Figure figure = figure_at(time);
    const Pose pose = pose_of(body.skeleton, figure.posture);
    if (i > 0 && !note_change(before, pose, audit)) continue;
    before = pose;
    // Rising goes back through the very postures of sitting down, and they need not be tested twice.
    if (i > 0 && std::ranges::any_of(tested, [&](const Posture& old) { return is_same(old, figure.posture); })) {
      gauge = {};
      continue;
    }
    tested.push_back(figure.posture);
    audit.worst_limit = std::max(
        audit.worst_limit, degrees(largest_turn(figure.posture, constrained(figure.posture, body.skeleton.ranges))));
    Surface surface(body, skin, figure);
    const Solids solids = solids_at(time);
    if (const double slide = solids.scene.floor ? gauge.after(surface.points(), *solids.scene.floor) : 0.0;
        slide > audit.foot_slide)
      std::tie(audit.foot_slide, audit.slide_time) = std::pair(slide, time);
    meetings.time = time;
    meet_scene(surface, solids, meetings, last_surface && is_same(last_scene, solids.scene) ? &*last_surface : nullptr);
    meet_self(surface, meetings);
    if (i == 0) meetings.remove_from_check();
    last_surface = std::move(surface);
    last_scene = solids.scene;
  }
  audit.faults = meetings.faults();
  return audit;
}

Audit audit_member(const StudyRun& run, std::size_t member, double from) {
  const World& world = run.world();
  Solids solids;
  const bool is_real = std::ranges::count(world.layout->scene.parts, "Pan", &Scene::Part::name) == 0;
  const auto is_of_a_seat = [&](const Scene::Part& part) {
    return !world.layout->seats_of_assembly[part.assembly].empty();
  };
  for (PartId id = 0; id < std::ssize(world.layout->scene.parts); ++id)
    if (const Scene::Part& part = world.layout->scene.part(id);
        part.name == "Pan" || part.name == "Backrest" || part.name == "Headrest" || (is_real && is_of_a_seat(part)))
      solids.cushions.push_back(id);
  for (const Task& task : world.crew[member].tasks) {
    if (task.verb != Verb::reach) continue;
    const Vec3 root = run.assessment.stances[member].pose[root_joint(task.limb)].translation;
    std::ranges::copy(operated_parts(task.target, task.target.point_for(root), task.grip, world.layout->scene),
                      std::back_inserter(solids.worked));
  }
  // A finger is too thin to be drawn in. `deepest_finger` measures it against what it grasps.
  for (const Control& control : world.layout->controls)
    if (control.handle) std::ranges::copy(control.handle->parts, std::back_inserter(solids.worked));
  for (const PlacedObject& object : world.layout->objects)
    if (object.portable) std::ranges::copy(object.portable->parts, std::back_inserter(solids.worked));
  Frame frame = run.assessment.frame;
  return audit_motion(
      *world.crew[member].body, *run.assessment.skins[member], {from, run.timeline.rows[member].track.end()},
      [&](double time) { return run.timeline.figure_at(world, member, time); },
      [&](double time) {
        run.timeline.arrange(world, time, frame, member);
        solids.scene = scene_around(world, frame, member).with_firm_seat().hard();
        return solids;
      });
}

std::vector<std::string> skin_too_deep(const Body& body, const Skin& skin, std::span<const Posture> postures,
                                       double frame_seconds, std::size_t step, float depth) {
  Meetings meetings;
  Solids floor;
  floor.scene.floor = 0.0;
  for (std::size_t frame = 0; frame < postures.size(); frame += step) {
    const Surface surface(body, skin, {postures[frame]});
    meetings.time = static_cast<double>(frame) * frame_seconds;
    meet_scene(surface, floor, meetings);
    meet_self(surface, meetings, depth, depth);
  }
  return meetings.faults();
}

std::optional<std::string> first_meeting(const StudyRun& run) {
  const World& world = run.world();
  const auto skins_cross = [&](const Frame& frame, std::size_t a, std::size_t b) {
    const Surface one(*world.crew[a].body, *run.assessment.skins[a], frame.figures[a]);
    const Surface other(*world.crew[b].body, *run.assessment.skins[b], frame.figures[b]);
    for (const Region& mine : atlas().regions)
      for (const Region& theirs : atlas().regions)
        if (one.crosses(mine, other, theirs, hard_depth)) return true;
    return false;
  };
  for (int i = 0; i / 60.0 <= run.timeline.seconds(); ++i) {
    const Frame frame = run.timeline.frame_at(world, i / 60.0);
    const auto place = [&](std::size_t member) { return frame.figures[member].posture.world_from_root.translation; };
    for (std::size_t a = 0; a < world.crew.size(); ++a)
      for (std::size_t b = 0; b < a; ++b) {
        const bool is_still = std::max(run.timeline.rows[a].track.end(), run.timeline.rows[b].track.end()) < i / 60.0;
        if (!is_still && (place(a) - place(b)).norm() < 1.05 && !world.are_alternatives(a, b) &&
            skins_cross(frame, a, b))
          return fmt::format("{} meets {} at {:.2f} s", world.crew[a].name, world.crew[b].name, i / 60.0);
      }
  }
  return std::nullopt;
}

std::size_t trial_size(std::size_t quick, std::size_t whole) { return std::getenv("CREWFIT_THOROUGH") ? whole : quick; }

}  // namespace crewfit
