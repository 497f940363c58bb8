#include "study/keys/schema.h"

#include "study/document/study.h"
#include "study/keys/forms.h"

namespace crewfit {
namespace form {
namespace {

Json text_like(std::string_view pattern) { return Json::object({{"type", "string"}, {"pattern", pattern}}); }

Keys plain_forms() {
  return {
      {"length", either({number(), text_like("[0-9.] *[A-Za-z]+ *$")}), "Metres, or text with a unit, such as 32 in"},
      {"point", list(the("length"), 3), "x forward, y left, z up"},
      {"span", list(the("length"), 2)},
      {"direction", list(number(), 3)},
      {"target", either({text(), the("point")}), "object.site, or a point in the world"},
      {"names", either({text(), list(text())})},
      {"colour", text_like("^#[0-9a-fA-F]{6}$")},
      {"units", either({choice(std::array{"m", "cm", "mm", "in", "ft"}), number({1e-9, 1e4})})},
      {"axis", either({choice(axis_names), choice(std::array{"x", "y", "z"})})}};
}

Json document(std::string_view title, const Keys& keys, const std::vector<std::string>& required, const Keys& forms) {
  const Keys heading{{"crewfit", Json::object({{"const", study_format_version}}), "The format's version"},
                     {"$schema", text()}};
  Json out =
      Json::object({{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}, {"allowComments", true}});
  for (const Json& member : record(heading + keys, required).items) out.add(member.key, member);
  out.add("definitions", *record(plain_forms() + forms).find("properties"));
  return out;
}

Keys study_keys() {
  return {{"title", text()},
          {"report_units", choice(units_names), "For text and pictures"},
          {"floor", either({the("length"), Json::object({{"type", "null"}})}),
           "The height of a ground plane, or null for none"},
          {"objects", list(record(object_keys(), {"name"}))},
          {"crew", list(the("member"))},
          {"checks", list(the("check"))},
          {"postures", list(the("posture"))},
          {"measures", list(the("measure"))},
          {"views", list(the("view"))},
          {"strategies", list(the("strategy"))},
          {"volumes", list(the("volume"))},
          {"fit", the("fit")},
          {"requirements", the("names"), "Files of checks that several studies share"}};
}

}  // namespace
}  // namespace form

Json study_schema() {
  return form::document("Crewfit study", form::study_keys(), {"crewfit"},
                        form::object_forms() + form::crew_forms() + form::analysis_forms());
}

Json smart_object_schema() {
  return form::document("Crewfit smart object", form::object_keys(), {}, form::object_forms());
}

Json requirements_schema() {
  return form::document(
      "Crewfit requirements",
      {{"title", form::text()}, {"checks", form::list(form::the("check"))}, {"target", form::the("fit_target")}},
      {"crewfit"}, form::analysis_forms());
}

}  // namespace crewfit
