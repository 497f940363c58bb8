#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <numeric>

#include "core/base/text.h"
#include "kinematics/formats/acclaim.h"
#include "study/assets/captures.h"
#include "tests/support/captures.h"

namespace crewfit {
namespace {

Path lab_file(std::string_view name) { return shared_data() / "formats" / name; }

double flexion_in(const Posture& posture, std::string_view joint, Side side) {
  if (joint == "Elbow") return posture.limbs[arm_on(side)].hinge;
  if (joint == "Knee") return posture.limbs[leg_on(side)].hinge;
  const Vec3 thigh = posture.limbs[leg_on(side)].root * bone_axis();
  return std::atan2(thigh.x(), -thigh.z());
}

TEST(LabCaptures, FlexionFromTheMarkersAloneFollowsVicons) {
  SKIP_WITHOUT_SHARED_DATA();
  const Performance performance = must(read_performance(lab_file("Movement_trial.c3d")));
  EXPECT_EQ(std::ranges::count_if(performance.source().markers, [](const MarkerResidual& one) { return one.seen > 0; }),
            39);
  EXPECT_NEAR(performance.body().dimensions["stature"], 1.679, 0.03);
  const Take take = retarget(performance, performance.body());
  const std::string table = must(read_file(lab_file("Movement_trial.csv"), 8 * megabyte));
  const std::vector<std::string_view> lines = split(table, '\n');
  const std::vector<std::string_view> titles = split(lines[2], ',');
  for (const std::string_view joint : {"Knee", "Hip", "Elbow"})
    for (const Side side : both_sides) {
      const std::string title = fmt::format("Test:{}{}Angles", side == Side::left ? 'L' : 'R', joint);
      const auto column = static_cast<std::size_t>(std::ranges::find(titles, title) - titles.begin());
      Eigen::ArrayXd differences(take.postures.size());
      for (std::size_t i = 0; i < take.postures.size(); ++i)
        differences[static_cast<Eigen::Index>(i)] = degrees(flexion_in(take.postures[i], joint, side)) -
                                                    parse_number(split(lines.at(5 + i), ',').at(column)).value();
      const double left = (differences - differences.mean()).abs().mean();
      fmt::print("{}: offset {:.1f}, and then {:.1f} degrees on average\n", title, differences.mean(), left);
      EXPECT_LT(left, 6) << title;
    }
}

TEST(LabCaptures, BothTrcFilesPlayWithNoSlidingFoot) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* const name : {"motion_capture_walk.trc", "Balancing_for_IK.trc"}) {
    const Performance performance = must(read_performance(lab_file(name)));
    for (const Body& body : {performance.body(), make_body(Sex::female, 5.0), make_body(Sex::male, 95.0)}) {
      const Likeness likeness = likeness_of(performance, body, retarget(performance, body));
      fmt::print("{}: slides {:.1f} mm in {} spells; bones {:.1f} degrees off\n", name, 1000 * likeness.slide,
                 likeness.still_spells, likeness.mean_direction);
      EXPECT_GT(likeness.still_spells, 0) << name;
      EXPECT_LT(likeness.slide, 0.005) << name;
      EXPECT_LT(likeness.mean_direction, 5) << name;
    }
  }
}

TEST(LabCaptures, AnMvnxAgreesWithItsBvhTwin) {
  SKIP_WITHOUT_SHARED_DATA();
  const Performance xsens = must(read_performance(lab_file("test_mocap.mvnx")));
  const Performance twin = must(read_performance(lab_file("test_mocap.bvh")));
  const Body body = twin.body();
  const std::array takes{retarget(xsens, body), retarget(twin, body)};
  ASSERT_EQ(takes[0].postures.size(), takes[1].postures.size());
  double as_read = 0.0;
  double as_played = 0.0;
  // The BVH has a T-pose in place of the first frame.
  for (std::size_t frame = 1; frame < takes[0].postures.size(); ++frame) {
    const std::array poses{pose_of(body.skeleton, takes[0].postures[frame]),
                           pose_of(body.skeleton, takes[1].postures[frame])};
    for (const LimbId limb : all_limbs) {
      as_read =
          std::max({as_read, xsens.at(frame).limbs[limb].upper.angularDistance(twin.at(frame).limbs[limb].upper),
                    xsens.at(frame).limbs[limb].end.rotation.angularDistance(twin.at(frame).limbs[limb].end.rotation)});
      for (const Joint joint : {root_joint(limb), hinge_joint(limb), end_joint(limb), Joint::vt1, Joint::skullbase})
        as_played = std::max(as_played, poses[0][joint].rotation.angularDistance(poses[1][joint].rotation));
    }
  }
  fmt::print("At worst {:.2f} degrees as read, and {:.2f} as played\n", degrees(as_read), degrees(as_played));
  EXPECT_LT(degrees(std::max(as_read, as_played)), 3);
}

