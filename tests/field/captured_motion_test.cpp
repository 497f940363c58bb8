#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kinematics/motion/bvh.h"
#include "kinematics/motion/timing.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

/// One of the CMU recordings, in metres with z up.
class Recording {
 public:
  explicit Recording(const std::string& name) : bvh_(must(read_bvh(shared_data() / "motion/cmu" / (name + ".bvh")))) {
    for (std::size_t i = 0; i < bvh_.frames.size(); ++i) poses_.push_back(bvh_.pose_at(i));
  }

  double step() const { return bvh_.frame_seconds; }
  std::size_t size() const { return poses_.size(); }
  Vec3 at(std::size_t frame, std::string_view joint) const {
    const Vec3& point =
        poses_[frame][static_cast<std::size_t>(find_named(bvh_.joints, joint) - bvh_.joints.data())].translation;
    return Vec3(point.z(), point.x(), point.y()) * 0.056444;
  }

 private:
  Bvh bvh_;
  std::vector<std::vector<Transform>> poses_;
};

struct WristStroke {
  double distance;
  double seconds;
};

/// Nearly straight moves of a wrist from rest to rest, of 15 cm or more, while the pelvis stays within 15 cm. The time
/// is that of a minimum-jerk move with the same way and peak speed, which needs no guess at where a stroke begins.
void add_strokes(const Recording& recording, const std::string& wrist, std::vector<WristStroke>& strokes) {
  const auto half = static_cast<std::size_t>(std::lround(0.05 / recording.step()));
  std::vector<double> speeds(recording.size(), 0.0);
  for (std::size_t i = half; i + half < speeds.size(); ++i)
    speeds[i] = (recording.at(i + half, wrist) - recording.at(i - half, wrist)).norm() /
                (2 * static_cast<double>(half) * recording.step());
  for (std::size_t peak = half + 1; peak + half + 1 < speeds.size(); ++peak) {
    std::size_t first = peak;
    std::size_t last = peak;
    const auto is_going = [&](std::size_t i) { return speeds[i] > 0.25 * speeds[peak] && speeds[i] <= speeds[peak]; };
    while (is_going(first)) --first;
    while (is_going(last)) ++last;
    if (speeds[peak] < 0.3 || speeds[first] > speeds[peak] || speeds[last] > speeds[peak]) continue;
    double way = 0.0;
    for (std::size_t i = first; i < last; ++i) way += speeds[i] * recording.step();
    const auto moved = [&](const std::string& joint) {
      return (recording.at(last, joint) - recording.at(first, joint)).norm();
    };
    // A minimum-jerk move is above a quarter of its peak speed for 95% of its way.
    if (moved(wrist) >= 0.15 && moved(wrist) > 0.8 * way && moved("Hips") < 0.15)
      strokes.push_back({way / 0.95, peak_over_mean_speed * way / 0.95 / speeds[peak]});
  }
}

TEST(CapturedMotion, StrokesTakeAsLongAsPeoples) {
  SKIP_WITHOUT_SHARED_DATA();
  std::vector<WristStroke> strokes;
  for (const char* const name :
       {"02_06_bend_scoop_lift", "14_05_unscrew_cap_drink", "14_07_reach_overhead", "14_12_wash_windows"})
    for (const char* const wrist : {"LeftFingerBase", "RightFingerBase"}) add_strokes(Recording(name), wrist, strokes);
  ASSERT_GE(strokes.size(), 20);
  Eigen::MatrixX2d terms(strokes.size(), 2);
  Eigen::VectorXd seconds(strokes.size());
  Eigen::VectorXd ours(strokes.size());
  for (Eigen::Index i = 0; const WristStroke& stroke : strokes) {
    terms.row(i) << 1, index_of_difficulty(stroke.distance, default_target_width);
    seconds[i] = stroke.seconds;
    ours[i++] = stroke_seconds(stroke.distance, default_target_width);
  }
  const Vec2 fit = (terms.transpose() * terms).inverse() * terms.transpose() * seconds;
  fmt::print("{} strokes of {:.1f} to {:.1f} bits, mean {:.2f} s: {:.3f} + {:.3f} x bits, scatter {:.2f} s\n",
             strokes.size(), terms.col(1).minCoeff(), terms.col(1).maxCoeff(), seconds.mean(), fit[0], fit[1],
             (terms.lazyProduct(fit) - seconds).norm() / std::sqrt(strokes.size()));
  EXPECT_LT((ours - terms.lazyProduct(fit)).cwiseAbs().maxCoeff(), 0.02);
}

struct TrunkSample {
  double hip_height;
  double lean;  ///< Of the line from the hips to the shoulders, forward of upright.
};

