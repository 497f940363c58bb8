#include <fmt/format.h>

#include <QGuiApplication>

#include "app/cli/log.h"
#include "app/cli/study_commands.h"
#include "app/render/photographer.h"
#include "core/base/text.h"
#include "core/io/json.h"
#include "study/output/exports.h"

namespace crewfit {
namespace {

Status read_size(const std::string& text, PictureRequest& request) {
  constexpr Range allowed{16, 8192};
  const std::vector<std::string_view> sides = split(text, 'x');
  const double width = parse_number(sides.front()).value_or(0);
  const double height = parse_number(sides.back()).value_or(0);
  if (sides.size() != 2 || !allowed.contains(width) || !allowed.contains(height))
    return Error{.where = "--size", .what = "expected WIDTHxHEIGHT, each from 16 to 8192"};
  request.width = static_cast<int>(width);
  request.height = static_cast<int>(height);
  return Done{};
}

Status read_view(const Arguments& arguments, const StudyRun& run, PictureRequest& request) {
  request.saved_view = find_named(run.compiled.views, arguments.view);
  const std::optional<Viewpoint> standard = enum_named<Viewpoint>(viewpoint_names, arguments.view);
  if (request.saved_view) return Done{};
  if (standard == Viewpoint::eyes && run.world().crew.empty())
    return Error{arguments.input, "--view", "there is no crew to see through the eyes of"};
  request.viewpoint = standard.value_or(Viewpoint::oblique);
  if (standard) return Done{};
  std::vector<std::string> names = names_of(run.compiled.views);
  names.insert(names.end(), viewpoint_names.begin(), viewpoint_names.end());
  return Error{arguments.input, "--view",
               fmt::format("there is no view \"{}\"{}", arguments.view, suggestion(arguments.view, names))};
}

Result<PictureRequest> request_from(const Arguments& arguments, const StudyRun& run) {
  PictureRequest request{.envelopes = arguments.envelopes};
  if (const Status found = read_view(arguments, run, request); !found) return found.error();
  if (const Status sized = read_size(arguments.size, request); !sized) return sized.error();
  std::vector<std::string> names;
  for (const Member& member : run.world().crew) {
    if (member.name == arguments.who) request.member = names.size();
    names.push_back(member.name);
  }
  if (!arguments.who.empty() && !request.member)
    return Error{arguments.input, "--who",
                 fmt::format("there is no crew member \"{}\"{}", arguments.who, suggestion(arguments.who, names))};
  if (arguments.check.empty()) return request;

  names.clear();
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const ReachCheck& check = run.compiled.checks[i];
    if (request.member.value_or(check.member) != check.member) continue;
    names.push_back(check.name);
    if (check.name != arguments.check) continue;
    request.check = i;
    request.member = check.member;
    return request;
  }
  return Error{arguments.input, "--check",
               fmt::format("there is no check \"{}\"{}", arguments.check, suggestion(arguments.check, names))};
}

Result<std::string> picture_of(const std::shared_ptr<const StudyRun>& run, const PictureRequest& request, Units units) {
  const std::unique_ptr<QGuiApplication> qt = start_qt_for_pictures();
  Stage stage(run);
  const Result<QImage> image = Photographer().take(stage, request, units);
  if (!image) return image.error();
  return png_bytes(*image);
}

}  // namespace

CommandResult export_command(const Arguments& arguments) {
  const Path file = path_from_text(arguments.out);
  const std::string extension = extension_of(file);
  if (extension != ".png" && extension != ".obj" && extension != ".csv")
    return Error{arguments.out, "", "the name must end in .png, .obj or .csv"};
  const Result<std::shared_ptr<const StudyRun>> run = run_named_study(arguments);
  if (!run) return run.error();
  const Result<PictureRequest> request = request_from(arguments, **run);
  if (!request) return request.error();

  const Frame frame = frame_showing(**run, request->check);
  const auto as_text = [&] {
    return extension == ".obj" ? format_obj(**run, frame) : format_joint_table((*run)->world(), frame);
  };
  const Result<std::string> bytes =
      extension == ".png" ? picture_of(*run, *request, arguments.units_or((*run)->compiled.units)) : as_text();
  if (!bytes) return bytes.error();
  if (const Status written = write_file(file, *bytes); !written) return written.error();
  print(arguments.json ? format_json(Json::object({{"file", arguments.out}}))
                       : fmt::format("Wrote {}\n", arguments.out));
  return outcome_of(**run);
}

}  // namespace crewfit
