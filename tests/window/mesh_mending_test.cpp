#include <QComboBox>
#include <QInputDialog>
#include <QLabel>

#include "tests/window/driver.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

TEST_F(Window, OpensAStudyWhoseUnitIsInDoubtAndAsks) {
  std::filesystem::copy(source_folder() / "tests/cases/geometry/mesh_in_inches", scratch / "cab");
  expect_dialog([](QWidget& dialog) { dynamic_cast<QDialog&>(dialog).reject(); });
  drop(scratch / "cab/study.json");
  EXPECT_THAT(find<QLabel>("units").text().toStdString(), HasSubstr("unit of cab"));
  EXPECT_EQ(run().assessment.results.at(0).verdict, Verdict::unsolved);
  expect_dialog([](QWidget& dialog) {
    photograph(dialog, "unit-question");
    EXPECT_EQ(dynamic_cast<QInputDialog&>(dialog).textValue(), "in");
    dynamic_cast<QDialog&>(dialog).accept();
  });
  click_button("units remedy");
  settle();
  EXPECT_EQ(study().objects[1].mesh->metres_per_unit, 0.0254);
  EXPECT_EQ(run().assessment.results.at(1).verdict, Verdict::fail);
}

TEST_F(Window, SplitsAMeshByPiecesAndByRegion) {
  scratch.write("cab.obj",
                "o Cab\nv 0 0 0.1\nv 1 0 0.1\nv 1 1 0.1\nv 0 1 0.1\nv 1.1 1 0.1\nv 1 1.1 0.1\n"
                "v 0.2 0.2 0.2\nv 0.4 0.2 0.2\nv 0.2 0.4 0.2\nv 0.6 0.2 0.2\nv 0.8 0.2 0.2\nv 0.6 0.4 0.2\nf 1 2 3 "
                "4\nf 3 5 6\nf 7 8 9\nf 10 11 12\n");
  drop(scratch.write("a.json", R"({"crewfit": 1, "objects": [{"name": "cab", "mesh": "cab.obj"}]})"));
  press("4");
  press("Shift+X");
  const auto name_it = [&](const QString& name) {
    expect_dialog([name](QWidget& dialog) {
      dynamic_cast<QInputDialog&>(dialog).setTextValue(name);
      dynamic_cast<QDialog&>(dialog).accept();
    });
  };
  name_it("tab");
  click({0.25, 0.25, 0.2});
  name_it("corner");
  drag(pixel_of({1.02, 1.02, 0.1}), pixel_of({0.85, 1.02, 0.1}));
  const auto names = [&] { return session().layout().objects[0].model->part_names(); };
  EXPECT_THAT(names(), testing::ElementsAre("Cab", "corner", "tab"));
  press("V");
  click({0.5, 0.8, 0.1});
  click_button("Split into its pieces");
  photograph(*window, "split");
  EXPECT_THAT(names(), testing::ElementsAre("Cab 1", "Cab 2", "corner", "tab"));
  press("Ctrl+Z");
  EXPECT_EQ(names().size(), 3);
}

TEST_F(Window, SaysWhichPopulationAPersonIsFrom) {
  open_example();
  session().select({Element::Kind::member, study().crew[0].name});
  settle();
  EXPECT_EQ(find<QComboBox>("Population").currentText(), "US soldiers (ANSUR II)");
  const double soldier = run().world().crew[0].body->dimensions["stature"];
  choose("Population", "US civilians (NHANES 2015-2016)");
  photograph(*window, "population");
  EXPECT_LT(run().world().crew[0].body->dimensions["stature"], soldier - 0.01);
  EXPECT_THAT(run().world().crew[0].description, HasSubstr("US civilians"));
}

}  // namespace
}  // namespace crewfit
