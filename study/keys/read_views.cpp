#include "study/keys/read_views.h"

#include <fmt/format.h>

namespace crewfit {
namespace {

EndSpec read_end(const JsonReader& in) {
  if (in.is(Json::Kind::array)) return in.point();
  if (!in.is(Json::Kind::object)) return read_reference(in);
  in.allow_keys({"who", "region"});
  return BodyEnd{read_reference(in.required("who")), in["region"] ? read_reference(in["region"]) : Reference{}};
}

}  // namespace

ViewSpec read_view(const JsonReader& in, std::set<std::string>& taken_names) {
  in.allow_keys(
      {"name", "target", "yaw", "pitch", "distance", "orthographic", "field_of_view", "cut_away", "sections"});
  const Orbit usual;
  ViewSpec view{.name = read_new_name(in, taken_names),
                .orbit = {in.required("target").point(), radians(in["yaw"].number_in({-360, 360}, degrees(usual.yaw))),
                          radians(in["pitch"].number_in({-90, 90}, degrees(usual.pitch))),
                          in["distance"].length(usual.distance), in["orthographic"].boolean(),
                          radians(in["field_of_view"].number_in({5, 120}, degrees(usual.field_of_view)))},
                .cut_away = in["cut_away"].boolean(true)};
  if (view.orbit.distance < 0.01) in["distance"].fail("this must be at least 0.01 m");
  for (const JsonReader& section : in["sections"].elements()) {
    section.allow_keys({"remove", "at"});
    view.sections.push_back(
        {section.required("remove").choice(axis_names, Axis::plus_y), section.required("at").length()});
  }
  if (view.sections.size() > section_limit)
    in["sections"].fail(fmt::format("a view has at most {} sections", section_limit));
  return view;
}

MeasureSpec read_measure(const JsonReader& in, std::set<std::string>& taken_names) {
  in.allow_keys({"name", "from", "to"});
  return {read_new_name(in, taken_names), {read_end(in.required("from")), read_end(in.required("to"))}};
}

}  // namespace crewfit
