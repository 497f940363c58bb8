#pragma once

#include "study/edit/element.h"

namespace crewfit {

/// How many people the window tries where the study names none.
constexpr std::size_t default_sample_size = 2000;

/// Adds an adjuster with which the seat's occupant can slide these parts or objects 50 mm fore and aft.
Result<Element> add_adjuster(Study& study, const std::string& seat, const std::vector<Reference>& parts);
void remove_adjuster(Study& study, const std::string& seat, const std::string& name);

/// A range that excludes nobody. Its limits represent the open ends of a filter.
Range unfiltered_range(std::size_t dimension);

/// Adds a filter on the dimension, which excludes nobody until it is narrowed.
void add_filter(FitSpec& fit, std::size_t dimension);

/// Adds a check of one person with default settings. `site` is used only by kinds that have a target.
Element add_check(Study& study, const CheckKind& kind, const std::string& person, const std::string& site);

/// The name of the crew member who shows the selected person of a fit trial.
constexpr std::string_view trial_person_name = "from the trial";

/// Adds a copy of `member`, with their kit and checks but with this body. It replaces any earlier such copy.
Element add_trial_person(Study& study, const std::string& member, BodySpec body);

}  // namespace crewfit
