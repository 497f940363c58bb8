#include <gmock/gmock.h>

#include <numeric>

#include "core/base/text.h"
#include "study/edit/additions.h"
#include "study/edit/history.h"
#include "study/edit/part_flags.h"
#include "study/edit/placement.h"
#include "study/fit/changes.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

using Kind = Element::Kind;
using testing::HasSubstr;

/// Makes the edits that the window makes, at random.
class RandomEditor {
 public:
  RandomEditor(std::uint64_t seed, const Layout*& layout) : random_(seed), layout_(layout) {}

  Status edit(Study& study) {
    const Element element = any_element(study);
    const auto name =
        one_of<std::string>({"a", "b", "deck", "Ünï \"q\" \\ <b>", "x.y", "a/b", "*", "", "seat 2", "// no comment"});
    switch (below(9)) {
      case 0:
        return rename(study, element, name);
      case 1:
        return below(3) == 0 ? remove(study, element) : Done{};
      case 2:
        if (study.objects.size() < 15) (void)duplicate(study, element);
        return Done{};
      case 3:
        move_to(study, element, {from_rotation_vector(random_vector(random_, 2)), random_vector(random_)});
        return Done{};
      case 4:
        return set_parent(study, element.name, any_element(study).name);
      case 5:
        add_something(study);
        return Done{};
      case 6:
      case 7:
        use_a_part(study);
        return Done{};
      default:
        change_a_member(study);
        return Done{};
    }
  }

  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(random_.uniform(0, static_cast<double>(count)));
  }

 private:
  template <typename T>
  T one_of(const std::vector<T>& list) {
    return list[below(list.size())];
  }

  Element any_element(const Study& study) {
    std::vector<std::vector<Element>> kinds{{{}}};
    for (const auto& [kind, names] : {std::pair{Kind::object, names_of(study.objects)},
                                      {Kind::object, names_of(study.objects)},
                                      {Kind::member, names_of(study.crew)},
                                      {Kind::posture, names_of(study.postures)},
                                      {Kind::view, names_of(study.views)},
                                      {Kind::measure, names_of(study.measures)}})
      if (!names.empty()) kinds.push_back({{kind, one_of(names)}});
    for (const ObjectSpec& object : study.objects)
      if (!object.sites.empty()) kinds.push_back({{Kind::site, one_of(names_of(object.sites)), object.name}});
    if (!study.checks.empty()) kinds.push_back({{.kind = Kind::check, .index = below(study.checks.size())}});
    return one_of(kinds).front();
  }

  void add_something(Study& study) {
    const std::size_t what = below(6);
    if (what == 0)
      add_object(study, {.name = "ball",
                         .position = random_vector(random_),
                         .sphere = random_.uniform(-0.02, 0.2),
                         .colour = Colour{0.3F, 0.51F, 0.9F}});
    if (what == 1) add_object(study, {.name = "rod", .cylinder = Vec2(0.1, random_.uniform(0.1, 1))});
    if (what == 2) add_plain_seat(study, random_vector(random_));
    if (what == 3)
      add_crew(study, {{"p", {.sex = Sex::female, .percentile = random_.uniform(1, 99)}}},
               {.seats = empty_seats(study)});
    if (what == 4) add_checks(study, *layout_, names_of(layout_->controls), names_of(study.crew));
    if (what == 5)
      study.views.push_back({unused_name("v", names_of(study.views)),
                             {random_vector(random_), random_.uniform(-3, 3)},
                             false,
                             {{Axis::minus_z, random_.uniform()}}});
  }

  void use_a_part(Study& study) {
    if (layout_->scene.parts.empty()) return;
    const auto part = static_cast<PartId>(below(layout_->scene.parts.size()));
    const Element element = element_of(*layout_, part);
    const std::size_t what = below(4);
    if (what == 0)
      add_control(study, *layout_, part, layout_->scene.part(part).mesh->positions.front().cast<double>(), {});
    if (what == 1 && !study.crew.empty())
      study.measures.push_back({unused_name("m", names_of(study.measures)),
                                {reference_to(*layout_, part), BodyEnd{{study.crew.back().name}, {"head"}}}});
    if (what >= 2)
      set_flag(*find_named(study.objects, element.object()),
               find_named(layout_->objects, element.object())->model.get(), element.index,
               static_cast<PartFlag>(below(2)), below(3) > 0);
  }

  void change_a_member(Study& study) {
    if (study.crew.empty()) return;
    MemberSpec& member = study.crew[below(study.crew.size())];
    StatedPosture stated = posture_of(study, member);
    const std::size_t motion = below(joint_motion_count);
    stated.values[motion] = random_.uniform(joint_motions()[motion].span.low, joint_motions()[motion].span.high);
    const std::size_t what = below(5);
    if (what == 0) stand_up(study, member);
    if (what == 1 && !seat_names(study).empty()) sit_down(member, one_of(seat_names(study)));
    if (what == 2) member.posture = mirrored(stated);
    if (what == 3)
      member.posture = Reference{
          study.postures.emplace_back(NamedPosture{unused_name("pose", names_of(study.postures)), stated}).name};
    if (what == 4) member.pins[all_limbs[below(4)]] = random_vector(random_);
  }

  Random random_;
  const Layout*& layout_;
};

