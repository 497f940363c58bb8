#pragma once

#include "study/edit/element.h"

namespace crewfit {

// Holds, clearances, adjusters and changes follow a new name. With an empty one, they let go of it.
void follow_site_in_fit(Study& study, const std::string& from, const std::string& to);
void follow_object_in_fit(Study& study, const std::string& from, const std::string& to);

/// Lets whoever sits there slide these parts or objects 50 mm fore and aft.
Result<Element> add_adjuster(Study& study, const std::string& seat, const std::vector<Reference>& parts);
void remove_adjuster(Study& study, const std::string& seat, const std::string& name);

/// Its ends stand for the open ends of a filter.
Range unfiltered_range(std::size_t dimension);

/// It leaves nobody out until it is narrowed.
void add_filter(FitSpec& fit, std::size_t dimension);

/// A vision or clearance check of one person, with usual terms. A `site` is needed only to be seen.
Element add_check(Study& study, CheckKind kind, const std::string& person, const std::string& site);

/// Whoever of a trial is being looked at.
constexpr std::string_view stand_in_name = "from the trial";

/// Puts someone in a member's place, with their kit and checks, as an alternative to them. An earlier one is replaced.
Element seat_stand_in(Study& study, const std::string& member, BodySpec body);

}  // namespace crewfit
