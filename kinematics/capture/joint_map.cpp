#include "kinematics/capture/joint_map.h"

#include <fmt/format.h>

#include "kinematics/capture/skeleton_tree.h"

namespace crewfit {
namespace {

using Poses = std::vector<std::vector<Transform>>;

/// Words that common naming schemes use for a limb's root, hinge and end.
const std::vector<std::string_view>& usual_words(bool is_an_arm, std::size_t link) {
  static const std::array<std::vector<std::string_view>, 6> words{
      {{"thigh", "upleg", "upperleg", "femur"},
       {"knee", "shin", "calf", "lowerleg", "lowleg", "loleg", "tibia"},
       {"foot", "ankle", "talocrural"},
       {"upperarm", "uparm", "shldr", "humerus"},
       {"forearm", "elbow", "lowerarm", "lowarm", "loarm", "radius"},
       {"hand", "wrist", "radiocarpal"}}};
  return words[(is_an_arm ? 3 : 0) + link];
}

/// The largest bend at each joint of the chain over all poses. Among coincident joints, the last gets the bend.
std::vector<double> bends_along(const Chain& chain, std::size_t count, const Poses& poses) {
  std::vector<double> bends(count);
  for (const std::vector<Transform>& pose : poses) {
    Vec3 before = Vec3::Zero();
    for (std::size_t link = 0; link + 1 < count; ++link) {
      const Vec3 bone = pose[chain.joints[link + 1]].translation - pose[chain.joints[link]].translation;
      if (bone.norm() < 0.002 * chain.length) continue;
      bends[link] = std::max(bends[link], std::atan2(before.cross(bone).norm(), before.dot(bone) + 1e-30));
      before = bone;
    }
  }
  return bends;
}

/// The cost of taking these links of the chain as a limb's root, hinge and end: low for typical human proportions.
double limb_mismatch(const Bvh& bvh, const Chain& chain, std::span<const double> bends, bool is_an_arm,
                     const std::array<std::size_t, 3>& links) {
  const auto& [root, hinge, end] = links;
  const double upper = chain.along[hinge] - chain.along[root];
  const double lower = chain.along[end] - chain.along[hinge];
  if (std::min(upper, lower) < 0.12 * chain.length) return std::numeric_limits<double>::infinity();
  const double before = chain.along[root] / (upper + lower);
  const double after = (chain.length - chain.along[end]) / (upper + lower);
  double cost = std::pow(std::log(upper / lower / (is_an_arm ? 1.12 : 1.0)), 2) + 4 * std::pow(after - 0.25, 2) +
                std::pow(before - (is_an_arm ? 0.35 : 0.15), 2);
  // Twist joints may lie along a bone, but must not bend it.
  for (std::size_t link = root + 1; link < end; ++link)
    cost += link == hinge ? 0.0 : 0.4 * smooth_step(0.03, 0.3, bends[link]);
  for (std::size_t link = 0; link < 3; ++link) {
    const std::string& name = bvh.joints[chain.joints[links[link]]].name;
    if (is_named(name, usual_words(is_an_arm, link)) &&
        !is_named(name, {"twist", "roll", "index", "middle", "ring", "pinky", "thumb", "end", "tip"}))
      cost -= 0.15;
  }
  // Among coincident joints take the last, which has all their rotation, but at the end the later ones are digits.
  return cost + 1e-6 * (static_cast<double>(end) - static_cast<double>(root + hinge));
}

/// Whether this joint of the chain turns, but only about the line of its bones.
bool only_twists(const Chain& chain, std::size_t link, const Poses& poses) {
  double most_turn = 0.0;
  const auto own_turn = [&](const std::vector<Transform>& pose) {
    return pose[chain.joints[link - 1]].rotation.conjugate() * pose[chain.joints[link]].rotation;
  };
  for (const std::vector<Transform>& pose : poses) {
    const Vec3& place = pose[chain.joints[link]].translation;
    const Vec3 before = (place - pose[chain.joints[link - 1]].translation).normalized();
    if (before.dot((pose[chain.joints[link + 1]].translation - place).normalized()) < std::cos(radians(1)))
      return false;
    most_turn = std::max(most_turn, own_turn(pose).angularDistance(own_turn(poses.front())));
  }
  return most_turn > radians(2);
}

using LimbJoints = std::array<std::size_t, 3>;

std::optional<LimbJoints> joints_of_limb(const Bvh& bvh, const Chain& chain, bool is_an_arm, const Poses& poses) {
  constexpr std::size_t longest = 24;
  const std::size_t count = std::min(chain.joints.size(), longest);
  const std::vector<double> bends = bends_along(chain, count, poses);
  double least = 1.5;
  std::optional<LimbJoints> best;
  for (std::size_t end = 2; end < count; ++end)
    for (std::size_t hinge = 1; hinge < end; ++hinge)
      for (std::size_t root = 0; root < hinge; ++root)
        if (const double cost = limb_mismatch(bvh, chain, bends, is_an_arm, {root, hinge, end}); cost < least) {
          least = cost;
          best = {root, hinge, end};
        }
  if (!best) return best;
  // In the CMU skeleton, the joint named "hand" is the forearm's twist.
  if (std::size_t& end = (*best)[2];
      is_an_arm && end + 1 < count &&
      (is_named(bvh.joints[chain.joints[end + 1]].name, {"fingerbase"}) || only_twists(chain, end, poses)))
    ++end;
  for (std::size_t& link : *best) link = chain.joints[link];
  return best;
}

/// Positive if the first leg is the left, judging by knees that bend backwards and feet that point forwards.
double leftness(const Bvh& bvh, const SkeletonTree& tree, const std::array<LimbJoints, 2>& legs, const Poses& poses) {
  double sum = 0.0;
  for (const std::vector<Transform>& pose : poses) {
    const Vec3 across = (pose[legs[0][0]].translation - pose[legs[1][0]].translation).normalized();
    for (const auto& [hip, knee, ankle] : legs) {
      const Vec3 thigh = (pose[knee].translation - pose[hip].translation).normalized();
      const Vec3 shank = (pose[ankle].translation - pose[knee].translation).normalized();
      const Vec3 foot = (tree.tip_of(ankle, pose) - pose[ankle].translation).normalized();
      sum += (thigh.cross(shank) - shank.cross(foot)).dot(across) / static_cast<double>(poses.size());
    }
  }
  if (std::abs(sum) > 0.1) return sum;
  const auto says_right = [&](std::size_t leg) {
    const std::string& name = bvh.joints[legs[leg][0]].name;
    return is_named(name, {"right"}) || name.starts_with('r') || name.starts_with('R') || name.ends_with('R') ||
           name.find(" R ") != std::string::npos || name.ends_with("_r");
  };
  return says_right(0) ? -1.0 : 1.0;
}

class JointFinder {
 public:
  JointFinder(const Bvh& bvh, const Poses& poses) : bvh_(bvh), poses_(poses), tree_(bvh, poses[poses.size() / 2]) {}