/// Acclaim's forward kinematics with matrices, for files that are laid out as CMU's are.
class AcclaimByHand {
 public:
  explicit AcclaimByHand(const std::string& asf) {
    std::string name;
    bool is_in_hierarchy = false;
    for (const std::string_view line : split(asf, '\n')) {
      const std::vector<std::string_view> row = words(line);
      if (row.size() < 2) is_in_hierarchy |= line.starts_with(":hierarchy");
      if (row.size() < 2) continue;
      if (row[0] == "name") name = row[1];
      if (row[0] == "direction") bones_[name].along = vector_in(row);
      if (row[0] == "length" && !name.empty()) bones_[name].along *= *parse_number(row[1]);
      if (row[0] == "axis" && !name.empty()) bones_[name].axes = matrix_of(vector_in(row));
      if (row[0] == "dof") bones_[name].freedoms = {row.begin() + 1, row.end()};
      for (std::size_t i = 1; is_in_hierarchy && i < row.size(); ++i) bones_[std::string(row[i])].parent = row[0];
    }
  }

  void set(const std::vector<std::string_view>& row) {
    Bone& bone = bones_[std::string(row[0])];
    if (row[0] == "root") {
      root_ = vector_in(row);
      bone.angles = vector_in(std::span(row).subspan(3));
    }
    for (std::size_t i = 0; i < bone.freedoms.size(); ++i)
      bone.angles[bone.freedoms[i][1] - 'x'] = *parse_number(row[i + 1]);
  }

  Mat3 turn_of(const std::string& name) {
    const Bone& bone = bones_[name];
    const Mat3 own = bone.axes * matrix_of(bone.angles) * bone.axes.transpose();
    return name == "root" ? own : Mat3(turn_of(bone.parent) * own);
  }
  Vec3 start_of(const std::string& name) {
    const std::string& parent = bones_[name].parent;
    return name == "root" ? root_ : Vec3(start_of(parent) + turn_of(parent) * bones_[parent].along);
  }

 private:
  struct Bone {
    std::string parent;
    Vec3 along = Vec3::Zero();
    Mat3 axes = Mat3::Identity();
    std::vector<std::string> freedoms;
    Vec3 angles = Vec3::Zero();
  };

  static Vec3 vector_in(std::span<const std::string_view> row) {
    return {*parse_number(row[1]), *parse_number(row[2]), *parse_number(row[3])};
  }
  static Mat3 matrix_of(const Vec3& angles) {
    const auto about = [&](Eigen::Index axis) {
      return Eigen::AngleAxisd(radians(angles[axis]), Vec3::Unit(axis)).matrix();
    };
    return about(2) * about(1) * about(0);
  }

  std::map<std::string, Bone> bones_;
  Vec3 root_ = Vec3::Zero();
};

TEST(LabCaptures, AnAmcAgreesWithForwardKinematicsByHand) {
  SKIP_WITHOUT_SHARED_DATA();
  const Performance performance = must(read_performance(lab_file("03_01.amc")));
  EXPECT_EQ(map_of(performance).joints[Role::left_wrist].text, "lhand");
  AcclaimByHand by_hand(must(read_file(lab_file("03.asf"), megabyte)));
  const std::string amc = must(read_file(lab_file("03_01.amc"), megabyte));
  std::size_t frame = 0;
  for (const std::string_view line : split(amc, '\n')) {
    const std::vector<std::string_view> row = words(line);
    if (row.size() > 1 && line[0] != '#') by_hand.set(row);
    if (!line.starts_with("ltoes")) continue;
    const std::vector<Transform> pose = performance.bvh().pose_at(frame++);
    for (std::size_t i = 0; i < pose.size(); ++i) {
      const std::string& name = performance.bvh().joints[i].name;
      ASSERT_LT(pose[i].rotation.angularDistance(Quat(by_hand.turn_of(name))), radians(0.01)) << name;
      ASSERT_LT((pose[i].translation - by_hand.start_of(name)).norm(), 1e-4) << name;
    }
  }
  EXPECT_EQ(frame, performance.bvh().frames.size());
  const Body body = performance.body();
  const double played = likeness_of(performance, body, retarget(performance, body)).mean_direction;
  fmt::print("As played, its bones are {:.1f} degrees off\n", played);
  EXPECT_LT(played, 3);
}

