#pragma once

#include "report/pages/report.h"

// What the reports of a run and of a trial share: the cover, the 3D view and the rows of requirements.
namespace crewfit {

/// Adds the author, the revision and the logo, for head.html.
void add_cover(Json& page, const CompiledStudy& study, const PictureMaker& make_picture);

/// For figure.html, at the width of a printed page.
Json lead_figure_values(const Result<std::string>& picture, std::string_view caption);

/// For model.html.
Json model_values(PictureRequest request, const PictureMaker& make_picture);

/// Rendering takes most of a report's time, so only so many requirements have a picture, the worst first.
constexpr std::size_t most_requirements_pictured = 30;

/// A small picture of a check's result.
PictureRequest requirement_picture(const Check& check, std::size_t index);

/// The same picture at the size of the first page's.
PictureRequest as_lead(PictureRequest request);

/// The source of a check's limit, or the words for one that has none.
std::string source_text(const Check& check);

struct RequirementRow {
  std::string result;
  std::string_view style;  ///< A class of the style sheet.
  std::string detail;
  Json figure;
};

/// A row of requirements.html.
Json requirement_values(const Check& check, Units units, const RequirementRow& row);

}  // namespace crewfit
