#include "app/render/output/fit_files.h"

#include <QCryptographicHash>
#include <QFile>

#include "app/render/output/pdf.h"
#include "app/render/output/workbook.h"
#include "app/render/qt_support.h"
#include "report/pages/fit_report.h"
#include "report/pages/templates.h"
#include "report/wording/fix_wording.h"
#include "study/keys/write_study.h"

namespace crewfit {
namespace {

Result<std::vector<Checksum>> checksums_of(const std::vector<Path>& files) {
  std::vector<Checksum> checksums;
  for (const Path& path : files) {
    if (path.empty()) continue;
    QFile file(to_qt(text_of(path)));
    QCryptographicHash hash(QCryptographicHash::Sha256);
    if (!file.open(QIODevice::ReadOnly) || !hash.addData(&file))
      return Error{text_of(path), "", "this can no longer be read"};
    checksums.push_back({text_of(path.filename()), hash.result().toHex().toStdString()});
  }
  return checksums;
}

}  // namespace

Result<FitFiles> fit_files(const FitRun& run, const Path& folder, Units units, bool with_pdf,
                           OffscreenRenderer& renderer) {
  const Result<std::vector<Checksum>> inputs = checksums_of(inputs_of(run));
  if (!inputs) return inputs.error();
  FitFiles made;
  const Json report = fit_report_values(
      run, units, *inputs,
      [&](const std::shared_ptr<const StudyRun>& shown, const PictureRequest& request) -> Result<std::string> {
        DrawListBuilder builder(shown);
        return picture_maker(builder, units, renderer, made.error)(request);
      });
  if (const Json* const why = report.find("why_no_logo"); why != nullptr && !made.error)
    made.error = Error{.what = why->text};
  const Result<std::string> workbook = workbook_of(workbook_sheets(run, units));
  if (!workbook) return workbook.error();
  made.files = {{"results.xlsx", *workbook},
                {"people.csv", format_people(run)},
                {"details.csv", format_details(run)},
                {"report.html", render_template("fit_report.html", report)}};
  std::error_code ignored;
  if (wants_pdf(folder, with_pdf)) made.files.emplace_back("report.pdf", pdf_of("fit_report.html", report));
  std::vector<std::pair<std::string, std::size_t>> designs;
  if (run.has_changed_study()) designs.emplace_back("fixed.json", run.fix->chosen);
  for (std::size_t i = 1; run.fix && i < run.fix->designs.size(); ++i) designs.emplace_back(design_file_name(i), i);
  for (const auto& [name, design] : designs) {
    if (std::filesystem::equivalent(folder / name, run.study.file, ignored))
      return Error{text_of(run.study.file), "", "the fix would be written over this study; choose another folder"};
    made.files.emplace_back(name, format_study(relocated(run.fix->designs[design].study, folder / name)));
  }
  made.files.emplace_back("results.json", format_fit_results(run, *inputs));
  return made;
}

}  // namespace crewfit
