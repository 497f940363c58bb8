#include "kinematics/markers/marker_paths.h"

#include <ranges>
#include <utility>

#include "core/base/median.h"

namespace crewfit {
namespace {

/// Two markers that keep their distance, and how far it may be off.
struct MarkerLink {
  std::size_t first;
  std::size_t second;
  double length;
  double slack;
};

std::vector<MarkerLink> links_of(std::span<const SidedLandmark> landmarks, const MarkerTrial& trial) {
  // Skin slides by centimetres, and the markers of a shoulder or a spine move apart by more.
  constexpr double least_slack = 0.07;
  const std::vector<std::size_t> frames = sampled_frames(trial.frames.size(), 400);
  std::vector<MarkerLink> links;
  for (std::size_t a = 0; a < landmarks.size(); ++a)
    for (std::size_t b = 0; b < a; ++b) {
      if (!landmarks[a].shares_a_group_with(landmarks[b])) continue;
      std::vector<double> lengths;
      for (const std::size_t frame : frames)
        if (const float length = (trial.frames[frame][a] - trial.frames[frame][b]).norm(); std::isfinite(length))
          lengths.push_back(length);
      if (lengths.empty()) continue;
      const double usual = median_of(lengths).value_or(0.0);
      for (double& length : lengths) length = std::abs(length - usual);
      links.push_back({a, b, usual, least_slack + 4 * median_of(lengths).value_or(0.0)});
    }
  return links;
}

/// The marker with the greatest share of broken links, if that is over a half. Between two that have only each other,
/// the one further out on the limb is blamed, which is the later landmark.
std::optional<std::size_t> worst_stray(std::span<const SidedLandmark> landmarks, std::span<const MarkerLink> links,
                                       std::span<const Vec3f> frame) {
  const auto stretch = [&](const MarkerLink& link) {
    return std::abs((frame[link.first] - frame[link.second]).norm() - link.length) / link.slack;
  };
  if (std::ranges::none_of(links, [&](const MarkerLink& link) { return stretch(link) > 1; })) return std::nullopt;
  std::vector<Vec2> counts(frame.size(), Vec2::Zero());
  for (const MarkerLink& link : links)
    if (const double share = stretch(link); std::isfinite(share))
      for (const std::size_t marker : {link.first, link.second}) counts[marker] += Vec2(share > 1 ? 1 : 0, 1);
  const auto blame = [&](std::size_t i) {
    return std::tuple(counts[i].x() / std::max(counts[i].y(), 1.0), counts[i].x(), landmarks[i].landmark);
  };
  const std::size_t worst = std::ranges::max(std::views::iota(std::size_t{0}, frame.size()), {}, blame);
  return std::get<0>(blame(worst)) > 0.5 ? std::optional(worst) : std::nullopt;
}

}  // namespace

std::vector<std::size_t> sampled_frames(std::size_t frames, std::size_t count) {
  std::vector<std::size_t> sampled(std::min(frames, count));
  for (std::size_t i = 0; i < sampled.size(); ++i) sampled[i] = (2 * i + 1) * frames / (2 * sampled.size());
  return sampled;
}

std::vector<std::size_t> remove_strays(std::span<const SidedLandmark> landmarks, MarkerTrial& trial) {
  const std::vector<MarkerLink> links = links_of(landmarks, trial);
  std::vector<std::size_t> counts(landmarks.size());
  for (std::vector<Vec3f>& frame : trial.frames)
    while (const std::optional<std::size_t> stray = worst_stray(landmarks, links, frame)) {
      frame[*stray] = unseen_point();
      ++counts[*stray];
    }
  return counts;
}

std::vector<bool> bridge_gaps(MarkerTrial& trial) {
  constexpr double longest = 0.2;
  const std::size_t markers = trial.labels.size();
  std::vector<bool> is_measured(trial.frames.size() * markers);
  std::vector<std::optional<std::size_t>> last_seen(markers);
  for (std::size_t frame = 0; frame < trial.frames.size(); ++frame)
    for (std::size_t i = 0; i < markers; ++i) {
      const Vec3f& now = trial.frames[frame][i];
      if (now.hasNaN()) continue;
      is_measured[frame * markers + i] = true;
      const std::size_t before = std::exchange(last_seen[i], frame).value_or(frame);
      if (static_cast<double>(frame - before) > longest / trial.frame_seconds + 1) continue;
      const Vec3f& was = trial.frames[before][i];
      for (std::size_t k = before + 1; k < frame; ++k)
        trial.frames[k][i] = was + (now - was) * (static_cast<float>(k - before) / static_cast<float>(frame - before));
    }
  return is_measured;
}

MeasuredParts measured_parts(std::span<const SidedLandmark> landmarks, std::span<const Vec3f> frame) {
  const auto count = [&](MarkerGroup group, Side side, std::optional<MarkerGroup> but = {}) {
    int seen = 0;
    for (std::size_t i = 0; i < frame.size(); ++i)
      seen += landmarks[i].is_in(group, side) && !(but && landmarks[i].is_in(*but, side)) && !frame[i].hasNaN() ? 1 : 0;
    return seen;
  };
  MeasuredParts parts{};
  for (const LimbId limb : all_limbs) {
    const Side side = side_of(limb);
    const MarkerGroup base = is_arm(limb) ? MarkerGroup::thorax : MarkerGroup::pelvis;
    const MarkerGroup upper = is_arm(limb) ? MarkerGroup::upper_arm : MarkerGroup::thigh;
    const MarkerGroup lower = is_arm(limb) ? MarkerGroup::forearm : MarkerGroup::shank;
    const MarkerGroup end = is_arm(limb) ? MarkerGroup::hand : MarkerGroup::foot;
    // A marker at the wrist or ankle fixes the limb's length, and one that is higher up fixes its swivel.
    const bool has_far_end = count(end, side) > 0 || count(lower, side, upper) > 1;
    const int between = count(upper, side, base) + count(lower, side, end);
    parts[index_of(limb)] = count(base, side) > 1 && has_far_end && between > 0;
    parts[4 + index_of(limb)] = parts[index_of(limb)] && count(end, side, lower) > 0;
  }
  parts[measured_trunk] = count(MarkerGroup::pelvis, Side::left) > 1 && count(MarkerGroup::thorax, Side::left) > 1;
  parts[measured_head] = count(MarkerGroup::head, Side::left) > 1;
  return parts;
}

}  // namespace crewfit
