#include "report/pages/front_page.h"

#include <fmt/format.h>

#include "report/pages/page_parts.h"
#include "report/wording/wording.h"

namespace crewfit {

void add_cover(Json& page, const CompiledStudy& study, const PictureMaker& make_picture) {
  page.add("author", study.cover.author);
  page.add("revision", study.cover.revision);
  if (!study.cover.logo) return;
  const Result<std::string> logo = make_picture({.form = PictureForm::logo});
  page.add(logo ? "logo" : "why_no_logo", logo ? *logo : logo.error().what);
}

Json lead_figure_values(const Result<std::string>& picture, std::string_view caption) {
  Json figure = figure_values(picture, caption);
  figure.add("is_wide", true);
  return figure;
}

Json model_values(PictureRequest request, const PictureMaker& make_picture) {
  request.form = PictureForm::model;
  const Result<std::string> model = make_picture(request);
  return model ? Json::object({{"model_url", *model}}) : Json();
}

PictureRequest requirement_picture(const Check& check, std::size_t index) {
  return {.viewpoint = check.kind == &reach_kind ? Viewpoint::oblique : Viewpoint::side,
          .member = check.member,
          .check = check.is_fit ? std::nullopt : std::optional(index),
          .width = 360,
          .height = 280,
          .has_legend = false};
}

PictureRequest as_lead(PictureRequest request) {
  request.width = 800;
  request.height = 520;
  request.has_legend = true;
  return request;
}

std::string source_text(const Check& check) {
  if (check.is_fit) return "Crewfit's own rule; how far flesh gives is an estimate";
  return check.source.empty() ? "none is given, so this is an assumption" : check.source;
}

Json requirement_values(const Check& check, Units units, const RequirementRow& row) {
  const bool names_target = !check.target.name.empty() && check.target.name != check.name;
  return Json::object({{"check", check.name},
                       {"limit", (names_target ? check.target.name + ": " : "") + requirement_text(check, units)},
                       {"source", source_text(check)},
                       {"result", row.result},
                       {"style", row.style},
                       {"detail", row.detail},
                       {"figure", row.figure}});
}

}  // namespace crewfit
