#pragma once

#include "study/edit/element.h"
#include "study/edit/seat_finder.h"

// Edits that add something to a study. Each gives it a name that is free, and returns it to be selected.
namespace crewfit {

/// From the study's folder, or whole while the study has no file.
Reference reference_to(const Study& study, const Path& file);

/// "cabin/Yoke" for just that part, or "shelf".
Reference reference_to(const Layout& layout, PartId part);

/// The part as an element, or its object if that is a plain shape.
Element element_of(const Layout& layout, PartId part);

Element add_object(Study& study, ObjectSpec object);

/// Under the object that holds it, so that they move together.
Element add_seat(Study& study, const Layout& layout, const FoundSeat& found);

/// A plain chair, standing on this point.
Element add_plain_seat(Study& study, const Vec3& on_floor);

/// One of the smart objects that ship, by the stem of its file.
Element add_library_object(Study& study, const std::string& stem, const Vec3& on_floor);

/// "foot" for a pedal, "hand" for a lever, "pinch" for a knob, and otherwise "fingertip".
/// Makes a part of the connected piece at a point of a part or, given a radius, of all that is so near to the point.
Status add_split(Study& study, const Layout& layout, PartId part, const Vec3& point, std::optional<double> radius,
                 const std::string& name);

/// Makes a part of each connected piece of one.
Status split_into_pieces(Study& study, const Layout& layout, const Element& part);

Grip guess_grip(std::string_view part_name);

/// At a point of a part. A small part is the control as a whole. Of a large one only the point is, and the rest of it
/// still blocks.
Element add_control(Study& study, const Layout& layout, PartId part, const Vec3& point, std::optional<Grip> grip);

struct Seating {
  std::vector<std::string> seats;  ///< With none, people stand at the spot.
  Harness harness = Harness::none;
  Vec3 spot = Vec3::Zero();
  bool shares_checks = true;  ///< They take on the checks of whoever had the seat or the spot first.
};

/// Every seat is filled and every person is seated: the shorter list is gone through again. Returns the first.
Element add_crew(Study& study, const std::vector<MemberSpec>& people, const Seating& seating);

std::vector<std::string> seat_names(const Study& study);

/// "cabin.throttle", for every site.
std::vector<std::string> site_names(const Study& study);
std::vector<std::string> empty_seats(const Study& study);

/// Has each of these people reach each of these sites ("cabin.throttle"), with the hand or foot on its side unless a
/// hand is given. What is checked already is not added again. Returns how many were added.
std::size_t add_checks(Study& study, const Layout& layout, const std::vector<std::string>& sites,
                       const std::vector<std::string>& people, std::optional<Side> side = {});

/// The member's posture, whether it is their own or a named one.
StatedPosture posture_of(const Study& study, const MemberSpec& member);

}  // namespace crewfit
