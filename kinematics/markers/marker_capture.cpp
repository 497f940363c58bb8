#include "kinematics/markers/marker_capture.h"

#include <fmt/format.h>

#include <ranges>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "kinematics/formats/bvh_builder.h"
#include "kinematics/markers/marker_model.h"

namespace crewfit {
namespace {

constexpr std::string_view map_advice = R"(A map's "markers" can say where each label is)";

/// In metres. Neither skin nor a pose estimator's error takes two markers this far from a body that fits.
constexpr double mislabelled = 0.1;

std::optional<SidedLandmark> landmark_of(std::string_view label, const GivenLandmarks& given, bool keypoints) {
  auto found = given.find(label);
  if (found == given.end())
    found = std::ranges::find_if(given, [&](const auto& one) { return matches_pattern(one.first, label); });
  return found == given.end() ? landmark_for(label, keypoints) : found->second;
}

std::string performer_of(const std::string& label) { return label.substr(0, label.rfind(':') + 1); }

/// Two people's markers are told apart by their prefixes, and must not be fitted as one.
Status expect_one_performer(const MarkerTrial& trial, const std::string& file) {
  std::map<std::string, int> counts;
  for (const std::string& label : trial.labels) ++counts[performer_of(label)];
  std::erase_if(counts, [](const auto& one) { return one.first.empty() || one.second < 4; });
  if (counts.size() < 2) return Done{};
  return Error{file, "",
               fmt::format(R"(it has the markers of {} and of {}; leave one out with "markers": {{"{}*": "none"}})",
                           counts.begin()->first, counts.rbegin()->first, counts.rbegin()->first)};
}

/// The stated unit if it gives a person's size, and otherwise the first common one that does.
Result<double> marker_unit(double stature, const MarkerTrial& trial, const CaptureHints& hints,
                           const std::string& file) {
  constexpr Range of_people{1.2, 2.25};
  const double stated = hints.metres_per_unit.value_or(trial.metres_per_unit.value_or(1.0));
  for (const double unit : {stated, 1.0, 0.001, 0.01, 0.0254})
    if (of_people.contains(stature * unit) && (unit == stated || !hints.metres_per_unit)) return unit;
  return Error{file, "",
               fmt::format(R"(its markers give a stature of {:.3g} m, and Crewfit's bodies are from {} to {} m)",
                           stature * stated, of_people.low, of_people.high)};
}

/// The joints that a `JointMap` names, each after its parent. The chest, head and shoulders travel, since the joints
/// that carry them are left out.
class RoleSkeleton {
 public:
  RoleSkeleton(const Body& body, GivenJoints& roles) : skeleton_(body.skeleton) {
    const std::size_t pelvis = add(roles, Role::pelvis, Joint::humanoid_root, std::nullopt, true);
    const std::size_t chest = add(roles, Role::chest, Joint::vt1, pelvis, true);
    add(roles, Role::head, Joint::skullbase, chest, true);
    for (const LimbId limb : all_limbs) {
      std::size_t parent = is_arm(limb) ? chest : pelvis;
      for (std::size_t link = 0; link < 3; ++link)
        parent = add(roles, role_in(limb, link), root_joint(limb) + link, parent, link == 0 && is_arm(limb));
    }
  }

  const Bvh& bvh() const { return bvh_; }

  std::vector<double> values_of(const Pose& pose) const {
    std::vector<Transform> own(joints_.size());
    std::ranges::transform(joints_, own.begin(), [&](Joint joint) { return pose[joint]; });
    return channel_values_in_world(bvh_, std::move(own));
  }

 private:
  std::size_t add(GivenJoints& roles, Role role, Joint joint, std::optional<std::size_t> parent, bool travels) {
    const Vec3 offset = skeleton_.rest[joint] - skeleton_.rest[parent ? joints_[*parent] : joint];
    joints_.push_back(joint);
    return *(roles[role] = add_joint(bvh_, std::string(role_names[index_of(role)]), parent, offset, travels));
  }

