#include "core/scene/import_model.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/io/process.h"

namespace crewfit {

bool is_cad_file(const Path& file) {
  constexpr std::array<std::string_view, 5> extensions{".step", ".stp", ".p21", ".iges", ".igs"};
  return std::ranges::find(extensions, extension_of(file)) != extensions.end();
}

namespace {

Result<std::string> importer_answer(const Path& file, std::vector<std::string> flags, const ImportOptions& options,
                                    Progress* progress) {
  const Result<std::uintmax_t> size = checked_size(file, model_size_limit);
  if (!size) return size.error();
  const auto failure = [&](const std::string& what) { return Error{text_of(file), "", what}; };
  if (*size == 0) return failure("the file is empty");

  const bool is_cad = is_cad_file(file);
  const Path& importer = is_cad ? options.cad_importer : options.importer;
  const std::chrono::milliseconds time_limit =
      options.time_limit.value_or(std::chrono::seconds(is_cad ? 20 + 20 * *size / megabyte : 8 + *size / megabyte));
  report(progress, "Reading " + text_of(file.filename()));
  flags.push_back(text_of(file));
  ProcessOutcome outcome = run_process(importer, flags, time_limit, progress);
  switch (outcome.end) {
    case ProcessOutcome::End::not_started:
      return failure(fmt::format("the importer {} did not start: {}", text_of(importer), outcome.errors));
    case ProcessOutcome::End::timed_out:
      return failure(fmt::format("the importer was stopped after {:g} s; the file may be damaged or cut off",
                                 std::chrono::duration<double>(time_limit).count()));
    case ProcessOutcome::End::cancelled:
      return failure("reading it was cancelled");
    case ProcessOutcome::End::crashed:
      return failure("the importer crashed on this file; it may be damaged or cut off");
    case ProcessOutcome::End::exited:
      break;
  }
  if (outcome.exit_status != 0) return failure(decode_text(trimmed(outcome.errors).substr(0, 500)));
  return std::move(outcome.output);
}

template <typename T>
Result<T> value_in(const Path& file, const Result<std::string>& answer, std::optional<T> (*unpack)(std::string_view)) {
  if (!answer) return answer.error();
  std::optional<T> value = unpack(*answer);
  if (!value) return Error{text_of(file), "", "the importer's answer was incomplete"};
  return std::move(*value);
}

}  // namespace

Result<Model> import_model(const Path& file, const ImportOptions& options, Progress* progress) {
  return value_in(file, importer_answer(file, {}, options, progress), unpack_model);
}

Result<Rig> import_rig(const Path& file, const ImportOptions& options) {
  if (is_cad_file(file)) return Error{text_of(file), "", "a CAD file has no skeleton"};
  return value_in(file, importer_answer(file, {"--rig"}, options, nullptr), unpack_rig);
}

}  // namespace crewfit
