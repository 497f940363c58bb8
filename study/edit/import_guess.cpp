#include "study/edit/import_guess.h"

#include "study/assets/mesh_units.h"

namespace crewfit {
namespace {

Axis guess_up(const Box& bounds, const Path& file) {
  const auto rests_on_zero = [&](Eigen::Index axis) {
    return std::abs(bounds.min()[axis]) < 0.01 * bounds.sizes()[axis];
  };
  const auto is_centred = [&](Eigen::Index axis) {
    return std::abs(bounds.center()[axis]) < 0.01 * bounds.sizes()[axis];
  };
  if (rests_on_zero(1) != rests_on_zero(2)) return rests_on_zero(1) ? Axis::plus_y : Axis::plus_z;
  // Seats and cabins are symmetric from left to right, so a centred axis is the lateral one.
  if (is_centred(1) != is_centred(2)) return is_centred(1) ? Axis::plus_z : Axis::plus_y;
  return extension_of(file) == ".obj" ? Axis::plus_y : Axis::plus_z;
}

}  // namespace

ImportGuess guess_import(const Model& model, const Path& file) {
  std::vector<std::pair<double, std::size_t>> sizes;
  for (std::size_t i = 0; i < model.nodes.size(); ++i)
    if (model.nodes[i].is_part()) sizes.emplace_back(bounds_of(model.nodes[i].mesh).sizes().maxCoeff(), i);
  std::ranges::sort(sizes);
  ImportGuess guess;
  for (const auto& [size, node] : sizes) {
    // An outlier must be among the largest 5% of parts, and ten times the extent of all smaller parts together.
    const bool is_late = guess.bounds.volume() > 0 && sizes.size() > 20 && size > sizes[sizes.size() * 19 / 20].first;
    if (is_late && size > 10 * guess.bounds.sizes().maxCoeff())
      guess.oversize.push_back(node);
    else
      guess.bounds.extend(bounds_of(model.nodes[node].mesh));
  }
  guess.metres_per_unit = model.metres_per_unit.value_or(likely_unit(guess.bounds.sizes().maxCoeff()).metres);
  guess.up = model.up.value_or(guess_up(guess.bounds, file));
  if (direction_of(guess.up).x() != 0) guess.forward = Axis::plus_z;
  return guess;
}

}  // namespace crewfit
