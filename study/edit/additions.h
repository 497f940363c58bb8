#pragma once

#include "study/edit/element.h"
#include "study/edit/seat_finder.h"

// Edits that add to a study. Each gives the new item an unused name, and returns it as an `Element` to select.
namespace crewfit {

/// "foot" for a pedal, "hand" for a lever, "pinch" for a knob, and otherwise "fingertip".
Grip guess_grip(std::string_view part_name);

/// A path relative to the study's folder, or an absolute one if the study has no file yet.
Reference reference_to(const Study& study, const Path& file);

/// "cabin/Yoke" for one part of a mesh, or "shelf" for an object that has only one part.
Reference reference_to(const Layout& layout, PartId part);

/// The part as an element, or its object if that is a plain shape.
Element element_of(const Layout& layout, PartId part);

Element add_object(Study& study, ObjectSpec object);

/// Adds a detected seat as a child of the object that it was found on, so that they move together.
Element add_seat(Study& study, const Layout& layout, const FoundSeat& found);

/// A plain chair, standing on this point.
Element add_plain_seat(Study& study, const Vec3& on_floor);

/// Adds a smart object from the built-in library, named by the stem of its file.
Element add_library_object(Study& study, const std::string& stem, const Vec3& on_floor);

/// Splits a new part from `part`: the connected component at `point`, or all triangles within `radius` of it.
Status add_split(Study& study, const Layout& layout, PartId part, const Vec3& point, std::optional<double> radius,
                 const std::string& name);

/// Splits a part into its connected components.
Status split_into_pieces(Study& study, const Layout& layout, const Element& part);

/// Adds a site at a world point on a part. A small part becomes the control as a whole. On a large part only the point
/// does, and the part remains an obstacle.
Element add_control(Study& study, const Layout& layout, PartId part, const Vec3& point, std::optional<Grip> grip);

struct Seating {
  std::vector<std::string> seats;  ///< If empty, people stand at `spot`.
  Harness harness = Harness::none;
  Vec3 spot = Vec3::Zero();
  bool shares_checks = true;  ///< They inherit the checks of the first member in that seat or at that spot.
};

/// Pairs people with seats, repeating the shorter list until the longer is used up. Returns the first member added.
Element add_crew(Study& study, const std::vector<MemberSpec>& people, const Seating& seating);

std::vector<std::string> seat_names(const Study& study);

/// "cabin.throttle", for every site.
std::vector<std::string> site_names(const Study& study);
std::vector<std::string> empty_seats(const Study& study);

/// Adds a reach check of each site ("cabin.throttle") for each person, with the hand or foot on the site's side unless
/// `side` is given. Existing checks are not repeated. Returns how many were added.
std::size_t add_checks(Study& study, const Layout& layout, const std::vector<std::string>& sites,
                       const std::vector<std::string>& people, std::optional<Side> side = {});

/// The member's posture, whether it is their own or a named one.
StatedPosture posture_of(const Study& study, const MemberSpec& member);

}  // namespace crewfit