TEST(RandomEdits, AreAllUndoneAndRedoneAndSurviveSavingAndLeaveNoNameDangling) {
  const Scratch scratch;
  std::filesystem::copy(source_folder() / "data/examples/flight_deck", scratch / "deck");
  const Study original = must(read_study(scratch / "deck/flight_deck.json"));
  Assets assets;
  std::size_t refused = 0;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    History history(original);
    std::vector<Study> states{original};

    const Layout* layout = nullptr;
    RandomEditor editor(seed, layout);
    for (int step = 0; step < 60; ++step) {
      const Result<CompiledStudy> compiled = compile(history.study(), assets);
      ASSERT_TRUE(compiled) << "seed " << seed << ": " << refusal(compiled) << "\n" << history.text();
      layout = compiled->world.layout.get();
      if (editor.below(10) == 0 && history.undo()) {
        states.pop_back();
      } else {
        const Result<bool> changed = history.apply("edit", [&](Study& study) { return editor.edit(study); });
        refused += changed ? 0 : 1;
        if (changed && *changed) states.push_back(history.study());
      }
      ASSERT_TRUE(history.study() == states.back()) << "seed " << seed;
      if (states.size() == 1) continue;
      must(save_study(history.study()));
      ASSERT_TRUE(must(read_study(original.file)) == history.study()) << "seed " << seed;
      ASSERT_EQ(format_study(history.study()), history.text());
    }
    ASSERT_GT(states.size(), 15U);
    for (std::size_t i = states.size() - 1; i > 0; --i) ASSERT_TRUE(history.undo() && history.study() == states[i - 1]);
    EXPECT_FALSE(history.undo());
    for (std::size_t i = 1; i < states.size(); ++i) ASSERT_TRUE(history.redo() && history.study() == states[i]);
  }
  EXPECT_GT(refused, 10U);
}

TEST(History, OneDragIsOneStepAndASmallEditIsASmallDifference) {
  History history(must(read_study(source_folder() / "data/examples/packing_bench/packing_bench.json")));
  const std::string before = history.text();
  for (const double x : {0.1, 0.2, 0.3})
    must(history.apply(
        "Move",
        [&](Study& study) -> Status {
          move_to(study, {Kind::object, "bench"}, translation({x, 0, 0}));
          return Done{};
        },
        7));
  const std::vector<std::string_view> old_lines = split(before, '\n');
  const std::vector<std::string_view> new_lines = split(history.text(), '\n');
  ASSERT_EQ(old_lines.size(), new_lines.size());
  EXPECT_EQ(
      std::inner_product(old_lines.begin(), old_lines.end(), new_lines.begin(), 0, std::plus{}, std::not_equal_to{}),
      1);
  EXPECT_TRUE(history.undo());
  EXPECT_EQ(history.text(), before);
}

TEST(History, UndoAfterSavingElsewhereStillFindsTheMeshes) {
  const Scratch scratch;
  History history(must(read_study(source_folder() / "data/examples/flight_deck/flight_deck.json")));
  must(history.apply("Delete", [](Study& study) { return remove(study, {Kind::object, "deck"}); }));
  history = history.relocated(scratch / "copy.json");
  history.undo();
  Assets assets;
  EXPECT_EQ(refusal(compile(history.study(), assets)), "no error");
}

TEST(PartFlags, TouchJustThePartsMeant) {
  const Model model = must(import_model(source_folder() / "data/examples/crane_cab/crane_cab.step"));
  ObjectSpec object{.mesh = MeshSpec{.hide = {{"S*"}}}};
  std::vector<bool> expected = flagged_nodes(object, model, PartFlag::excluded);
  Random random(2);
  for (int step = 0; step < 300; ++step) {
    const auto node = static_cast<std::size_t>(random.uniform(0, static_cast<double>(model.nodes.size())));
    const bool on = random.uniform() < 0.5;
    set_flag(object, &model, node, PartFlag::excluded, on);
    for (const std::size_t part : model.parts_under(node)) expected[part] = on;
    const std::vector<bool> found = flagged_nodes(object, model, PartFlag::excluded);
    for (const std::size_t part : model.parts_under(0))
      ASSERT_EQ(found[part], expected[part]) << step << " " << model.nodes[part].name;
  }
}

