#pragma once

#include "kinematics/body/body.h"
#include "kinematics/capture/joint_map.h"

namespace crewfit {

/// A span of a capture in which a part of the body was not measured. `part` is as in an `Alteration`.
struct UnseenSpan {
  std::string_view part;
  Range seconds;
};

/// How well a fitted body follows one marker.
struct MarkerResidual {
  std::string label;
  std::string landmark;  ///< Empty if the marker is not used.
  double seen = 0.0;     ///< The share of frames that have it.
  double stray = 0.0;    ///< The share in which it was too far from its neighbours to be believed.
  double mean = 0.0;     ///< Metres.
  double worst = 0.0;
};

/// What is known of a capture beyond its joints' motion.
struct CaptureSource {
  std::optional<std::pair<Sex, Dimensions>> performer;
  std::vector<UnseenSpan> unseen;
  std::vector<MarkerResidual> markers;  ///< Empty unless the motion was fitted to markers.
  std::optional<double> marker_unit;    ///< Metres in the unit of their file.
};

/// What the user has specified about a motion file. The rest is inferred.
struct CaptureHints {
  GivenJoints joints;
  std::optional<double> metres_per_unit;
  std::optional<Vec3> up;
  /// Metres per unit as the file states it. Used only if it gives the performer a human size.
  std::optional<double> stated_unit;
  CaptureSource source;
};

/// One frame on the intermediate skeleton (Monzani et al. 2000), which has the performer's sizes and Crewfit's axes.
/// Rotations are in the world frame, and are the identity when standing with the arms hanging.
struct IntermediatePose {
  struct Limb {
    Quat upper = Quat::Identity();
    double flexion = 0.0;
    Transform end;
  };

  Transform pelvis;  ///< Midway between the hips.
  Quat chest = Quat::Identity();
  Quat head = Quat::Identity();
  PerLimb<Limb> limbs;
};

/// A motion capture with its joint map, units and rest pose: the source for retargeting.
class Performance {
 public:
  /// Longer captures are refused, since each retargeted frame takes a kilobyte.
  static constexpr std::size_t frame_limit = 2'000'000;

  static Result<Performance> from(Bvh bvh, const std::string& file, const CaptureHints& hints = {});

  const Bvh& bvh() const { return bvh_; }
  const JointMap& map() const { return map_; }
  const CaptureSource& source() const { return source_; }
  double metres_per_unit() const { return metres_per_unit_; }
  const Quat& world_from_file() const { return world_from_file_; }
  /// The up direction, in the file's axes.
  Vec3 up() const { return world_from_file_.conjugate() * Vec3::UnitZ(); }
  /// Thigh and shank, in metres.
  double leg_length() const { return leg_length_ * metres_per_unit_; }
  /// Earlier frames are a pose that was added for calibration.
  std::size_t first_real_frame() const { return first_real_frame_; }

  /// Every joint of the file, in metres with z up.
  std::vector<Transform> pose_at(std::size_t frame) const;
  IntermediatePose at(std::size_t frame) const { return segments_of(pose_at(frame)); }

  /// The body that was sized to the markers, or else the average person with legs as long as the performer's.
  Body body(std::optional<Sex> sex = {}) const;

 private:
  using Poses = std::vector<std::vector<Transform>>;

  Vec3 bone(std::span<const Transform> pose, LimbId limb, std::size_t link) const;
  Vec3 trunk_line(std::span<const Transform> pose) const;
  Vec3 hip_line(std::span<const Transform> pose) const;
  double uprightness(std::span<const Transform> pose) const;
  IntermediatePose segments_of(std::span<const Transform> pose) const;
  Vec3 find_up(const Poses& poses, std::span<const Transform> zero) const;
  void align_with(std::span<const Transform> pose, bool is_zero_pose);
  void find_hinges(const Poses& poses);
  void level_feet();
  void find_first_real_frame();

  Bvh bvh_;
  JointMap map_{};
  CaptureSource source_;
  double leg_length_ = 0.0;
  double metres_per_unit_ = 1.0;
  Quat world_from_file_ = Quat::Identity();
  EnumArray<Role, Quat, role_names.size()> joint_from_segment_{};
  PerLimb<Vec3> hinge_axes_{};  ///< In the frame of the file's shoulder or hip.
  std::size_t first_real_frame_ = 0;
};

/// Thigh plus shank, in metres.
double leg_length(const Body& body);

}  // namespace crewfit
