#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kinematics/capture/footprints.h"
#include "kinematics/motion/smoothing.h"
#include "tests/support/captures.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

std::string biped_name(std::size_t index, const std::string& name) {
  const std::map<std::string, std::string> names{{"shoulder", "UpperArm"}, {"elbow", "Forearm"}, {"wrist", "Hand"},
                                                 {"hip", "Thigh"},         {"knee", "Calf"},     {"ankle", "Foot"}};
  const auto found = names.find(name.substr(2));
  return found == names.end() ? fmt::format("Bip01 Bone{}", index)
                              : fmt::format("Bip01 {} {}", name[0] == 'l' ? "L" : "R", found->second);
}

TEST(Captures, AnyDialectGivesTheSameMotion) {
  const Performance plain = must(Performance::from(made_capture(), "a.bvh"));
  const Body body = plain.body();
  EXPECT_NEAR(body.dimensions["stature"], make_body(Sex::male, 50.0).dimensions["stature"], 0.002);
  const Take expected = retarget(plain, body);
  const auto unnamed = [](std::size_t index, const std::string&) { return fmt::format("j{}", index); };
  const std::vector<Dialect> dialects{{.unit = 100, .order = {0, 1, 2}},
                                      {.unit = 2.54, .has_arms_raised = true, .order = {1, 0, 2}},
                                      {.unit = 0.1, .axes = y_up_from_z_up().conjugate(), .rename = unnamed},
                                      {.bones_lie_along_x = true, .rename = biped_name}};
  for (std::size_t i = 0; i < dialects.size(); ++i) {
    const Performance other = must(Performance::from(in_dialect(made_capture(), dialects[i]), "b.bvh"));
    for (std::size_t role = 0; role < 12; ++role)
      EXPECT_EQ(other.map().items[role], plain.map().items[role]) << i << role_names[role];
    const Take take = retarget(other, body);
    double furthest = 0.0;
    for (std::size_t frame = 0; frame < take.postures.size(); ++frame) {
      const Pose one = pose_of(body.skeleton, take.postures[frame]);
      const Pose two = pose_of(body.skeleton, expected.postures[frame]);
      for (const Joint joint : {Joint::r_index3, Joint::l_metatarsal, Joint::skullbase, Joint::l_elbow})
        furthest = std::max(furthest, (one[joint].translation - two[joint].translation).norm());
    }
    EXPECT_LT(furthest, 0.02) << i;
  }
}

TEST(Captures, CrewfitsOwnMotionComesBack) {
  const Performance performance = must(Performance::from(made_capture(), "a.bvh"));
  const Body body = make_body(Sex::male, 50.0);
  const Likeness likeness = likeness_of(performance, body, retarget(performance, body));
  EXPECT_LT(likeness.mean_direction, 3);
  EXPECT_LT(likeness.slide, 0.005) << likeness.where;
  EXPECT_GE(likeness.still_spells, 5);
  EXPECT_LT(likeness.acceleration, 1.5) << likeness.where;
}

TEST(Captures, KeepingPlacesPutsAnotherBodysHandsAndFeetWhereTheyWere) {
  const Performance performance = must(Performance::from(made_capture(), "a.bvh"));
  const Body performer = performance.body();
  const Take theirs = retarget(performance, performer);
  for (const Body& body : {make_body(Sex::female, 5.0), make_body(Sex::male, 95.0)}) {
    const auto apart = [&](const Take& take, LimbId limb, Grip grip) {
      return (pose_of(body.skeleton, take.postures.back())[end_joint(limb)] * body.effector(grip, side_of(limb)) -
              pose_of(performer.skeleton, theirs.postures.back())[end_joint(limb)] *
                  performer.effector(grip, side_of(limb)))
          .norm();
    };
    const Take kept = retarget(performance, body, {.keep = RetargetMode::places});
    EXPECT_LT(apart(kept, LimbId::right_hand, Grip::hand), 0.01);
    EXPECT_LT(apart(kept, LimbId::left_foot, Grip::foot), 0.01);
    EXPECT_GT(apart(retarget(performance, body), LimbId::right_hand, Grip::hand), 0.1);
  }
}

TEST(Captures, APlaceThatIsOutOfReachIsReported) {
  const Performance giant = must(Performance::from(made_capture(), "a.bvh", {.metres_per_unit = 0.012}));
  const Take take = retarget(giant, make_body(Sex::female, 5.0), {.keep = RetargetMode::places});
  EXPECT_TRUE(std::ranges::any_of(take.alterations, [&](const Alteration& one) {
    return one.reason == Alteration::Reason::out_of_reach && one.part == "right_hand" &&
           one.time.high == take.seconds();
  }));
}

