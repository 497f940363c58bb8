#pragma once

#include <memory>
#include <variant>
#include "kinematics/capture/cut.h"
#include "kinematics/capture/take.h"
#include "smartobjects/control.h"
#include "smartobjects/outline.h"
#include "world/plan_failure.h"
#include "world/touch_up.h"

namespace crewfit {

// clang-format off
enum class Verb : std::uint8_t {
  reach, look, sit, stand, walk, wait,
  get, pick_up, lift, carry, put_down, move, hand_over,
  open, close, press, turn, operate,
  play, squat, kneel, lie
};
constexpr std::array<std::string_view, 22> verb_names{
    "reach", "look", "sit", "stand", "walk", "wait",
    "get", "pick_up", "lift", "carry", "put_down", "move", "hand_over",
    "open", "close", "press", "turn", "operate",
    "play", "squat", "kneel", "lie"};
// clang-format on

/// Whether the verb acts on an object, and so is planned by the Object Specific Reasoner.
constexpr bool is_reasoned(Verb verb) { return verb >= Verb::get && verb <= Verb::operate; }

/// Whether it moves an object's parts, and not the object.
constexpr bool works_parts(Verb verb) { return verb >= Verb::open && verb <= Verb::operate; }

/// Whether it takes someone down to the ground.
constexpr bool gets_down(Verb verb) { return verb >= Verb::squat; }

enum class LyingOn : std::uint8_t { back, front };
constexpr std::array<std::string_view, 2> lying_on_names{"back", "front"};

enum class Eyes : std::uint8_t { converge, parallel };
constexpr std::array<std::string_view, 2> eyes_names{"converge", "parallel"};

/// What the eyes follow during a reach.
enum class Watch : std::uint8_t { target, hand, midpoint, nothing };
constexpr std::array<std::string_view, 4> watch_names{"target", "hand", "midpoint", "nothing"};

/// A target for operating an object: a state's name, or a fraction of a moving part's range.
using Stop = std::variant<std::string, double>;

constexpr double default_lift = 0.15;

/// The choices that the user has fixed for a task on an object. The reasoner makes the rest.
struct TaskSettings {
  Purpose purpose = Purpose::move;
  bool uses_both_hands = false;
  std::string site;
  std::string grasp;
  bool may_walk = true;
  double lift = default_lift;
  std::vector<Stop> stops;
  LyingOn lying_on = LyingOn::back;

  bool operator==(const TaskSettings&) const = default;
};

class Performance;

/// The settings of a task that plays a motion capture.
struct Playback {
  std::shared_ptr<const Performance> performance;
  std::string title;
  Cut cut;
  std::optional<Vec3> position;   ///< Where it starts.
  bool blends = true;             ///< Walk to the start and blend in, rather than cut.
  std::vector<MarkedLoad> loads;  ///< In the seconds of the file.
};

struct PlayedLoad : MarkedLoad {
  bool is_whole = true;  ///< It is both taken and let go within the part of the capture that is played.
};

/// The result of playing a capture on one body.
struct PlaybackResult {
  std::vector<Alteration> alterations;
  double start = 0.0;  ///< Time of its first frame, on the timeline.
  double depth = 0.0;  ///< Deepest penetration of the scene, in metres.
  double deepest_at = 0.0;
  Range in_file;                    ///< The seconds of the file that each loop plays.
  std::vector<PlayedLoad> loads;    ///< In the seconds of the timeline, with one for each loop.
  std::optional<std::size_t> seat;  ///< The scene's seat that the performer's sitting was put in.
};

struct Task {
  Verb verb = Verb::wait;
  std::string name;
  bool is_together = false;  ///< Starts at the same time as the previous task.

  Control target;  ///< For a reach, look or walk; or an object's destination.
  LimbId limb = LimbId::right_hand;
  Grip grip = Grip::fingertip;
  std::optional<double> width;
  Watch watch = Watch::target;
  Eyes eyes = Eyes::converge;

  std::optional<double> heading;    ///< At the end of a walk.
  std::optional<std::size_t> seat;  ///< To sit on, or to walk to.

  double seconds = 0.0;                   ///< How long a wait lasts, after the event below.
  std::optional<std::size_t> member;      ///< The person waited for, or handed an object.
  std::optional<std::size_t> their_task;  ///< The task whose end is waited for; empty for all.

  std::vector<TouchUp> touch_ups;

  std::size_t object = 0;
  TaskSettings settings;
  bool is_limb_given = false;
  std::optional<std::size_t> onto;  ///< The object that it is put down on.
  std::vector<Directive> directives;

  Playback playback;
};

/// Why the reasoner rejected one way of doing a task.
struct Discrepancy {
  std::string way;  ///< "right hand at handle, adducted thumb".
  PlanFailure failure;
  double needed = 0.0;  ///< Metres for a size, and newtons for a force.
  double available = 0.0;
};

/// What the reasoner chose, and why.
struct Reasoning {
  std::vector<LimbId> limbs;
  std::string site;
  std::string grasp;
  std::string first_grasp;  ///< The initial grasp, if there was a regrasp.
  std::optional<bool> is_stable;
  double squeeze = 0.0;
  std::string state;  ///< The object's final state.
  std::vector<std::string> reasons;
  std::vector<Discrepancy> discrepancies;
};

struct TaskOutcome {
  double start = 0.0;
  double end = 0.0;
  std::optional<PlanFailure> failure;
};

}  // namespace crewfit
