#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/io/files.h"
#include "core/scene/model.h"
#include "kinematics/anthropometry/sampling.h"
#include "kinematics/body/body.h"

#include "smartobjects/seat.h"

namespace crewfit {

constexpr int study_format_version = 1;

/// Where something was read from, for errors. It is no part of the study's value.
struct Origin {
  std::string place;

  bool operator==(const Origin& /*other*/) const { return true; }
};

/// A name or pattern that refers to something else.
struct Reference {
  std::string text;
  Origin origin;

  bool operator==(const Reference&) const = default;
};

struct MeshSpec {
  Reference file;
  std::optional<double> metres_per_unit;  ///< Each of these three defaults to what the file states.
  std::optional<Axis> up;
  std::optional<Axis> forward;
  std::vector<Reference> hide;
  std::vector<Reference> see_through;

  bool operator==(const MeshSpec&) const = default;
};

struct SiteSpec {
  std::string name;
  std::optional<Vec3> position;
  std::optional<Reference> part;
  std::optional<Grip> grip;

  bool operator==(const SiteSpec&) const = default;
};

struct SeatSpec {
  Seat seat;
  std::vector<Reference> parts;

  bool operator==(const SeatSpec&) const = default;
};

struct ObjectSpec {
  std::string name;
  std::optional<Reference> parent;
  Vec3 position = Vec3::Zero();
  Vec3 rotation = Vec3::Zero();  ///< About fixed x, then y, then z.
  std::optional<MeshSpec> mesh;
  std::optional<Vec3> box;
  std::vector<SiteSpec> sites;
  std::optional<SeatSpec> seat;

  bool operator==(const ObjectSpec&) const = default;
};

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
  double age = usual_age;
  std::optional<Reference> population;
  std::optional<Reference> survey;
  Reference subject;
  Origin origin;

  bool operator==(const BodySpec&) const = default;
};

struct MemberSpec {
  std::string name;
  BodySpec body;
  Kit kit;
  Mobility mobility;
  std::optional<Reference> seat;
  Harness harness = Harness::none;
  std::optional<Vec2> seat_position;  ///< Empty is "best".
  Vec3 position = Vec3::Zero();
  double heading = 0.0;
  Origin origin;

  bool operator==(const MemberSpec&) const = default;
};

struct CheckSpec {
  std::string name;            ///< Empty takes the target's.
  std::vector<Reference> who;  ///< Empty is everyone.
  std::variant<Reference, Vec3> reach;
  std::optional<LimbId> limb;
  std::optional<Grip> grip;
  Origin origin;

  bool operator==(const CheckSpec&) const = default;
};

/// The document: a plain value, in metres and radians. An edit makes a new one.
struct Study {
  Path file;  ///< Where it was read from. Paths in it are relative to this file's folder.
  std::string title;
  std::optional<double> floor = 0.0;
  std::vector<ObjectSpec> objects;
  std::vector<MemberSpec> crew;
  std::vector<CheckSpec> checks;

  bool operator==(const Study&) const = default;
};

}  // namespace crewfit
