#include <fmt/format.h>
#include <gmock/gmock.h>

#include "study/assets/captures.h"
#include "tests/support/captures.h"
#include "tests/support/motion_audit.h"

namespace crewfit {
namespace {

TEST(Retargeting, EverySharedCaptureIsMappedAndKeepsItsDirections) {
  SKIP_WITHOUT_SHARED_DATA();
  EXPECT_GE(shared_captures().size(), 18);
  double sum = 0.0;
  for (const Path& file : shared_captures()) {
    const Performance performance = must(read_performance(file));
    const JointMapSpec map = map_of(performance);
    for (const LimbId limb : all_limbs)
      for (std::size_t link = 0; link < 3; ++link)
        EXPECT_EQ(std::tolower(map.joints[role_in(limb, link)].text[0]), limb_names[index_of(limb)][0]) << file;
    const Body body = performance.body();
    const Take take = retarget(performance, body);
    const Likeness likeness = likeness_of(performance, body, take);
    fmt::print("{:28} {:.2f} m, unit {:.4f}: bones {:.1f}° off, the worst {:.1f}°\n", text_of(file.stem()),
               body.dimensions["stature"], performance.metres_per_unit(), likeness.mean_direction, likeness.worst_bone);
    // A leg cannot follow a source whose ankle bends far beyond anyone's.
    const bool is_impossible = std::ranges::any_of(take.alterations, [](const Alteration& one) {
      return one.reason == Alteration::Reason::joint_limit && one.part.ends_with("foot") && one.amount > radians(40) &&
             one.time.width() > 2;
    });
    if (!is_impossible) {
      EXPECT_LT(likeness.mean_direction, 5) << file;
    }
    sum += likeness.mean_direction;
  }
  EXPECT_LT(sum / static_cast<double>(shared_captures().size()), 5);
}

void expect_clean_captures(const Body& body) {
  const Skin skin = make_skin(body);
  for (const Path& file : shared_captures()) {
    const Performance performance = must(read_performance(file));
    const Take take = retarget(performance, body);
    const Likeness likeness = likeness_of(performance, body, take);
    fmt::print("{:28} slide {:4.1f} mm in {:2} spells; acceleration {:.2f}, turning {:.2f}; {}\n", text_of(file.stem()),
               1000 * likeness.slide, likeness.still_spells, likeness.acceleration, likeness.turning, likeness.where);
    EXPECT_LT(likeness.past_limit, 1e-4) << file;
    EXPECT_LT(likeness.slide, 0.005) << file;
    EXPECT_LE(likeness.acceleration, 1.5) << file;
    EXPECT_LE(likeness.turning, 1.5) << file;
    const auto step = static_cast<std::size_t>(std::ceil(take.frames_in(0.1)));
    EXPECT_THAT(skin_too_deep(body, skin, take.postures, take.frame_seconds, trial_size(step, 1), 0.01F),
                testing::IsEmpty())
        << file;
  }
}

TEST(Retargeting, IsCleanOnASmallWoman) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_clean_captures(make_body(Sex::female, 5.0));
}

TEST(Retargeting, IsCleanOnALargeMan) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_clean_captures(make_body(Sex::male, 95.0));
}

TEST(Retargeting, RiggedFiguresStandInAndGiveTheirAnimations) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const std::string_view name : {"CesiumMan.glb", "RiggedFigure.glb"}) {
    const Path file = shared_data() / "figures" / name;
    const Body body = make_body(Sex::female, 5.0);
    const Box bounds = bounds_of(must(read_avatar(file)).posed(body, pose_of(body.skeleton, standing_posture(body))));
    EXPECT_NEAR(bounds.min().z(), 0, 0.01) << name;
    EXPECT_NEAR(bounds.max().z(), body.build.crown, 0.01) << name;
    EXPECT_LT(bounds.sizes().head<2>().maxCoeff(), 0.65) << name;
    const Performance performance = must(read_performance(file));
    EXPECT_LT(likeness_of(performance, body, retarget(performance, body)).mean_direction, 10) << name;
  }
}

}  // namespace
}  // namespace crewfit
