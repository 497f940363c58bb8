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

}  // namespace crewfit
