#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/checks/check_spec.h"
#include "analysis/volumes/volume_terms.h"
#include "core/io/files.h"
#include "core/scene/model.h"
#include "kinematics/anthropometry/sampling.h"
#include "kinematics/body/body.h"
#include "world/stated_posture.h"

#include "kinematics/capture/joint_map.h"
#include "smartobjects/moving_part.h"
#include "smartobjects/seat.h"
#include "smartobjects/smart_object.h"
#include "study/document/view_spec.h"
#include "world/task.h"
#include "world/work.h"

namespace crewfit {

constexpr int study_format_version = 1;

/// A translation of some parts of a mesh from their positions in its file.
struct PartShift {
  std::vector<Reference> parts;
  Vec3 by = Vec3::Zero();  ///< In the object's frame.

  bool operator==(const PartShift&) const = default;
};

/// Triangles of a mesh's part that become a part of their own.
struct PartSplit {
  Reference part;
  std::string name;
  std::optional<Vec3> at;        ///< In the object's frame. If empty, each connected component becomes a part.
  std::optional<double> radius;  ///< Takes triangles wholly within it; if empty, the component nearest `at`.

  bool operator==(const PartSplit&) const = default;
};

struct MeshSpec {
  Reference file;
  std::optional<double> metres_per_unit;  ///< This, `up` and `forward` default to what the file states.
  std::optional<Axis> up;
  std::optional<Axis> forward;
  std::vector<Reference> hide;
  std::vector<Reference> see_through;
  std::vector<Reference> invisible;
  std::vector<PartShift> moved;
  std::string encoding;
  std::vector<PartSplit> split;

  bool operator==(const MeshSpec&) const = default;
};

/// A named point or part that can be reached, seen or grasped. Vectors are in the object's frame.
struct SiteSpec {
  std::string name;
  std::optional<Vec3> position;
  std::optional<Reference> part;
  std::optional<Grip> grip;
  std::optional<Reference> on;  ///< The part whose surface the position must lie on.
  std::optional<Vec3> axis;
  std::optional<Vec3> front;
  bool is_handle = false;
  double force = 0.0;
  std::optional<Vec3> push;
  std::size_t zone = 0;

  bool operator==(const SiteSpec&) const = default;
};

struct AdjusterSpec {
  std::string name;
  std::vector<Reference> parts;
  Vec3 axis = Vec3::UnitX();  ///< In the seat's frame.
  Range range;

  bool operator==(const AdjusterSpec&) const = default;
};

struct SeatSpec {
  Seat seat;
  std::vector<Reference> parts;
  bool cushions = false;  ///< Generate a plain pan and backrest, sized to the seat, as the object's shape.
  bool is_by_h_point = false;
  double recline = 0.0;  ///< Extra backrest tilt, already included in `seat.back_angle`.
  std::vector<AdjusterSpec> adjusters;

  bool operator==(const SeatSpec&) const = default;
};

struct MovingPartSpec {
  std::string name;
  MovingPart part;
  std::vector<Reference> parts;  ///< If empty, the whole object moves.
  std::string on;                ///< The parent: an earlier moving part that carries this one.

  bool operator==(const MovingPartSpec&) const = default;
};

constexpr Colour plain_colour{0.66F, 0.68F, 0.71F};

struct ObjectSpec;

/// A smart-object file, and the object that it alone describes.
struct UsedObject {
  Reference file;
  std::shared_ptr<const ObjectSpec> object;

  bool operator==(const UsedObject& other) const { return file == other.file; }
};

/// An object in the scene, with the keys of its smart-object file, if it has one, merged in.
struct ObjectSpec {
  std::string name;
  std::optional<Reference> parent;
  Vec3 position = Vec3::Zero();
  Vec3 rotation = Vec3::Zero();  ///< About fixed x, then y, then z.
  std::optional<MeshSpec> mesh;
  std::optional<Vec3> box;
  std::optional<Vec2> cylinder;  ///< Diameter, and height along z.
  std::optional<double> sphere;  ///< Diameter.
  std::optional<Colour> colour;
  bool hide = false;
  bool see_through = false;
  bool invisible = false;
  std::vector<SiteSpec> sites;
  std::optional<SeatSpec> seat;
  std::optional<UsedObject> use;
  std::vector<MovingPartSpec> moving_parts;
  Affordances affordances;
  Origin origin;

