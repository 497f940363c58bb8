#pragma once

#include <functional>

#include "behaviors/live/calibration.h"
#include "devices/drivers/source.h"

namespace crewfit {

/// A sensor's offset from its default site: metres ahead, to the left and up in the T-pose. All are estimates for an
/// average adult.
struct Mount {
  std::string_view option;
  std::string_view name;
  std::array<double, 3> shift{};
};

/// The first mount of each option is the default. A hand's offset is for the left hand.
constexpr auto known_mounts = std::to_array<Mount>({{"head", "crown"},
                                                    {"head", "forehead", {0.085, 0, -0.06}},
                                                    {"head", "headset", {0.13, 0, -0.11}},
                                                    {"waist", "sacrum"},
                                                    {"waist", "buckle", {0.24, 0, 0}},
                                                    {"hands", "palms"},
                                                    {"hands", "backs", {0, 0, 0.05}},
                                                    {"hands", "wrists", {0, -0.075, 0.05}}});
constexpr std::array<std::string_view, 3> mount_options{"head", "waist", "hands"};

/// Converts sensors that are worn elsewhere into equivalent ones on the crown, the sacrum and the palms. Recording
/// comes after this, so a replay needs no mount options.
class MountCorrector {
 public:
  using Passed = std::function<void(const SensorFrame&)>;

  /// Takes the source's `mount_options`: each is a known mount, or three numbers.
  explicit MountCorrector(Source& source);

  /// If any sensor has an offset, frames are buffered until the T-pose gives its orientation.
  void see(const SensorFrame& frame, const Passed& passed);

  /// Why frames are waiting; empty if they are not.
  std::string wait_reason() const { return to_usual_ ? "" : wait_.wait_reason(); }

 private:
  PerSensor<Vec3> shifts_;
  TPoseBuffer wait_;
  std::optional<PerSensor<Vec3>> to_usual_;  ///< In each sensor's own frame, by the source's order.
};

}  // namespace crewfit
