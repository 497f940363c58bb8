#include <fmt/format.h>

#include "study/keys/declarations.h"

namespace crewfit {
namespace {

void section_keys(Keys& keys, SectionPlane& section) {
  keys["remove"].required().choice(section.remove, axis_names);
  keys["at"].required().length(section.at);
}

void end_key(Keys& keys, std::string_view name, EndSpec& end) {
  const bool is_body = std::holds_alternative<BodyEnd>(end);
  if (keys.is_not(name, Json::Kind::object, is_body)) {
    const Vec3* const point = std::get_if<Vec3>(&end);
    TargetSpec target = point ? TargetSpec(*point) : alternative<Reference>(end);
    keys[name].required().target(target);
    end = std::visit([](const auto& one) { return EndSpec(one); }, target);
  }
  if (keys.is(name, Json::Kind::object, is_body))
    keys[name].required().record(alternative<BodyEnd>(end), [](Keys& inner, BodyEnd& body) {
      inner["who"].required().reference(body.who);
      inner["region"].reference(body.region);
    });
}

}  // namespace

void view_keys(Keys& keys, ViewSpec& view) {
  Orbit& orbit = view.orbit;
  keys["name"].required().new_name(view.name);
  keys["target"].required().point(orbit.target);
  keys["yaw"].always().angle(orbit.yaw, {-360, 360});
  keys["pitch"].always().angle(orbit.pitch, {-90, 90});
  keys["distance"].always().length(orbit.distance, {0.01, Key::any.high}, "this must be at least 0.01 m");
  keys["orthographic"].flag(orbit.orthographic);
  keys["field_of_view"].angle(orbit.field_of_view, {5, 120});
  keys["cut_away"].flag(view.cut_away);
  keys["sections"]
      .at_most(section_limit, fmt::format("a view has at most {} sections", section_limit))
      .list(view.sections, section_keys);
}

void measure_keys(Keys& keys, MeasureSpec& measure) {
  keys["name"].required().new_name(measure.name);
  end_key(keys, "from", measure.ends[0]);
  end_key(keys, "to", measure.ends[1]);
}

}  // namespace crewfit
