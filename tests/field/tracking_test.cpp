#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/parallel.h"
#include "kinematics/capture/retarget.h"
#include "kinematics/capture/sitting.h"
#include "reach/stance/seated_posture.h"
#include "study/assets/captures.h"
#include "tests/support/captures.h"
#include "tests/support/tracking.h"

namespace crewfit {
namespace {

/// A capture with the sensors that its performer would have worn, and the body that their T-pose gives.
struct WornCapture {
  explicit WornCapture(const Path& file)
      : performance(must(read_performance(file))), session(noisy_session(performance)) {
    const std::string stem = text_of(file.stem());
    performer = stem.substr(0, stem.find('_'));
    TPoseFinder finder;
    for (std::size_t i = 0; !t_pose; ++i) t_pose = finder.see(session.frames.at(i));
    body = body_fitting(*t_pose);
  }

  /// Calls `see` with the capture's own twelve joints, for each of its frames.
  void follow(Reconstructor ours,
              const std::function<void(const Reconstructor&, std::size_t, std::span<const Vec3>)>& see) const {
    for (std::size_t i = 0; i < session.frames.size(); ++i) {
      ours.follow(session.frames[i]);
      if (i < session.lead) continue;
      const std::vector<Transform> pose = performance.pose_at(i - session.lead + performance.first_real_frame());
      std::array<Vec3, 12> theirs;
      for (std::size_t role = 0; role < theirs.size(); ++role)
        theirs[role] = pose[performance.map().items[role]].translation - Vec3(0, 0, session.floor);
      see(ours, i, theirs);
    }
  }

  Performance performance;
  VirtualSession session;
  std::string performer;
  std::optional<TPose> t_pose;
  Body body;
};

std::deque<WornCapture> worn_captures() {
  std::deque<WornCapture> all;
  for (const Path& file : shared_captures()) all.emplace_back(file);
  for (const char* const name : {"03_01.amc", "Movement_trial.c3d", "motion_capture_walk.trc", "Balancing_for_IK.trc"})
    all.emplace_back(shared_data() / "formats" / name);
  return all;
}

/// The sums of a least-squares fit of the prior to one performer, weighted by time.
struct PriorSums {
  Eigen::Matrix<double, 7, 7> squares = decltype(squares)::Zero();
  SwivelPrior products = SwivelPrior::Zero();
};

std::map<std::string, PriorSums> prior_sums(const std::deque<WornCapture>& captures) {
  std::map<std::string, PriorSums> sums;
  for (const WornCapture& one : captures) {
    Reconstructor plain(one.body, calibrate(*one.t_pose, one.body));
    plain.use_prior(SwivelPrior::Zero());
    PriorSums& own = sums[one.performer];
    one.follow(plain, [&](const Reconstructor& ours, std::size_t /*frame*/, std::span<const Vec3> theirs) {
      for (const Side side : both_sides) {
        const Limb arm = limb_of(one.body.skeleton, arm_on(side));
        const Transform shoulder_from_world =
            inverse({ours.pose()[Joint::vt1].rotation, ours.pose()[root_joint(arm.id)].translation});
        const Vec3 wrist = shoulder_from_world * ours.pose()[end_joint(arm.id)].translation;
        const Vec3 elbow = shoulder_from_world * theirs[3 * index_of(side) + 1];
        const auto& [features, comfortable] = ours.prior_step(side);
        const double swivel = std::remainder(swivel_towards(arm, {.position = wrist}, elbow) - comfortable, 2 * pi);
        // The swivel of a nearly straight arm means little.
        const double weight = one.performance.bvh().frame_seconds * elbow.cross(wrist.normalized()).norm() *
                              smooth_step(0.995, 0.97, wrist.norm() / (arm.upper + arm.lower));
        own.squares += features * features.transpose() * weight;
        own.products += features * std::clamp(swivel * sign_of(side), -1.0, 1.0) * weight;
      }
    });
  }
  return sums;
}

/// A performer counts by the square root of their time, so that one with many clips does not decide alone.
SwivelPrior prior_without(const std::map<std::string, PriorSums>& sums, std::string_view left_out) {
  constexpr double ridge = 0.3;
  PriorSums all;
  for (const auto& [performer, own] : sums) {
    const double weight = performer == left_out ? 0.0 : 1 / std::sqrt(own.squares(0, 0) + 1e-9);
    all = {all.squares + own.squares * weight, all.products + own.products * weight};
  }
  const SwivelPrior variances = all.squares.diagonal() - all.squares.col(0).cwiseAbs2() / all.squares(0, 0);
  all.squares.diagonal() += ridge * variances;
  return all.squares.ldlt().solve(all.products);
}

/// Sums over time, against the capture's own joints.
struct TrackingErrors {
  Eigen::Array<double, 6, 1> joints = decltype(joints)::Zero();  ///< Shoulders, elbows, wrists, hips, knees and ankles.
  double seconds = 0.0;
  std::vector<double> hands;  ///< From their sensors, where the arm is not at full stretch.
  double head = 0.0;
  double slide = 0.0;

