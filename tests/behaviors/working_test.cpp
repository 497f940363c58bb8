#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/files.h"
#include "tests/support/grips.h"
#include "tests/support/handling.h"
#include "tests/support/motion_audit.h"

namespace crewfit {
namespace {

constexpr std::string_view open_and_close = R"({"do": "open", "object": "it"}, {"do": "close", "object": "it"})";
constexpr std::string_view in_the_seat = R"("seat": "seat")";

struct Following {
  double widest_gap = 0.0;  ///< Between the skin of the nearest finger and the handle.
  double deepest = 0.0;
  double drift = 0.0;               ///< Of the wrist along the handle and away from it. It may slide round.
  double least_travel = any_depth;  ///< Of the moving parts, as a share of its range.
};

void measure_hand(const StudyRun& run, const Clip& clip, const Control& control, Side side, Following& found) {
  const World& world = run.world();
  std::optional<Vec2> first;
  for (int i = 0; i <= 30; ++i) {
    const double time = clip.start + clip.seconds * i / 30;
    const Transform place = run.timeline.frame_at(world, time).places[*control.mover];
    const HandState hand = hand_at(run, side, time);
    const GripAudit audit =
        audit_grip(*world.crew[0].body, *run.assessment.skins[0], side, hand, {{{&control.handle->tree, place}}});
    found.widest_gap = std::max(found.widest_gap, std::ranges::min(audit.gaps));
    found.deepest = std::max(found.deepest, audit.deepest);
    const Vec3 wrist = inverse(place) * hand.wrist.translation - control.handle->site.centre;
    const Vec2 on_the_handle(wrist.dot(*control.axis), wrist.cross(*control.axis).norm());
    if (!first) first = on_the_handle;
    found.drift = std::max(found.drift, (on_the_handle - *first).norm());
  }
}

Following following_in(const StudyRun& run) {
  const Layout& layout = *run.world().layout;
  const Timeline::Row& row = run.timeline.rows[0];
  Following found;
  std::map<std::size_t, Range> covered;
  for (const Clip& clip : row.track.clips())
    for (const Effect& effect : clip.effects) {
      const auto* const drive = std::get_if<Drive>(&effect);
      if (drive == nullptr) continue;
      Range& range = covered.try_emplace(drive->mover, drive->positions.low, drive->positions.low).first->second;
      range = {std::min(range.low, drive->positions.high), std::max(range.high, drive->positions.high)};
      const Reasoning& reasoning = reasoning_of(run, clip.start < row.outcomes[0].end ? 0 : 1);
      for (const LimbId limb : reasoning.limbs) {
        const std::string own = limb == LimbId::left_hand ? "left" : "right";
        measure_hand(
            run, clip,
            *layout.site_of(layout.movers[drive->mover].object, reasoning.limbs.size() > 1 ? own : reasoning.site),
            side_of(limb), found);
      }
    }
  for (std::size_t i = 0; i < layout.movers.size(); ++i)
    found.least_travel = std::min(found.least_travel, covered[i].width() / layout.movers[i].part->range.width());
  return found;
}

void expect_followed(std::string_view stem, std::string_view place, std::string_view tasks, bool sits = false) {
  for (const std::string_view body :
       {R"({"sex": "female", "percentile": 5})", R"({"sex": "male", "percentile": 95})"}) {
    SCOPED_TRACE(body);
    const std::string object = from_library(stem, fmt::format(R"("position": [{}])", place));
    const StudyRun run = sits ? handle({pilot_seat, object}, tasks, fmt::format(R"({}, "body": {})", in_the_seat, body))
                              : handle({object}, tasks, fmt::format(R"("body": {})", body));
    ASSERT_EQ(failures(run), "");
    const Following found = following_in(run);
    fmt::print("{}: gap {:.2f} mm, depth {:.2f} mm, drift {:.2f} mm\n", stem, 1e3 * found.widest_gap,
               1e3 * found.deepest, 1e3 * found.drift);
    EXPECT_NEAR(found.least_travel, 1, 1e-9);
    EXPECT_LE(std::max({found.widest_gap, found.deepest, found.drift}), 0.002);
    EXPECT_LE(deepest_finger(run), 0.002);
    EXPECT_THAT(audit_member(run, 0).faults, testing::IsEmpty());
  }
}

TEST(AHandStaysOnTheHandle, OfADoor) { expect_followed("door", "1.5, 0, 0", open_and_close); }
TEST(AHandStaysOnTheHandle, OfADrawer) { expect_followed("drawer", "1.5, 0, 0", open_and_close); }
TEST(AHandStaysOnTheHandle, OfAHatch) { expect_followed("hatch", "1.5, 0, 1.2", open_and_close); }
TEST(AHandStaysOnTheHandle, OfALever) {
  expect_followed("lever", "0.2, -0.33, 0.42", R"({"do": "operate", "object": "it", "to": [1, 0]})", true);
}
TEST(AHandStaysOnTheHandle, OfAYoke) {
  expect_followed("yoke", "0.52, 0, 0.72",
                  R"({"do": "operate", "object": "it", "to": ["forward", "back", "left", "right"]})", true);
}

TEST(Working, TheSmallControlsAndTheJarAreWorked) {
  for (const auto& [stem, verb, state] : {std::tuple{"push_button", "press", "out"},
                                          {"toggle_switch", "press", "on"},
                                          {"rotary_knob", "turn", ""},
                                          {"display", "press", "on"},
                                          {"jar", "open", "open"}}) {
    const StudyRun run = handle({from_library(stem, R"("position": [0.5, -0.1, 1.1])")},
                                fmt::format(R"({{"do": "{}", "object": "it"}})", verb));
    EXPECT_EQ(failures(run), "") << stem;
    EXPECT_EQ(reasoning_of(run).state, state);
  }
}

TEST(Working, AButtonTogglesItsVariable) {
  const StudyRun run = handle({from_library("push_button", R"("position": [0.5, -0.1, 1.25])")},
                              R"({"do": "press", "object": "it"}, {"do": "press", "object": "it"})");
  const auto is_on = [&](std::size_t task) {
    return run.timeline.scene_state_at(run.world(), run.timeline.rows[0].outcomes[task].end)
        .machine_state_of(*run.world().layout, 0)
        .variables.at("on");
  };
  EXPECT_EQ(is_on(0), 1);
  EXPECT_EQ(is_on(1), 0);
}

TEST(Working, WhatIsLockedStiffOrObstructedStaysShut) {
  const std::string open = R"({"do": "open", "object": "it"})";
  EXPECT_EQ(failure_cause_of(
                handle({from_library("door", R"("position": [1.5, 0, 0], "variables": {"locked": true})")}, open)),
            FailureCause::refused);
  const StudyRun stiff = handle(
      {from_library(
          "lever",
          R"("position": [0.4, -0.2, 0.8], "moving_parts": [{"name": "arm", "parts": ["Arm", "Grip"], "slide": [1, 0, 0], "range": [0, 0.1], "force": 900}])")},
      open);
  EXPECT_EQ(failure_cause_of(stiff), FailureCause::too_heavy);
  const StudyRun stopped = handle({from_library("drawer", R"("position": [1, 0, 0])"),
                                   R"({"name": "post", "box": [0.02, 0.02, 1], "position": [0.72, 0.15, 0.5]})"},
                                  open);
  EXPECT_EQ(failure_cause_of(stopped), FailureCause::blocked);
  EXPECT_EQ(reasoning_of(stopped).state, "closed");
}

TEST(Working, AFootPushesAPedalAllTheWayAndLetsItBack) {
  const StudyRun run = handle({pilot_seat, from_library("pedal", R"("position": [0.58, -0.12, 0])")},
                              R"({"do": "press", "object": "it"})", in_the_seat);
  ASSERT_EQ(failures(run), "");
  double furthest = 0.0;
  for (int i = 0; i <= 200; ++i) {
    const Frame frame = run.timeline.frame_at(run.world(), run.timeline.seconds() * i / 200);
    const Body& body = *run.world().crew[0].body;
    const Vec3 ball = pose_of(body.skeleton, frame.figures[0].posture)[end_joint(LimbId::right_foot)] *
                      body.effector(Grip::foot, Side::right);
    const double pushed = frame.places[0].translation.x();
    EXPECT_TRUE(pushed < 1e-6 || (ball - frame.places[0] * *run.world().layout->controls[0].position).norm() < 0.002);
    furthest = std::max(furthest, pushed);
  }
  EXPECT_NEAR(furthest, 0.08, 0.001);
}

TEST(Checking, AReachHoldsForTheWholeTravel) {
  const auto check_at = [](double x, std::string_view keys) {
    const StudyRun run = must(run_keys(fmt::format(
        R"("objects": [{}, {}], "crew": [{{"name": "a", "seat": "seat", "seat_position": [0, 0], "harness": "locked"}}],
           "checks": [{{"name": "rudder", "reach": "it.pad"}}])",
        pilot_seat, from_library("pedal", fmt::format(R"("position": [{}, -0.12, 0]{})", x, keys)))));
    return result_of(run, "a", "rudder");
  };
  constexpr std::string_view fixed = R"(, "moving_parts": [])";
  // From beyond reach, since the floor ends the margin of a pass.
  double limit = 1.1;
  for (int pass = 0; pass < 4; ++pass) limit += std::min(check_at(limit, fixed).margin, 0.0);
  EXPECT_EQ(check_at(limit - 0.03, fixed).verdict, Verdict::pass);
  const CheckResult moving = check_at(limit - 0.03, "");
  EXPECT_EQ(moving.verdict, Verdict::fail);
  EXPECT_NEAR(moving.travel.at(0).second, 0.08, 1e-9);
  EXPECT_NEAR(moving.margin, check_at(limit + 0.05, fixed).margin, 0.001);
}

}  // namespace
}  // namespace crewfit