  /// An error has only `what` set.
  Result<JointMap> find() const {
    std::vector<Fork> forks = tree_.forks();
    if (forks.size() < 2)
      return Error{.what = forks.empty() ? "it has no pairs of like limbs" : "it has only one pair of like limbs"};
    const auto is_named_as = [&](const Fork& fork, bool as_arms) {
      return std::ranges::any_of(fork.limbs[0].joints, [&](std::size_t joint) {
        return is_named(bvh_.joints[joint].name, usual_words(as_arms, 1)) ||
               is_named(bvh_.joints[joint].name, usual_words(as_arms, 2));
      });
    };
    std::ranges::stable_sort(forks, {}, [&](const Fork& fork) {
      return static_cast<int>(is_named_as(fork, true)) - static_cast<int>(is_named_as(fork, false));
    });
    keep_one_figure(forks);
    std::array<LimbJoints, 2> legs{};
    std::array<LimbJoints, 2> arms{};
    for (std::size_t i = 0; i < 2; ++i) {
      const std::optional<LimbJoints> leg = joints_of_limb(bvh_, forks.front().limbs[i], false, poses_);
      const std::optional<LimbJoints> arm = joints_of_limb(bvh_, forks.back().limbs[i], true, poses_);
      if (!leg || !arm) return Error{.what = fmt::format("it has nothing shaped like {}", leg ? "an arm" : "a leg")};
      legs[i] = *leg;
      arms[i] = *arm;
    }
    if (leftness(bvh_, tree_, legs, poses_) < 0) std::swap(legs[0], legs[1]);
    double agreement = 0.0;
    for (const std::vector<Transform>& pose : poses_)
      agreement += (pose[arms[0][0]].translation - pose[arms[1][0]].translation)
                       .dot(pose[legs[0][0]].translation - pose[legs[1][0]].translation);
    if (agreement < 0) std::swap(arms[0], arms[1]);

    JointMap map{};
    for (const LimbId limb : all_limbs)
      for (std::size_t link = 0; link < 3; ++link)
        map[role_in(limb, link)] = (is_arm(limb) ? arms : legs)[index_of(side_of(limb))][link];
    map[Role::pelvis] = forks.front().joint;
    map[Role::chest] = forks.back().joint;
    // In a Biped rig, the clavicles are children of the neck.
    if (const Bvh::Node& chest = bvh_.joints[map[Role::chest]]; is_named(chest.name, {"neck"}) && chest.parent)
      map[Role::chest] = *chest.parent;
    map[Role::head] = head_above(forks.back(), forks.front());
    return map;
  }

