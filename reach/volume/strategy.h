#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/geometry/mesh.h"
#include "world/stated_posture.h"

namespace crewfit {

class Keys;

enum class Start : std::uint8_t { usual, tiptoe, kneel, step };
constexpr std::array<std::string_view, 4> start_names{"usual", "tiptoe", "kneel", "step"};

enum class MobilePart : std::uint8_t { shoulders, spine, twist, hips, legs };
constexpr std::array<std::string_view, 5> mobile_names{"shoulders", "spine", "twist", "hips", "legs"};

/// A reach strategy: a starting posture and the body parts that may move. It includes the strategy that it extends.
struct Strategy {
  std::string name;
  std::string extends;
  double cost = 10.0;
  std::optional<bool> is_seated;  ///< Whether it is for seated or standing people; empty for both.
  Start start = Start::usual;
  std::string posture;   ///< The name of a saved posture that replaces `start`.
  StatedPosture stated;  ///< That posture, once it has been looked up.
  std::array<bool, mobile_names.size()> moves{};
  double crouch = 0.0;  ///< How far the pelvis may sink, as a share of stature.
  Colour colour{0.45F, 0.5F, 0.58F};

  bool starts_as_usual() const { return start == Start::usual && posture.empty(); }
  bool operator==(const Strategy&) const = default;
};

/// The built-in strategies, from data/body/strategies.json.
const std::vector<Strategy>& shipped_strategies();

/// A strategy takes what it does not state from the one among `known` that it extends.
void strategy_keys(Keys& keys, Strategy& strategy, std::span<const Strategy> known);

/// The named strategy, then the one that it extends, and so on.
std::vector<Strategy> lineage_of(std::span<const Strategy> known, std::string name);

/// The name of the strategy with the same freedom as a reach check.
constexpr std::string_view usual_strategy(bool is_seated) { return is_seated ? "seated_lean" : "crouch"; }

/// The first four are in the order of `LimbId`.
enum class VolumeLimb : std::uint8_t {
  left_hand,
  right_hand,
  left_foot,
  right_foot,
  left_knee,
  right_knee,
  both_hands
};
constexpr std::array<std::string_view, 7> volume_limb_names{"left_hand", "right_hand", "left_foot", "right_foot",
                                                            "left_knee", "right_knee", "both_hands"};

constexpr bool is_by_hand(VolumeLimb limb) { return limb <= VolumeLimb::right_hand || limb == VolumeLimb::both_hands; }

/// What counts as reaching a point.
struct ReachTerms {
  VolumeLimb limb = VolumeLimb::right_hand;
  Grip grip = Grip::fingertip;    ///< Used for hands only.
  std::optional<Vec3> direction;  ///< The world direction that the hand must point in.
  double load = 0.0;              ///< Kilograms in the hand, or shared by both.
  double seconds = 0.0;           ///< How long the reach is held.
  double apart = 0.25;            ///< Metres between the hands, for `both_hands`.
  bool with_obstacles = true;     ///< The floor and the body itself always count.
  bool is_quick = false;          ///< Few starts are tried, which understates reach near obstacles.

  bool operator==(const ReachTerms&) const = default;
};

}  // namespace crewfit
