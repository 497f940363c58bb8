#include "analysis/volumes/volume_points.h"

#include "analysis/volumes/occupant.h"
#include "core/base/parallel.h"

namespace crewfit {
namespace {

bool is_unsure_at(const Vec3& point, const ReachVolume& volume, const Field& field) {
  // A cohort's tree is one level deeper than those of its people.
  const Vec3 cell = volume.tree.cell() * (volume.request.cohort ? 2.0 : 1.0);
  const Box round(point - cell, point + cell);
  const bool is_in = volume.tree.contains(point);
  for (int corner = 0; corner < 8; ++corner)
    if (volume.tree.contains(round.corner(static_cast<Box::CornerType>(corner))) != is_in) return true;
  return is_in && field.is_cluttered(round);
}

std::vector<std::uint8_t> reached_by_people(const World& world, const Frame& frame, const ReachVolume& volume,
                                            std::span<const Vec3> points) {
  const VolumeRequest& request = volume.request;
  const Occupant member(world, frame, request);
  const Field field = member.sampler().field();
  std::vector<std::uint8_t> reached(points.size());
  std::vector<std::uint8_t> is_unsure(points.size());
  parallel_for(points.size(), [&](std::size_t i) {
    reached[i] = volume.tree.contains(points[i]) ? 1 : 0;
    is_unsure[i] = (!request.box || request.box->contains(points[i])) && is_unsure_at(points[i], volume, field) ? 1 : 0;
  });
  std::vector<std::size_t> unsure;
  for (std::size_t i = 0; i < points.size(); ++i)
    if (is_unsure[i] != 0) unsure.push_back(i);
  std::vector<std::atomic<std::size_t>> reaching(unsure.size());
  const std::size_t people = for_each_occupant(world, frame, request, nullptr, [&](const Occupant& person) {
    parallel_for(unsure.size(), [&](std::size_t i) {
      if (person.sampler().cheapest_at(points[unsure[i]]).sample.is_inside) ++reaching[i];
    });
  });
  const std::size_t needed = needed_of(people, request.cohort ? request.cohort->share : 1.0);
  for (std::size_t i = 0; i < unsure.size(); ++i) reached[unsure[i]] = reaching[i] >= needed ? 1 : 0;
  return reached;
}

/// Caches each volume's answers, since combinations may name it more than once.
class PointAnswers {
 public:
  PointAnswers(const World& world, const Frame& frame, std::span<const Vec3> points, VolumeMaker& maker)
      : world_(world), frame_(frame), points_(points), maker_(maker) {}

  const std::vector<std::uint8_t>& of(const ReachVolume& volume) {
    if (const auto found = known_.find(&volume); found != known_.end()) return found->second;
    const VolumeRequest& request = volume.request;
    std::vector<std::uint8_t> reached =
        request.combination ? combined(request) : reached_by_people(world_, frame_, volume, points_);
    for (std::size_t i = 0; i < points_.size(); ++i)
      if (request.box && !request.box->contains(points_[i])) reached[i] = 0;
    return known_[&volume] = std::move(reached);
  }

 private:
  std::vector<std::uint8_t> combined(const VolumeRequest& request) {
    std::vector<std::uint8_t> reached = of(*maker_.make(request.operands.front()));
    for (const std::size_t operand : std::span(request.operands).subspan(1))
      std::ranges::transform(reached, of(*maker_.make(operand)), reached.begin(), [&](bool ours, bool theirs) {
        if (request.combination == Combination::unite) return ours || theirs;
        return ours && theirs == (request.combination == Combination::intersect);
      });
    return reached;
  }

  const World& world_;
  const Frame& frame_;
  std::span<const Vec3> points_;
  VolumeMaker& maker_;
  std::map<const ReachVolume*, std::vector<std::uint8_t>> known_;
};

}  // namespace

std::vector<std::uint8_t> which_are_reached(const World& world, const Frame& frame, const ReachVolume& volume,
                                            std::span<const Vec3> points, VolumeMaker& maker) {
  return PointAnswers(world, frame, points, maker).of(volume);
}

}  // namespace crewfit
