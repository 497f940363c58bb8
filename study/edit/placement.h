#pragma once

#include "study/edit/element.h"

// Where a study puts things, and edits that move them.
namespace crewfit {

/// `wanted`, or that with the lowest number after it that is not taken.
std::string unused_name(const std::string& wanted, const std::vector<std::string>& taken);

/// The object, then its children, and theirs.
std::vector<std::string> family_of(const Study& study, const std::string& object);

/// With its seat, if it is on one, at the zero position. An object that does not exist is the world.
Transform world_from_object(const Study& study, const std::string& object);

/// Where they sit or stand, facing +x.
Transform frame_of(const Study& study, const MemberSpec& member);

/// The frame of an object, a standing person or a site with a position. Other things cannot be moved freely.
std::optional<Transform> place_of(const Study& study, const Element& element);

/// A person stays upright, and a site does not turn. A site that is moved is no longer held to the part that it was on.
void move_to(Study& study, const Element& element, const Transform& world_from_element);

/// It stays where it is in the world. An empty parent is none.
Status set_parent(Study& study, const std::string& object, const std::string& parent);

/// Along x, y and z.
Vec3 size_of_shape(const ObjectSpec& object);

/// Of a box, cylinder or sphere. Its sites stay on its surface.
void resize_shape(ObjectSpec& object, Eigen::Index axis, double size);

/// When an object's mesh is replaced, moves its sites' points and the seats that are made of it as far as their parts
/// have moved.
void follow_parts(Study& study, const std::string& object, const Model& before, const Model& after);

/// Brings those who have put the seat or an adjuster beyond its travel back within it.
void keep_sitters_within_travel(Study& study, const std::string& seat);

void sit_down(MemberSpec& member, const std::string& seat);

/// On the floor below where they sat.
void stand_up(const Study& study, MemberSpec& member);

}  // namespace crewfit
