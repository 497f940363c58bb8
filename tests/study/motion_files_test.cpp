#include <gmock/gmock.h>

#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include "kinematics/motion/timing.h"
#include "report/export/exports.h"
#include "report/export/glb.h"
#include "study/edit/task_edits.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

constexpr std::string_view at_a_console = R"({"crewfit": 1,
    "objects": [{"name": "chair", "use": "console_chair.object.json"},
                {"name": "panel", "sphere": 0.04, "position": [0.4, -0.3, 1], "sites": [{"name": "knob", "position": [-0.02, 0, 0]}]}],
    "crew": [{"name": "a", "body": {"sex": "female"}, "position": [0.3, 1, 0],
              "tasks": [{"do": "sit", "on": "chair", "name": "in"},
                        {"do": "reach", "to": "panel.knob", "watch": "hand", "touch_ups": [{"phase": 0.5, "neck": {"flexion": 5}}]}]},
             {"name": "b", "body": {"sex": "male"}, "position": [3, 0, 0], "tasks": [{"do": "wait", "for": "a", "task": "in"}]}]})";

StudyRun console_run() {
  Assets assets;
  return must(run_study(must(parse_study(at_a_console, "study.json")), assets));
}

/// Where assimp puts a node at one of the keys of a file's animation.
Vec3 place_at(const aiScene& scene, const std::string& name, unsigned key) {
  aiVector3D point;
  for (const aiNode* node = scene.mRootNode->FindNode(name.c_str()); node != nullptr; node = node->mParent) {
    aiVector3D scale;
    aiVector3D position;
    aiQuaternion rotation;
    node->mTransformation.Decompose(scale, rotation, position);
    for (const aiNodeAnim* const channel :
         std::span(scene.mAnimations[0]->mChannels, scene.mAnimations[0]->mNumChannels)) {
      if (channel->mNodeName != node->mName) continue;
      if (channel->mNumPositionKeys > 0)
        position = channel->mPositionKeys[std::min(key, channel->mNumPositionKeys - 1)].mValue;
      if (channel->mNumRotationKeys > 0)
        rotation = channel->mRotationKeys[std::min(key, channel->mNumRotationKeys - 1)].mValue;
    }
    point = rotation.Rotate(point) + position;
  }
  return {point.z, point.x, point.y};
}

TEST(MotionFiles, AssimpPlaysTheBvhAndTheGltfAsTheTimelineDoes) {
  const StudyRun run = console_run();
  ASSERT_TRUE(all_succeeded(run));
  const Scratch scratch;
  for (const auto& [file, prefix, unit] :
       {std::tuple{scratch.write("a.bvh", format_bvh(motion_of(run.world(), run.timeline, 0))), "", 0.01},
        {scratch.write("a.glb", must(format_glb(run))), "a:", 1.0}}) {
    Assimp::Importer importer;
    const aiScene* const scene = importer.ReadFile(text_of(file), 0);
    ASSERT_NE(scene, nullptr) << importer.GetErrorString();
    ASSERT_EQ(scene->mNumAnimations, 1);
    for (unsigned key = 0; key < run.timeline.frame_count(); key += 17) {
      const Pose pose =
          pose_of(run.world().crew[0].body->skeleton, run.timeline.figure_at(run.world(), 0, key / frame_rate).posture);
      for (const Joint joint : {Joint::r_index3, Joint::l_metatarsal, Joint::skullbase})
        EXPECT_LT(
            (place_at(*scene, prefix + std::string(joint_names[joint]), key) * unit - pose[joint].translation).norm(),
            0.001)
            << file << key;
    }
  }
}

TEST(MotionFiles, EverySharedBvhReadsAsAssimpReadsIt) {
  SKIP_WITHOUT_SHARED_DATA();
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(shared_data() / "motion")) {
    if (extension_of(entry.path()) != ".bvh") continue;
    const Bvh bvh = must(read_bvh(entry.path()));
    Assimp::Importer importer;
    const aiScene* const scene = importer.ReadFile(text_of(entry.path()), 0);
    ASSERT_NE(scene, nullptr);
    const std::size_t frame = bvh.frames.size() / 2;
    const Vec3 ours = bvh.pose_at(frame).back().translation;
    EXPECT_LT(
        (place_at(*scene, bvh.joints.back().name, static_cast<unsigned>(frame)) - Vec3(ours.z(), ours.x(), ours.y()))
            .norm(),
        0.01)
        << entry.path();
    ++files;
  }
  EXPECT_GE(files, 18);
}

TEST(MotionFiles, ABvhThatIsCutShortGivesItsWholeFramesOrIsRefused) {
  const std::string whole =
      "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 2 Xposition Zrotation\nEnd Site\n{\nOFFSET 0 1 "
      "0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 0.1\n1 2\n3 4\n";
  EXPECT_EQ(must(parse_bvh(whole, "a.bvh")).pose_at(1)[0].translation.x(), 3);
  for (std::size_t size = whole.size() - 4; size + 1 < whole.size(); ++size) {
    const Bvh cut = must(parse_bvh(whole.substr(0, size), "a.bvh"));
    EXPECT_EQ(cut.frames.size(), 1);
    EXPECT_THAT(cut.shortfall->message(), HasSubstr("cut off here: line 12 says that it has 2 frames, and 1"));
  }
  for (std::size_t size = 0; size + 4 < whole.size(); ++size)
    EXPECT_THAT(refusal(parse_bvh(whole.substr(0, size), "a.bvh")), HasSubstr("a.bvh")) << size;
}

TEST(MotionFiles, TheCommandLineMakesAFilm) {
  const Scratch scratch;
  const Path study = scratch.write(
      "look.json",
      R"({"crewfit": 1, "crew": [{"name": "a", "body": {"sex": "male"}, "tasks": [{"do": "look", "at": [1, 1, 1]}]}]})");
  const ProcessOutcome ran =
      run_crewfit({"export", text_of(study), "--out", text_of(scratch / "a.mp4"), "--size", "161x121"});
  if (ran.errors.find("not on the PATH") != std::string::npos) GTEST_SKIP() << "ffmpeg is absent";
  EXPECT_EQ(ran.exit_status, 0) << ran.errors;
  EXPECT_EQ(scratch.read("a.mp4").substr(4, 4), "ftyp");
}

TEST(MotionFiles, TasksAndSmartObjectsAreSavedAsTheyWereRead) {
  const Study study = must(parse_study(at_a_console, "study.json"));
  EXPECT_THAT(format_study(study), testing::Not(HasSubstr("sit_point")));
  EXPECT_EQ(must(parse_study(format_study(study), "study.json")), study);
}

TEST(MotionFiles, TasksFollowWhatIsRenamedAndGoWithWhatIsRemoved) {
  Study study = must(parse_study(at_a_console, "study.json"));
  for (const Element& element : {Element{Element::Kind::task, "a"},
                                 {Element::Kind::site, "knob", "panel"},
                                 {Element::Kind::object, "panel"},
                                 {Element::Kind::object, "chair"},
                                 {Element::Kind::member, "a"}})
    must(rename(study, element, element.name + "2"));
  Assets assets;
  EXPECT_TRUE(all_succeeded(must(run_study(study, assets))));
  must(remove(study, {Element::Kind::object, "chair2"}));
  EXPECT_EQ(study.crew[0].tasks.size(), 1);
  EXPECT_FALSE(study.crew[1].tasks[0].their_task);
  must(remove(study, {Element::Kind::member, "a2"}));
  EXPECT_TRUE(study.crew[0].tasks.empty());
}

}  // namespace
}  // namespace crewfit
