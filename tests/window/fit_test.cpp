
#include "app/gui/fit/fit_panel.h"
#include "app/gui/view/session_showing.h"
#include "study/edit/fit_edits.h"
#include "tests/window/driver.h"

namespace crewfit {
namespace {

TEST_F(Window, ATrialFollowsEditsSeatsWhoeverIsClickedAndFindsAFix) {
  start_window();
  open_example();
  session().edit("Fewer", [](Study& study) { study.fit.sample = 120; });
  press("Ctrl+J");
  settle();
  const LiveTrial& trial = dynamic_cast<FitPanel&>(find("fit_panel")).trial();
  const auto share_of_women = [&] {
    settle();
    EXPECT_TRUE(QTest::qWaitFor([&] { return trial.run() && trial.is_current(); }, 120'000));
    return trial.run()->findings.passing.of[Sex::female].share;
  };
  const double before = share_of_women();
  session().edit("Lower", [](Study& study) { study.objects[1].position.z() -= 0.06; });
  EXPECT_LT(share_of_women(), before);
  press("Ctrl+Z");
  settle();

  click_button("Try everyone");
  share_of_women();
  ASSERT_EQ(trial.run()->roster.people.size(), 120);
  const std::vector<Fitting> fittings = trial.run()->trial.fittings;
  const auto worst = std::ranges::min_element(fittings, {}, &Fitting::least_leeway);
  auto& scatter = dynamic_cast<ScatterPlot&>(find("scatter"));
  QTest::mouseClick(&scatter, Qt::LeftButton, {},
                    scatter.pixel_of(static_cast<std::size_t>(worst - fittings.begin())).toPoint());
  settle();
  EXPECT_EQ(session().view.person, stand_in_name);
  ASSERT_TRUE(shown_check(session()));
  EXPECT_EQ(run().assessment.results[*shown_check(session())].leeway.metres, worst->least_leeway());
  EXPECT_TRUE(trial.is_whole() && trial.is_current());
  photograph(*window, "fit");

  click_button("Find a fix");
  settle();
  ASSERT_TRUE(trial.run()->fix);
  click_button("Apply the fix");
  settle();
  click_button("Try everyone");
  EXPECT_GE(share_of_women(), 0.95);
}

TEST_F(Window, ASurveyWithNamesOfItsOwnIsOfferedAMap) {
  start_window();
  open_example();
  press("Ctrl+J");
  settle();
  expect_file_dialog(scratch.write("crew.csv", "Sex;Ht;Seated ht\n1;178;92\n2;163;86\n"));
  expect_message("\"Seated ht\" is sittingheight", QMessageBox::Yes);
  click_button("Add a survey…");
  settle();
  const LiveTrial& trial = dynamic_cast<FitPanel&>(find("fit_panel")).trial();
  click_button("Try everyone");
  ASSERT_TRUE(QTest::qWaitFor([&] { return trial.run() && trial.is_whole() && trial.is_current(); }, 120'000));
  ASSERT_EQ(trial.run()->roster.people.size(), 2);
  EXPECT_EQ(trial.run()->roster.people[1].sex, Sex::female);
  EXPECT_NEAR(trial.run()->roster.people[1].dimensions["sittingheight"], 0.86, 1e-9);
}

TEST_F(Window, VisionAndClearanceChecksAreAddedAndEdited) {
  start_window();
  open_example();
  window->findChild<QAction*>("Clearance check")->trigger();
  settle();
  choose("Region", "shoulders");
  const double margin = run().assessment.results.back().margin;
  type_in("By", "125");
  EXPECT_NEAR(run().assessment.results.back().margin, margin - 0.1, 0.03);
  window->findChild<QAction*>("Vision check")->trigger();
  settle();
  choose("Target", "deck.gear");
  EXPECT_EQ(run().assessment.results.back().verdict, Verdict::pass);
  EXPECT_EQ(viewport().list().dimensions.size(), 1);
  viewport().setFocus();
  press("Esc");
  press("Ctrl+G");
  EXPECT_EQ(viewport().list().legend.size(), 3);
  photograph(*window, "vision");
}

}  // namespace
}  // namespace crewfit
