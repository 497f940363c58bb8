#include "devices/drivers/steadying.h"

namespace crewfit {
namespace {

double low_pass_share(double cut_off, double seconds) { return 1 / (1 + 1 / (2 * pi * cut_off * seconds)); }

/// A gap longer than this, in seconds, is a drop-out and not just a lost record or two.
constexpr double longest_gap = 0.08;

}  // namespace

double OneEuro::share_of(const Vec3& change, double seconds) {
  speed_ = mix(speed_, change / seconds, low_pass_share(tuning_.speed_cut_off, seconds));
  return low_pass_share(tuning_.least_cut_off + tuning_.for_speed * speed_.norm(), seconds);
}

bool Steadier::take(Strand& strand, const Transform& place, double time) {
  const double seconds = std::max(time - strand.heard_at, 0.002);
  if (strand.filtered) {
    // Reject a jump faster than a hand can move (7 m/s or 40 rad/s), unless it persists.
    const bool is_a_leap = (place.translation - strand.raw.translation).norm() > 0.03 + 7 * std::max(seconds, 0.01) ||
                           place.rotation.angularDistance(strand.raw.rotation) > 0.3 + 40 * std::max(seconds, 0.01);
    if (is_a_leap && time < strand.doubted_since.emplace(strand.doubted_since.value_or(time)) + longest_gap)
      return false;

    // The drop-out threshold scales with the sample interval, for slow devices.
    if (is_a_leap || seconds > Range{longest_gap, 0.5}.clamp(2.5 * strand.last_gap)) {
      strand.shift = strand.shown.translation - place.translation;
      strand.turn = rotation_vector(strand.shown.rotation * place.rotation.conjugate());
      strand.filtered = place;
    }
  }
  Transform& filtered = strand.filtered ? *strand.filtered : strand.filtered.emplace(place);
  const Vec3 way = place.translation - filtered.translation;
  const Vec3 turn = rotation_vector(place.rotation * filtered.rotation.conjugate());
  filtered = {(from_rotation_vector(turn * strand.turning.share_of(turn, seconds)) * filtered.rotation).normalized(),
              filtered.translation + way * strand.moving.share_of(way, seconds)};
  strand.raw = place;
  strand.heard_at = time;
  strand.last_gap = seconds;
  strand.doubted_since.reset();
  return true;
}

SensorFrame Steadier::steady(const SensorFrame& frame) {
  const double seconds = std::clamp(frame.time - std::exchange(time_, frame.time), 0.0, 0.05);
  Transform trunk_move;
  PerSensor<bool> is_fresh{};
  for (std::size_t i = 0; i < sensor_names.size(); ++i) {
    Strand& strand = strands_.items[i];
    const bool was_known = strand.filtered.has_value();
    is_fresh.items[i] = frame.places.items[i] && take(strand, *frame.places.items[i], frame.time);
    if (!is_fresh.items[i]) continue;
    const double kept = std::exp(-seconds / 0.1);
    strand.shift -= strand.shift.normalized() * std::min(strand.shift.norm() * (1 - kept), 2 * seconds);
    strand.turn *= kept;
    const Vec3 place = strand.filtered->translation + strand.shift;
    const Transform was =
        std::exchange(strand.shown, {from_rotation_vector(strand.turn) * strand.filtered->rotation, place});
    // The head turns independently, so only the waist sensor gives the trunk's rotation.
    if (was_known && i == index_of(Sensor::head)) trunk_move = translation(place - was.translation);
    if (was_known && i == index_of(Sensor::waist)) trunk_move = strand.shown * inverse(was);
  }
  SensorFrame steadied{frame.time};
  for (std::size_t i = 0; i < sensor_names.size(); ++i) {
    Strand& strand = strands_.items[i];
    if (!is_fresh.items[i] && i < needed_sensors && frame.time > strand.heard_at + longest_gap) {
      strand.shown = trunk_move * strand.shown;
      strand.shown.rotation.normalize();
    }
    if (strand.filtered) steadied.places.items[i] = strand.shown;
  }
  return steadied;
}

}  // namespace crewfit
