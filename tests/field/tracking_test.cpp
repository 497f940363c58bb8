#include <fmt/format.h>
#include <gmock/gmock.h>

#include "study/assets/captures.h"
#include "tests/support/files.h"
#include "tests/support/tracking.h"

namespace crewfit {
namespace {

/// Sums over frames, against the capture's own joints.
struct TrackingErrors {
  std::array<double, 6> joints{};  ///< Shoulders, elbows, wrists, hips, knees and ankles.
  double frames = 0.0;
  std::vector<double> hands;  ///< From their sensors, where the arm is not at full stretch.
  std::vector<double> heads;
  double slide = 0.0;

  double mean(std::size_t joint) const { return joints[joint] / frames; }
  double mean() const { return (joints[0] + joints[1] + joints[2] + joints[3] + joints[4] + joints[5]) / 6 / frames; }
};

double percentile_of(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

void add_tracking_errors(std::string_view clip, Reconstructor::Method method, TrackingErrors& errors) {
  const Performance performance = must(read_performance(shared_data() / "motion/cmu" / fmt::format("{}.bvh", clip)));
  const VirtualSession session = noisy_session(performance);
  OperatorTracker tracker({}, method);
  PerSide<std::optional<Vec3>> landed;
  for (std::size_t i = 0; i < session.frames.size(); ++i) {
    tracker.see(session.frames[i], [](double, const Posture&) {});
    if (i < session.lead) continue;
    const Reconstructor& ours = *tracker.reconstructor();
    const std::vector<Transform> theirs = performance.pose_at(i - session.lead);
    errors.frames += 1;
    for (std::size_t role = 0; role < 12; ++role)
      errors.joints[role / 6 * 3 + role % 3] +=
          (ours.pose()[root_joint(all_limbs[role / 3]) + role % 3].translation + Vec3(0, 0, session.floor) -
           theirs[performance.map().items[role]].translation)
              .norm() /
          2;
    const auto off = [&](Sensor sensor) {
      return (ours.site_of(sensor) - session.frames[i].places[sensor]->translation).norm();
    };
    errors.heads.push_back(off(Sensor::head));
    for (const Side side : both_sides) {
      const Limb arm = tracker.body()->limb(arm_on(side));
      if ((ours.pose()[end_joint(arm.id)].translation - ours.pose()[root_joint(arm.id)].translation).norm() <
          0.998 * (arm.upper + arm.lower))
        errors.hands.push_back(off(side == Side::left ? Sensor::left_hand : Sensor::right_hand));
      const Vec3& ball = ours.pose()[on_side(Joint::l_midtarsal, side)].translation;
      if (ball.z() > 0.022 || !ours.is_planted(side))
        landed[side].reset();
      else
        errors.slide =
            std::max(errors.slide, (ball - landed[side].emplace(landed[side].value_or(ball))).head<2>().norm());
    }
  }
}

TrackingErrors errors_over(std::string_view title, const std::vector<std::string_view>& clips,
                           Reconstructor::Method method = Reconstructor::Method::full) {
  TrackingErrors errors;
  for (const std::string_view clip : clips) add_tracking_errors(clip, method, errors);
  fmt::print(
      "{:24} mean {:4.1f} cm; joints {:4.1f} {:4.1f} {:4.1f} {:4.1f} {:4.1f} {:4.1f}; hands {:.1f}, {:.1f} and {:.1f} "
      "mm, head {:.1f} mm; slide {:.1f} mm\n",
      title, 100 * errors.mean(), 100 * errors.mean(0), 100 * errors.mean(1), 100 * errors.mean(2),
      100 * errors.mean(3), 100 * errors.mean(4), 100 * errors.mean(5), 1000 * percentile_of(errors.hands, 0.5),
      1000 * percentile_of(errors.hands, 0.99), 1000 * percentile_of(errors.hands, 1),
      1000 * percentile_of(errors.heads, 1), 1000 * errors.slide);
  return errors;
}

TEST(Tracking, TheTuningClips) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::vector<std::string_view> clips{"02_06_bend_scoop_lift", "09_01_run", "14_12_wash_windows",
                                            "14_27_sit_high_stool"};
  for (const std::string_view clip : clips) errors_over(clip, {clip});
  EXPECT_LT(errors_over("tuning", clips).mean(),
            errors_over("the paper's method", clips, Reconstructor::Method::paper).mean());
}

TEST(Tracking, ClipsThatWereHeldOut) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::vector<std::string_view> clips{"14_05_unscrew_cap_drink", "14_07_reach_overhead", "14_31_sit_stepstool"};
  const TrackingErrors errors = errors_over("held out", clips);
  EXPECT_LT(errors.mean(), errors_over("the paper's method", clips, Reconstructor::Method::paper).mean());
  for (const std::string_view clip : {"14_21_climb_3_steps", "14_33_climb_ladder"}) errors_over(clip, {clip});
  EXPECT_LT(errors.mean(0), 0.05);
  EXPECT_LT(errors.mean(1), 0.06);
  EXPECT_LT(errors.mean(), 0.08);
  EXPECT_LT(percentile_of(errors.hands, 0.99), 0.01);
  EXPECT_LT(percentile_of(errors.heads, 1), 0.01);
  EXPECT_LT(errors.slide, 0.005);
}

}  // namespace
}  // namespace crewfit