  void add(const Pose& ours, std::span<const Vec3> theirs, double frame_seconds) {
    seconds += frame_seconds;
    for (std::size_t role = 0; role < theirs.size(); ++role)
      joints[static_cast<Eigen::Index>(role / 6 * 3 + role % 3)] +=
          (ours[root_joint(all_limbs[role / 3]) + role % 3].translation - theirs[role]).norm() * frame_seconds / 2;
  }
  Eigen::Array<double, 6, 1> means() const { return joints / seconds; }
};

void add_tracking_errors(const WornCapture& one, const Reconstructor& start, TrackingErrors& errors) {
  PerSide<std::optional<Vec3>> landed;
  one.follow(start, [&](const Reconstructor& ours, std::size_t frame, std::span<const Vec3> theirs) {
    errors.add(ours.pose(), theirs, one.performance.bvh().frame_seconds);
    const auto off = [&](Sensor sensor) { return *ours.miss_of(one.session.frames[frame], sensor); };
    errors.head = std::max(errors.head, off(Sensor::head));
    for (const Side side : both_sides) {
      const Limb arm = limb_of(one.body.skeleton, arm_on(side));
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
  });
}

void print_errors(std::string_view title, const Eigen::Array<double, 6, 1>& means) {
  fmt::print("{:24} mean {:4.1f} cm; joints {:4.1f}\n", title, 100 * means.mean(),
             fmt::join(Eigen::ArrayXd(100 * means), " "));
}

TEST(Tracking, EachPerformerLeftOutInTurn) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::deque<WornCapture> captures = worn_captures();
  const std::map<std::string, PriorSums> sums = prior_sums(captures);
  Eigen::Array<double, 6, 1> ours = decltype(ours)::Zero();
  Eigen::Array<double, 6, 1> papers = ours;
  for (const auto& [performer, own] : sums) {
    TrackingErrors errors;
    TrackingErrors baseline;
    for (const WornCapture& one : captures) {
      if (one.performer != performer) continue;
      Reconstructor reconstructor(one.body, calibrate(*one.t_pose, one.body));
      reconstructor.use_prior(prior_without(sums, performer));
      add_tracking_errors(one, reconstructor, errors);
      add_tracking_errors(one, {one.body, calibrate(*one.t_pose, one.body), Reconstructor::Method::paper}, baseline);
    }
    print_errors(performer, errors.means());
    ours += errors.means() / static_cast<double>(sums.size());
    papers += baseline.means() / static_cast<double>(sums.size());
  }
  print_errors("all performers", ours);
  print_errors("the paper's method", papers);
  EXPECT_LT(ours[1], 0.06);
  EXPECT_LT(ours.mean(), papers.mean());
}

TEST(Tracking, HandsAndHeadStayOnTheirSensorsAndPlantedFeetStay) {
  SKIP_WITHOUT_SHARED_DATA();
  TrackingErrors errors;
  for (const char* const clip :
       {"14_05_unscrew_cap_drink.bvh", "14_07_reach_overhead.bvh", "14_31_sit_stepstool.bvh"}) {
    const WornCapture one(shared_data() / "motion/cmu" / clip);
    add_tracking_errors(one, {one.body, calibrate(*one.t_pose, one.body)}, errors);
  }
  std::ranges::sort(errors.hands);
  const double nearly_all = errors.hands[errors.hands.size() * 99 / 100];
  print_errors("three clips", errors.means());
  fmt::print("Hands {:.1f} mm in 99% of frames, head {:.1f} mm; slide {:.1f} mm\n", 1000 * nearly_all,
             1000 * errors.head, 1000 * errors.slide);
  EXPECT_LT(errors.means()[0], 0.05);
  EXPECT_LT(errors.means()[1], 0.06);
  EXPECT_LT(errors.means().mean(), 0.08);
  EXPECT_LT(nearly_all, 0.01);
  EXPECT_LT(errors.head, 0.01);
  EXPECT_LT(errors.slide, 0.005);
}

TEST(Tracking, TheShippedPriorIsThatOfTheRecordings) {
  SKIP_WITHOUT_SHARED_DATA();
  const SwivelPrior fitted = prior_without(prior_sums(worn_captures()), "");
  fmt::print("{{{:.3f}}}\n", fmt::join(fitted, ", "));
  EXPECT_LT((fitted - shipped_swivel_prior()).cwiseAbs().maxCoeff(), 0.01);
}

/// The seat is a level stool that is put under the performer's hips, facing between their knees.
TEST(Tracking, InAKnownSeatTheKneesAreWithinFiveCentimetres) {
  SKIP_WITHOUT_SHARED_DATA();
  const WornCapture one(shared_data() / "motion/cmu/14_31_sit_stepstool.bvh");
  for (const SittingSpan& span : sitting_spans(one.body, retarget(one.performance, one.body))) {
    const std::size_t middle = (span.first + span.last) / 2;
    const std::vector<Transform> pose = one.performance.pose_at(middle);
    const auto between_sides = [&](Role left, Role right) {
      return Vec3(
          mix(pose[one.performance.map()[left]].translation, pose[one.performance.map()[right]].translation, 0.5) -
          Vec3(0, 0, one.session.floor));
    };
    const Vec3 hips = between_sides(Role::left_hip, Role::right_hip);
    const Vec3 ahead = between_sides(Role::left_knee, Role::right_knee) - hips;
    PlacedSeat stool{.world_from_seat = {about_z(std::atan2(ahead.y(), ahead.x())), hips},
                     .seat = {.knee_point = {0.3, 0, 0}, .has_backrest = false}};
    const auto seated = [&] {
      return with_knees_apart(
          one.body, seated_figure(one.body, stool, Vec2::Zero(), {{.floor = 0.0}, {}}, SittingPosture::natural), {});
    };
    stool.world_from_seat.translation += hips - seated().world_from_root.translation;
    std::array<TrackingErrors, 2> errors;
    for (const bool is_known : {false, true})
      one.follow({one.body, calibrate(*one.t_pose, one.body), Reconstructor::Method::full,
                  is_known ? std::optional(seated()) : std::nullopt},
                 [&](const Reconstructor& ours, std::size_t frame, std::span<const Vec3> theirs) {
                   if (frame > one.session.lead + span.first + 60 && frame + 30 < one.session.lead + span.last)
                     errors[is_known ? 1 : 0].add(ours.pose(), theirs, 1.0);
                 });
    print_errors("with no seat", errors[0].means());
    print_errors("in a known seat", errors[1].means());
    EXPECT_LT(errors[1].means()[4], 0.05);
  }
}

}  // namespace
}  // namespace crewfit
