#pragma once

#include "analysis/volumes/surface_map.h"
#include "analysis/volumes/volume_terms.h"
#include "kinematics/anthropometry/population.h"
#include "kinematics/skeleton/mobility.h"
#include "reach/volume/va_builder.h"

namespace crewfit {

/// A reach volume to compute: for one member, for a cohort, or as a Boolean combination of others.
struct VolumeRequest {
  std::string name;
  std::size_t member = 0;
  std::vector<Strategy> lineage;
  ReachTerms terms;
  int depth = usual_volume_depth;  ///< Zero makes only the surface map.
  std::optional<Box> box;
  Colour colour;

  std::optional<Cohort> cohort;
  std::shared_ptr<const Population> population;  ///< The member's population, if the study names one.
  Mobility mobility;

  std::vector<PartId> painted;
  double spacing = usual_spacing;

  std::optional<Combination> combination;  ///< If set, combines the earlier requests in `operands`.
  std::vector<std::size_t> operands;
};

struct ReachVolume {
  VolumeRequest request;
  VaTree tree;
  std::size_t solves = 0;
  PlanFailure why_empty;
  SurfaceMap map;
};

using Volumes = std::vector<std::shared_ptr<const ReachVolume>>;

/// A generous estimate of the memory needed to make the volume.
double bytes_for(const VolumeRequest& request);
constexpr double volume_memory_limit = 2e9;

/// Computes reach volumes on demand and caches them. Results are invalid once it has been cancelled.
class VolumeMaker {
 public:
  using Coarse = std::function<void(std::shared_ptr<const ReachVolume>)>;

  VolumeMaker(const World& world, const Frame& frame, std::vector<VolumeRequest> requests, Progress* progress = nullptr)
      : world_(world), frame_(frame), requests_(std::move(requests)), made_(requests_.size()), progress_(progress) {}

  /// `coarse` receives intermediate, coarser versions.
  std::shared_ptr<const ReachVolume> make(std::size_t index, const Coarse& coarse = {});

  Volumes make_all();

 private:
  using Trees = std::function<void(const VaTree&)>;

  BuiltTree build_for_member(const VolumeRequest& request, const Trees& coarse) const;
  BuiltTree build_for_cohort(const VolumeRequest& request, const Trees& coarse) const;
  BuiltTree combine(const VolumeRequest& request);
  Box region_of(const VolumeRequest& request) const;
  void score(const VolumeRequest& request, std::vector<SurfaceMap::Place>& places) const;
  void score_combined(const VolumeRequest& request, std::vector<SurfaceMap::Place>& places) const;

  const World& world_;
  const Frame& frame_;
  std::vector<VolumeRequest> requests_;
  Volumes made_;
  Progress* progress_;
};

}  // namespace crewfit
