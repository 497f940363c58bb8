#include "behaviors/reason/putting.h"

#include "behaviors/handle/regrasp.h"

namespace crewfit {

namespace {

constexpr int yaws = 12;

/// The option of holding the load at this place, arriving along `approach`.
Option option_at(const Load& load, const Transform& place, const std::optional<Vec3>& approach, double standoff,
                 double cost) {
  Option option{.cost = cost, .place = place};
  const Aims aims = load.aims_at(place);
  for (const LimbId limb : all_limbs)
    if (aims[limb])
      option.touches.push_back(
          std::make_shared<Touch>(Touch{.limb = limb, .aim = *aims[limb], .approach = approach, .standoff = standoff}));
  return option;
}

std::vector<PartId> parts_crossed(const Obstacles& around, const Obstacles& thing) {
  std::vector<PartId> parts;
  for (const Obstacles::PlacedTree& fixed : around.trees)
    for (const Obstacles::PlacedTree& moved : thing.trees)
      if (fixed.bounds.intersects(moved.bounds))
        std::ranges::copy(fixed.tree->crossed_by(*moved.tree, inverse(fixed.world_from_tree) * moved.world_from_tree),
                          std::back_inserter(parts));
  return parts;
}

class Putter {
 public:
  Putter(Job& job, int progress)
      : job_(job),
        performer_(job.performer),
        progress_(progress),
        load_(*load_of(performer_.actor(), job.task.object)),
        held_(load_) {
    // Put it down with the grasp that it was picked up in.
    if (load_.pinch) load_.grasps = {*load_.pinch};
  }

  bool choose(const std::function<Failure(const Whereabouts&)>& rest) {
    const auto attempt = [&](const Option& option) -> Failure {
      if (const Failure failure = held_.pinch ? regrasp(performer_, held_, *held_.pinch) : std::nullopt) return failure;
      const double since = performer_.now();
      if (const Failure failure = performer_.reach(option.touches, meets_)) return failure;
      performer_.look(since, option.place * load_.pivot());
      const Transform carrier = carrier_ ? performer_.place_of(*carrier_) : Transform{};
      return rest({.place = inverse(carrier) * performer_.place_of(load_.mover), .carrier = carrier_});
    };
    const bool goes_back = !job_.task.onto && !job_.task.target.position && job_.task.target.parts.empty();
    return crewfit::choose(
        job_, {.options = goes_back ? ways_back() : ways_onto(), .attempt = attempt, .progress = progress_});
  }

 private:
  void add_ways(const Transform& place, double cost, std::vector<Option>& options) const {
    options.push_back(option_at(load_, place, -Vec3::UnitZ(), 0.05, cost));
    // Also try a nearly level approach, for going under a shelf.
    const Vec3 forearm = (place * load_.grasps.front().closed().wrist).rotation * bone_axis();
    options.push_back(option_at(load_, place,
                                Vec3(Vec3(forearm.x(), forearm.y(), 0).normalized() - Vec3(0, 0, 0.2)).normalized(),
                                0.12, cost + 0.5));
  }

  std::vector<Option> ways_back() {
    carrier_ = load_.origin.carrier;
    const Transform place = (carrier_ ? performer_.place_of(*carrier_) : Transform{}) * load_.origin.place;
    const Obstacles thing = surfaces_of(performer_.layout(), load_.object, place);
    const Obstacles around =
        performer_.company().room_for(performer_.member(), place * job_.object().thing->solid.bounds).scene;
    // Allow the fixed parts that it intersected before, but not movable objects that may have been put there since.
    meets_ = parts_crossed(around, thing);
    std::erase_if(meets_, [&](PartId part) {
      const std::optional<std::size_t> mover = performer_.layout().mover_of(part);
      return mover && mover != carrier_;
    });
    std::vector<Option> options;
    add_ways(place, 0.0, options);
    const Vec3 centre = place * job_.object().thing->centre_of_mass;
    for (int i = 1; i < yaws; ++i)
      // A scanned object may start slightly inside its table, so try small lifts.
      for (const double lift : {0.0, 0.001, 0.002, 0.004}) {
        const Transform turned = translation({0, 0, lift}) * turning_about(centre, about_z(2 * pi * i / yaws)) * place;
        if (!parts_crossed(around, surfaces_of(performer_.layout(), load_.object, turned)).empty()) continue;
        add_ways(turned, job_.cost_of_place ? 0.0 : 2.5, options);
        break;
      }
    for (Option& option : options) option.cost += job_.cost_of_place ? job_.cost_of_place(option.place) : 0.0;
    std::erase_if(options, [](const Option& option) { return option.cost == any_depth; });
    return options;
  }

  /// Points above the candidate destinations, the best first.
  std::vector<Vec3> points_above() const {
    const Task& task = job_.task;
    const Vec3 here = performer_.actor().rest.posture.world_from_root.translation;
    const Props props = performer_.props();
    if (!task.onto) {
      const Transform place = performer_.company().place_of(performer_.member(), task.target, props);
      return {place * task.target.point_for(inverse(place) * Vec3(here + Vec3(0, 0, 100))) + Vec3(0, 0, 0.03)};
    }
    Box bounds;
    for (const PartId part : performer_.layout().objects[*task.onto].parts) {
      const std::optional<std::size_t> mover = performer_.layout().mover_of(part);
      bounds.extend((mover ? performer_.place_of(*mover) : Transform{}) * performer_.layout().scene.part(part).bounds);
    }
    std::vector<Vec3> points;
    const Vec3 inset = (bounds.sizes() / 2).cwiseMin(0.06 + job_.object().thing->solid.sizes[0] / 2);
    const Box inner(bounds.min() + inset, bounds.max() - inset);
    const Vec3 nearest = here.cwiseMax(inner.min()).cwiseMin(inner.max());
    for (const Vec3& offset : {Vec3(0, 0, 0), Vec3(0.2, 0, 0), Vec3(-0.2, 0, 0), Vec3(0, 0.2, 0), Vec3(0, -0.2, 0),
                               Vec3(inner.center() - nearest)}) {
      Vec3 point = Vec3(nearest + offset).cwiseMax(inner.min()).cwiseMin(inner.max());
      point.z() = bounds.max().z() + 0.03;
      points.push_back(point);
    }
    return points;
  }

