#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "kinematics/body/grasp_type.h"

namespace crewfit {

class JsonReader;

// Task outlines for the Object Specific Reasoner (Douville et al. 1996, section 3.2), from data/tasks/outlines.json.

/// The motion primitives that every outline expands into.
enum class Motion : std::uint8_t {
  reach,
  look,
  grasp,
  raise,
  regrasp,
  bring,
  hoist,
  go,
  set_down,
  offer,
  pass,
  follow,
  release,
  rest
};
constexpr std::array<std::string_view, 14> motion_names{"reach", "look",   "grasp",   "raise",    "regrasp",
                                                        "bring", "hoist",  "go",      "set_down", "offer",
                                                        "pass",  "follow", "release", "rest"};

/// A task's decomposition into steps. Each step names a motion or another outline, which "look" may accompany.
struct Outline {
  std::string task;
  std::vector<std::vector<std::string>> steps;

  bool operator==(const Outline&) const = default;
};

/// One motion primitive of an expanded outline, and whether the gaze follows it.
struct Directive {
  Motion motion = Motion::reach;
  bool looks = false;
};

constexpr std::size_t directive_limit = 200;

/// Expands a task into motion primitives. The object's own outlines override its category's, and those override the
/// parent category's. An error's `where` is the name of the faulty outline.
Result<std::vector<Directive>> expand(const std::string& task, const std::string& category,
                                      const std::vector<Outline>& own);

bool has_outline(const std::string& task, const std::string& category, const std::vector<Outline>& own);

std::vector<Outline> read_outlines(const JsonReader& in);

std::vector<std::string> category_names();

/// Whether the category is `parent` or a descendant of it.
bool is_kind_of(const std::string& category, std::string_view parent);

enum class Purpose : std::uint8_t { use, move };
constexpr std::array<std::string_view, 2> purpose_names{"use", "move"};

/// How candidate grasps are ranked, for one category of object and one purpose.
struct GraspPreference {
  bool wants_dominant_hand = false;  ///< Otherwise the nearer.
  bool wants_handle = false;         ///< Otherwise the nearest site.
  bool is_from_the_side = false;
  bool stays_upright = false;
  std::vector<const GraspType*> grasps;  ///< The best first.
  std::string reason;
};

const GraspPreference& preference_for(const std::string& category, Purpose purpose);

/// The grasps for picking something off a surface that leaves no room to wrap the fingers round it.
const std::vector<const GraspType*>& pinches();

/// The default grasps for a handle, knob or lever.
const std::vector<const GraspType*>& working_grasps();

}  // namespace crewfit
