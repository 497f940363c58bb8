#include "core/scene/import_model.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/io/importer_process.h"
#include "core/scene/foreign_formats.h"

namespace crewfit {
namespace {

bool is_cad_file(const Path& file) { return is_one_of(extension_of(file), ".step .stp .p21 .iges .igs .wrl .vrml"); }

Result<std::string> ask_importer(const Path& file, const std::vector<std::string>& flags, const ImportOptions& options,
                                 Progress* progress) {
  const Result<std::uintmax_t> size = checked_size(file, model_size_limit);
  if (!size) return size.error();
  if (*size == 0) return Error{text_of(file), "", "the file is empty"};
  if (const std::string advice = advice_on_foreign_format(file); !advice.empty())
    return Error{text_of(file), "", advice};
  const bool is_cad = is_cad_file(file);
  const std::chrono::seconds usual_limit(is_cad ? 20 + 20 * *size / megabyte : 8 + *size / megabyte);
  return importer_output(is_cad ? options.cad_importer : options.importer, file, flags,
                         options.time_limit.value_or(usual_limit), progress);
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
  return value_in(file, ask_importer(file, {"--model", options.encoding}, options, progress), unpack_model);
}

Result<Rig> import_rig(const Path& file, const ImportOptions& options) {
  if (is_cad_file(file)) return Error{text_of(file), "", "a CAD file has no skeleton"};
  return value_in(file, ask_importer(file, {"--rig", ""}, options, nullptr), unpack_rig);
}

}  // namespace crewfit