  /// Whether there is level support at four points, this radius round the point.
  static bool bears(const Obstacles& around, const Vec3& point, double radius) {
    return std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int quarter) {
      const Vec3 at = point + about_z(quarter * pi / 2) * Vec3(radius, 0, 0);
      return around.cast({at + Vec3(0, 0, 0.005), at - Vec3(0, 0, 0.005)}).has_value();
    });
  }

  std::vector<Option> ways_onto() {
    const Thing& thing = *job_.object().thing;
    const Layout& layout = performer_.layout();
    double lowest = any_depth;
    for (const PartId part : thing.parts)
      for (const Vec3f& corner : layout.scene.part(part).mesh->positions)
        lowest = std::min(lowest, (load_.rested.rotation * corner.cast<double>()).z());
    Vec3 foot = load_.rested.rotation * thing.centre_of_mass;
    foot.z() = lowest - 0.0005;
    std::vector<Option> options;
    for (const Vec3& above : points_above()) {
      const Obstacles around = performer_.company().room_for(performer_.member(), grown(Box(above), 1.2)).scene;
      const std::optional<SurfaceHit> hit = around.cast({above, above - Vec3(0, 0, job_.task.onto ? 1.0 : 0.15)});
      const bool is_on_it =
          hit && (!job_.task.onto || std::ranges::count(layout.objects[*job_.task.onto].parts, hit->part) > 0);
      if (!is_on_it || !bears(around, hit->point, 0.012)) {
        job_.note({"the place for it", {Trouble::no_support}}, progress_);
        continue;
      }
      carrier_ = layout.mover_of(hit->part);
      for (int i = 0; i < yaws; ++i) {
        const Transform place =
            Transform{about_z(2 * pi * i / yaws), hit->point} * Transform{load_.rested.rotation, -foot};
        const std::vector<PartId> crossed = parts_crossed(around, surfaces_of(layout, load_.object, place));
        if (crossed.empty())
          add_ways(place, 0.0, options);
        else
          job_.note({"the place for it", {Trouble::blocked, crossed.front()}}, progress_ + 1);
      }
      if (!options.empty()) break;
    }
    return options;
  }

  Job& job_;
  Performer& performer_;
  int progress_;
  Load load_;
  Load held_;
  std::optional<std::size_t> carrier_;
  std::vector<PartId> meets_;
};

}  // namespace

bool choose_set_down(Job& job, int progress, const std::function<Failure(const Whereabouts&)>& rest) {
  return Putter(job, progress).choose(rest);
}

bool choose_offer(Job& job, int progress, const std::function<Failure()>& rest) {
  Performer& performer = job.performer;
  const Load load = *load_of(performer.actor(), job.task.object);
  const Company& company = performer.company();
  const Posture& theirs = company.actor(*job.task.member).rest.posture;
  const Skeleton& skeleton = company.bare_body(*job.task.member).skeleton;
  const Pose pose = pose_of(skeleton, theirs);
  const Vec3 chest =
      mix(pose[Joint::l_shoulder].translation, pose[Joint::r_shoulder].translation, 0.5) - Vec3(0, 0, 0.24);

  // Face the giver, as far as the receiver can turn.
  const Vec3 apart = heading_of(theirs).conjugate() * (performer.last().world_from_root.translation - chest);
  const Quat facing = heading_of(theirs) * about_z(std::clamp(std::atan2(apart.y(), apart.x()), -0.9, 0.9));
  const Thing& thing = *job.object().thing;
  const Transform now = performer.place_of(load.mover);
  std::vector<Option> options;
  for (const double distance : {0.42, 0.54}) {
    const Vec3 point = chest + facing * Vec3(distance + thing.solid.sizes[1] / 2 - 0.03, 0, 0);
    for (int i = 0; i < yaws; ++i) {
      const Quat turn = about_z(2 * pi * i / yaws) * (load.pinch ? now : load.rested).rotation;
      const Transform place{turn, point - turn * thing.solid.middle};
      const double hand_is_nearer =
          (place * load.grasps.front().closed().wrist.translation - point).normalized().dot(facing * -Vec3::UnitX());
      options.push_back(option_at(load, place, std::nullopt, 0.0, 1 + hand_is_nearer));
    }
  }
  const auto attempt = [&](const Option& option) {
    const double since = performer.now();
    const Failure failure = performer.reach(option.touches);
    if (!failure) performer.look(since, option.place * thing.solid.middle);
    return failure ? failure : rest();
  };
  return choose(job, {.options = std::move(options), .attempt = attempt, .progress = progress});
}

Touches touches_of(const Performer& performer, const Load& load) {
  Touches touches;
  for (const Grasp& own : load.grasps) {
    const Grasp grasp = performer.place_of(load.mover) * own;
    touches.push_back(std::make_shared<Touch>(Touch{.limb = arm_on(grasp.placing.side),
                                                    .aim = aim_of(grasp.closed()),
                                                    .approach = grasp.placing.approach,
                                                    .grasp = grasp}));
  }
  return touches;
}

}  // namespace crewfit