TEST(PlainSeats, HaveCushionsThatFollowTheirAngles) {
  for (const double back : {0.0, 35.0}) {
    Study study{.crew = {{.name = "a", .body = {.sex = Sex::female, .percentile = 50}, .seat = Reference{"seat"}}}};
    add_plain_seat(study, Vec3::Zero());
    study.objects[0].seat->seat.back_angle = radians(back);
    Assets assets;
    const StudyRun run = must(run_study(study, assets));
    EXPECT_THAT(run.assessment.overlaps[0], testing::IsEmpty()) << back;
    EXPECT_NEAR(run.world().layout->scene.parts[0].bounds.max().z(), 0.42 + 0.54 * std::cos(radians(back)), 1e-6);
  }
}

TEST(Reloading, MovesASeatWithItsCushions) {
  Study study = must(read_study(source_folder() / "data/examples/crane_cab/crane_cab.json"));
  const Model before = must(import_model(source_folder() / "data/examples/crane_cab/crane_cab.step"));
  Model after = before;
  for (const std::size_t node : after.parts_matching("Seat"))
    after.nodes[node].mesh = transformed(after.nodes[node].mesh, translation({-120, 0, 0}));
  const ObjectSpec cab = study.objects[0];
  shift_with_parts(study, "crane_cab", before, after);
  EXPECT_NEAR(study.objects[1].seat->seat.sit_point.x(), -0.12, 1e-6);
  EXPECT_TRUE(study.objects[0] == cab);
}

TEST(StudyKeys, ForShapesPosturesMeasuresAndViewsAreChecked) {
  const std::string person = R"("crew": [{ "name": "a" }], )";
  for (const auto& [keys, why] : std::vector<std::pair<std::string, std::string>>{
           {R"("objects": [{ "name": "a", "sphere": 0 }])", "/objects/0/sphere: the diameter"},
           {R"("objects": [{ "name": "a", "sphere": 1, "box": [1, 1, 1] }])", "one shape"},
           {R"("objects": [{ "name": "a", "colour": "#12345g" }])", "expected a colour"},
           {R"("crew": [{ "name": "a", "posture": { "left_elbo": {} } }])", "did you mean \"left_elbow\""},
           {R"("crew": [{ "name": "a", "posture": { "neck": { "flexion": 300 } } }])",
            "/posture/neck/flexion: must be from"},
           {R"("crew": [{ "name": "a", "posture": "slouch" }])", "there is no posture"},
           {R"("crew": [{ "name": "a", "posture": { "left_hand": "foot" } }])", "is not one of"},
           {person + R"("measures": [{ "name": "m", "from": [0, 0, 0], "to": { "who": "a", "region": "hed" } }])",
            "did you mean \"head\""},
           {person + R"("measures": [{ "name": "m", "from": [0, 0, 0], "to": "roof" }])", "there is no object"},
           {R"("views": [{ "name": "v", "target": [0, 0, 0], "distance": 0 }])", "at least"},
           {R"("report_units": "yards")", "is not one of mm, in"}})
    EXPECT_THAT(refusal(run_keys(keys)), HasSubstr(why)) << keys;
}

TEST(Measures, HeadroomIsTheRoofLessTheStature) {
  const StudyRun run =
      must(run_keys(R"("objects": [{ "name": "roof", "box": [2, 2, 0.2], "position": [0, 0, 2.1], "invisible": true }],
      "crew": [{ "name": "a", "body": { "sex": "male", "stature": 1.8 } }], "measures": [{ "name": "m", "from": { "who": "a", "region": "head" }, "to": "roof" }])"));
  EXPECT_NEAR((run.measured[0]->to - run.measured[0]->from).norm(), 0.2, 0.002);
}

TEST(Editing, AClearanceFromAPersonFollowsTheirRenamingAndGoesWithThem) {
  Study study = must(parse_study(R"({"crewfit": 1, "crew": [{"name": "a"}, {"name": "b", "position": [1, 0, 0]}],
    "checks": [{"who": "a", "clear": "head", "from": "b"}, {"who": "a", "clear": "knees", "except": "b"}]})",
                                 "a.json"));
  must(rename(study, {Kind::member, "b"}, "c"));
  EXPECT_EQ(study.checks[0].only.at(0).text, "c");
  EXPECT_EQ(study.checks[1].but.at(0).text, "c");
  must(remove(study, {Kind::member, "c"}));
  ASSERT_EQ(study.checks.size(), 1);
  EXPECT_TRUE(study.checks[0].but.empty());
}

TEST(Editing, ASiteThatAFixMovesNoLongerClaimsToLieOnItsPart) {
  const Study study = must(parse_study(R"({"crewfit": 1,
    "objects": [{"name": "p", "mesh": "p.obj", "sites": [{"name": "k", "position": [1, 0, 1], "on": "Panel"}]}],
    "fit": {"changes": [{"name": "nearer", "move": "p.k", "along": [-1, 0, 0], "by": 0.1}]}})",
                                       "a.json"));
  const SiteSpec site = changed_by(study, {{0.05, {-0.05, 0, 0}}}).objects[0].sites[0];
  EXPECT_NEAR(site.position->x(), 0.95, 1e-9);
  EXPECT_FALSE(site.on);
}

}  // namespace
}  // namespace crewfit
