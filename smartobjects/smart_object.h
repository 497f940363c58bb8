#pragma once

#include "core/collision/triangle_tree.h"
#include "smartobjects/grasp_site.h"
#include "smartobjects/outline.h"
#include "smartobjects/state_machine.h"

namespace crewfit {

constexpr double default_friction = 0.5;

/// How an object can be used: its category, physical properties, state machine and task outlines.
struct Affordances {
  std::string category;  ///< Empty is "thing".
  std::optional<double> mass;
  std::optional<Vec3> centre_of_mass;
  double friction = default_friction;
  std::optional<double> crushes_at;  ///< The grip force that crushes it, in newtons.
  StateMachine machine;
  std::vector<Outline> outlines;

  std::string kind() const { return category.empty() ? "thing" : category; }

  bool operator==(const Affordances&) const = default;
};

/// An object that can be carried, in world coordinates at its initial position.
struct PortableObject {
  std::vector<PartId> parts;
  Solid solid;
  std::vector<Capsule> bounding_capsules;
  double mass = 0.0;
  bool is_mass_assumed = false;
  Vec3 centre_of_mass = Vec3::Zero();
  std::vector<GraspSite> sites;
};

/// Density in kg/m³ when no mass is given: half that of water, as for wood or a hollow casing (an estimate).
constexpr double assumed_density = 500.0;

}  // namespace crewfit
