#include "devices/drivers/sensor_filter.h"

namespace crewfit {
namespace {

double low_pass_alpha(double cut_off, double seconds) { return 1 / (1 + 1 / (2 * pi * cut_off * seconds)); }

/// A gap longer than this, in seconds, is a drop-out and not just a lost record or two.
constexpr double longest_gap = 0.08;

}  // namespace

double OneEuroFilter::smoothing_factor(const Vec3& change, double seconds) {
  speed_ = mix(speed_, change / seconds, low_pass_alpha(tuning_.speed_cut_off, seconds));
  return low_pass_alpha(tuning_.min_cut_off + tuning_.beta * speed_.norm(), seconds);
}

bool SensorFilter::take(SensorState& state, const Transform& place, double time) {
  const double seconds = std::max(time - state.heard_at, 0.002);
  if (state.filtered) {
    // Reject a jump faster than a hand can move (7 m/s or 40 rad/s), unless it persists.
    const bool is_a_leap = (place.translation - state.raw.translation).norm() > 0.03 + 7 * std::max(seconds, 0.01) ||
                           place.rotation.angularDistance(state.raw.rotation) > 0.3 + 40 * std::max(seconds, 0.01);
    if (is_a_leap && time < state.doubted_since.emplace(state.doubted_since.value_or(time)) + longest_gap) return false;

    // The drop-out threshold scales with the sample interval, for slow devices.
    if (is_a_leap || seconds > Range{longest_gap, 0.5}.clamp(2.5 * state.last_gap)) {
      state.shift = state.shown.translation - place.translation;
      state.turn = rotation_vector(state.shown.rotation * place.rotation.conjugate());
      state.filtered = place;
    }
  }
  Transform& filtered = state.filtered ? *state.filtered : state.filtered.emplace(place);
  const Vec3 way = place.translation - filtered.translation;
  const Vec3 turn = rotation_vector(place.rotation * filtered.rotation.conjugate());
  filtered = {
      (from_rotation_vector(turn * state.turning.smoothing_factor(turn, seconds)) * filtered.rotation).normalized(),
      filtered.translation + way * state.moving.smoothing_factor(way, seconds)};
  state.raw = place;
  state.heard_at = time;
  state.last_gap = seconds;
  state.doubted_since.reset();
  return true;
}

SensorFrame SensorFilter::filter(const SensorFrame& frame) {
  const double seconds = std::clamp(frame.time - std::exchange(time_, frame.time), 0.0, 0.05);
  Transform trunk_move;
  PerSensor<bool> is_fresh{};
  for (std::size_t i = 0; i < sensor_names.size(); ++i) {
    SensorState& state = states_.items[i];
    const bool was_known = state.filtered.has_value();
    is_fresh.items[i] = frame.places.items[i] && take(state, *frame.places.items[i], frame.time);
    if (!is_fresh.items[i]) continue;
    const double kept = std::exp(-seconds / 0.1);
    state.shift -= state.shift.normalized() * std::min(state.shift.norm() * (1 - kept), 2 * seconds);
    state.turn *= kept;
    const Vec3 place = state.filtered->translation + state.shift;
    const Transform was =
        std::exchange(state.shown, {from_rotation_vector(state.turn) * state.filtered->rotation, place});
    // The head turns independently, so only the waist sensor gives the trunk's rotation.
    if (was_known && i == index_of(Sensor::head)) trunk_move = translation(place - was.translation);
    if (was_known && i == index_of(Sensor::waist)) trunk_move = state.shown * inverse(was);
  }
  SensorFrame result{frame.time};
  for (std::size_t i = 0; i < sensor_names.size(); ++i) {
    SensorState& state = states_.items[i];
    if (!is_fresh.items[i] && i < needed_sensors && frame.time > state.heard_at + longest_gap) {
      state.shown = trunk_move * state.shown;
      state.shown.rotation.normalize();
    }
    if (state.filtered) result.places.items[i] = state.shown;
  }
  return result;
}

}  // namespace crewfit
