#pragma once

#include "reach/query/reach_map.h"
#include "reach/stance/stance.h"

namespace crewfit {

class ContactSolver;

/// How much a caller needs to know. Both make the same starts, and `posture` follows even a wide miss to its end.
enum class ReachDetail : std::uint8_t {
  verdict,  ///< Any legal posture will do, and the gap of a miss may be overstated.
  posture   ///< The most comfortable posture, or the nearest legal one.
};

struct ReachOptions {
  ReachDetail detail = ReachDetail::posture;
  double clearance = 0.01;  ///< Metres from the scene that the limb keeps if it easily can.
  /// Only one start is tried, so a miss among obstacles is not the last word.
  bool is_quick = false;
  /// The caller will plan the way there itself, so a free posture is enough.
  bool is_planned = false;
  /// Whether an arm may press into the flesh of the trunk or a thigh.
  bool may_press = true;
  /// A posture that the person is known to get into. It is tried first.
  const Posture* from = nullptr;
  /// That posture reaches a point close by, and is the only start (numerical continuation).
  bool continues = false;
};

/// What one limb of one person can reach with one grip, from one start. Checks, tasks, volumes, dragging and trials all
/// ask this. A goal is met only by a legal, free, balanced posture that a free motion joins to the start. A miss gives
/// the nearest such posture. An answer depends on no other question, and threads may share a query.
class ReachQuery {
 public:
  /// `held` are the goals that other limbs keep, all of priority 0. Their contacts, the body and the surroundings must
  /// outlast the query.
  ReachQuery(const Body& body, const Surroundings& surroundings, ReachStart start, LimbId limb,
             std::optional<Grip> grip, std::span<const Goal> held = {});
  /// The limb must have let go of any control. The others keep theirs.
  ReachQuery(const Stance& stance, LimbId limb, Grip grip)
      : ReachQuery(*stance.body, stance.surroundings, stance.start_for(limb), limb, grip, stance.held_goals()) {}
  ReachQuery(const ReachQuery&) = delete;
  ReachQuery& operator=(const ReachQuery&) = delete;

  /// The starting shoulder or hip: where distances are measured from.
  const Vec3& origin() const { return origin_; }
  const ReachStart& start() const { return start_; }

  /// The limb's goal for a point, at which its hand or foot may touch `contacts`.
  Goal goal_at(const Vec3& point, std::span<const Allowance> contacts = {}) const;

  /// The first goal is the limb's own. Any others are met together with it.
  PostureSolution solve(std::span<const Goal> goals, const ReachOptions& options = {}) const;
  PostureSolution solve(const Goal& goal, const ReachOptions& options = {}) const { return solve({&goal, 1}, options); }

  /// Other postures that meet the goals, each from another start, for a planner that finds no way to the first.
  std::vector<Posture> alternatives(std::span<const Goal> goals, const Posture& first) const;

  /// From a posture with the grip at a point, how much further the grip can go along the line from the origin. Every
  /// point on the way is reached. The `gone` parts are not there.
  double spare(const Posture& reaching, std::span<const PartId> gone) const;

  /// How far from the origin a target could be in this direction with nothing in the way, if anywhere. It changes
  /// smoothly with the person and the direction. A seated leg still keeps out of its seat.
  std::optional<double> furthest_in_the_open(const Vec3& direction) const;

  /// The posture with the head turned to the point, as far as it can be with the rest still.
  Posture looking_at(const Posture& reaching, const Vec3& point) const;

 private:
  using Goals = std::array<Goal, body_part_count>;
  PostureProblem problem_with(std::span<const Goal> own, Goals& storage) const;
  PostureSolution solve_from(const PostureSolution& preferred, const PostureProblem& problem,
                             const ReachOptions& options) const;
  bool is_walled_off(const Goal& goal, const Posture& preferred) const;
  PostureSolution search(ContactSolver& solver, const Goal& goal, const PostureSolution& preferred,
                         const ReachOptions& options) const;
  double lost_to_the_seat(const Vec3& point, const PostureSolution& free) const;
  double spare_among(const Posture& reaching, const Surroundings& surroundings) const;

  const Body& body_;
  ReachStart start_;
  LimbId limb_;
  std::optional<Grip> grip_;
  std::vector<Goal> held_;
  PostureProblem problem_;
  Vec3 origin_;
  ReachMap map_;
};

/// The most that a shoulder or hip can move with this freedom, in metres.
double root_travel(const Body& body, const Freedom& freedom);

/// Whether a line with one bend leads from a limb's root to the point. If not, no limb is likely to.
bool has_a_way(const Obstacles& obstacles, const Vec3& root, const Vec3& point);

}  // namespace crewfit