TEST(LabCaptures, ASkeletonFileThatIsCutOffPlaysWhatIsWhole) {
  SKIP_WITHOUT_SHARED_DATA();
  const Scratch scratch;
  std::filesystem::copy(lab_file("03.asf"), scratch / "03.asf");
  for (const char* const name : {"test_mocap.mvnx", "03_01.amc"}) {
    const std::string whole = must(read_file(lab_file(name), 8 * megabyte));
    const Performance half = must(read_performance(scratch.write(name, whole.substr(0, whole.size() / 2))));
    ASSERT_TRUE(half.bvh().shortfall) << name;
    const Bvh all = must(read_performance(lab_file(name))).bvh();
    EXPECT_EQ(half.bvh().frames.back(), all.frames.at(half.bvh().frames.size() - 1)) << name;
  }
}

TEST(LabCaptures, ASuitWithNoLegsPassesNoCheckThatScoresThem) {
  SKIP_WITHOUT_SHARED_DATA();
  const StudyRun run = must(run_keys(fmt::format(
      R"("crew": [{{"name": "a", "tasks": [{{"do": "play", "file": "{}", "blend": false}}]}}], "checks": [{{"reba": 15}}, {{"rula": 7}}])",
      text_of(lab_file("test_mocap.mvnx")))));
  EXPECT_EQ(run.assessment.results[0].verdict, Verdict::unsolved);
  EXPECT_EQ(run.assessment.results[1].verdict, Verdict::pass);
}

TEST(LabCaptures, SittingOnAChairThatRollsIsWhereTheChairIs) {
  SKIP_WITHOUT_SHARED_DATA();
  const StudyRun run = must(run_keys(fmt::format(
      R"("crew": [{{"name": "a", "tasks": [{{"do": "play", "file": "{}", "from": 1, "to": 7}}]}}], "objects": [{{"name": "chair",
      "position": [2, 0, 0], "seat": {{"sit_point": [0, 0, 0.45], "knee_point": [0.35, 0, 0.45], "rolls_back": 0.5}}}}])",
      text_of(shared_data() / "motion/cmu/14_31_sit_stepstool.bvh"))));
  const double time = run.timeline.rows[0].plays.at(0).start + 4;
  EXPECT_NEAR(run.timeline.figure_at(run.world(), 0, time).posture.world_from_root.translation.x(), 1.6, 0.15);
}

TEST(LabCaptures, SittingGoesOnTheScenesSeatAndIsNoSquat) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::string play =
      fmt::format(R"("crew": [{{"name": "a", "tasks": [{{"do": "play", "file": "{}", "from": 1, "to": 7}}]}}])",
                  text_of(shared_data() / "motion/cmu/14_31_sit_stepstool.bvh"));
  const std::string stool = R"(, "objects": [{"name": "stool", "position": [1, 2, 0], "rotation": [0, 0, 70],
    "seat": {"sit_point": [0, 0, 0.47], "knee_point": [0.35, 0, 0.47], "backrest": false}}])";
  for (const std::string& scene : {stool, std::string()}) {
    const StudyRun run = must(run_keys(play + scene));
    ASSERT_TRUE(run.timeline.all_done());
    const PlaybackResult& played = run.timeline.rows[0].plays.at(0);
    const Situation sitting = Observer(run.world(), run.timeline, 0).at(played.start + 4);
    EXPECT_TRUE(sitting.is_seated);
    EXPECT_EQ(score(sitting, {}).owas.legs, 1);
    ASSERT_EQ(played.seat.has_value(), !scene.empty());
    if (!played.seat) continue;
    const Vec3 hips = sitting.posture.world_from_root.translation;
    EXPECT_NEAR(hips.z(), 0.47 + sitting.body->build.hip_above_seat, 0.025);
    EXPECT_LT((hips - Vec3(1, 2, 0)).head<2>().norm(), 0.2);
  }
  const StudyRun squat =
      must(run_keys(fmt::format(R"("crew": [{{"name": "a", "tasks": [{{"do": "play", "file": "{}"}}]}}])",
                                text_of(shared_data() / "motion/cmu/02_06_bend_scoop_lift.bvh"))));
  EXPECT_FALSE(squat.appraisals[0].value(ScoreMethod::comfort));
}

}  // namespace
}  // namespace crewfit
