#include "kinematics/body/grasp_type.h"
#include "smartobjects/outline.h"
#include "study/document/study.h"
#include "study/keys/forms.h"

namespace crewfit::form {
namespace {

Json mesh_form() {
  return record(
      {{"file", text()},
       {"units", the("units"), "Of the file's numbers"},
       {"up", the("axis"), "The file's own up axis"},
       {"forward", the("axis"), "The file's own forward axis"},
       {"encoding", text(), "The code page of the file's names, such as cp1251"},
       {"split",
        list(record({{"part", text()}, {"name", text()}, {"at", the("point")}, {"radius", the("length")}}, {"part"})),
        "Pieces of parts to make parts of their own"},
       {"hide", the("names"), "Parts to leave out; they block nothing"},
       {"see_through", the("names"), "Parts that are glass; they still block a limb"},
       {"invisible", the("names"), "Parts not to draw; they still block"},
       {"moved", list(record({{"parts", the("names")}, {"by", the("point")}}, {"parts", "by"})), "Parts set aside"}},
      {"file"});
}

Json site_form() {
  return record({{"name", text()},
                 {"position", the("point"), "In the object's frame"},
                 {"part", text(), "A part of the mesh"},
                 {"on", text(), "The part that the position lies on"},
                 {"grip", choice(grip_names)},
                 {"axis", the("direction"), "Of a handle"},
                 {"front", the("direction"), "Across the axis"},
                 {"handle", flag()},
                 {"force", number({0, 1e4}), "Newtons that it takes to work"},
                 {"push", the("direction"), "The way that the force goes"},
                 {"zone", whole({1, 3}), "Its reach zone"}},
                {"name"});
}

Json adjuster_form() {
  return record(
      {{"name", text()}, {"parts", the("names"), "What slides"}, {"axis", the("direction")}, {"travel", the("span")}},
      {"name", "parts", "travel"});
}

Json seat_form() {
  return record({{"sit_point", the("point"), "Where pan meets back, on the midline"},
                 {"knee_point", the("point"), "The pan's front edge, on the midline"},
                 {"h_point", the("point"), "Instead of those two"},
                 {"pan_angle", number({-20, 40}), "With an H-point"},
                 {"pan_length", the("length"), "With an H-point"},
                 {"back_angle", number({-10, 75}), "From vertical"},
                 {"recline", number({-30, 60}), "Degrees more that the back is tipped"},
                 {"compression", the("length"), "How far someone of 77 kg sinks in"},
                 {"travel", record({{"x", the("span")}, {"z", the("span")}}), "How far it adjusts"},
                 {"rail_angle", number({-60, 60}), "By which its travel rises to the front"},
                 {"adjusters", list(the("adjuster")), "What else the sitter slides"},
                 {"parts", the("names"), "What the seat is made of"},
                 {"cushions", flag(), "Gives it a plain pan and back"},
                 {"backrest", flag()},
                 {"rolls_back", number({0, 1}), "Metres behind its place while empty"},
                 {"console_point", the("point"), "Where the left hand rests"},
                 {"armrest_point", the("point"), "Where the left hand rests"},
                 {"brace_point", the("point"), "Where the left hand bears in sitting down"}});
}

Json moving_part_form() {
  return record({{"name", text()},
                 {"parts", the("names")},
                 {"on", text(), "An earlier moving part that carries it"},
                 {"hinge", record({{"point", the("point")}, {"axis", the("direction")}}, {"axis"})},
                 {"slide", the("direction")},
                 {"range", the("span"), "Degrees for a hinge, and lengths for a slide"},
                 {"start", the("length")},
                 {"force", number({0, 1e5}), "Newtons"}},
                {"name", "range"});
}

Json interaction_form() {
  return record({{"limb", choice(agent_names)},
                 {"site", text()},
                 {"approach", the("direction")},
                 {"from", the("length"), "How long the approach is"},
                 {"grasp", choice(grasp_names())},
                 {"tool", text()},
                 {"required", flag()}},
                {"site"});
}

Json values_form() { return table(either({flag(), number()})); }

Json state_form() {
  return record(
      {{"name", text()},
       {"positions", table(the("length")), "Of the moving parts"},
       {"sets", the("values")},
       {"seconds", number({0.05, 600})},
       {"interactions", list(the("interaction"))},
       {"figure",
        list(record({{"do", choice(figure_step_names)}, {"at", text()}, {"to", text()}, {"seconds", number({0, 3600})}},
                    {"do"})),
        "What the person does in it"},
       {"transitions", list(record({{"do", choice(trigger_names)}, {"to", text()}, {"if", the("values")}}, {"to"}))}},
      {"name"});
}

}  // namespace

Keys object_keys() {
  return {{"name", text()},
          {"use", text(), "A smart object's file"},
          {"parent", text(), "The object that it is placed in"},
          {"position", the("point")},
          {"rotation", list(number(), 3), "Degrees about fixed x, then y, then z"},
          {"mesh", either({text(), the("mesh")})},
          {"box", the("point"), "Full sizes, centred"},
          {"cylinder", the("span"), "Diameter and height, along z"},
          {"sphere", the("length"), "Diameter"},
          {"colour", the("colour")},
          {"hide", flag(), "Leaves it out; it blocks nothing"},
          {"see_through", flag()},
          {"invisible", flag(), "It is not drawn, and still blocks"},
          {"sites", list(the("site")), "Controls, named in checks as object.site"},
          {"seat", the("seat")},
          {"category", choice(category_names())},
          {"mass", number({1e-5, 1e5}), "Kilograms"},
          {"centre_of_mass", the("point")},
          {"friction", number({0.01, 2})},
          {"crushes_at", number({0.01, 1e6}), "Newtons"},
          {"moving_parts", list(the("moving_part"))},
          {"variables", the("values")},
          {"state", text(), "That it starts in"},
          {"interactions", list(the("interaction"))},
          {"states", list(the("state"))},
          {"outlines", table(list(the("names"))), "The motions of each task"}};
}

Keys object_forms() {
  return {{"mesh", mesh_form()},
          {"site", site_form()},
          {"adjuster", adjuster_form()},
          {"seat", seat_form()},
          {"moving_part", moving_part_form()},
          {"interaction", interaction_form()},
          {"values", values_form()},
          {"state", state_form()}};
}

}  // namespace crewfit::form
