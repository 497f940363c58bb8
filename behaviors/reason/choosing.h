#pragma once

#include "behaviors/handle/performer.h"

namespace crewfit {

/// One candidate way to put the hands or feet on an object.
struct Option {
  Touches touches;
  double cost = 0.0;  ///< From the rules alone, in the units of `ReachHeuristic`.
  Transform place;    ///< Where the load goes, if it is being placed.
  const GraspSite* site = nullptr;
  const GraspType* then = nullptr;  ///< The grasp to change to after lifting, if any.
  bool must_regrasp = false;
};

/// The vertical component of the direction in which the option's first hand points, from -1 to 1.
double slope_of(const Option& option);

/// For example, "right hand at handle, adducted thumb".
std::string way_of(const Touches& touches);

/// The state of one task while the reasoner searches for a way to do it.
class Job {
 public:
  Job(const Performer& by, const Task& asked, bool rises = false) : performer(by), task(asked), may_rise(rises) {}

  Performer performer;
  const Task& task;
  Reasoning reasoning;
  bool may_rise;
  static constexpr int usual_attempts = 24;
  int attempts_left = usual_attempts;
  /// An extra cost for each placement, used when an object is put down to turn it round.
  std::function<double(const Transform&)> cost_of_place;

  const PlacedObject& object() const { return performer.layout().objects[task.object]; }

  /// Records a failed option, once. The task's failure is the one that got furthest, and then missed by least.
  void note(Discrepancy discrepancy, int progress);
  Hindrance failure() const { return failure_.value_or(Hindrance{Trouble::gave_up}); }

 private:
  std::optional<Hindrance> failure_;
  int furthest_ = -1;
};

/// The input to `choose`.
struct Search {
  std::vector<Option> options;

  /// Closes the hands, and checks them against the object.
  std::function<std::optional<Discrepancy>(Option&)> check;

  /// Plans the rest of the task, with the person in place. It is given copies of the touches.
  std::function<Failure(const Option&)> attempt;

  std::vector<Obstacles::PlacedTree> swept;  ///< The volume that the object will sweep. Nobody stands there.
  bool stays_near = false;                   ///< Only standing places on the near side are tried.
  int progress = 0;                          ///< How far into the task this is, for ranking failures.
};

/// Best-first search over pairs of an option and a place to stand, until one can be planned. Failed attempts are undone
/// and recorded.
bool choose(Job& job, Search search);

/// The hand whose shoulder is nearer the point. A tie goes to the dominant hand.
Side nearer_hand(const Performer& performer, const Vec3& point);

constexpr Side other_side(Side side) { return side == Side::left ? Side::right : Side::left; }

}  // namespace crewfit
