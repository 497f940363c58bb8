#include "behaviors/reason/side_holds.h"

#include "behaviors/reason/grasp_candidates.h"

namespace crewfit {
namespace {

/// Midway between the palms. The frame's x axis is along the fingers, and its z axis from the left palm to the right.
struct PalmFrame {
  Transform frame;
  double cost = 0.0;  ///< Infinite for a hold that the hands slide to, but never start in.
};

/// The distance from a point inside the solid's box to the box's surface.
double distance_to_edge(const Solid& solid, const Vec3& point, const Vec3& direction) {
  const Vec3 from_middle = solid.axes.transpose() * (point - solid.middle);
  const Vec3 along = solid.axes.transpose() * direction;
  return ((solid.sizes / 2 - from_middle.cwiseProduct(along.cwiseSign()))
              .cwiseQuotient(along.cwiseAbs().cwiseMax(1e-6)))
      .minCoeff();
}

/// The wrist is thicker than the hand, so it is either tilted away from the side or drawn back past the edge.
std::vector<PalmFrame> palm_frames(const Solid& solid, const Transform& place, const Vec3& centre, const Vec3& inwards,
                                   double scale, bool is_tilted) {
  const Box bounds = place * solid.bounds;
  std::vector<PalmFrame> frames;
  for (const double dip : {-35.0, -10.0, 15.0, 35.0, 55.0, 75.0}) {
    const Vec3 fingers = from_rotation_vector(inwards * -radians(dip)) * Vec3::UnitZ().cross(inwards).normalized();
    const double lowest = bounds.min().z() + scale * (0.055 + 0.045 * std::abs(std::sin(radians(dip))));
    double last = -any_depth;
    for (const double wanted :
         {lowest, std::min(lowest + 0.07, centre.z()), centre.z(), bounds.max().z() - 0.06 * scale}) {
      const double height = std::max(wanted, lowest);
      if (height < last + 0.05) continue;
      last = height;
      const Vec3 at(centre.x(), centre.y(), height);
      const double to_edge = distance_to_edge(solid, inverse(place) * at, place.rotation.conjugate() * -fingers);
      const double drawn_back = is_tilted ? 0.03 * scale : std::max(0.0, to_edge - 0.07 * scale);
      frames.push_back(
          {{frame_with_axes(fingers, inwards), at - fingers * drawn_back}, is_tilted ? 0.45 : 4 * drawn_back});
      // At a high shelf the forearm comes from below, so the heel of the hand stays outside the edge.
      if (dip < -20 && !is_tilted && wanted == lowest) {
        const Vec3 level = Vec3(fingers.x(), fingers.y(), 0).normalized();
        const double to_back = distance_to_edge(solid, inverse(place) * at, place.rotation.conjugate() * -level);
        frames.push_back({{frames.back().frame.rotation, at - level * (to_back - 0.015 * scale)}, any_depth});
      }
    }
  }
  return frames;
}

GraspOption both_hands_at(const Body& body, const PalmFrame& palms, const Vec3& inwards, double half, double tilt) {
  const Vec3 fingers = palms.frame.rotation * Vec3::UnitX();
  GraspOption option{.cost = half + palms.cost};
  for (const Side side : both_sides) {
    const Vec3 in = inwards * sign_of(side);
    const Vec3 approach = in * std::cos(tilt) - fingers * std::sin(tilt);
    option.touches.push_back(
        touch_for(body,
                  {grasp_named("flat_push"), side, palms.frame.translation - in * half + approach * 0.01,
                   inwards.cross(fingers), approach, 2 * half, 0.01},
                  "sides"));
  }
  return option;
}

}  // namespace

std::vector<GraspOption> side_holds(const Body& body, const Solid& solid, const Transform& place, const Vec3& centre) {
  std::vector<GraspOption> options;
  for (Eigen::Index i = 0; i < 6; ++i) {
    const Vec3 inwards = place.rotation * solid.axes.col(i / 2) * (i % 2 == 0 ? 1.0 : -1.0);
    if (std::abs(inwards.z()) > 0.5) continue;
    const Vec3 between_sides = place * centre + inwards * inwards.dot(place.rotation * (solid.middle - centre));
    for (const bool is_tilted : {false, true}) {
      const std::vector<PalmFrame> frames =
          palm_frames(solid, place, between_sides, inwards, hand_scale(body), is_tilted);
      for (const PalmFrame& palms : frames) {
        if (palms.cost == any_depth) continue;
        GraspOption& option = options.emplace_back(
            both_hands_at(body, palms, inwards, solid.sizes[i / 2] / 2, is_tilted ? radians(13) : 0.0));
        for (const PalmFrame& other : frames) option.slides.push_back(other.frame * inverse(palms.frame));
      }
    }
  }
  return options;
}

}  // namespace crewfit