 private:
  /// A file may hold several people. Keeps the first pair of legs, and the arms nearest to it in the tree.
  void keep_one_figure(std::vector<Fork>& forks) const {
    for (std::optional<std::size_t> top = forks.front().joint; top; top = bvh_.joints[*top].parent) {
      const auto is_below = [&](const Fork& fork) {
        std::optional<std::size_t> joint = fork.joint;
        while (joint && joint != top) joint = bvh_.joints[*joint].parent;
        return joint.has_value();
      };
      if (std::ranges::count_if(forks, is_below) < 2) continue;
      std::erase_if(forks, std::not_fn(is_below));
      return;
    }
  }

  std::size_t head_above(const Fork& arms, const Fork& legs) const {
    const std::vector<Transform>& pose = poses_[poses_.size() / 2];
    const Vec3 up = pose[arms.joint].translation - pose[legs.limbs[0].joints.front()].translation;
    std::vector<std::size_t> neck;
    double highest = 0.0;
    for (const std::size_t child : tree_.children_of(arms.joint)) {
      const double height = (tree_.tip_of(child, pose) - pose[arms.joint].translation).dot(up);
      if (child == arms.limbs[0].joints.front() || child == arms.limbs[1].joints.front() || height <= highest) continue;
      highest = height;
      neck = tree_.chain_from(child).joints;
    }
    const auto named = std::ranges::find_if(
        neck, [&](std::size_t joint) { return is_named(bvh_.joints[joint].name, {"head", "skull"}); });
    if (named != neck.end()) return *named;
    // Failing a name, the head is the joint from which eyes and a jaw branch.
    const auto forked =
        std::ranges::find_if(neck, [&](std::size_t joint) { return tree_.children_of(joint).size() > 1; });
    if (forked != neck.end()) return *forked;
    return neck.empty() ? arms.joint : neck.back();
  }