  bool has_plain_shape() const { return box || cylinder || sphere || (seat && seat->cushions); }
  Transform parent_from_object() const { return {from_fixed_angles(rotation), position}; }

  bool operator==(const ObjectSpec&) const = default;
};

/// A boundary manikin: one `member`, counted from 1, of the family that encloses `share` of the population.
struct BoundarySpec {
  double share = 90.0;  ///< Per cent.
  std::vector<std::size_t> dimensions{cockpit_dimensions.begin(), cockpit_dimensions.end()};
  std::size_t member = 1;

  bool operator==(const BoundarySpec&) const = default;
};

struct SyntheticSpec {
  std::uint64_t seed = 1;
  std::uint64_t number = 1;

  bool operator==(const SyntheticSpec&) const = default;
};

struct BodySpec {
  std::optional<Sex> sex;
  std::optional<double> percentile;
  Dimensions dimensions;
  std::optional<BoundarySpec> boundary;
  std::optional<SyntheticSpec> synthetic;
  double age = default_age;
  std::optional<Reference> population;
  std::optional<Reference> survey;
  Reference subject;
  Origin origin;

  bool operator==(const BodySpec&) const = default;
};

/// The user's overrides for a motion capture's joint map, unit and up axis.
struct JointMapSpec {
  EnumArray<Role, Reference, role_names.size()> joints;  ///< An empty name is detected automatically.
  std::optional<double> metres_per_unit;
  std::optional<Axis> up;
  std::optional<double> rate;                ///< Frames a second.
  std::map<std::string, Reference> markers;  ///< For a marker's label, the landmark that it is on.

  bool operator==(const JointMapSpec&) const = default;
};

struct PlaySpec {
  Reference file;
  Cut cut;
  std::optional<Vec3> position;
  bool blends = true;
  std::optional<Reference> map;
  JointMapSpec corrections;  ///< These override the `map` file.
  std::vector<MarkedLoad> loads;

  bool operator==(const PlaySpec&) const = default;
};

struct TaskSpec {
  Verb verb = Verb::wait;
  std::string name;
  bool is_together = false;
  TargetSpec target;  ///< A sit names a seat, and a walk may; a wait names a crew member or nobody.
  std::optional<LimbId> limb;
  std::optional<Grip> grip;
  std::optional<double> width;
  Watch watch = Watch::target;
  Eyes eyes = Eyes::converge;
  std::optional<double> heading;
  double seconds = 0.0;
  std::optional<Reference> their_task;
  std::vector<TouchUp> touch_ups;
  Origin origin;
  TaskSettings settings;
  std::optional<TargetSpec> destination;  ///< Where a thing is taken, or whom it is handed to.
  PlaySpec play;

  bool operator==(const TaskSpec&) const = default;
};

constexpr std::array<std::string_view, 2> side_names{"left", "right"};

struct MemberSpec {
  std::string name;
  BodySpec body;
  Kit kit;
  Mobility mobility;
  std::optional<Reference> seat;
  Harness harness = Harness::none;
  std::optional<Vec2> seat_position;  ///< If empty, the seat search chooses it.
  Vec3 position = Vec3::Zero();
  double heading = 0.0;
  std::variant<StatedPosture, Reference> posture;
  Pins pins;
  std::vector<TaskSpec> tasks;
  Origin origin;
  Side dominant = Side::right;
  SeatChoice seat_choice;
  Work work;
  std::optional<Reference> figure;
  HoldingSpec holding;
  SittingPosture sitting = SittingPosture::natural;
  GroundStance stance = GroundStance::stand;

  bool operator==(const MemberSpec&) const = default;
};

constexpr std::array<std::string_view, 4> travel_end_names{"back", "forward", "down", "up"};

/// A design variable that the search for a fix may change: a translation, or extra seat travel.
struct ChangeSpec {
  std::string name;
  std::vector<Reference> move;  ///< Objects, their parts, or sites.
  Vec3 along = Vec3::UnitX();   ///< In the world frame.
  Reference seat;               ///< If `move` is empty, the seat whose travel is extended.
  std::size_t end = 0;          ///< Which end of that travel: an index into `travel_end_names`.
  Range range;
  double cost = 1.0;
  std::vector<Reference> on;   ///< Instead of `along`: parts over whose surface it may go, in any direction.
  std::vector<Reference> off;  ///< Or parts from whose surface it may stand straight out.
  double spacing = 0.025;      ///< With `on`, the gap to keep from all else there. The default is an assumption.

