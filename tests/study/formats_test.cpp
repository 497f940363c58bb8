#include <gmock/gmock.h>

#include <map>
#include <set>

#include "devices/protocols/sensor_table.h"
#include "kinematics/anthropometry/population_file.h"
#include "kinematics/anthropometry/survey.h"
#include "study/crewfit.h"
#include "study/keys/joint_map_file.h"
#include "study/keys/read_study.h"
#include "study/keys/schema.h"
#include "study/keys/write_study.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

Path frozen(std::string_view name) { return source_folder() / "tests/frozen/1" / name; }
Json json_in(const Path& file) { return must(parse_json(must(read_file(file, megabyte)), text_of(file))); }

void count_keys(const Json& value, const std::string& path, std::map<std::string, int>& counts) {
  for (const Json& item : value.items) {
    if (!item.key.empty()) ++counts[path + "/" + item.key];
    count_keys(item, item.key.empty() ? path : path + "/" + item.key, counts);
  }
}

TEST(FrozenFormats, EveryKeyOfAStudyOpensAndIsSavedAgain) {
  const Study study = must(read_study(frozen("every_key.json")));
  const std::string saved = format_study(study);
  EXPECT_EQ(must(parse_study(saved, study.file)), study);
  std::map<std::string, int> given;
  std::map<std::string, int> kept;
  count_keys(json_in(study.file), "", given);
  count_keys(must(parse_json(saved, "")), "", kept);
  for (const auto& [path, count] : given) EXPECT_GE(kept[path], count) << path;
  EXPECT_DOUBLE_EQ(study.objects[0].position.z(), 0.0508);
  EXPECT_EQ(study.checks.size(), 15);
}

void for_each_key_left_out(Json& value, const std::function<void()>& act) {
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    const Json item = value.items[i];
    const auto place = static_cast<std::ptrdiff_t>(i);
    if (!item.key.empty()) {
      value.items.erase(value.items.begin() + place);
      act();
      value.items.insert(value.items.begin() + place, item);
    }
    for_each_key_left_out(value.items[i], act);
  }
}

TEST(FrozenFormats, WhateverOpensWithAKeyLeftOutIsSavedWhole) {
  Json json = json_in(frozen("every_key.json"));
  int opened = 0;
  for_each_key_left_out(json, [&] {
    const Result<Study> study = parse_study(format_json(json), frozen("every_key.json"));
    if (!study) return;
    ++opened;
    const std::string saved = format_study(*study);
    EXPECT_EQ(format_study(must(parse_study(saved, study->file))), saved);
  });
  EXPECT_GT(opened, 200);
}

TEST(FrozenFormats, AStudyRunsWithItsObjectRequirementsSurveyAndPopulation) {
  const StudyRun run = run_file(frozen("study.json"));
  EXPECT_TRUE(all_succeeded(run));
  EXPECT_EQ(result_of(run, "measured", "switch").verdict, Verdict::pass);
  EXPECT_NEAR(run.world().crew[0].body->dimensions["stature"], 1.78, 1e-9);
  EXPECT_NEAR(run.world().crew[1].body->dimensions["stature"], 1.5, 0.002);
}

TEST(FrozenFormats, MapsAndRecordingsOpen) {
  const Survey survey = must(read_survey(frozen("survey.csv")));
  EXPECT_EQ(survey.subjects.at(0).sex, Sex::female);
  EXPECT_NEAR(survey.subjects.at(0).dimensions["weightkg"], 58.967, 0.001);
  EXPECT_FALSE(survey.subjects.at(1).dimensions.knows(Dimension("weightkg").index));
  EXPECT_EQ(must(read_joint_map(frozen("joints.json"))).joints[Role::head].text, "Skull");
  const SensorTable recording = must(read_sensor_table(frozen("recording.csv")));
  ASSERT_EQ(recording.frames.size(), 3);
  EXPECT_EQ(recording.frames[2].places[Sensor::left_hand]->translation, Vec3(0, 0.78, 1.43));
}

TEST(FrozenFormats, ANewerVersionOfEachIsRefusedAsSuch) {
  const Scratch scratch;
  const std::string newer = R"({"crewfit": 2, "novelty": true})";
  const Path file = scratch.write("newer.json", newer);
  const Path user = scratch / "study.json";
  for (const std::string& message :
       {refusal(read_study(file)), refusal(read_joint_map(file)), refusal(parse_column_map(newer, "")),
        refusal(parse_population(R"({"crewfit_population": 2, "novelty": true})", "")),
        refusal(parse_study(R"({"crewfit": 1, "requirements": "newer.json"})", user)),
        refusal(parse_study(R"({"crewfit": 1, "objects": [{"name": "a", "use": "newer.json"}]})", user))})
    EXPECT_THAT(message, HasSubstr("from a newer Crewfit"));
}

TEST(PublicHeader, AnswersAsTheCommandDoes) {
  const Scratch scratch;
  run_crewfit({"run", text_of(frozen("study.json")), "--out", text_of(scratch / "out")});
  const StudyAnswer answer = answer_study(frozen("study.json"));
  EXPECT_TRUE(answer.passed) << answer.error;
  EXPECT_EQ(answer.results, scratch.read("out/results.json"));
  const StudyAnswer absent = answer_study(scratch / "absent.json");
  EXPECT_FALSE(absent.passed);
  EXPECT_THAT(absent.error, HasSubstr("absent.json"));
}

/// By the Python package jsonschema.
ProcessOutcome validate(const Json& schema, const std::vector<Json>& documents) {
  const Scratch scratch;
  std::vector<std::string> arguments{text_of(scratch.write("schema.json", format_json(schema)))};
  for (const Json& document : documents)
    arguments.insert(arguments.end(),
                     {"-i", text_of(scratch.write(std::to_string(arguments.size()), format_json(document)))});
  return run_process("jsonschema", arguments, std::chrono::minutes(1));
}

TEST(Schema, PassesAllThatShipsAndFaultsMistakes) {
  if (validate(study_schema(), {Json()}).end == ProcessOutcome::End::not_started)
    GTEST_SKIP() << "jsonschema is not installed";
  const std::vector<Json> studies{json_in(frozen("every_key.json")),
                                  must(parse_json(format_study(must(read_study(frozen("every_key.json")))), ""))};
  std::map<Path, std::vector<Json>> by_kind{{"", studies}};
  by_kind[""].push_back(
      must(parse_json(R"({"crewfit": 1, "checks": [{"eye_distance": "a.b", "within": [0.5, "2'"]}]})", "")));
  for (const char* const folder : {"data/examples", "data/objects", "tests/field"})
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder() / folder)) {
      if (entry.path().extension() == ".json")
        by_kind[entry.path().stem().extension()].push_back(json_in(entry.path()));
    }
  EXPECT_GT(by_kind[".object"].size(), 20);
  for (const ProcessOutcome& outcome :
       {validate(study_schema(), by_kind[""]), validate(smart_object_schema(), by_kind[".object"]),
        validate(requirements_schema(), by_kind[".requirements"])})
    EXPECT_EQ(outcome.exit_status, 0) << outcome.errors;
  for (const char* const mistake :
       {R"({"crewfit": 2})", R"({"crewfit": 1, "crew": [{"name": "a", "harness": "tight"}]})",
        R"({"crewfit": 1, "objects": [{"name": "a", "box": [1, 2]}]})"})
    EXPECT_EQ(validate(study_schema(), {must(parse_json(mistake, ""))}).exit_status, 1) << mistake;
}

}  // namespace
}  // namespace crewfit