TEST(Captures, LoopsGoOnFromEachOtherWithoutAJump) {
  const Performance performance = must(Performance::from(made_capture(), "a.bvh"));
  const Body body = performance.body();
  const Take once = retarget(performance, body, {.from = 1, .to = 2.1});
  const Take thrice = retarget(performance, body, {.from = 1, .to = 2.1, .loops = 3});
  const auto way = [](const Take& take) {
    return (take.postures.back().world_from_root.translation - take.postures.front().world_from_root.translation).x();
  };
  EXPECT_NEAR(thrice.seconds(), 3 * once.seconds(), 1e-9);
  EXPECT_NEAR(way(thrice), 3 * way(once), 0.05);
  for (const std::vector<Transform>& path : feet_of(body, thrice.postures))
    for (std::size_t i = 1; i < path.size(); ++i)
      EXPECT_LT((path[i].translation - path[i - 1].translation).norm(), 0.16) << i;
}

TEST(Captures, LostFramesAreBridgedAndARootThatStaysPutIsFreed) {
  const Body body = make_body(Sex::male, 50.0);
  const Take whole = retarget(must(Performance::from(made_capture(), "a.bvh")), body);
  const auto off = [&](const Take& take, std::size_t frame) {
    const auto way = [&](const Take& one) {
      return Vec3(one.postures[frame].world_from_root.translation - one.postures[0].world_from_root.translation);
    };
    return (way(take) - way(whole)).norm();
  };
  Bvh holed = made_capture();
  for (const std::size_t frame : {60U, 61U, 62U}) std::ranges::fill(holed.frames[frame], 0.0);
  const Take bridged = retarget(must(Performance::from(holed, "a.bvh")), body);
  EXPECT_LT(off(bridged, 61), 0.03);
  EXPECT_EQ(std::ranges::count(bridged.alterations, Alteration::Reason::leap, &Alteration::reason), 1);
  Bvh pinned = made_capture();
  for (std::vector<double>& values : pinned.frames) std::fill_n(values.begin(), 3, 0.0);
  EXPECT_LT(off(retarget(must(Performance::from(pinned, "a.bvh")), body), whole.postures.size() - 1), 0.5);
}

TEST(Captures, ASwellMeetsEveryNeedAndHasNoSteps) {
  std::vector<double> needs(200);
  for (std::size_t i = 0; i < needs.size(); i += 7 + i % 31) needs[i] = static_cast<double>(1 + i % 5) / 5;
  std::vector<double> envelope = needs;
  smooth_envelope(envelope, 20);
  for (std::size_t i = 1; i < needs.size(); ++i) {
    EXPECT_GE(envelope[i], needs[i] - 1e-12);
    EXPECT_LT(std::abs(envelope[i] - envelope[i - 1]), 0.1);
  }
}

TEST(Captures, BadFilesGetTheirLine) {
  const std::string head =
      "HIERARCHY\nROOT crane\n{\nOFFSET 0 0 0\nCHANNELS 2 Xposition Zrotation\nEnd Site\n{\nOFFSET 0 1 "
      "0\n}\n}\nMOTION\n";
  const auto said = [&](std::string_view frames, std::string_view rows) {
    return refusal(parse_bvh(fmt::format("{}Frames: {}\nFrame Time: 0.1\n{}", head, frames, rows), "a.bvh"));
  };
  EXPECT_THAT(said("2", "1\n3 4\n"), HasSubstr("line 14: this frame has 1 numbers"));
  EXPECT_THAT(said("2", "1 2\nnan 4\n"), HasSubstr("line 15: expected a number"));
  EXPECT_THAT(said("1000000000", "1 2\n"), HasSubstr("line 12"));
  EXPECT_THAT(refusal(Performance::from(must(parse_bvh(head + "Frames: 1\nFrame Time: 0.1\n1 2", "a.bvh")), "a.bvh")),
              HasSubstr("a.bvh: line 2: the skeleton \"crane\" is not human"));
}

TEST(Captures, OneFrameOrTwoWillDo) {
  for (const std::size_t frames : {1U, 2U, 3U}) {
    Bvh bvh = made_capture();
    bvh.frames.resize(frames);
    const Performance performance = must(Performance::from(bvh, "a.bvh"));
    const Body body = make_body(Sex::female, 5.0);
    const Take take =
        retarget(performance, body, {.loops = 1, .keep = frames == 2 ? RetargetMode::places : RetargetMode::posture});
    ASSERT_EQ(take.postures.size(), frames);
    EXPECT_NEAR(pose_of(body.skeleton, take.postures[0])[Joint::l_ankle].translation.z(), body.build.ankle_height,
                0.002);
  }
}

}  // namespace
}  // namespace crewfit