  bool operator==(const ChangeSpec&) const = default;
};

/// Accommodation target: the shares of women and of men, in that order, who must pass every check.
using FitTarget = std::array<std::optional<double>, 2>;

/// The settings of a fit trial: whom to try in the place of the member `who`, and what a fix may change.
struct FitSpec {
  struct Filter {
    std::size_t dimension = 0;
    Range range;

    bool operator==(const Filter&) const = default;
  };

  Reference who;
  std::vector<Reference> surveys;
  std::size_t sample = 0;
  std::uint64_t seed = 1;
  std::optional<Sex> sex;
  std::optional<double> women;
  std::vector<Filter> filters;
  FitTarget target;
  std::vector<ChangeSpec> changes;

  bool operator==(const FitSpec&) const = default;
};

struct NamedPosture {
  std::string name;
  StatedPosture stated;

  bool operator==(const NamedPosture&) const = default;
};

struct BodyEnd {
  Reference who;
  Reference region;  ///< Empty for the whole body.

  bool operator==(const BodyEnd&) const = default;
};

/// One end of a distance measure: a world point, an object or some of its parts, or a person.
using EndSpec = std::variant<Vec3, Reference, BodyEnd>;

struct MeasureSpec {
  std::string name;
  std::array<EndSpec, 2> ends;

  bool operator==(const MeasureSpec&) const = default;
};

struct VolumeSpec {
  std::string name;
  Reference who;
  Reference strategy;  ///< If empty, the strategy that matches a reach check.
  ReachTerms terms;
  std::optional<int> depth;
  std::optional<std::array<Vec3, 2>> box;
  std::optional<Colour> colour;
  std::optional<Cohort> cohort;
  std::vector<Reference> on;  ///< Parts whose surfaces are coloured by reachability.
  double spacing = usual_spacing;
  std::optional<Combination> combination;  ///< If set, a Boolean combination of the earlier `operands`.
  std::vector<Reference> operands;
  Origin origin;

  bool operator==(const VolumeSpec&) const = default;
};

/// What the first page of a report says of who made it.
struct CoverSpec {
  std::string author;
  std::string revision;
  std::optional<Reference> logo;

  bool operator==(const CoverSpec&) const = default;
};

/// Extra folders to search for the files that a study names. Comparisons ignore them.
struct AssetFolders {
  std::vector<Path> folders;
  bool operator==(const AssetFolders& /*other*/) const { return true; }
};

/// The document: a plain value, in metres and radians. An edit makes a new one.
struct Study {
  Path file;  ///< Where it was read from. Paths in it are relative to this file's folder.
  std::string title;
  Units report_units = Units::millimetres;
  std::optional<double> floor = 0.0;
  std::vector<ObjectSpec> objects;
  std::vector<MemberSpec> crew;
  std::vector<CheckSpec> checks;
  std::vector<NamedPosture> postures;
  std::vector<MeasureSpec> measures;
  std::vector<ViewSpec> views;
  AssetFolders assets;
  std::vector<Strategy> strategies;  ///< In addition to the built-in ones.
  std::vector<VolumeSpec> volumes;
  FitSpec fit;
  std::vector<Reference> requirements;  ///< Shared files of checks, which come first in `checks`.
  FitTarget required_target;            ///< The strictest target in those files.
  std::string schema;                   ///< The `$schema` key, kept only to be written back.
  CoverSpec cover;

  bool operator==(const Study&) const = default;
};

/// Null if nothing in the list has that name.
template <typename List>
auto* find_named(List& list, std::string_view name) {
  const auto found = std::ranges::find_if(list, [&](const auto& item) { return item.name == name; });
  return found == list.end() ? nullptr : &*found;
}

template <typename Named>
std::vector<std::string> names_of(const std::vector<Named>& list) {
  std::vector<std::string> names;
  names.reserve(list.size());
  for (const Named& item : list) names.push_back(item.name);
  return names;
}

}  // namespace crewfit
