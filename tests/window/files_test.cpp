#include <fmt/format.h>

#include <QLabel>

#include "study/keys/read_study.h"
#include "tests/window/driver.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

constexpr const char* knob_study = R"({ "crewfit": 1, "objects": [{ "name": "panel", "mesh": "panel.obj",
  "sites": [{ "name": "knob", "part": "Knob" }] }], "crew": [{ "name": "a" }], "checks": [{ "reach": "panel.knob" }] })";

std::string knob_at(double x, const char* name = "Knob") {
  return fmt::format("o {1}\nv {0} 0 1.3\nv {0} -0.03 1.3\nv {0} 0 1.33\nf 1 2 3\n", x, name);
}

TEST_F(Window, ABadMeshLeavesTheStudyAndAGoodOneHasItsUnitGuessed) {
  open_example("packing_bench");
  const std::string before = session().history().text();
  expect_message("cut.stl: the file is cut off");
  drop(scratch.write("cut.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n"));
  expect_message("line 1");
  drop(scratch.write("bad.json", R"({ "crewfit": 1, "crwe": [] })"));
  expect_message("there is no seat");
  drop(scratch.write("bad.json", R"({ "crewfit": 1, "crew": [{ "name": "a", "seat": "b" }] })"));
  EXPECT_EQ(session().history().text(), before);
  accept_dialog();
  drop(scratch.write("tray.obj", "v 0 5 900\nv 400 5 900\nv 0 300 950\nf 1 2 3\n"));
  EXPECT_EQ(study().objects.back().mesh->metres_per_unit, 0.001);
  EXPECT_EQ(study().objects.back().mesh->file.text, "../tray.obj");
}

TEST_F(Window, AChangedMeshIsNoticedAndReloadedWithItsSitesKept) {
  scratch.write("panel.obj", knob_at(0.5));
  drop(scratch.write("study.json", knob_study));
  const double margin = run().assessment.results.at(0).margin;
  scratch.write("panel.obj", knob_at(0.625));
  ASSERT_TRUE(QTest::qWaitFor([&] { return window->findChild<QLabel*>("changed")->isVisible(); }));
  click_button("changed remedy");
  EXPECT_NEAR(run().assessment.results.at(0).margin, margin - 0.125, 0.03);
  EXPECT_FALSE(session().is_modified());

  scratch.write("panel.obj", "v 0 0");
  expect_message("panel.obj");
  press("F5");
  EXPECT_EQ(run().assessment.results.at(0).verdict, Verdict::pass) << "the old shape stays";
  scratch.write("panel.obj", knob_at(0.5, "Dial"));
  press("F5");
  EXPECT_EQ(run().assessment.results.at(0).verdict, Verdict::unsolved);
  click_row("scene_tree", "knob");
  type_in("Part", "Dial");
  EXPECT_EQ(run().assessment.results.at(0).margin, margin);
}

TEST_F(Window, AClickedPointFollowsItsPartOnReloadAndIsRefusedWhereThePartHasLeftIt) {
  const auto panel_at = [&](double x) {
    scratch.write("panel.obj", fmt::format("o Panel\nv {0} 0.5 1\nv {0} -0.5 1\nv {0} 0 1.8\nf 1 2 3\n", x));
  };
  panel_at(0.6);
  drop(scratch.write(
      "study.json",
      R"({ "crewfit": 1, "objects": [{ "name": "p", "mesh": "panel.obj" }], "crew": [{ "name": "a" }] })"));
  press("C");
  click({0.6, 0.1, 1.2});
  accept_dialog();
  press("K");
  press("Ctrl+S");
  ASSERT_EQ(run().assessment.results.at(0).verdict, Verdict::pass);
  panel_at(1.5);
  EXPECT_THAT(run_crewfit({"run", text_of(study().file), "--out", text_of(scratch / "out")}).errors,
              HasSubstr("no longer on the part"));
  press("F5");
  EXPECT_NEAR(run().assessment.results.at(0).target.x(), 1.5, 1e-4);
  EXPECT_EQ(run().assessment.results.at(0).verdict, Verdict::fail);
  press("Ctrl+Z");
  EXPECT_EQ(run().assessment.results.at(0).verdict, Verdict::unsolved);
}

