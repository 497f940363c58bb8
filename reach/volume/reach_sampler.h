#pragma once

#include "reach/query/reach_query.h"
#include "reach/volume/starts.h"
#include "reach/volume/va_builder.h"

namespace crewfit {

/// The result of trying to reach one point.
struct Probe {
  Sample sample;
  Posture posture;                     ///< The reaching posture, or the nearest to it.
  const Strategy* strategy = nullptr;  ///< This and `reach_start` point into the sampler; null if unsolved.
  const ReachStart* reach_start = nullptr;
  bool is_legal = false;  ///< The person can get into the posture.
};

/// Tests whether one person reaches a point by any of several strategies. It is constant, so threads may share it.
class ReachSampler {
 public:
  /// `strategies` are ordered with the most freedom first, as `lineage_of` gives them.
  ReachSampler(Stance stance, const std::vector<Strategy>& strategies, const ReachTerms& terms);

  ReachSampler(const ReachSampler&) = delete;
  ReachSampler& operator=(const ReachSampler&) = delete;

  /// Tries the strategies in turn, warm-starting from the postures of any neighbours.
  Probe at(const Vec3& point, std::span<const AllowedCollision> contacts = {}, const Neighbours& near = {}) const;

  /// Uses the cheapest strategy that reaches the point.
  Probe cheapest_at(const Vec3& point, std::span<const AllowedCollision> contacts = {}) const;

  /// A box round everything that could be reached.
  Box bounds() const;

  /// The field for `build_va_tree`. It refers to this sampler, which must outlive it.
  Field field() const;

  /// The part that left a strategy no room to start, or `no_part`.
  PartId blocked() const { return blocked_; }

 private:
  struct PreparedStrategy {
    Strategy strategy;
    std::vector<ReachStart> reach_starts;
    std::vector<std::unique_ptr<const ReachQuery>> queries;  ///< One for each start.
    double range = 0.0;                                      ///< An upper bound on reach from the limb's root.
  };

  struct ProbeRequest {
    Vec3 point;
    std::span<const AllowedCollision> contacts;
    bool is_quick = false;
    bool is_shown = false;
    Neighbours near;
  };

  Probe by(const PreparedStrategy& prepared, const ProbeRequest& request) const;
  Sample beside(const Vec3& point, const Neighbours& near) const;
  Probe from(const ReachQuery& query, const ProbeRequest& request) const;
  PostureSolution turned(const ReachQuery& query, std::span<Goal> goals, const Posture& free) const;
  Sample sample_of(const PostureSolution& solution) const;

  std::shared_ptr<const Body> laden_;
  Stance stance_;
  ReachTerms terms_;
  LimbId limb_;
  std::vector<PreparedStrategy> strategies_;
  PartId blocked_ = no_part;
};

}  // namespace crewfit
