#pragma once

#include "reach/query/reach_query.h"
#include "reach/volume/starts.h"
#include "reach/volume/va_builder.h"

namespace crewfit {

/// One point, tried.
struct Probe {
  Sample sample;
  Posture posture;                     ///< The reach, or the nearest to it.
  const Strategy* strategy = nullptr;  ///< These two point into the prober, and are null where nothing was solved.
  const ReachStart* foothold = nullptr;
  bool is_legal = false;  ///< The person can get into the posture.
};

/// Tries points for one person, by any of some strategies. It is constant, so threads may share it.
class Prober {
 public:
  /// The strategies come richest first, as a lineage does.
  Prober(Stance stance, const std::vector<Strategy>& strategies, const ReachTerms& terms);

  Prober(const Prober&) = delete;
  Prober& operator=(const Prober&) = delete;

  /// With neighbours, it starts from their postures.
  Probe at(const Vec3& point, std::span<const Allowance> contacts = {}, const Neighbours& near = {}) const;

  /// By the cheapest strategy that gets there.
  Probe cheapest_at(const Vec3& point, std::span<const Allowance> contacts = {}) const;

  /// Round all that could possibly be reached.
  Box bounds() const;

  /// It points to this prober.
  Field field() const;

  /// What kept a strategy from starting at all, if anything.
  PartId blocked() const { return blocked_; }

 private:
  struct Way {
    Strategy strategy;
    std::vector<ReachStart> footholds;
    std::vector<std::unique_ptr<const ReachQuery>> queries;  ///< From each.
    double range = 0.0;                                      ///< From the limb's root.
  };

  struct Aim {
    Vec3 point;
    std::span<const Allowance> contacts;
    bool is_quick = false;
    bool is_shown = false;
    Neighbours near;
  };

  Probe by(const Way& way, const Aim& aim) const;
  Sample beside(const Vec3& point, const Neighbours& near) const;
  Probe from(const ReachQuery& query, const Aim& aim) const;
  PostureSolution turned(const ReachQuery& query, std::span<Goal> goals, const Posture& free) const;
  Sample sample_of(const PostureSolution& solution) const;

  std::shared_ptr<const Body> laden_;
  Stance stance_;
  ReachTerms terms_;
  LimbId limb_;
  std::vector<Way> ways_;
  PartId blocked_ = no_part;
};

}  // namespace crewfit
