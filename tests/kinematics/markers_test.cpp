#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>

#include "core/base/random.h"
#include "kinematics/formats/thinning.h"
#include "kinematics/markers/marker_capture.h"
#include "tests/support/markers.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

Result<MarkerTrial> parsed(decltype(&parse_c3d) parse, const std::string& bytes) {
  std::istringstream stream(bytes);
  return parse(stream, "trial", [](std::string_view) { return true; });
}

void expect_same_markers(const MarkerTrial& read, const MarkerTrial& written) {
  ASSERT_EQ(read.labels, written.labels);
  ASSERT_EQ(read.frames.size(), written.frames.size());
  EXPECT_NEAR(read.frame_seconds, written.frame_seconds, 1e-6);
  EXPECT_EQ(read.metres_per_unit, 0.001);
  EXPECT_FALSE(read.shortfall);
  for (std::size_t frame = 0; frame < read.frames.size(); ++frame)
    for (std::size_t i = 0; i < read.labels.size(); ++i) {
      const Vec3f& point = written.frames[frame][i];
      ASSERT_TRUE(point.hasNaN() ? read.frames[frame][i].hasNaN() : (read.frames[frame][i] - point).norm() < 0.2F);
    }
}

Result<Performance> fitted(const MarkerTrial& trial, const GivenLandmarks& given = {}) {
  CaptureHints hints;
  Result<Bvh> bvh = fit_markers(trial, given, "trial", hints);
  if (!bvh) return bvh.error();
  return Performance::from(std::move(*bvh), "trial", hints);
}

/// The furthest that any joint of a limb is from the true one, in any frame.
double worst_joint(const Performance& performance, const MarkedMotion& truth) {
  double worst = 0.0;
  for (std::size_t frame = 0; frame < truth.take.postures.size(); ++frame) {
    const Pose pose = pose_of(truth.body.skeleton, truth.take.postures[frame]);
    const std::vector<Transform> found = performance.pose_at(frame);
    for (const LimbId limb : all_limbs)
      for (std::size_t link = 0; link < 3; ++link)
        worst = std::max(worst, (found[performance.map()[role_in(limb, link)]].translation -
                                 pose[root_joint(limb) + link].translation)
                                    .norm());
  }
  return worst;
}

TEST(MarkerFiles, EveryKindOfC3dAndTrcGivesThePointsThatWereWritten) {
  MarkedMotion motion = marked_motion();
  motion.hide("LELB RTOE", {1, 2});
  for (const int processor : {84, 85, 86})
    for (const bool has_floats : {true, false})
      expect_same_markers(must(parsed(parse_c3d, as_c3d(motion.trial, processor, has_floats))), motion.trial);
  std::string text = as_trc(motion.trial);
  expect_same_markers(must(parsed(parse_trc, text)), motion.trial);
  std::ranges::replace(text, '.', ',');
  std::ranges::replace(text, '\t', ';');
  expect_same_markers(must(parsed(parse_trc, text)), motion.trial);
}

TEST(MarkerFiles, OneThatIsCutOffKeepsItsWholeFramesAndSaysSo) {
  const MarkerTrial trial = marked_motion().trial;
  for (const auto& [parse, bytes] : {std::pair{&parse_c3d, as_c3d(trial)}, {&parse_trc, as_trc(trial)}}) {
    const MarkerTrial half = must(parsed(parse, bytes.substr(0, bytes.size() / 2)));
    ASSERT_TRUE(half.shortfall);
    EXPECT_THAT(half.shortfall->message(), HasSubstr("cut off"));
    EXPECT_LT((half.frames.back().back() - trial.frames[half.frames.size() - 1].back()).norm(), 0.1F);
    EXPECT_FALSE(parsed(parse, bytes.substr(0, 100)));
  }
  std::string text = as_trc(trial);
  text.replace(text.find("\n3\t") + 12, 1, "x");
  EXPECT_THAT(refusal(parsed(parse_trc, text)), HasSubstr("trial: line 9: expected a number"));
}

TEST(MarkerFiles, DamageGivesAnErrorOrFiniteFrames) {
  MarkerTrial trial = marked_motion().trial;
  trial.frames.resize(5);
  Random random(11);
  for (const auto& [parse, whole] : {std::pair{&parse_c3d, as_c3d(trial, 85)}, {&parse_trc, as_trc(trial)}})
    for (int i = 0; i < 1000; ++i) {
      std::string bytes = whole;
      for (int hit = 0; hit < 4; ++hit)
        bytes[static_cast<std::size_t>(random.uniform(0, 700))] =
            static_cast<char>(static_cast<int>(random.uniform(0, 256)));
      const Result<MarkerTrial> read = parsed(parse, bytes);
      ASSERT_TRUE(read ? read->frame_seconds > 0 && read->frames.back().size() == read->labels.size()
                       : read.error().file == "trial");
    }
}