  const Bvh& bvh_;
  const Poses& poses_;
  SkeletonTree tree_;
};

std::optional<std::string> inhuman_proportion(const JointMap& map, const std::vector<Transform>& pose) {
  const auto apart = [&](Role one, Role other) {
    return (pose[map[one]].translation - pose[map[other]].translation).norm();
  };
  PerLimb<double> lengths{};
  for (const LimbId limb : all_limbs) {
    const double upper = apart(role_in(limb, 0), role_in(limb, 1));
    const double lower = apart(role_in(limb, 1), role_in(limb, 2));
    if (!Range{0.45, 2.2}.contains(upper / lower))
      return fmt::format("the bones on either side of its {} are {:.3g} and {:.3g} long",
                         role_names[index_of(role_in(limb, 1))], upper, lower);
    lengths[limb] = upper + lower;
  }
  const double leg = lengths[LimbId::left_foot];
  for (const LimbId limb : all_limbs)
    if (!(is_arm(limb) ? Range{0.35, 1.25} : Range{0.8, 1.25}).contains(lengths[limb] / leg))
      return fmt::format("the limb of its {} is {:.2f} times as long as its left leg", limb_names[index_of(limb)],
                         lengths[limb] / leg);
  if (const double trunk = apart(Role::left_hip, Role::left_shoulder) / leg; !Range{0.2, 1.3}.contains(trunk))
    return fmt::format("its trunk is {:.2f} times as long as its leg", trunk);
  if (std::min(apart(Role::left_hip, Role::right_hip), apart(Role::left_shoulder, Role::right_shoulder)) < 0.01 * leg)
    return "its hips or its shoulders are in one place";
  return std::nullopt;
}

std::optional<std::string> inconsistency_in(const Bvh& bvh, const JointMap& map, const Poses& poses) {
  for (const Role role : {Role::pelvis, Role::chest, Role::head})
    for (std::optional<std::size_t> joint = map[role]; joint; joint = bvh.joints[*joint].parent)
      if (std::ranges::count(std::span(map.items).first(index_of(Role::pelvis)), *joint) > 0)
        return fmt::format(R"(its {} is "{}", which is part of a limb)", role_names[index_of(role)],
                           bvh.joints[map[role]].name);
  double agreement = 0.0;
  for (const std::vector<Transform>& pose : poses)
    agreement += (pose[map[Role::left_shoulder]].translation - pose[map[Role::right_shoulder]].translation)
                     .dot(pose[map[Role::left_hip]].translation - pose[map[Role::right_hip]].translation);
  if (agreement < 0) return "its left shoulder is above its right hip";
  return inhuman_proportion(map, poses[poses.size() / 2]);
}

}  // namespace

std::vector<std::vector<Transform>> sampled_poses(const Bvh& bvh, std::size_t count) {
  Poses poses(std::min(count, bvh.frames.size()));
  for (std::size_t i = 0; i < poses.size(); ++i)
    poses[i] = bvh.pose_at((2 * i + 1) * bvh.frames.size() / (2 * poses.size()));
  return poses;
}

Result<JointMap> map_joints(const Bvh& bvh, const std::string& file, const GivenJoints& given) {
  const auto refusal = [&](const std::string& cause) {
    const Bvh::Node& root = bvh.joints.front();
    return Error{
        file, root.line > 0 ? fmt::format("line {}", root.line) : "",
        fmt::format(R"(the skeleton "{}" is not human: {}. A joint map can name its joints)", root.name, cause)};
  };
  const Poses poses = sampled_poses(bvh, 60);
  const bool is_all_given = std::ranges::all_of(given, [](const auto& joint) { return joint.has_value(); });
  Result<JointMap> map = is_all_given ? JointMap{} : JointFinder(bvh, poses).find();
  if (!map) return refusal(map.error().what);
  for (std::size_t i = 0; i < role_names.size(); ++i) map->items[i] = given.items[i].value_or(map->items[i]);
  if (const std::optional<std::string> cause = inconsistency_in(bvh, *map, poses))
    return std::ranges::count(given, std::optional<std::size_t>()) == std::ssize(role_names)
               ? refusal(*cause)
               : Error{file, "", "by the joint map that was given, " + *cause};
  return map;
}

}  // namespace crewfit