  const Skeleton& skeleton_;
  Bvh bvh_;
  std::vector<Joint> joints_;
};

std::vector<UnseenSpan> unseen_spans(std::span<const MeasuredParts> frames, double frame_seconds) {
  std::vector<UnseenSpan> spans;
  for (std::size_t part = 0; part < measured_part_names.size(); ++part) {
    // A hand or foot is not named again when its whole limb is missing.
    const auto is_lacking = [&](std::size_t i) {
      return !frames[i][part] &&
             (part < all_limbs.size() || part >= measured_trunk || frames[i][part - all_limbs.size()]);
    };
    for (std::size_t i = 0; i < frames.size(); ++i) {
      if (!is_lacking(i)) continue;
      const double time = static_cast<double>(i) * frame_seconds;
      if (i == 0 || !is_lacking(i - 1)) spans.push_back({measured_part_names[part], {time, time}});
      spans.back().seconds.high = time;
    }
  }
  return spans;
}

/// Fits every frame from the one before. Long trials are cut into pieces that are fitted side by side.
class TrialFitter {
 public:
  TrialFitter(const MarkerModel& model, const RoleSkeleton& skeleton, std::span<const SidedLandmark> landmarks,
              const MarkerTrial& trial, const std::vector<bool>& is_measured)
      : model_(model),
        skeleton_(skeleton),
        trial_(trial),
        is_measured_(is_measured),
        parts_(trial.frames.size()),
        frames_(trial.frames.size()),
        far_markers_(trial.frames.size()),
        misses_((trial.frames.size() + piece - 1) / piece) {
    for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i] = measured_parts(landmarks, trial.frames[i]);
    parallel_for(misses_.size(), [&](std::size_t i) { fit_piece(i); });
    discard_misfits();
  }

  std::span<const MeasuredParts> parts() const { return parts_; }
  std::vector<std::vector<double>> take_frames() { return std::move(frames_); }

  void describe(std::size_t marker, MarkerResidual& residual) const {
    double count = 0.0;
    for (const std::vector<Misses>& misses : misses_) {
      count += misses[marker].count;
      residual.mean += misses[marker].sum;
      residual.worst = std::max(residual.worst, misses[marker].worst);
    }
    residual.mean /= std::max(count, 1.0);
    residual.seen = count / static_cast<double>(parts_.size());
  }

 private:
  static constexpr std::size_t piece = 4000;

  struct Misses {
    double count = 0.0;
    double sum = 0.0;
    double worst = 0.0;
  };

  /// Pose estimators swap left and right for a while, which keeps the distances that would give a stray away.
  void discard_misfits() {
    constexpr double longest_glitch = 0.1;
    for (auto first = far_markers_.begin(); first != far_markers_.end();) {
      first = std::find_if(first, far_markers_.end(), [](int count) { return count > 1; });
      const auto last = std::find_if(first, far_markers_.end(), [](int count) { return count <= 1; });
      if (static_cast<double>(last - first) * trial_.frame_seconds > longest_glitch)
        for (MeasuredParts& parts : std::span(parts_.begin() + (first - far_markers_.begin()), last - first))
          parts[measured_trunk] = false;
      first = last;
    }
  }

  void fit_piece(std::size_t index) {
    const std::size_t markers = trial_.labels.size();
    const std::size_t first = index * piece;
    misses_[index].resize(markers);
    // A piece that starts with a part missing takes it from the fullest frame that is nearest.
    const auto fullness = [&](std::size_t i) {
      return std::pair(std::ranges::count(parts_[i], true),
                       -std::abs(static_cast<double>(i) - static_cast<double>(first)));
    };
    const std::size_t fullest = std::ranges::max(std::views::iota(std::size_t{0}, parts_.size()), {}, fullness);
    Posture posture = model_.fit(trial_.frames[fullest], parts_[fullest], standing_posture(model_.body()), {});
    MeasuredParts before = fullest == first ? parts_[first] : MeasuredParts{};
    for (std::size_t frame = first; frame < std::min(first + piece, parts_.size()); ++frame) {
      posture = model_.fit(trial_.frames[frame], parts_[frame], posture, std::exchange(before, parts_[frame]));
      const Pose pose = pose_of(model_.body().skeleton, posture);
      frames_[frame] = skeleton_.values_of(pose);
      for (std::size_t i = 0; i < markers; ++i) {
        if (!is_measured_[frame * markers + i] || !model_.is_fitted(i, parts_[frame])) continue;
        const double miss = model_.miss(i, pose, trial_.frames[frame][i]).norm();
        far_markers_[frame] += miss > mislabelled ? 1 : 0;
        Misses& own = misses_[index][i];
        own = {own.count + 1, own.sum + miss, std::max(own.worst, miss)};
      }
    }
  }