TrunkSample trunk_from(const Vec3& left_hip, const Vec3& right_hip, const Vec3& shoulders) {
  const Vec3 hips = (left_hip + right_hip) / 2;
  const Vec3 ahead = (left_hip - right_hip).cross(Vec3::UnitZ()).normalized();
  return {hips.z(), std::atan2(ahead.dot(shoulders - hips), (shoulders - hips).z())};
}

struct Bow {
  double drop;  ///< Of the hips; below zero for rising.
  double lean;
  double seconds;  ///< For which the trunk leans more than a quarter as far as it does at most.
};

std::vector<Bow> bows_in(const std::vector<TrunkSample>& samples, double step) {
  std::vector<Bow> bows;
  for (std::size_t peak = 0; peak < samples.size(); ++peak) {
    const double most = samples[peak].lean;
    const auto is_bowed = [&](std::size_t i) { return samples[i].lean > most / 4 && samples[i].lean <= most; };
    std::size_t first = peak;
    std::size_t last = peak;
    while (first > 0 && is_bowed(first)) --first;
    while (last + 1 < samples.size() && is_bowed(last)) ++last;
    const double drop = samples[first].hip_height - samples[last].hip_height;
    if (most > radians(8) && std::max(samples[first].lean, samples[last].lean) <= most / 4 && std::abs(drop) > 0.05) {
      bows.push_back({drop, degrees(most), static_cast<double>(last - first) * step});
      peak = last;
    }
  }
  return bows;
}

std::vector<Bow> captured_bows(const std::string& name) {
  const Recording recording(name);
  std::vector<TrunkSample> samples;
  samples.reserve(recording.size());
  for (std::size_t i = 0; i < recording.size(); ++i)
    samples.push_back(trunk_from(recording.at(i, "LeftUpLeg"), recording.at(i, "RightUpLeg"),
                                 (recording.at(i, "LeftArm") + recording.at(i, "RightArm")) / 2));
  return bows_in(samples, recording.step());
}

/// A man with the captured one's hip height, on a plain stool.
std::vector<Bow> generated_bows(double seat_height) {
  const StudyRun run =
      must(run_keys(fmt::format(R"("objects": [{{"name": "stool", "box": [0.3, 0.4, 0.04], "position": [0, 0, {}],
      "seat": {{"sit_point": [-0.16, 0, 0.02], "knee_point": [0.15, 0, 0.02], "back_angle": 0, "backrest": false}}}}],
      "crew": [{{"name": "man", "body": {{"sex": "male", "trochanterionheight": 0.89}}, "position": [0.8, 0, 0],
                 "tasks": [{{"do": "sit", "on": "stool"}}, {{"do": "wait", "seconds": 1}}, {{"do": "stand"}}]}}])",
                                seat_height - 0.02)));
  std::vector<TrunkSample> samples;
  for (int i = 0; i / 60.0 < run.timeline.seconds(); ++i) {
    const Pose pose =
        pose_of(run.world().crew[0].body->skeleton, run.timeline.figure_at(run.world(), 0, i / 60.0).posture);
    samples.push_back(trunk_from(pose[Joint::l_hip].translation, pose[Joint::r_hip].translation,
                                 (pose[Joint::l_shoulder].translation + pose[Joint::r_shoulder].translation) / 2));
  }
  return bows_in(samples, 1 / 60.0);
}

void compare_sitting(const std::string& name, double seat_height) {
  const std::vector<Bow> captured = captured_bows(name);
  const std::vector<Bow> generated = generated_bows(seat_height);
  for (const auto& [whose, bows] : {std::pair{name.c_str(), &captured}, {"generated", &generated}})
    for (const Bow& bow : *bows)
      fmt::print("{}: drop {:.2f} m, lean {:.0f} degrees, {:.2f} s\n", whose, bow.drop, bow.lean, bow.seconds);
  ASSERT_GE(captured.size(), 3);
  ASSERT_EQ(generated.size(), 2);
  for (const Bow& bow : generated) {
    const auto leans = std::ranges::minmax(captured, {}, &Bow::lean);
    const auto times = std::ranges::minmax(captured, {}, &Bow::seconds);
    EXPECT_TRUE((Range{leans.min.lean, leans.max.lean}.contains(bow.lean)));
    EXPECT_TRUE((Range{0.9 * times.min.seconds, 1.1 * times.max.seconds}.contains(bow.seconds)));
  }
}

TEST(CapturedMotion, SittingOnALowStoolIsLikeThePersons) {
  SKIP_WITHOUT_SHARED_DATA();
  compare_sitting("14_31_sit_stepstool", 0.38);
}

TEST(CapturedMotion, SittingOnAHighStoolIsLikeThePersons) {
  SKIP_WITHOUT_SHARED_DATA();
  compare_sitting("14_27_sit_high_stool", 0.71);
}

}  // namespace
}  // namespace crewfit
