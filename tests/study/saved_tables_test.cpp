#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/point_table.h"
#include "devices/protocols/sensor_table.h"
#include "kinematics/anthropometry/map_proposal.h"
#include "kinematics/anthropometry/survey.h"
#include "tests/support/files.h"

// Tables as people save them: each reads like the clean one, or its cause is named.

namespace crewfit {
namespace {

using testing::HasSubstr;

TEST(PointTables, ReadAlikeInAnyUnitAndSpelling) {
  for (const char* const text :
       {"x,y,z\n1.27,-0.254,0.508\n", "1.27,-0.254,0.508", "1,27;-0,254;0,508\r\n",
        "X (mm)\tY (mm)\tZ (mm)\n1270\t-254\t508\n", "name;x_cm;y_cm;z_cm\nknob;127;-25,4;50,8\n",
        "z [in],y [in],x [in]\n20,-10,50\n", "x in mm,y,z\n1270,-254,508\n", "x,y,z\nmm,mm,mm\n1270,-254,508\n",
        "Controls, in inches\n\nx,y,z\n50,-10,20\n", "Units: cm\nx,y,z\n127,-25.4,50.8\n",
        "x,y,z\n\"1,27\",\"-0,254\",\"0,508\"\n", "x (mm);y;z\n1.270,0;-254,0;508,0\n", "x;y;z\n1,270;-0,254;0,508\n",
        "x (mm);y;z\n-;-;-\n1 270;−254;508\n```\n"}) {
    const std::vector<Vec3> points = must(parse_points(text, "p.csv"));
    ASSERT_EQ(points.size(), 1) << text;
    EXPECT_LT((points[0] - Vec3(1.27, -0.254, 0.508)).norm(), 1e-9) << text;
  }
}

TEST(PointTables, WhatIsAmbiguousIsNamed) {
  for (const char* const text :
       {"x (mm)\ty\tz\n1,270\t-254\t508\n", "x (mm);y;z\n1.270;-254;508\n", "x,y,z\n\"1,270\",0.5,1\n"})
    EXPECT_THAT(refusal(parse_points(text, "p.csv")), HasSubstr("decimals or thousands")) << text;
  EXPECT_THAT(refusal(parse_points("x (mm),y (cm),z\n1,2,3\n", "p.csv")), HasSubstr("differs"));
  EXPECT_THAT(refusal(parse_points("x (mm),y,z\ncm,cm,cm\n1,2,3\n", "p.csv")), HasSubstr("also said to be in cm"));
  EXPECT_THAT(refusal(parse_points("name,x,y,z\na,1,2,3\nTotal,1,2,3\n", "p.csv")),
              HasSubstr("line 3: this row looks like a summary"));
  EXPECT_THAT(refusal(parse_points("x,y,z,X\n1,2,3,4\n", "p.csv")), HasSubstr("more than one column \"x\""));
  const Scratch scratch;
  const Path study = scratch.write("s.json", R"({"crewfit": 1, "crew": [{"name": "a"}]})");
  const Path points = scratch.write("p.csv", "x,y,z\n400,0,900\n500,0,900\n600,0,900\n");
  EXPECT_THAT(run_crewfit({"reach", text_of(study), "--who", "a", "--points", text_of(points)}).errors,
              HasSubstr("give their unit"));
}

std::string sensor_rows(double metres, double seconds) {
  std::string text;
  for (int frame = 0; frame < 30; ++frame)
    for (const auto& [name, height] : {std::pair{"Head", 1.75}, {"WAIST", 1.0}, {"LeftHand", 1.4}, {"Right hand", 1.4}})
      text += fmt::format("{:.4f},{},0,0,{:.7f},1,0,0,0\n", frame * 0.01 / seconds, name, height / metres);
  return text;
}

TEST(SensorTables, ReadAlikeInAnyUnit) {
  const std::string plain(sensor_table_header);
  for (const std::string& text :
       {plain + sensor_rows(1, 1), plain + sensor_rows(0.001, 1), plain + sensor_rows(0.01, 1),
        plain + sensor_rows(0.0254, 1), plain + sensor_rows(0.3048, 1),
        "Time (ms),Sensor,X (cm),Y (cm),Z (cm),QW,QX,QY,QZ\n" + sensor_rows(0.01, 0.001)}) {
    const SensorFrame last = must(parse_sensor_table(text, "t.csv")).frames.back();
    EXPECT_NEAR(last.time, 0.29, 1e-9);
    EXPECT_NEAR(last.places[Sensor::right_hand]->translation.z(), 1.4, 1e-6);
  }
  EXPECT_THAT(refusal(parse_sensor_table(plain + sensor_rows(1, 0.001), "t.csv")), HasSubstr("milliseconds"));
  EXPECT_THAT(refusal(parse_sensor_table(plain + sensor_rows(0.1, 1), "t.csv")), HasSubstr("give the unit"));
}

TEST(SurveyTables, EachColumnMayHaveItsOwnUnit) {
  for (const char* const text :
       {"stature (m),sitting height (cm),weight (lb)\n1.778,91.44,176.37\n",
        "stature_in,sittingheight_mm,Weight\n70,914.4,80\n", "stature,sittingheight,weight\n70,36,176.37\n",
        "stature,sittingheight,weight\ncm,in,kg\n177.8,36,80\n", "STATURE\tSITTING_HT\tWEIGHT\n1778\t914.4\t800\n"}) {
    const Dimensions read = must(parse_survey(text, "s.csv")).subjects.at(0).dimensions;
    EXPECT_NEAR(read["stature"], 1.778, 1e-6) << text;
    EXPECT_NEAR(read["sittingheight"], 0.9144, 1e-6) << text;
    EXPECT_NEAR(read["weightkg"], 80, 0.01) << text;
  }
  EXPECT_THAT(refusal(parse_survey("stature,weight\n1600,105\n", "s.csv")), HasSubstr("kilograms or pounds"));
  EXPECT_THAT(refusal(parse_survey("stature (cm)\n1600\n", "s.csv")), HasSubstr("unit that is stated"));
}

constexpr std::string_view own_survey =
    "Crew of 2024\nID;Sex;Height;SitHt;Knee ht;Shoulder width;Hip Circ;Mass;Head height\n"
    "a;2;162;85,5;51;44;99;60;22\nb;1;179;9999;56;51;101;84;23\nc;2;165;86;refused;45;98;65;22\nd;1;176;92;55;50;100;"
    "80;23\n";

TEST(SurveyTables, AMapIsProposedFromNamesAndValues) {
  const ColumnMap map = must(propose_column_map(own_survey, "s.csv"));
  const ColumnMap expected{.columns = {{"Height", "stature"},
                                       {"SitHt", "sittingheight"},
                                       {"Knee ht", "kneeheightsitting"},
                                       {"Shoulder width", "bideltoidbreadth"},
                                       {"Mass", "weightkg"}},
                           .missing = {"9999", "refused"},
                           .sexes = {{"1", Sex::male}, {"2", Sex::female}}};
  EXPECT_EQ(map, expected) << describe(map);
  EXPECT_EQ(must(parse_column_map(format_column_map(map), "")), map);
  EXPECT_THAT(refusal(parse_column_map(R"({"crewfit": 1, "columns": {"a": "statur"}})", "")),
              HasSubstr("did you mean \"stature\""));
  EXPECT_THAT(refusal(parse_survey("stature\n1700\n", "s.csv", map)), HasSubstr("which its map names"));
}

TEST(SurveyTables, TheCommandWritesTheMapOnceAndThenReadsThroughIt) {
  const Scratch scratch;
  const std::string file = text_of(scratch.write("crew.csv", own_survey));
  EXPECT_THAT(run_crewfit({"inspect", file}).errors, HasSubstr("--propose-map"));
  EXPECT_THAT(run_crewfit({"inspect", file, "--propose-map"}).output,
              HasSubstr("4 people (2 women, 2 men), mean stature 1705.0 mm"));
  EXPECT_THAT(run_crewfit({"inspect", file, "--propose-map"}).errors, HasSubstr("exists already"));
  const ProcessOutcome coded =
      run_crewfit({"inspect", text_of(scratch.write("coded.csv", "stature\n1700\n9999\n1600\n"))});
  EXPECT_THAT(coded.output, HasSubstr("1650.0 mm"));
  EXPECT_THAT(coded.errors, HasSubstr("line 3"));
}

TEST(SurveyTables, ACodeThatLooksLikeALongArmIsNotTried) {
  const Scratch scratch;
  const Path study =
      scratch.write("s.json", R"({"crewfit": 1, "crew": [{"name": "a"}], "checks": [{"reach": [0.4, 0, 1]}]})");
  const Path survey = scratch.write("women.csv", "id,stature,thumbtipreach\na,157,71\nb,157,99.9\nc,160,72\n");
  run_crewfit({"fit", text_of(study), "--survey", text_of(survey), "--out", text_of(scratch / "out")});
  EXPECT_THAT(scratch.read("out/people.csv"), HasSubstr("b,female,,"));
  EXPECT_THAT(scratch.read("out/results.json"), HasSubstr("contradicts"));
}

TEST(SurveyTables, TheOlderAnsurNeedsNoMapAndIsProposedMoreColumns) {
  SKIP_WITHOUT_SHARED_DATA();
  const Path file = shared_data() / "anthropometry/ansur_women.txt";
  const ColumnMap map = must(propose_column_map(file));
  EXPECT_FALSE(map.columns.contains("CHEST_BRTH"));
  EXPECT_EQ(map.meaning_of("HEAD_CIRC"), "headcircumference");
  EXPECT_EQ(must(parse_survey(must(read_file(file, survey_size_limit)), "women.txt", map)).subjects.size(), 2208);
}

TEST(Tables, PastTheirLimitsAreRefused) {
  const std::string wide = "x,y,z" + std::string(9000, ',') + "w\n";
  std::string rows;
  for (int i = 0; i < 6000; ++i) rows += "1,2,3\n";
  EXPECT_THAT(refusal(parse_points(wide + rows, "p.csv")), HasSubstr("over the limit"));
  EXPECT_THAT(refusal(parse_points("x,y,z" + std::string(20'000, ',') + "w\n", "p.csv")), HasSubstr("10000 columns"));
}

}  // namespace
}  // namespace crewfit
