#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/collision/obstacles.h"
#include "core/scene/scene.h"
#include "kinematics/body/grips.h"
#include "smartobjects/grasp_site.h"

namespace crewfit {

/// A reach target: an object's site in world coordinates, with every seat at its zero position.
struct Control {
  std::string name;          ///< "cabin.throttle"; empty for a bare point.
  std::optional<Grip> grip;  ///< If the site states one.
  std::optional<Vec3> position;
  std::vector<PartId> parts;
  std::shared_ptr<const TriangleTree> surface;  ///< The parts' surface, used when there is no position.
  std::optional<std::size_t> moves_with_seat;

  std::optional<std::size_t> mover;
  std::optional<Vec3> axis;
  std::optional<Vec3> front;
  bool is_handle = false;

  /// The geometry that a hand grasps, for a site on an object that tasks operate.
  struct Handle {
    std::vector<PartId> parts;
    TriangleTree tree;
    Solid solid;
    GraspSite site;
  };
  std::shared_ptr<const Handle> handle;
  std::shared_ptr<const Solid> solid;   ///< The shape for a `hand` grip, whether or not it is operated.
  std::optional<std::size_t> adjuster;  ///< The adjuster that it moves with.

  double force = 0.0;        ///< Operating force, in newtons.
  std::optional<Vec3> push;  ///< Direction of the force; by default away from the shoulder or hip.
  std::size_t zone = 0;      ///< Its reach zone, if it states one.

  /// Its position, or else the point of its surface that is nearest to `from`.
  Vec3 point_for(const Vec3& from) const;
  /// The surface on which it may be touched, if it has no single position.
  std::optional<Obstacles::PlacedTree> surface_at(const Transform& place) const {
    return position ? std::nullopt : std::optional<Obstacles::PlacedTree>({surface.get(), place});
  }
};

/// The parts that a hand or foot may touch while operating the control at this point: its own and, for a `hand` grip,
/// small parts on them, such as the buttons on a stick. A guard that covers the control is never included.
std::vector<PartId> operated_parts(const Control& control, const Vec3& point, Grip grip, const Scene& scene);

/// The parts on which the `worked` parts, or a bare point, are mounted: those that touch them and lie behind the point
/// along `direction`, plus any layers within 10 mm behind those, such as the console under a face plate.
std::vector<PartId> mounting_of(std::span<const PartId> worked, const Vec3& point, const Vec3& direction,
                                const Scene& scene, const Obstacles& placed, const Transform& place);

}  // namespace crewfit
