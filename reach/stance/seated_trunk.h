#pragma once

#include "world/frame.h"

namespace crewfit {

/// Points along the midline of the back, from the loins to the shoulder blades. Only the trunk need be posed.
std::array<Vec3, 5> back_points(const Body& body, const Pose& pose);

/// Seats the trunk against the pan and backrest in the erect posture of anthropometry. `figure.seat` must be set.
void sit_erect(const Body& body, const Quat& heading, double back_angle, Figure& figure);

/// Turns an erect posture into a relaxed one: rolls the pelvis back, rounds the spine and keeps the head level.
/// `seat_height` is the height of the hips above the floor.
void slump(const Body& body, double back_angle, double seat_height, Figure& figure);

/// The point at the given heights above two planes through `corner`, whose normals are `first` and `second`.
Vec3 off_both_planes(const Vec3& corner, const Vec3& first, double first_height, const Vec3& second,
                     double second_height);

}  // namespace crewfit