  const MarkerModel& model_;
  const RoleSkeleton& skeleton_;
  const MarkerTrial& trial_;
  const std::vector<bool>& is_measured_;
  std::vector<MeasuredParts> parts_;
  std::vector<std::vector<double>> frames_;
  std::vector<int> far_markers_;             ///< In each frame.
  std::vector<std::vector<Misses>> misses_;  ///< For each piece and marker.
};

/// A body that is far from most of its markers has been given the wrong ones, and its angles would mean nothing.
Status expect_a_fit(std::span<const MarkerResidual> residuals, const std::string& file) {
  constexpr double furthest = 0.06;
  std::vector<std::string_view> far;
  for (const MarkerResidual& one : residuals)
    if (one.mean > furthest) far.emplace_back(one.label);
  if (4 * far.size() <= residuals.size() &&
      std::ranges::count_if(residuals, [](const MarkerResidual& one) { return one.mean > mislabelled; }) < 2)
    return Done{};
  return Error{file, "",
               fmt::format("no body comes within {:.0f} mm of {}; are left and right swapped, or other labels, or is "
                           "an axis mirrored? {}",
                           1000 * furthest, fmt::join(far, ", "), map_advice)};
}

}  // namespace

LabelFilter known_labels(const GivenLandmarks& given) {
  return [&given](std::string_view label) { return landmark_of(label, given, false).has_value(); };
}

Result<Bvh> fit_markers(MarkerTrial trial, const GivenLandmarks& given, const std::string& file, CaptureHints& hints) {
  if (const Status alone = expect_one_performer(trial, file); !alone) return alone.error();
  std::vector<SidedLandmark> landmarks;
  landmarks.reserve(trial.labels.size());
  const bool keypoints = are_keypoints(trial.labels);
  for (const std::string& label : trial.labels) landmarks.push_back(*landmark_of(label, given, keypoints));
  const std::optional<double> stature = stature_from(landmarks, trial);
  const auto places_a_part = [&](const std::vector<Vec3f>& frame) {
    const MeasuredParts parts = measured_parts(landmarks, frame);
    return parts[measured_trunk] || std::ranges::count(std::span(parts).first(all_limbs.size()), true) > 0;
  };
  if (!stature || std::ranges::none_of(trial.frames, places_a_part))
    return Error{
        file, "",
        fmt::format(
            "too few markers are known to place a body. Not known: {}. {}",
            fmt::join(std::span(trial.other_labels).first(std::min<std::size_t>(trial.other_labels.size(), 12)), ", "),
            map_advice)};
  const Result<double> unit = marker_unit(*stature, trial, hints, file);
  if (!unit) return unit.error();
  for (std::vector<Vec3f>& frame : trial.frames)
    for (Vec3f& point : frame) point *= static_cast<float>(*unit);

  const std::vector<std::size_t> strays = remove_strays(landmarks, trial);
  const std::vector<bool> is_measured = bridge_gaps(trial);
  const MarkerModel model(landmarks, trial, *stature * *unit);
  const RoleSkeleton skeleton(model.body(), hints.joints);
  TrialFitter fitter(model, skeleton, landmarks, trial, is_measured);

  CaptureSource& source = hints.source;
  source = {std::pair(model.body().sex, model.measured_dimensions()),
            unseen_spans(fitter.parts(), trial.frame_seconds)};
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    const double stray = static_cast<double>(strays[i]) / static_cast<double>(trial.frames.size());
    fitter.describe(i, source.markers.emplace_back(MarkerResidual{trial.labels[i], landmarks[i].name(), 0.0, stray}));
  }
  if (const Status fits = expect_a_fit(source.markers, file); !fits) return fits.error();
  if (const auto& pair = model.swapped_markers())
    return Error{file, "",
                 fmt::format("the arm fits far better with {} and {} swapped. {}", trial.labels[pair->first],
                             trial.labels[pair->second], map_advice)};
  for (const std::string& label : trial.other_labels) source.markers.push_back({label});
  source.marker_unit = *unit;
  hints.metres_per_unit = 1.0;

  Bvh bvh = skeleton.bvh();
  bvh.frames = fitter.take_frames();
  bvh.frame_seconds = trial.frame_seconds;
  bvh.stride = trial.stride;
  bvh.shortfall = trial.shortfall;
  return bvh;
}

}  // namespace crewfit
