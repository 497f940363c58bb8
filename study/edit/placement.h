#pragma once

#include "study/edit/element.h"

// Where a study puts things, and edits that move them.
namespace crewfit {

/// Rounds to this many decimals of a metre, so that the file stays readable.
Vec3 tidy_position(const Vec3& position, int places = 5);

/// `wanted`, or if that is taken, `wanted` with the lowest free number appended.
std::string unused_name(const std::string& wanted, const std::vector<std::string>& taken);

/// The object and its descendants, breadth first.
std::vector<std::string> subtree_of(const Study& study, const std::string& object);

/// The object's pose with seats at their zero positions. The identity for an unknown name.
Transform world_from_object(const Study& study, const std::string& object);

/// The member's frame in the world: at their sit point or where they stand, with x forward.
Transform frame_of(const Study& study, const MemberSpec& member);

/// The world pose of an object, a standing person or a site with a position. Empty for what cannot be moved freely.
std::optional<Transform> place_of(const Study& study, const Element& element);

/// Sets an element's world pose. A person stays upright; a site only translates, and loses its `on` part if it moves.
void move_to(Study& study, const Element& element, const Transform& world_from_element);

/// Reparents an object and keeps its world pose. An empty `parent` puts it at the top level.
Status set_parent(Study& study, const std::string& object, const std::string& parent);

/// The extent of a box, cylinder or sphere along its x, y and z axes.
Vec3 size_of_shape(const ObjectSpec& object);

/// Resizes a box, cylinder or sphere along one axis. Its sites stay on its surface.
void resize_shape(ObjectSpec& object, Eigen::Index axis, double size);

/// When an object's mesh is replaced, shifts its split points, sites and seats by as much as their parts have moved.
void shift_with_parts(Study& study, const std::string& object, Model before, Model after);

/// Clamps each occupant's stated seat position and adjustments to the seat's travel.
void clamp_to_seat_travel(Study& study, const std::string& seat);

void sit_down(MemberSpec& member, const std::string& seat);

/// Stands the member on the floor in front of their seat.
void stand_up(const Study& study, MemberSpec& member);

}  // namespace crewfit
