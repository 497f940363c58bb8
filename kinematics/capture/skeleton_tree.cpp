#include "kinematics/capture/skeleton_tree.h"

#include "core/base/text.h"

namespace crewfit {

SkeletonTree::SkeletonTree(const Bvh& bvh, std::span<const Transform> pose)
    : bvh_(bvh), children_(bvh.joints.size()), bones_(bvh.joints.size()), reaches_(bvh.joints.size()) {
  for (std::size_t i = bvh.joints.size(); i-- > 0;) {
    const Bvh::Node& node = bvh.joints[i];
    std::ranges::reverse(children_[i]);
    std::ranges::stable_sort(children_[i], std::greater{}, [&](std::size_t child) { return reaches_[child]; });
    if (node.parent) {
      bones_[i] = (pose[i].translation - pose[*node.parent].translation).norm();
      children_[*node.parent].push_back(i);
    }
    reaches_[i] =
        bones_[i] + (children_[i].empty() ? node.end.value_or(Vec3::Zero()).norm() : reaches_[children_[i][0]]);
  }
}

Chain SkeletonTree::chain_from(std::size_t joint) const {
  Chain chain{{joint}, {bones_[joint]}, reaches_[joint]};
  while (!children_[chain.joints.back()].empty()) {
    chain.joints.push_back(children_[chain.joints.back()].front());
    chain.along.push_back(chain.along.back() + bones_[chain.joints.back()]);
  }
  return chain;
}

Vec3 SkeletonTree::tip_of(std::size_t joint, std::span<const Transform> pose) const {
  while (!children_[joint].empty()) joint = children_[joint].front();
  return pose[joint] * bvh_.joints[joint].end.value_or(Vec3::Zero());
}

std::optional<Fork> SkeletonTree::most_similar_pair(std::size_t joint, std::vector<Chain>& limbs) const {
  // The limbs are sorted by length, so the most similar are neighbours.
  std::optional<std::size_t> best;
  double least = 0.2;
  for (std::size_t i = 0; i + 1 < limbs.size(); ++i) {
    const bool is_as_jointed = children_[limbs[i].joints[0]].size() == children_[limbs[i + 1].joints[0]].size();
    const double difference = 1 - limbs[i + 1].length / limbs[i].length + (is_as_jointed ? 0.0 : 0.05);
    if (difference >= least - 1e-3) continue;
    least = difference;
    best = i;
  }
  if (!best) return std::nullopt;
  Fork fork{joint, {std::move(limbs[*best]), std::move(limbs[*best + 1])}};
  const auto first = limbs.begin() + static_cast<std::ptrdiff_t>(*best);
  limbs.erase(first, first + 2);
  return fork;
}

std::vector<Fork> SkeletonTree::forks() const {
  // The span from toe to fingertip. A limb is a large share of it, and a neck or a finger is not.
  double span = 0.0;
  for (const std::vector<std::size_t>& children : children_)
    if (children.size() > 1 && chain_from(children[1]).joints.size() > 2)
      span = std::max(span, reaches_[children[0]] + reaches_[children[1]]);
  std::vector<Fork> found;
  std::vector<bool> holds_a_fork(children_.size());
  for (std::size_t joint = children_.size(); joint-- > 0;) {
    std::vector<Chain> limbs;
    for (const std::size_t child : children_[joint]) {
      if (holds_a_fork[child]) holds_a_fork[joint] = true;
      if (holds_a_fork[child] || children_[joint].size() < 2 || reaches_[child] < 0.2 * span) continue;
      if (Chain chain = chain_from(child); chain.joints.size() > 2) limbs.push_back(std::move(chain));
    }
    const auto place = static_cast<std::ptrdiff_t>(found.size());
    for (int pair = 0; pair < 2; ++pair)
      if (std::optional<Fork> fork = most_similar_pair(joint, limbs)) {
        found.insert(found.begin() + place, std::move(*fork));
        holds_a_fork[joint] = true;
      }
  }
  std::ranges::reverse(found);
  const auto depth = [&](const Fork& fork) {
    std::size_t steps = 0;
    for (std::optional<std::size_t> up = fork.joint; up; up = bvh_.joints[*up].parent) ++steps;
    return steps;
  };
  std::ranges::stable_sort(found, {}, depth);
  return found;
}

bool is_named(std::string_view name, const std::vector<std::string_view>& words) {
  std::string letters = lower_case(name.substr(name.rfind(':') + 1));
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  return std::ranges::any_of(words, [&](std::string_view word) { return letters.find(word) != std::string::npos; });
}

}  // namespace crewfit