TEST_F(Window, AMissingMeshOpensAsAPlaceholderThatPassesNothingAndIsRelinked) {
  drop(scratch.write("study.json", knob_study));
  EXPECT_THAT(find<QLabel>("gaps").text().toStdString(), HasSubstr("panel.obj"));
  EXPECT_EQ(run().assessment.results.at(0).verdict, Verdict::unsolved);
  photograph(*window, "missing");
  expect_file_dialog(scratch.write("moved/new.obj", knob_at(0.5)));
  click_button("gaps remedy");
  EXPECT_EQ(study().objects[0].mesh->file.text, "moved/new.obj");
  EXPECT_EQ(run().assessment.results.at(0).verdict, Verdict::pass);
}

TEST_F(Window, NothingIsLostWithoutAQuestion) {
  const std::string commented = "// mine\n{ \"crewfit\": 1 }";
  drop(scratch.write("study.json", commented));
  type_in("Title", "changed");
  expect_message("has comments", QMessageBox::Cancel);
  press("Ctrl+S");
  EXPECT_EQ(scratch.read("study.json"), commented);
  scratch.write("study.json", R"({ "crewfit": 1, "floor": 1 })");
  expect_message("changed by something else", QMessageBox::Cancel);
  press("Ctrl+S");
  for (const char* const keys : {"Ctrl+N", "Ctrl+Q"}) {
    expect_message("Save the changes", QMessageBox::Cancel);
    press(keys);
  }
  EXPECT_TRUE(window->isVisible());

  std::filesystem::permissions(scratch / "study.json", std::filesystem::perms::owner_read);
  expect_message("changed by something else", QMessageBox::Save);
  expect_message("read-only");
  press("Ctrl+S");
  EXPECT_TRUE(window->isWindowModified());
  EXPECT_EQ(study().title, "changed");
}

TEST_F(Window, WorkThatAKilledWindowLeftIsRecovered) {
  scratch.write("panel.obj", knob_at(0.5));
  drop(scratch.write("study.json", knob_study));
  type_in("Title", "nearly lost");
  const Path folder = scratch / "data/Crewfit/Crewfit/recovery";
  const auto copy = [&] {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored))
      if (extension_of(entry.path()) == ".json") return entry.path();
    return Path();
  };
  ASSERT_TRUE(QTest::qWaitFor([&] { return !copy().empty() && read_study(copy())->title == "nearly lost"; }));
  EXPECT_TRUE(Recovery::orphans().empty()) << "its window is alive";
  std::filesystem::copy(copy(), folder / "left_by_a_kill.json");
  start_window();
  expect_message("unsaved work", QMessageBox::Open);
  window->start_with(scratch / "study.json");
  settle();
  EXPECT_EQ(study().title, "nearly lost");
  EXPECT_EQ(run().assessment.results.at(0).verdict, Verdict::pass);
  EXPECT_TRUE(window->isWindowModified());
  press("Ctrl+S");
  EXPECT_THAT(scratch.read("study.json"), HasSubstr("nearly lost"));
  EXPECT_TRUE(QTest::qWaitFor([&] { return copy().empty(); }));
}

TEST_F(Window, PreferencesAndRecentStudiesAreRemembered) {
  drop(scratch.write("mine.json", "{ \"crewfit\": 1 }"));
  press("Ctrl+T");
  press("Ctrl+U");
  window->resize(1200, 650);
  window->close();
  start_window();
  EXPECT_TRUE(session().view.is_dark);
  EXPECT_EQ(session().view.units, Units::inches);
  EXPECT_EQ(window->size(), QSize(1200, 650));
  EXPECT_LT(viewport().grabFramebuffer().pixelColor(5, 5).lightness(), 80);
  press("Alt+Home");
  photograph(*window, "start");
  click_button(" mine");
  EXPECT_EQ(study().file, scratch / "mine.json");
}

TEST_F(Window, ACancelledSeatSearchLeavesTheAnswerMarkedAsProvisional) {
  open_example();
  session().edit("Resize", [](Study& study) { study.crew[0].body.percentile = 30; });
  ASSERT_TRUE(QTest::qWaitFor([&] { return session().progress().step.starts_with("Finding"); }, 60'000));
  session().cancel();
  settle();
  EXPECT_THAT(find<QLabel>("verdict").text().toStdString(), HasSubstr("Provisional"));
  expect_file_dialog(scratch / "results.json");
  press("Ctrl+E");
  EXPECT_TRUE(session().is_final());
  EXPECT_EQ(scratch.read("results.json"), format_results(run()));
}

}  // namespace
}  // namespace crewfit
