#include "behaviors/play/captured_sitting.h"

#include "kinematics/motion/foot_placing.h"
#include "reach/stance/resting_legs.h"

namespace crewfit {
namespace {

/// Hips that are within this many metres of a sitter's, seen from above, are on that seat.
constexpr double on_the_seat = 0.3;

Transform over_hips(const Posture& posture, double height) {
  const Vec3& hips = posture.world_from_root.translation;
  return {heading_of(posture), {hips.x(), hips.y(), height}};
}

const Posture& middle_of(const SittingSpan& span, const Take& take) {
  return take.postures[(span.first + span.last) / 2];
}

SeatSupport stool_under(const Body& body, const Clip& clip) {
  double highest = -any_depth;
  for (const PathKey& key : clip.path) highest = std::max(highest, key.posture.world_from_root.translation.z());
  const Transform pan = over_hips(clip.path[clip.path.size() / 2].posture, highest - body.build.hip_above_seat - 0.02);
  return {pan * Vec3(-0.4, 0, 0), pan * Vec3(0.25, 0, 0), Vec3::UnitZ(), pan.rotation * Vec3::UnitX(), false};
}

}  // namespace

Clip clip_of(const Take& take, std::size_t first, std::size_t last, const Transform& place) {
  const auto steps = static_cast<double>(last - first);
  Clip clip{.seconds = steps * take.frame_seconds,
            .start = static_cast<double>(first) * take.frame_seconds,
            .is_captured = true};
  clip.path.reserve(last - first + 1);
  for (std::size_t i = first; i <= last; ++i) {
    clip.path.push_back({static_cast<double>(i - first) / std::max(steps, 1.0), take.postures[i]});
    clip.path.back().posture.world_from_root = place * take.postures[i].world_from_root;
  }
  return clip;
}

CapturedSitting::CapturedSitting(const MultiAgentPlanner& planner, std::size_t member, const Task& task,
                                 const Take& take, Transform& place)
    : body_(planner.body(member)),
      spans_(sitting_spans(body_, take)),
      keeps_places_(task.playback.cut.keep == RetargetMode::places),
      place_(place) {
  const std::vector<PlacedSeat>& seats = planner.world().layout->seats;
  if (spans_.empty() || seats.empty()) return;
  const Posture& sitting = middle_of(spans_.front(), take);
  const auto distance = [&](const PlacedSeat& seat) {
    return (seat.world_from_seat * seat.seat.sit_point - place * sitting.world_from_root.translation).norm();
  };
  const std::optional<std::size_t>& own = planner.world().crew[member].seat;
  const bool is_placed = task.playback.position || task.heading || (keeps_places_ && !own);
  seat_ = own && !is_placed ? *own
                            : static_cast<std::size_t>(std::ranges::min_element(seats, {}, distance) - seats.begin());
  // A chair that rolls waits away from its desk, unless they cut in while they are on it.
  const bool rolls = seats[*seat_].seat.rolls_back > 0;
  seated_ = planner.seated(member, *seat_, rolls && (task.playback.blends || planner.agent(member).seat != seat_));
  if (!is_placed) {
    const Obstacles around = planner.environment_without_seat(member, seated_, seat_, false).scene;
    const double ground = ground_under_feet(body_, seated_.posture, around);
    place = place_ = over_hips(seated_.posture, ground) * inverse(over_hips(sitting, 0.0));
  }
  if (std::ranges::none_of(spans_, [&](const SittingSpan& span) { return is_in_seat(span, take); })) seat_.reset();
}

bool CapturedSitting::is_in_seat(const SittingSpan& span, const Take& take) const {
  const Vec3 way =
      place_ * middle_of(span, take).world_from_root.translation - seated_.posture.world_from_root.translation;
  return seat_ && way.head<2>().norm() < on_the_seat;
}

void CapturedSitting::fit_to_seat(Take& take) const {
  const auto height_at = [&](const Vec3& hips) {
    const Vec3& normal = seated_.seat->pan_normal;
    return hips.z() + normal.dot(seated_.posture.world_from_root.translation - place_ * hips) / normal.z();
  };
  for (const SittingSpan& span : spans_)
    if (is_in_seat(span, take) && !keeps_places_) sit_at_height(body_, span, height_at, take);
}

std::vector<Clip> CapturedSitting::clips_of(const Take& take) const {
  std::vector<Clip> clips;
  std::size_t reached = 0;
  for (const SittingSpan& span : spans_) {
    if (span.first > reached) clips.push_back(clip_of(take, reached, span.first, place_));
    Clip& clip = clips.emplace_back(clip_of(take, span.first, reached = span.last, place_));
    clip.seat = is_in_seat(span, take) && !keeps_places_ ? seated_.seat : stool_under(body_, clip);
  }
  if (clips.empty() || reached + 1 < take.postures.size())
    clips.push_back(clip_of(take, reached, take.postures.size() - 1, place_));
  return clips;
}

}  // namespace crewfit
