#include "behaviors/live/live_hands.h"

#include <gmock/gmock.h>

#include <fmt/format.h>
#include "behaviors/live/live_reach.h"
#include "behaviors/live/live_states.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

/// The hanging right hand is carried about by moving the whole body.
class LiveHandling : public testing::Test {
 protected:
  void furnish(std::string_view objects) {
    run = must(run_keys(fmt::format(R"("crew": [{{"name": "a"}}], "objects": [{}])", objects)));
    hands.emplace(run.world());
  }
  const Layout& layout() const { return *run.world().layout; }
  Vec3 site(std::size_t object) const {
    return layout().controls[layout().objects[object].controls.at(0)].point_for({0, 0, 1});
  }
  std::vector<std::string> states() const { return states_changed(layout(), hands->scene_state()); }

  void put_at(Grip grip, const Vec3& point, bool is_pressed = false) {
    const Body& body = *run.world().crew[0].body;
    Posture posture = standing_posture(body);
    posture.world_from_root.translation +=
        point - pose_of(body.skeleton, posture)[Joint::r_wrist] * body.effector(grip, Side::right);
    hands->act(0, {{false, is_pressed}}, run.assessment.frame, posture);
  }
  void put_palm_at(const Vec3& point, bool is_pressed) { put_at(Grip::hand, point, is_pressed); }

  StudyRun run;
  std::optional<LiveHands> hands;
};

TEST_F(LiveHandling, AThingGoesWithAButtonAndAPartWithATouchAlongItsOwnTravel) {
  furnish(R"({"name": "brick", "box": [0.05, 0.05, 0.05], "position": [2, 0, 1], "mass": 1},
      {"name": "drawer", "use": "drawer.object.json", "position": [4, 0, 0]},
      {"name": "table", "box": [0.5, 0.5, 0.7], "position": [2, 1, 0.35]})");
  const std::size_t brick = layout().objects[0].mover.value();
  for (const auto& [point, is_pressed] : {std::pair{Vec3(2, 0, 1.03), false},
                                          {Vec3(2, 0, 1.3), false},
                                          {Vec3(2, 0, 1.03), true},
                                          {Vec3(2, 1, 1.03), true},
                                          {Vec3(2, 2, 1.03), false}})
    put_palm_at(point, is_pressed);
  EXPECT_LT((hands->places()[brick].translation - Vec3(0, 1, 0.725 - 1)).norm(), 1e-5);

  const std::size_t drawer = layout().objects[1].moving_parts.at(0);
  const MovingPart& slide = *layout().movers[drawer].part;
  const Vec3 handle = site(1);
  for (int step = 0; step <= 10; ++step)
    put_palm_at(handle + slide.axis * (0.01 * step) + Vec3(0, 0, 0.002 * step), false);
  EXPECT_NEAR(hands->scene_state().movers[drawer].position, slide.start + 0.1, 1e-6);
  put_palm_at(handle + slide.axis * 0.1 + Vec3(0, 0, 1), false);
  put_palm_at(handle + Vec3(0, 0, 1), false);
  EXPECT_NEAR(hands->scene_state().movers[drawer].position, slide.start + 0.1, 1e-6);
}

TEST_F(LiveHandling, ADoorOpensUnlessItIsLocked) {
  for (const bool is_locked : {false, true}) {
    furnish(fmt::format(
        R"({{"name": "door", "use": "door.object.json", "position": [2, 0, 0], "variables": {{"locked": {}}}}})",
        is_locked));
    const MovingPart& hinge = *layout().movers[0].part;
    for (int angle = 0; angle <= 80; angle += 2) put_palm_at(hinge.moved_by(radians(angle)) * site(0), true);
    EXPECT_NEAR(degrees(hands->scene_state().movers[0].position), is_locked ? 0 : 80, 0.01);
    EXPECT_EQ(states(), is_locked ? std::vector<std::string>{} : std::vector<std::string>{"door: open"});
  }
}

TEST_F(LiveHandling, EachTouchPressesAButtonOnce) {
  furnish(R"({"name": "b", "use": "push_button.object.json", "position": [2, 0, 1]})");
  for (const char* const after : {"b: out, on", "b: out"}) {
    for (const double gap : {0.1, 0.01, 0.0, 0.025, 0.0}) put_at(Grip::fingertip, site(0) - Vec3(gap, 0, 0));
    EXPECT_THAT(states(), testing::ElementsAre(after));
  }
}

TEST_F(LiveHandling, ReachGoesWithTheTrunkAndStopsAtAWall) {
  furnish(
      R"({"name": "p", "sites": [{"name": "near", "position": [0.5, 0, 1.3]}, {"name": "far", "position": [1.5, 0, 1.3]},
      {"name": "walled", "position": [0, -0.7, 1.3]}]}, {"name": "wall", "box": [1, 0.01, 2], "position": [0, -0.45, 1]})");
  const Body& body = *run.world().crew[0].body;
  EXPECT_THAT(controls_in_reach(run.world(), run.assessment.frame, 0, standing_posture(body)),
              testing::ElementsAre("p.near"));
  EXPECT_THAT(
      controls_in_reach(run.world(), run.assessment.frame, 0, standing_posture(body, {1.2, 0.4, 0}, radians(-30))),
      testing::Contains("p.far"));
  // To the side, a fingertip gets half the span from the spine, and a little more with the shoulder.
  EXPECT_NEAR(bounds_of(arm_envelope(body, Side::left, {})).max().y(), body.dimensions["span"] / 2 + 0.01, 0.04);
}

}  // namespace
}  // namespace crewfit
