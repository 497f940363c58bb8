#pragma once

#include "reach/query/reach_map.h"
#include "reach/stance/stance.h"

namespace crewfit {

class ContactSolver;

/// How much a caller needs. Both levels try the same starts, but `posture` also converges on a wide miss.
enum class ReachDetail : std::uint8_t {
  verdict,  ///< Any legal posture will do, and the distance of a miss may be overstated.
  posture   ///< The most comfortable posture, or the nearest legal one.
};

struct ReachOptions {
  ReachDetail detail = ReachDetail::posture;
  double clearance = 0.01;  ///< The preferred distance from the scene in metres: a soft constraint.
  /// Tries a single start, so it may miss a target that can be reached round obstacles.
  bool is_quick = false;
  /// The caller plans the path itself, so a collision-free end posture is enough.
  bool is_planned = false;
  /// Whether an arm may press into the flesh of the trunk or a thigh.
  bool may_press = true;
  /// A warm start that the person is known to be able to get into. It is tried first.
  const Posture* from = nullptr;
  /// Numerical continuation: `from` reaches a nearby point, and is the only start.
  bool is_continuation = false;
};

/// Multi-start, collision-aware inverse kinematics for one limb and grip. Checks, tasks, volumes, dragging and trials
/// all use it. A goal is met only by a balanced, collision-free posture within the joint limits that has a free path
/// from the start. A miss gives the nearest such posture. Answers are independent, and threads may share a query.
/// It tries the straight way to the closed-form posture, then `ContactSolver` from the start and from the `ReachMap`.
class ReachQuery {
 public:
  /// `held` are the goals that the other limbs keep, all of priority 0. Their contacts, the body and the surroundings
  /// must outlive the query.
  ReachQuery(const Body& body, const Surroundings& surroundings, ReachStart start, LimbId limb,
             std::optional<Grip> grip, std::span<const Goal> held = {});
  /// The limb must have let go of any control (`let_go`). The other limbs keep theirs.
  ReachQuery(const Stance& stance, LimbId limb, Grip grip)
      : ReachQuery(*stance.body, stance.surroundings, stance.start_for(limb), limb, grip, stance.held_goals()) {}
  ReachQuery(const ReachQuery&) = delete;
  ReachQuery& operator=(const ReachQuery&) = delete;

  /// The position of the shoulder or hip in the starting posture. Distances are measured from it.
  const Vec3& origin() const { return origin_; }
  const ReachStart& start() const { return start_; }

  /// The limb's goal for a point, at which its hand or foot may touch `contacts`.
  Goal goal_at(const Vec3& point, std::span<const AllowedCollision> contacts = {}) const;

  /// The first goal is the limb's own. Any others are met together with it.
  PostureSolution solve(std::span<const Goal> goals, const ReachOptions& options = {}) const;
  PostureSolution solve(const Goal& goal, const ReachOptions& options = {}) const { return solve({&goal, 1}, options); }

  /// Distinct postures that meet the goals, each from another start, for a planner that finds no path to `first`.
  std::vector<Posture> alternatives(std::span<const Goal> goals, const Posture& first) const;

  /// How many metres further the grip can go from `reaching` along the ray from the origin, reaching every point on the
  /// way. The `gone` parts are ignored.
  double reach_margin(const Posture& reaching, std::span<const PartId> gone) const;

  /// The furthest reach from the origin in this direction, ignoring obstacles; empty if the ray is never reached. It is
  /// smooth in the body's size and the direction. A seated leg still keeps out of its seat.
  std::optional<double> unobstructed_range(const Vec3& direction) const;

  /// `reaching` with the head and eyes turned towards `point`, as far as they go with the rest still.
  Posture looking_at(const Posture& reaching, const Vec3& point) const;

 private:
  using Goals = std::array<Goal, body_part_count>;
  PostureProblem problem_with(std::span<const Goal> own, Goals& storage) const;
  PostureSolution solve_from(const PostureSolution& preferred, const PostureProblem& problem,
                             const ReachOptions& options) const;
  bool is_walled_off(const Goal& goal, const Posture& preferred) const;
  PostureSolution search(ContactSolver& solver, const Goal& goal, const PostureSolution& preferred,
                         const ReachOptions& options) const;
  double range_lost_to_seat(const Vec3& point, const PostureSolution& free) const;
  double reach_margin_among(const Posture& reaching, const Surroundings& surroundings) const;

  const Body& body_;
  ReachStart start_;
  LimbId limb_;
  std::optional<Grip> grip_;
  std::vector<Goal> held_;
  PostureProblem problem_;
  Vec3 origin_;
  ReachMap map_;
};

/// An upper bound on how far a shoulder or hip can move with this freedom, in metres.
double root_travel(const Body& body, const ActiveDofs& dofs);

/// Whether a clear line with at most one bend joins a limb's root to the point: a quick test of likely access.
bool has_access_path(const Obstacles& obstacles, const Vec3& root, const Vec3& point);

}  // namespace crewfit
