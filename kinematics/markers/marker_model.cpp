#include "kinematics/markers/marker_model.h"

#include <Eigen/Geometry>
#include <Eigen/SVD>

#include "core/base/median.h"
#include "core/base/parallel.h"
#include "kinematics/capture/performer.h"

namespace crewfit {
namespace {

/// The sexes' mean statures lie either side of this, in metres.
constexpr double likelier_male_stature = 1.69;

Body average_body(Sex sex, double stature) {
  Dimensions known;
  known["stature"] = stature;
  return make_body(sex, known);
}

/// Which markers stand for one end of a segment.
using MarkerChoice = std::function<bool(const SidedLandmark&)>;

MarkerChoice at_joint(MarkerGroup one, MarkerGroup other, Side side) {
  return [=](const SidedLandmark& marker) { return marker.is_in(one, side) && marker.is_in(other, side); };
}

MarkerChoice on_group(MarkerGroup group, Side side = Side::left) {
  return [=](const SidedLandmark& marker) { return marker.is_in(group, side); };
}

/// The mean of the chosen markers that are seen, as measured and as the model has them.
struct MarkerMeans {
  Vec3 measured = Vec3::Zero();
  Vec3 modelled = Vec3::Zero();
};

std::optional<MarkerMeans> means_of(std::span<const SidedLandmark> landmarks,
                                    std::span<const std::optional<Vec3>> places, std::span<const Vec3f> frame,
                                    const Pose& pose, const MarkerChoice& is_chosen) {
  MarkerMeans sum;
  double count = 0.0;
  for (std::size_t i = 0; i < frame.size(); ++i) {
    if (frame[i].hasNaN() || !places[i] || !is_chosen(landmarks[i])) continue;
    sum = {sum.measured + frame[i].cast<double>(), sum.modelled + pose[landmarks[i].bone()] * *places[i]};
    ++count;
  }
  return count == 0 ? std::nullopt : std::optional(MarkerMeans{sum.measured / count, sum.modelled / count});
}

}  // namespace

std::optional<double> stature_from(std::span<const SidedLandmark> landmarks, const MarkerTrial& trial) {
  constexpr double usual = 1.7;
  const Body body = average_body(Sex::male, usual);
  const auto at_rest = [&](std::size_t i) {
    return Vec3(body.skeleton.rest[landmarks[i].bone()] + landmarks[i].place(body));
  };
  std::vector<double> ratios;
  for (std::size_t a = 0; a < landmarks.size(); ++a)
    for (std::size_t b = 0; b < a; ++b) {
      if (!landmarks[a].landmark->place || !landmarks[b].landmark->place ||
          !landmarks[a].shares_a_group_with(landmarks[b]))
        continue;
      const double length = (at_rest(a) - at_rest(b)).norm();
      for (const std::size_t frame : sampled_frames(length > 0.2 ? trial.frames.size() : 0, 100))
        if (const float measured = (trial.frames[frame][a] - trial.frames[frame][b]).norm(); measured > 0)
          ratios.push_back(measured / length);
    }
  const std::optional<double> ratio = median_of(ratios);
  return ratio ? std::optional(usual * *ratio) : std::nullopt;
}

MarkerModel::MarkerModel(std::span<const SidedLandmark> landmarks, const MarkerTrial& trial, double stature)
    : landmarks_(landmarks),
      sex_(stature > likelier_male_stature ? Sex::male : Sex::female),
      places_(landmarks.size()) {
  const Dimensions usual = average_body(sex_, stature).dimensions;
  for (const Dimension dimension : {Dimension("stature"), Dimension("acromialheight"), Dimension("trochanterionheight"),
                                    Dimension("lateralfemoralepicondyleheight"), Dimension("acromionradialelength"),
                                    Dimension("radialestylionlength"), Dimension("biacromialbreadth")})
    known_[dimension] = usual[dimension];
  make_body_from_known();

  std::vector<Sample> samples;
  for (const std::size_t frame : sampled_frames(trial.frames.size(), 40))
    samples.push_back({trial.frames[frame], measured_parts(landmarks, trial.frames[frame]), standing_posture(body_)});
  constexpr int sizings = 3;
  constexpr int placings = 3;
  for (int pass = 0; pass < sizings + placings; ++pass) {
    parallel_for(samples.size(), [&](std::size_t i) {
      Sample& sample = samples[i];
      sample.posture = fit(sample.frame, sample.parts, sample.posture, pass == 0 ? MeasuredParts{} : sample.parts);
      sample.pose = pose_of(body_.skeleton, sample.posture);
    });
    if (pass == sizings)
      for (const Side side : both_sides) look_for_a_swap(samples, side);
    if (pass < sizings)
      resize(samples);
    else
      place_markers(samples);
  }
}

void MarkerModel::make_body_from_known() {
  body_ = measured_performer(sex_, known_);
  for (std::size_t i = 0; i < places_.size(); ++i)
    if (landmarks_[i].landmark->place != nullptr) places_[i] = landmarks_[i].place(body_);
}

void MarkerModel::resize(std::span<const Sample> samples) {
  using enum MarkerGroup;
  // How much further apart two ends of a segment are measured than modelled.
  const auto excess = [&](const auto& from, const auto& to) {
    std::vector<double> excesses;
    for (const Sample& sample : samples)
      for (const Side side : both_sides) {
        const auto one = means_of(landmarks_, places_, sample.frame, sample.pose, from(side));
        const auto other = means_of(landmarks_, places_, sample.frame, sample.pose, to(side));
        if (one && other)
          excesses.push_back((one->measured - other->measured).norm() - (one->modelled - other->modelled).norm());
      }
    constexpr double most_at_once = 0.035;
    return std::clamp(median_of(excesses).value_or(0.0), -most_at_once, most_at_once);
  };
  const auto joint = [](MarkerGroup one, MarkerGroup other) {
    return [=](Side side) { return at_joint(one, other, side); };
  };
  const auto hips = [](Side /*side*/) { return on_group(pelvis); };
  const double shank_longer = excess(joint(thigh, shank), joint(shank, foot));
  const double legs_longer = shank_longer + excess(hips, joint(thigh, shank));
  const double taller = legs_longer + excess(hips, joint(thorax, upper_arm));
  known_["lateralfemoralepicondyleheight"] += shank_longer;
  known_["trochanterionheight"] += legs_longer;
  known_["acromialheight"] += taller;
  known_["stature"] += taller;
  known_["acromionradialelength"] += excess(joint(thorax, upper_arm), joint(upper_arm, forearm));
  known_["radialestylionlength"] += excess(joint(upper_arm, forearm), joint(forearm, hand));
  known_["biacromialbreadth"] +=
      excess(joint(thorax, upper_arm), [](Side side) { return at_joint(thorax, upper_arm, other_side(side)); }) / 2;
  make_body_from_known();
}

void MarkerModel::look_for_a_swap(std::span<const Sample> samples, Side side) {
  const auto marker_at = [&](std::string_view name) {
    const auto is_it = [&](const SidedLandmark& one) { return one.side == side && one.landmark->name == name; };
    return static_cast<std::size_t>(std::ranges::find_if(landmarks_, is_it) - landmarks_.begin());
  };
  const std::pair wrist(marker_at("wrist_radial"), marker_at("wrist_ulnar"));
  if (std::max(wrist.first, wrist.second) == landmarks_.size()) return;
  const LimbId arm = arm_on(side);
  const auto misfit = [&](std::span<const Vec3f> frame, const Pose& pose) {
    double sum = 0.0;
    for (std::size_t i = 0; i < frame.size(); ++i)
      if (!frame[i].hasNaN() && places_[i] && only(channel_of(landmarks_[i].bone())) == only(arm))
        sum += miss(i, pose, frame[i]).squaredNorm();
    return sum;
  };
  double as_labelled = 0.0;
  double as_swapped = 0.0;
  for (const std::size_t i : sampled_frames(samples.size(), 10)) {
    const Sample& sample = samples[i];
    if (!sample.parts[index_of(arm)]) continue;
    std::vector<Vec3f> frame(sample.frame.begin(), sample.frame.end());
    std::swap(frame[wrist.first], frame[wrist.second]);
    MeasuredParts settled = sample.parts;
    settled[index_of(arm)] = false;
    as_labelled += misfit(sample.frame, sample.pose);
    as_swapped += misfit(frame, pose_of(body_.skeleton, fit(frame, sample.parts, sample.posture, settled)));
  }
  if (as_swapped < as_labelled / 2) swapped_ = wrist;
}

bool MarkerModel::is_fitted(std::size_t marker, const MeasuredParts& parts) const {
  const Channel channel = channel_of(landmarks_[marker].bone());
  return places_[marker] && parts[measured_trunk] && (channel >= Channel::trunk || parts[index_of(channel)]) &&
         (channel != Channel::head || parts[measured_head]);
}

void MarkerModel::place_markers(std::span<const Sample> samples) {
  // A marker that is further than this from its landmark is mislabelled, and must show as such in its residual.
  constexpr double furthest = 0.05;
  for (std::size_t i = 0; i < places_.size(); ++i) {
    const Channel channel = channel_of(landmarks_[i].bone());
    std::array<std::vector<double>, 3> seen;
    for (const Sample& sample : samples) {
      if (sample.frame[i].hasNaN() || (channel < Channel::trunk && !sample.parts[index_of(channel)])) continue;
      const Vec3 own = inverse(sample.pose[landmarks_[i].bone()]) * Vec3(sample.frame[i].cast<double>());
      for (std::size_t axis = 0; axis < 3; ++axis) seen[axis].push_back(own[static_cast<Eigen::Index>(axis)]);
    }
    if (seen[0].empty()) continue;
    places_[i] =
        Vec3(median_of(seen[0]).value_or(0.0), median_of(seen[1]).value_or(0.0), median_of(seen[2]).value_or(0.0));
    if (landmarks_[i].landmark->place == nullptr) continue;
    const Vec3 shift = *places_[i] - landmarks_[i].place(body_);
    *places_[i] -= shift * (1 - furthest / std::max(shift.norm(), furthest));
  }
}

/// Aligns the trunk as if it were rigid.
void MarkerModel::start_trunk(std::span<const Vec3f> frame, Posture& posture) const {
  const Pose pose = pose_of(body_.skeleton, posture);
  std::vector<std::size_t> used;
  for (std::size_t i = 0; i < frame.size(); ++i)
    if (!frame[i].hasNaN() && places_[i] && landmarks_[i].landmark->group <= MarkerGroup::thorax) used.push_back(i);
  if (used.size() < 3) return;
  Eigen::Matrix3Xd modelled(3, used.size());
  Eigen::Matrix3Xd measured(3, used.size());
  for (Eigen::Index column = 0; const std::size_t i : used) {
    modelled.col(column) = pose[landmarks_[i].bone()] * *places_[i];
    measured.col(column++) = frame[i].cast<double>();
  }
  const Eigen::Matrix4d moved = Eigen::umeyama(modelled, measured, false);
  posture.world_from_root =
      Transform{Quat(Mat3(moved.topLeftCorner<3, 3>())), moved.topRightCorner<3, 1>()} * posture.world_from_root;
}

/// Points the limb's two bones at their markers, since the fit finds only the nearest minimum.
void MarkerModel::start_limb(std::span<const Vec3f> frame, LimbId limb, Posture& posture) const {
  using enum MarkerGroup;
  const Side side = side_of(limb);
  const Pose pose = pose_of(body_.skeleton, posture);
  const auto mean = [&](const MarkerChoice& chosen) { return means_of(landmarks_, places_, frame, pose, chosen); };
  const auto hinge = mean(is_arm(limb) ? at_joint(upper_arm, forearm, side) : at_joint(thigh, shank, side));
  const auto end = mean(on_group(is_arm(limb) ? hand : foot, side));
  if (!end) return;
  const Transform chest_from_world = inverse({pose[base_joint(limb)].rotation, pose[root_joint(limb)].translation});
  const Limb bones = body_.limb(limb);
  LimbGoal goal{.position = chest_from_world * end->measured,
                .effector = inverse(pose[end_joint(limb)]) * end->modelled};
  if (hinge && is_arm(limb)) goal.swivel = swivel_towards(bones, goal, chest_from_world * hinge->measured);
  set_limb(posture, limb, solve_limb(bones, goal).angles);
}

Posture MarkerModel::fit(std::span<const Vec3f> frame, const MeasuredParts& parts, const Posture& before,
                         const MeasuredParts& parts_before) const {
  if (std::ranges::count(parts, true) == 0) return before;
  Posture start = before;
  const bool is_fresh = std::ranges::count(parts_before, true) == 0;
  if (is_fresh) start_trunk(frame, start);
  Channels moving = only(Channel::trunk) | (parts[measured_head] ? only(Channel::head) : 0);
  for (const LimbId limb : all_limbs) {
    if (!parts[index_of(limb)]) continue;
    moving |= only(limb);
    if (!parts_before[index_of(limb)]) start_limb(frame, limb, start);
  }
  std::vector<PointGoal> goals;
  for (std::size_t i = 0; i < frame.size(); ++i)
    if (const SidedLandmark& marker = landmarks_[i];
        !frame[i].hasNaN() && places_[i] &&
        (marker.landmark->group <= MarkerGroup::thorax || (moving & only(channel_of(marker.bone()))) != 0))
      goals.push_back({marker.bone(), *places_[i], frame[i].cast<double>(), marker.landmark->weight});
  return fit_points(body_, start, goals, moving, parts == parts_before ? 12 : 40);
}

}  // namespace crewfit
