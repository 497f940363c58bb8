#pragma once

#include "analysis/volumes/volumes.h"
#include "core/base/parallel.h"
#include "kinematics/anthropometry/sampling.h"
#include "reach/query/working_posture.h"
#include "reach/volume/reach_sampler.h"

namespace crewfit {

/// A reach sampler for the member, or for someone of the cohort in the member's place, kit and seat position.
class Occupant {
 public:
  Occupant(const World& world, const Frame& frame, const VolumeRequest& request)
      : sampler_(stance_of(world, frame, request.member), request.lineage, request.terms) {}

  Occupant(World world, Frame frame, const VolumeRequest& request, std::shared_ptr<const Body> body)
      : body_(std::move(body)), sampler_(placed(world, frame, request.member), request.lineage, request.terms) {}

  const ReachSampler& sampler() const { return sampler_; }

 private:
  Stance placed(World& world, Frame& frame, std::size_t member) const {
    world.crew[member].body = body_;
    frame.figures[member] = starting_figure(world, frame, member);
    return stance_of(world, frame, member);
  }

  std::shared_ptr<const Body> body_;
  ReachSampler sampler_;
};

class CohortBodies {
 public:
  CohortBodies(const World& world, const VolumeRequest& request)
      : request_(request),
        member_(*world.crew[request.member].body),
        population_(request.population ? *request.population : shipped_population()),
        women_(population_, request.cohort->sex.value_or(Sex::female)),
        men_(population_, request.cohort->sex.value_or(Sex::male)) {}

  std::shared_ptr<const Body> operator[](std::size_t index) const {
    const Sex sex = request_.cohort->sex.value_or(index % 2 == 0 ? Sex::female : Sex::male);
    const Dimensions drawn = (sex == Sex::female ? women_ : men_).draw(request_.cohort->seed, index + 1);
    return std::make_shared<const Body>(make_body(sex, drawn, member_.kit, request_.mobility, member_.age));
  }

 private:
  const VolumeRequest& request_;
  const Body& member_;
  const Population& population_;
  PersonSampler women_;
  PersonSampler men_;
};

/// Visits each person of the cohort, or the member alone, from several threads. Returns how many there are.
template <typename Visitor>
std::size_t for_each_occupant(const World& world, const Frame& frame, const VolumeRequest& request,
                              const Progress* progress, const Visitor& visit) {
  const std::size_t count = request.cohort ? request.cohort->count : 1;
  const std::optional<CohortBodies> bodies =
      request.cohort ? std::optional<CohortBodies>(std::in_place, world, request) : std::nullopt;
  parallel_for(count, [&](std::size_t i) {
    if (!is_cancelled(progress))
      visit(bodies ? Occupant(world, frame, request, (*bodies)[i]) : Occupant(world, frame, request));
  });
  return count;
}

/// The fewest of `people` who make up the fraction `share`, and at least one.
inline std::size_t needed_of(std::size_t people, double share) {
  return std::max<std::size_t>(1, static_cast<std::size_t>(std::ceil(share * static_cast<double>(people) - 1e-9)));
}

}  // namespace crewfit
