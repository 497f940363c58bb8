#pragma once

#include "behaviors/reason/option_search.h"

namespace crewfit {

// People do not walk far with a load at their face. They raise it just short of a high shelf, and lower it as soon as
// they have stepped back from one.

/// How far above its support a load is carried, so that its collision capsules pass over as the person steps up.
double clearance_for(const PortableObject& portable, const Transform& place);

/// Whether the job's load, at this place, is too high to be carried there.
bool is_high_shelf(const ReasoningJob& job, const Transform& place);

/// Walks to just short of `spot` and raises the load, so that the person can step up with their arms over the edge.
Failure raise_short_of(ReasoningJob& job, const GraspOption& option, const Spot& spot);

/// Steps back with a load just taken from a high shelf in both hands, and lowers it. Any other load stays as it is.
Failure take_down(ReasoningJob& job);

}  // namespace crewfit
