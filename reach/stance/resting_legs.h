#pragma once

#include "world/frame.h"

namespace crewfit {

/// Places the legs of a figure whose trunk is already seated. Each foot rests on the surface below it, with the thigh
/// on or above the seat pan's front edge, or else dangles.
void rest_legs(const Body& body, Surroundings& surroundings, Figure& figure);

/// Like `rest_legs`, but the knees stay straight ahead even if they collide.
void rest_legs_ahead(const Body& body, const Surroundings& surroundings, Figure& figure);

/// The height of the surface below a seated person's feet. A deck is not the study's floor, and feet may hang above it.
double ground_under_feet(const Body& body, const Posture& seated, const Obstacles& scene);

}  // namespace crewfit
