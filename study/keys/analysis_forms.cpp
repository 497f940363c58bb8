#include "analysis/scores/score_terms.h"
#include "study/document/study.h"
#include "study/keys/fit_fields.h"
#include "study/keys/forms.h"

namespace crewfit::form {
namespace {

Json check_form() {
  return record(
      Keys{{"name", text()},
           {"who", the("names"), "Everyone, unless given"},
           {"holding", record(each_of(limb_names, the("target"))), "Instead of the member's working posture"},
           {"sitting", choice(sitting_names), "Instead of the member's"},
           {"primary", flag(), "The seat is set for it before the rest"},
           {"reach", either({the("target"), record({{"zone", whole({1, 3})}, {"sites", the("names")}}, {"zone"})})},
           {"harness", choice(harness_names), "Instead of the member's"},
           {"stretch", flag(), "The shoulder may stretch"},
           {"seeing", the("target"), "What must be in view meanwhile"},
           {"limb", choice(limb_names)},
           {"grip", choice(grip_names)},
           {"see", the("target")},
           {"eyes", choice(std::array{"either", "both"})},
           {"turn", choice(std::array{"eyes", "head"})},
           {"share", number({0, 100}), "The per cent that must be visible"},
           {"angle", number({0, 89})},
           {"distance", the("span")},
           {"mirror", the("names")},
           {"over_nose", number({-45, 80}), "Degrees down"},
           {"clear", either({choice(body_region_names),
                             choice(std::array{"helmet", "shoulder", "elbow", "hip", "thigh", "knee", "shin"})})},
           {"by", the("length")},
           {"from", the("names")},
           {"except", the("names")},
           {"sweep", the("point"), "The path that the body is swept along"},
           {"travel", flag(), "Through the travel of moving parts"},
           {"comfort", choice(comfort_source_names)},
           {"angles", list(choice(seated_angle_names))},
           {"ranges", record(each_of(seated_angle_names, list(number({-180, 180}), 2)))},
           {"task", text(), "Score this task alone"},
           {"reaching", the("target"), "Score the posture of this reach"}} +
      each_of(std::array{"rula", "reba", "owas", "niosh", "back", "strength", "endurance", "fatigue", "time"}, number(),
              "The limit, by this method"));
}

Json end_form() { return either({the("target"), record({{"who", text()}, {"region", text()}}, {"who"})}); }

Json measure_form() {
  return record({{"name", text()}, {"from", the("end")}, {"to", the("end")}}, {"name", "from", "to"});
}

Json view_form() {
  return record({{"name", text()},
                 {"target", the("point")},
                 {"yaw", number({-360, 360})},
                 {"pitch", number({-90, 90})},
                 {"distance", the("length")},
                 {"orthographic", flag()},
                 {"field_of_view", number({5, 120})},
                 {"cut_away", flag()},
                 {"sections", list(record({{"remove", choice(axis_names)}, {"at", the("length")}}, {"remove", "at"}))}},
                {"name", "target"});
}

Json strategy_form() {
  return record({{"name", text()},
                 {"extends", text()},
                 {"cost", number({0, 1e6}), "The cheapest is chosen"},
                 {"seated", flag()},
                 {"start", choice(start_names)},
                 {"posture", text(), "A saved posture to start from"},
                 {"moves", list(choice(mobile_names))},
                 {"crouch", number({0, 0.6}), "A share of stature"},
                 {"colour", the("colour")}},
                {"name"});
}

Json volume_form() {
  return record(Keys{{"name", text()},
                     {"who", text()},
                     {"strategy", text()},
                     {"limb", choice(volume_limb_names)},
                     {"grip", choice(std::span(grip_names).first(3))},
                     {"direction", the("direction"), "That the hand must point in"},
                     {"load", number({0, 200}), "Kilograms"},
                     {"seconds", number({0, 36'000}), "How long the reach is held"},
                     {"apart", the("length"), "Of both hands"},
                     {"obstacles", flag()},
                     {"quick", flag(), "Faster, with larger shadows"},
                     {"people", record({{"sample", whole({1, 1e5})},
                                        {"share", number({0.1, 100})},
                                        {"seed", whole({0, 1e15})},
                                        {"sex", choice(sex_names)}})},
                     {"depth", whole({0, 20}), "How often the box is halved"},
                     {"box", record({{"from", the("point")}, {"to", the("point")}}, {"from", "to"})},
                     {"colour", the("colour")},
                     {"on", the("names"), "Parts to paint"},
                     {"spacing", the("length")}} +
                    each_of(combination_names, the("names"), "Of earlier volumes"),
                {"name"});
}

Json fit_target_form() {
  return either({number({1, 100}), record({{"women", number({1, 100})}, {"men", number({1, 100})}})});
}

Json change_form() {
  return record({{"name", text()},
                 {"move", the("names"), "A site or parts"},
                 {"along", the("direction")},
                 {"travel", text(), "A seat"},
                 {"end", choice(travel_end_names)},
                 {"by", either({the("length"), the("span")})},
                 {"cost", number({0.001, 1000})}},
                {"name", "by"});
}

Json fit_form() {
  return record({{"who", text(), "Whose place they take"},
                 {"surveys", the("names")},
                 {"sample", whole({0, fit_sample_limit}), "Synthetic people instead"},
                 {"seed", whole({0, 1e15})},
                 {"sex", choice(sex_names)},
                 {"women", number({0, 100}), "Their per cent"},
                 {"filters", record(each_of(dimension_names, the("span")))},
                 {"target", the("fit_target"), "The per cent who must pass"},
                 {"changes", list(the("change")), "What a fix may do"}});
}

}  // namespace

Keys analysis_forms() {
  return {{"check", check_form()},
          {"end", end_form()},
          {"measure", measure_form()},
          {"view", view_form()},
          {"strategy", strategy_form()},
          {"volume", volume_form()},
          {"fit_target", fit_target_form()},
          {"change", change_form()},
          {"fit", fit_form()}};
}

}  // namespace crewfit::form