TEST(MarkerFiles, AVeryLongCaptureIsThinnedEvenly) {
  ThinnedFrames<int> frames;
  for (int i = 0; i < 864'000; ++i) frames.add(i);
  ASSERT_EQ(frames.stride, 4);
  ASSERT_EQ(frames.kept.size(), 216'000);
  for (std::size_t i = 0; i < frames.kept.size(); ++i) ASSERT_EQ(frames.kept[i], 4 * i);
}

TEST(Landmarks, AreFoundByTheLabelsOfEachSetAndByTheirOwnNames) {
  for (const auto& [label, name] : std::map<std::string, std::string>{{"Anna:LASI", "left_asis"},
                                                                      {"RBAK", "right_back"},
                                                                      {"R.Knee", "right_knee"},
                                                                      {"R.Knee.Med", "right_knee_medial"},
                                                                      {"LLFC", "left_knee"},
                                                                      {"RTB3", "right_shank"},
                                                                      {"V.Sacral", "sacrum"},
                                                                      {"r_mknee_study", "right_knee_medial"},
                                                                      {"WaistLFront", "left_waist_front"},
                                                                      {"L_FCC", "left_heel"},
                                                                      {"RSHO", "right_acromion"},
                                                                      {"RSH1", "right_shank"},
                                                                      {"knee_r", "right_knee"},
                                                                      {"left_foot_index", "left_toe_tip"}})
    EXPECT_EQ(landmark_for(label).value().name(), name);
  EXPECT_EQ(landmark_for("RKnee", true)->name(), "right_knee_centre");
  for (const char* const label : {"LFEO", "PELO", "*115", "LHipAngles", "", "L"})
    EXPECT_FALSE(landmark_for(label)) << label;
  for (const std::string& name : landmark_names()) EXPECT_EQ(landmark_for(name).value().name(), name);
}

TEST(MarkerFit, FindsThePerformersSizeAndJoints) {
  const MarkedMotion motion = marked_motion();
  const Performance performance = must(fitted(motion.trial));
  EXPECT_NEAR(performance.body().dimensions["stature"], motion.body.dimensions["stature"], 0.02);
  EXPECT_LT(worst_joint(performance, motion), 0.02);
  for (const MarkerResidual& marker : performance.source().markers) EXPECT_LT(marker.mean, 0.006) << marker.label;
  EXPECT_THAT(performance.source().unseen, testing::IsEmpty());
}

TEST(MarkerFit, GoesOnAcrossGapsAndStrays) {
  MarkedMotion motion = marked_motion();
  motion.hide("LASI RWRA LHEE C7", {0.5, 2.5});
  motion.hide("LKNE LANK LHEE LTOE", {3.0, 3.06});
  const auto elbow =
      static_cast<std::size_t>(std::ranges::find(motion.trial.labels, "RELB") - motion.trial.labels.begin());
  for (std::size_t frame = 20; frame < 23; ++frame) motion.trial.frames[frame][elbow] += Vec3f(300, -400, 200);
  const Performance performance = must(fitted(motion.trial));
  EXPECT_LT(worst_joint(performance, motion), 0.035);
  EXPECT_GT(performance.source().markers[elbow].stray, 0);
  EXPECT_THAT(performance.source().unseen, testing::IsEmpty());
}

TEST(MarkerFit, IsTheSameInAnyAxesAndUnit) {
  const MarkedMotion motion = marked_motion();
  MarkerTrial turned = motion.trial;
  for (std::vector<Vec3f>& frame : turned.frames)
    for (Vec3f& point : frame) point = (y_up_from_z_up() * about_z(2) * point.cast<double>() / 10).cast<float>();
  const Performance one = must(fitted(motion.trial));
  const Performance other = must(fitted(turned));
  for (std::size_t frame = 0; frame < turned.frames.size(); frame += 10)
    for (const LimbId limb : all_limbs)
      EXPECT_LT((about_z(2) * one.at(frame).limbs[limb].upper).angularDistance(other.at(frame).limbs[limb].upper),
                radians(1));
}

TEST(MarkerFit, LabelsThatAreSwappedAreNotBelieved) {
  const auto swapped = [](const std::string& one, const std::string& other) {
    MarkerTrial trial = marked_motion().trial;
    std::swap(*std::ranges::find(trial.labels, one), *std::ranges::find(trial.labels, other));
    return trial;
  };
  EXPECT_THAT(refusal(fitted(swapped("RWRA", "RWRB"))), HasSubstr("with RWRA and RWRB swapped"));
  EXPECT_THAT(refusal(fitted(swapped("LHEE", "LASI"))), HasSubstr("no body comes within"));

  // As a pose estimator does, for half a second.
  MarkerTrial flipped = marked_motion().trial;
  const auto first = static_cast<std::size_t>(1 / flipped.frame_seconds);
  for (std::size_t left = 0; left < flipped.labels.size(); ++left) {
    const auto right = std::ranges::find(flipped.labels, "R" + flipped.labels[left].substr(1));
    for (std::size_t i = first; i < first * 3 / 2 && flipped.labels[left][0] == 'L'; ++i)
      std::swap(flipped.frames[i][left],
                flipped.frames[i].at(static_cast<std::size_t>(right - flipped.labels.begin())));
  }
  const Performance performance = must(fitted(flipped));
  EXPECT_TRUE(std::ranges::any_of(performance.source().unseen, [](const UnseenSpan& span) {
    return Alteration{Alteration::Reason::unseen, span.part}.voids_scores() && span.seconds.contains(1.25);
  }));
}

TEST(MarkerFit, ALongGapInThePelvisIsUnseenAndNoMisfit) {
  MarkedMotion motion = marked_motion();
  motion.hide("LASI RASI LPSI RPSI", {0.5, 2.5});
  EXPECT_THAT(must(fitted(motion.trial)).source().unseen,
              testing::Contains(testing::Field(&UnseenSpan::part, "trunk")));
}

TEST(MarkerFit, RefusesSwappedSidesAndTwoPerformers) {
  MarkerTrial trial = marked_motion().trial;
  for (std::string& label : trial.labels)
    if (label[0] == 'L' || label[0] == 'R') label[0] = label[0] == 'L' ? 'R' : 'L';
  EXPECT_THAT(refusal(fitted(trial)), HasSubstr("are left and right swapped"));
  for (std::string& label : trial.labels) label.insert(0, label[0] == 'L' ? "A:" : "B:");
  EXPECT_THAT(refusal(fitted(trial)), HasSubstr("the markers of A: and of B:"));
}

}  // namespace
}  // namespace crewfit
