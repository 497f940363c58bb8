#include "analysis/seating/seat_problem.h"

#include "analysis/checks/clearance_check.h"
#include "analysis/checks/head_room.h"
#include "analysis/checks/sight_check.h"
#include "core/optimise/bisection.h"

namespace crewfit {
namespace {

Regularity regularity_of(const Check& check, const CheckResult& result) {
  if (result.lost_hold) return Regularity::concave;
  // A limb's resting posture can jump as the seat moves. The trunk's cannot.
  if (check.is_fit)
    return channel_of(result.blocked_bone) < Channel::trunk ? Regularity::discontinuous : Regularity::lipschitz;
  if (check.kind == &see_kind)
    return result.blocking_part == own_body_part ? Regularity::discontinuous : Regularity::lipschitz;
  if (check.kind != &clear_kind) return check.kind->is_concave ? Regularity::concave : Regularity::lipschitz;
  return check.terms.as<ClearanceTerms>().region >= BodyRegion::elbows ? Regularity::discontinuous
                                                                       : Regularity::lipschitz;
}

std::array<double, 5> key_of(const SeatSetting& at) { return {at[0], at[1], at[2], at[3], at[4]}; }

}  // namespace

SeatProblem::SeatProblem(const World& world, Frame frame, std::size_t member, std::span<const Check> checks,
                         bool is_alone, SeatMemo& memo, QueryWatch* watch)
    : world_(world),
      who_(world.crew[member]),
      frame_(std::move(frame)),
      member_(member),
      is_alone_(is_alone),
      range_(setting_range(world, member)),
      fit_(fit_check(member)),
      memo_(memo),
      watch_(watch) {
  for (const Check& check : checks)
    if (check.member == member && !check.is_of_tasks && !check.is_fit) checks_.push_back(&check);
  set_seat(stopped(SeatSetting::Zero()), frame_.figures[member_]);
  if (who_.seat && !who_.seat_position) follow_method();
}

bool SeatProblem::has_bound(std::size_t check) const {
  const Check& own = *checks_[check];
  const bool is_of_head = own.kind == &clear_kind && own.terms.as<ClearanceTerms>().region == BodyRegion::head;
  return own.kind == &reach_kind || (is_of_head && who_.seat && !is_lowest_);
}

bool SeatProblem::lacks_strength(std::size_t check) const {
  const std::optional<ForceNeeded> force = force_in(*checks_[check], *world_.layout, *who_.body);
  return checks_[check]->kind == &reach_kind && force && force->needed > force->available;
}

SeatSetting SeatProblem::stopped(const SeatSetting& wanted) const {
  SeatSetting at = range_.clamp((wanted * 1e4).array().round() / 1e4);
  if (who_.seat) at.head<2>() = world_.layout->seats[*who_.seat].stopped(at.head<2>());
  return at;
}

void SeatProblem::follow_method() {
  const SeatChoice& choice = who_.seat_choice;
  const SeatSetting start = stopped(SeatSetting::Zero());
  is_lowest_ = choice.method == SeatChoice::Method::lowest;
  if (is_lowest_) range_.fix(1, range_.low[1]);
  if (choice.method == SeatChoice::Method::preferred) {
    range_.fix(0, preferred_by(choice.driver));
    range_.fix(1, start[1]);
  }
  if (choice.method != SeatChoice::Method::eye_point) return;
  const PlacedSeat& placed = world_.layout->seats[*who_.seat];
  const Pose pose = pose_of(who_.body->skeleton, resting_figure(world_, frame_, member_, who_.sitting).posture);
  const Vec3 way = placed.world_from_seat.rotation.conjugate() * (choice.eye_point - point_between_eyes(pose));
  range_.fix(0, start[0] + way.x() / std::cos(placed.seat.rail_angle));
  range_.fix(1, start[1] + way.z() - (range_.low[0] - start[0]) * std::sin(placed.seat.rail_angle));
}

/// The fore-and-aft seat position that `preferred_hip_distance` predicts.
double SeatProblem::preferred_by(const SeatChoice::Driver& driver) const {
  const PlacedSeat& placed = world_.layout->seats[*who_.seat];
  const Seat& seat = placed.seat;
  const Transform seat_from_world = inverse(placed.world_from_seat);
  const double ball = (seat_from_world * driver.ball_of_foot).x();
  const double height = (seat.sit_point + h_point_offset(seat) - seat_from_world * driver.heel).z();
  const double behind =
      preferred_hip_distance(who_.body->dimensions["stature"], height, ball - (seat_from_world * driver.wheel).x(),
                             std::asin(seat.pan_direction().z()));
  const Figure resting = resting_figure(world_, frame_, member_, who_.sitting);
  const double hip = (seat_from_world * resting.posture.world_from_root.translation).x();
  return resting.seat_position.x() + (ball - behind - hip) / std::cos(seat.rail_angle);
}

SeatSetting SeatProblem::home() {
  SeatSetting home = SeatSetting::Zero();
  const auto foot = std::ranges::find_if_not(who_.holding, is_arm, &HeldLimb::limb);
  if (foot == who_.holding.end() || range_.low[0] == range_.high[0]) return stopped(home);
  const PlacedSeat& placed = world_.layout->seats[*who_.seat];
  const Vec3 ball = foot->target.point_for(placed.world_from_seat * placed.seat.sit_point);
  // The heel and the wheel are taken to be where a car has them.
  home[0] = preferred_by({ball, ball - Vec3(0, 0, 0.15), ball - placed.world_from_seat.rotation * Vec3(0.55, 0, 0)});
  return stopped(home);
}

const Skin& SeatProblem::skin() {
  if (!skin_) skin_ = make_skin(*who_.body);
  return *skin_;
}

Frame SeatProblem::frame_at(const SeatSetting& setting) const {
  Frame frame = frame_;
  set_seat(setting, frame.figures[member_]);
  return frame;
}

Stance SeatProblem::stance_in(const Frame& frame) const {
  return is_alone_ ? stance_alone(world_, frame, member_) : stance_of(world_, frame, member_);
}

/// The lowest seat height that gives the over-the-nose view, or else the better end. `stance` is at the lowest.
double SeatProblem::lowest_height(const Stance& stance, double forward) const {
  const PlacedSeat& placed = world_.layout->seats[*who_.seat];
  const Range travel{stance.figure.seat_position.y(), placed.stopped({forward, any_depth}).y()};
  const auto margin_at = [&](double height) {
    const Vec3 shift = placed.shift({0, height - travel.low});
    double least = any_depth;
    for (const Check* const check : checks_)
      if (sets_height(*check))
        least = std::min(least, evaluate_over_nose(*check, stance, world_.layout->scene, shift).margin);
    return least;
  };
  const auto sees_at = [&](double height) { return margin_at(height) > radians(0.03); };
  Range height{travel.low, travel.low};
  while (!sees_at(height.high)) {
    if (height.high == travel.high) return margin_at(travel.low) > margin_at(travel.high) ? travel.low : travel.high;
    height = {height.high, travel.clamp(height.high + 0.02)};
  }
  height = bisect_to_width(height, 0.0002, std::not_fn(sees_at));
  return travel.clamp(std::ceil(height.high * 1e4 - 1e-6) / 1e4);
}

Figure SeatProblem::figure_anew(const SeatSetting& at) const {
  Frame frame = frame_at(at);
  Figure& figure = frame.figures[member_];
  figure = starting_figure(world_, frame, member_);
  // The `lowest` method derives the height here, so the search never sees it as a variable.
  SeatSetting raised = at;
  if (is_lowest_) raised[1] = lowest_height(stance_in(frame), at[0]);
  return raised == at ? figure : starting_figure(world_, frame_at(raised), member_);
}

Observation SeatProblem::ease_of(const SeatSetting& at, const Figure& figure) const {
  const auto cramped = std::ranges::find(figure.holds, true, &LimbHold::is_cramped);
  if (cramped == figure.holds.end()) return {at, true, 1.0};
  // Cramping has no measured margin, so use a nominal one that improves away from the control.
  const double linear_margin =
      -0.025 * static_cast<double>(std::ranges::count(figure.holds, true, &LimbHold::is_cramped));
  const Vec3 ahead = heading_of(figure.posture) * Vec3::UnitX();
  return {at, false, linear_margin, linear_margin,
          free_slope({linear_margin, -ahead, ahead}, control_in(world_, fit_, cramped->limb), no_part)};
}

SeatSetting SeatProblem::free_slope(const LinearMargin& linear_margin, const Control& target, PartId part) const {
  return (range_.high.array() > range_.low.array()).select(slope_of(linear_margin, world_, member_, target, part), 0.0);
}

template <typename Value, typename Finder>
const SeatMemo::Entry<Value>& SeatProblem::recall(std::map<SeatMemo::Key, SeatMemo::Entry<Value>>& entries,
                                                  const SeatMemo::Key& key, const Finder& find) {
  auto known = entries.find(key);
  if (known == entries.end())
    known = entries.insert({key, {find(), watch_ != nullptr ? watch_->take_gaps() : Gaps()}}).first;
  known->second.is_used = true;
  return known->second;
}

const SeatMemo::Entry<Figure>& SeatProblem::figure_at(const SeatSetting& at) {
  return recall(memo_.figures, {key_of(at), room(), CheckDetail::whole}, [&] { return figure_anew(at); });
}

CheckEvaluator& SeatProblem::evaluator_at(const SeatSetting& at) {
  Seated& seated = seated_[key_of(at)];
  if (!seated.evaluator) {
    const SeatMemo::Entry<Figure>& figure = figure_at(at);
    seated.frame = frame_;
    seated.frame.figures[member_] = figure.value;
    seated.evaluator.emplace(world_, seated.frame, member_, stance_in(seated.frame), skin());
    if (watch_ == nullptr) return *seated.evaluator;
    watch_->narrow_to(figure.gaps);
    seated.gaps = watch_->take_gaps();
  }
  if (watch_ == nullptr) return *seated.evaluator;
  watch_->narrow_to(seated.gaps);
  // Use a fresh evaluator: checks that shared a reach map would depend on each other's queries.
  return seated.evaluator.emplace(world_, seated.frame, member_, Stance(seated.evaluator->stance()), skin());
}

Observation SeatProblem::observe(const SeatSetting& at, std::size_t item, CheckDetail detail) {
  // Keep the cached figure for as long as any result at its setting is used.
  if (const auto figure = memo_.figures.find({key_of(at), room(), CheckDetail::whole}); figure != memo_.figures.end())
    figure->second.is_used = true;
  return recall(memo_.observations, {key_of(at), item, detail}, [&] { return observe_anew(at, item, detail); }).value;
}

CheckSummary SeatProblem::summary_at(const SeatSetting& at, std::size_t item) {
  const auto judged = [&] { return summarise_check(evaluator_at(at).evaluate(check_for(item))); };
  return recall(memo_.summaries, {key_of(at), item, CheckDetail::whole}, judged).value;
}

Observation SeatProblem::observe_anew(const SeatSetting& at, std::size_t item, CheckDetail detail) {
  const Check& check = check_for(item);
  if (detail == CheckDetail::bound && check.kind == &clear_kind) {
    const Surroundings scene = scene_around(world_, frame_at(at), member_);
    return observation_of(at, item, evaluate_head_room(check, world_, at.head<2>(), scene, skin()).result);
  }
  CheckEvaluator& evaluator = evaluator_at(at);
  const Figure& figure = evaluator.stance().figure;
  if (item == ease()) return ease_of(at, figure);
  if (item == room()) return observation_of(at, item, room_result(evaluator.fit(), figure.posture));
  if (item == holds()) return observation_of(at, item, hold_result(worst_lost_hold(figure), figure.posture));
  return observation_of(at, item, evaluator.evaluate(check, detail));
}

Observation SeatProblem::observation_of(const SeatSetting& at, std::size_t item, const CheckResult& result) const {
  const Check& check = check_for(item);
  Observation seen{.at = at, .passes = result.verdict == Verdict::pass, .regularity = regularity_of(check, result)};
  seen.linear_margin = result.verdict == Verdict::unsolved ? -1e-4 : result.linear_margin.metres;
  // Use the sum of the overlaps, not only the worst.
  if (item == room() && result.unobstructed) seen.linear_margin = result.unobstructed->metres;
  // The view that sets the lowest seat has no margin by design, so it must not be the least.
  if (sets_height(check) && seen.passes) seen.linear_margin = 1.0;
  if (result.unobstructed) {
    seen.smooth = seen.passes ? seen.linear_margin : result.unobstructed->metres;
    const bool is_of_a_limb = check.kind == &reach_kind || result.lost_hold;
    seen.slope = free_slope(*result.unobstructed, control_in(world_, check, result.lost_hold),
                            is_of_a_limb ? no_part : result.blocking_part);
  }
  return seen;
}

}  // namespace crewfit
