#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace crewfit {

/// What retargeting preserves: the performer's joint angles, or the positions of their hands and feet.
enum class RetargetMode : std::uint8_t { posture, places };
constexpr std::array<std::string_view, 2> retarget_mode_names{"posture", "places"};

/// How much of a capture is played, and how.
struct Cut {
  double from = 0.0;  ///< Seconds into the file.
  std::optional<double> to;
  std::size_t loops = 1;
  RetargetMode keep = RetargetMode::posture;

  bool operator==(const Cut&) const = default;
};

enum class Hands : std::uint8_t { both, left, right };
constexpr std::array<std::string_view, 3> hands_names{"both", "left", "right"};

/// A load that the performer holds for part of a capture.
struct MarkedLoad {
  double from = 0.0;  ///< Seconds: when it is taken, and when it is let go.
  double to = 0.0;
  double kilograms = 0.0;
  Hands hands = Hands::both;

  bool operator==(const MarkedLoad&) const = default;
};

}  // namespace crewfit
