#include <QApplication>
#include <QSpinBox>

#include "app/gui/fit/fit_panel.h"
#include "app/gui/view/session_view.h"
#include "report/wording/wording.h"
#include "study/edit/fit_edits.h"
#include "tests/window/driver.h"

namespace crewfit {
namespace {

double least_linear_margin(const Fitting& fitting) {
  double least = any_depth;
  for (const CheckSummary& summary : fitting.summaries) least = std::min(least, summary.linear_margin.metres);
  return least;
}

TEST_F(Window, AnyNumberOfAFormCanBeSwept) {
  start_window();
  drop(scratch.write("roof.json", R"({"crewfit": 1, "crew": [{"name": "a", "body": {"sex": "male", "stature": 1.8}}],
    "objects": [{"name": "roof", "box": [2, 2, 0.02], "position": [0, 0, 2]}], "checks": [{"clear": "head"}]})"));
  settle();
  click_row("scene_tree", "roof");
  settle();
  expect_dialog([](QWidget& dialog) {
    // Tab enters a number by taking the focus from it, and only an active window has the focus.
    dialog.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&dialog));
    find_in(dialog, "From").setFocus();
    find_in<QLineEdit>(dialog, "From").selectAll();
    QTest::keyClicks(&find_in(dialog, "From"), "1750\t");
    find_in<QLineEdit>(dialog, "To").selectAll();
    QTest::keyClicks(&find_in(dialog, "To"), "1950");
    find_in<QSpinBox>(dialog, "Designs").setValue(3);
    photograph(dialog, "sweep");
    QTest::keyClick(&find_in(dialog, "To"), Qt::Key_Return);
  });
  std::filesystem::create_directory(scratch / "swept");
  expect_file_dialog(scratch / "swept");
  expect_message("in 2 of 3 designs. The first has Position z (mm) = 1850", QMessageBox::Close);
  QContextMenuEvent asked(QContextMenuEvent::Mouse, {}, find("Position z").mapToGlobal(QPoint()));
  QApplication::sendEvent(&find("Position z"), &asked);
  QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_W);
  ASSERT_TRUE(QTest::qWaitFor([&] { return std::filesystem::exists(scratch / "swept/results.json"); }, 60'000));
  EXPECT_THAT(scratch.read("swept/sweep.csv"), testing::HasSubstr("\n1750,a,0,"));
  EXPECT_EQ(study().objects[0].position.z(), 2);
}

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
  ASSERT_TRUE(QTest::qWaitFor([&] { return trial.estimate().has_value(); }, 120'000));
  const QLabel& verdict = dynamic_cast<QLabel&>(find("fit_verdict"));
  EXPECT_TRUE(verdict.text().startsWith("Estimate: ")) << verdict.text().toStdString();
  EXPECT_LT(trial.estimate()->passing(trial.run()->sampling(), Sex::female)->share, before);
  EXPECT_FALSE(trial.is_current());
  photograph(*window, "fit-estimate");
  EXPECT_LT(share_of_women(), before);
  EXPECT_FALSE(trial.estimate());
  press("Ctrl+Z");
  settle();

  click_button("Try everyone");
  share_of_women();
  ASSERT_EQ(trial.run()->roster.people.size(), 120);
  const std::vector<Fitting> fittings = trial.run()->trial.fittings;
  const auto worst = std::ranges::min_element(fittings, {}, least_linear_margin);
  auto& scatter = dynamic_cast<ScatterPlot&>(find("scatter"));
  QTest::mouseClick(&scatter, Qt::LeftButton, {},
                    scatter.pixel_of(static_cast<std::size_t>(worst - fittings.begin())).toPoint());
  settle();
  EXPECT_EQ(session().view.person, trial_person_name);
  ASSERT_TRUE(shown_check(session()));
  EXPECT_EQ(run().assessment.results[*shown_check(session())].linear_margin.metres, least_linear_margin(*worst));
  EXPECT_TRUE(trial.is_whole() && trial.is_current());
  photograph(*window, "fit");

  click_button("Find a fix");
  settle();
  ASSERT_TRUE(trial.run()->fix);
  const Study as_it_was = study();
  const std::size_t ghosts = session().view.ghosts.dimensions.size();
  EXPECT_GT(ghosts, 1);
  photograph(*window, "fit-ghosts");

  // Only the first change is taken, and an undo offers them all again.
  auto& changes = dynamic_cast<QListWidget&>(find("fix_changes"));
  const auto tick_the_rest = [&](Qt::CheckState state) {
    for (int row = 1; row < changes.count(); ++row)
      if (changes.item(row)->data(Qt::UserRole).isValid()) changes.item(row)->setCheckState(state);
  };
  tick_the_rest(Qt::Unchecked);
  EXPECT_EQ(session().view.ghosts.dimensions.size(), 1);
  click_button("Apply the fix");
  settle();
  EXPECT_NE(study().objects[1], as_it_was.objects[1]);
  EXPECT_EQ(study().objects[0], as_it_was.objects[0]);
  EXPECT_TRUE(session().view.ghosts.items.empty());
  press("Ctrl+Z");
  settle();
  EXPECT_EQ(study(), as_it_was);
  tick_the_rest(Qt::Checked);
  EXPECT_EQ(session().view.ghosts.dimensions.size(), ghosts);
  click_button("Apply the fix");
  settle();
  click_button("Try everyone");
  EXPECT_GE(share_of_women(), 0.95);
}

TEST_F(Window, FiltersAndChangesAreSetInProperties) {
  start_window();
  open_example();
  session().edit("Fewer", [](Study& study) { study.fit.sample = 40; });
  settle();
  choose("Add a filter", "stature");
  type_in("At least", "1750");
  type_in("Cost", "3");
  EXPECT_EQ(study().fit.changes[0].cost, 3);
  photograph(*window, "fit-filters");
  click_button("Remove the change");
  settle();
  EXPECT_EQ(study().fit.changes[0].name, "seat up");

  Assets assets;
  const Roster roster = must(run_fit(study(), assets)).roster;
  EXPECT_GT(roster.filtered, 0);
  for (const Participant& person : roster.people) EXPECT_GE(person.dimensions["stature"], 1.75);
  type_in("At most", "1700");
  EXPECT_EQ(study().fit.filters[0].range, (Range{1.75, 10}));
  click_button("Remove the filter");
  settle();
  EXPECT_TRUE(study().fit.filters.empty());
}

TEST_F(Window, PedalsAreMadeToAdjustAndTheSitterSetsThem) {
  start_window();
  open_example();
  const auto adjustment = [&] { return run().assessment.frame.figures[0].adjustments[0]; };

  const Model& deck = *session().layout().objects[0].model;
  const auto pedal = std::ranges::find(deck.nodes, "PedalLeftLeft", [](const auto& node) { return node.name; });
  session().select({Element::Kind::part, pedal->name, "deck", static_cast<std::size_t>(pedal - deck.nodes.begin())});
  settle();
  click_button("Let the sitter adjust it");
  settle();
  type_in("Slides", "deck/PedalLeft*");
  type_in("Adjuster", "pedals");
  type_in("From", "-90");
  EXPECT_LT(adjustment(), -0.01) << "a small woman draws them back";
  photograph(*window, "adjuster");

  session().select({Element::Kind::member, "captain"});
  settle();
  type_in("pedals", "-80");
  EXPECT_NEAR(adjustment(), -0.08, 1e-9);
  EXPECT_THAT(
      seat_text(session().layout(), run().world().crew[0], run().assessment.frame.figures[0], Units::millimetres),
      testing::HasSubstr("pedals at -80 mm"));
  session().select({Element::Kind::object, "left_seat"});
  settle();
  type_in("From", "-30");
  EXPECT_NEAR(adjustment(), -0.03, 1e-9);
  click_button("Remove pedals");
  settle();
  EXPECT_TRUE(session().is_current());
  EXPECT_EQ(adjustment(), 0);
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
  window->findChild<QAction*>("Eye distance check")->trigger();
  settle();
  choose("Target", "deck.display_left");
  type_in("Distance to", "2000");
  EXPECT_EQ(run().assessment.results.back().verdict, Verdict::pass);
  type_in("Distance from", "1500");
  EXPECT_EQ(run().assessment.results.back().verdict, Verdict::fail);
  window->findChild<QAction*>("Clear-view outline check")->trigger();
  settle();
  type_in("Share in view", "1");
  EXPECT_EQ(run().assessment.results.back().kind->key, "clear_view");
  EXPECT_EQ(run().assessment.results.back().verdict, Verdict::pass);
  photograph(*window, "clear_view");
  type_in("Corners, °", "[[-20, -60], [20, -60], [20, -40], [-20, -40]]");
  EXPECT_EQ(run().assessment.results.back().verdict, Verdict::fail);
  type_in("Corners, °", "[[0, 0], [20, 20]]");
  EXPECT_EQ(find<QLineEdit>("Corners, °").text(), "[ [-20, -60], [20, -60], [20, -40], [-20, -40] ]");
}

}  // namespace
}  // namespace crewfit
