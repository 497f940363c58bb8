#pragma once

#include "kinematics/ik/point_fit.h"
#include "kinematics/markers/marker_paths.h"

namespace crewfit {

/// A body of the performer's size, with the place of each marker on it.
class MarkerModel {
 public:
  /// Sizes the body and places the markers from a sample of the frames, by turns with fitting their postures, as in
  /// OpenSim's scaling. No standing trial is needed. The trial is in metres, and the landmarks must outlive this.
  MarkerModel(std::span<const SidedLandmark> landmarks, const MarkerTrial& trial, double stature);

  const Body& body() const { return body_; }
  const Dimensions& measured_dimensions() const { return known_; }

  /// The posture for one frame. Parts that it lacks stay as in `before`. So do the others to begin with, unless that
  /// frame lacked them.
  Posture fit(std::span<const Vec3f> frame, const MeasuredParts& parts, const Posture& before,
              const MeasuredParts& parts_before) const;

  /// From where a marker is on the posed body to where it was measured.
  Vec3 miss(std::size_t marker, const Pose& pose, const Vec3f& measured) const {
    return measured.cast<double>() - pose[landmarks_[marker].bone()] * *places_[marker];
  }
  /// Whether a frame with these parts is fitted to the marker.
  bool is_fitted(std::size_t marker, const MeasuredParts& parts) const;

  /// The two markers of a wrist, if the arm fits much better with them swapped. Their own residuals cannot show it.
  const std::optional<std::pair<std::size_t, std::size_t>>& swapped_markers() const { return swapped_; }

 private:
  struct Sample {
    std::span<const Vec3f> frame;
    MeasuredParts parts;
    Posture posture;
    Pose pose;
  };

  void make_body_from_known();
  void resize(std::span<const Sample> samples);
  void look_for_a_swap(std::span<const Sample> samples, Side side);
  void place_markers(std::span<const Sample> samples);
  void start_trunk(std::span<const Vec3f> frame, Posture& posture) const;
  void start_limb(std::span<const Vec3f> frame, LimbId limb, Posture& posture) const;

  std::span<const SidedLandmark> landmarks_;
  Sex sex_;
  Dimensions known_;
  Body body_;
  std::vector<std::optional<Vec3>> places_;  ///< In each marker's bone's frame.
  std::optional<std::pair<std::size_t, std::size_t>> swapped_;
};

/// The stature of an average body whose segments are as long as the markers', in the trial's unit. Empty if no two
/// markers on one segment are far enough apart to tell.
std::optional<double> stature_from(std::span<const SidedLandmark> landmarks, const MarkerTrial& trial);

}  // namespace crewfit
