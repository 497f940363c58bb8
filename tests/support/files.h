#pragma once

#include "core/io/json.h"
#include "core/io/process.h"
#include "study/run/run_study.h"

namespace crewfit {

Path source_folder();

/// Real data, which lies beside the project and may be absent.
Path shared_data();
bool has_shared_data();

/// A folder of its own that is removed afterwards.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  Path operator/(std::string_view name) const { return folder_ / path_from_text(name); }
  Path write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;

 private:
  Path folder_;
};

/// The value; an error ends the test with its message.
template <typename T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message());
  return std::move(*result);
}

/// The error's message, or "no error".
template <typename T>
std::string refusal(const Result<T>& result) {
  return result ? "no error" : result.error().message();
}

/// Runs a study given as its keys, without the braces or the version.
Result<StudyRun> run_keys(std::string_view keys, const Path& file = "study.json");
StudyRun run_file(const Path& file);

const CheckResult& result_of(const StudyRun& run, std::string_view who, std::string_view check);

ProcessOutcome run_crewfit(const std::vector<std::string>& arguments);
ProcessOutcome run_cmake(const std::vector<std::string>& arguments);

}  // namespace crewfit

#define SKIP_WITHOUT_SHARED_DATA() \
  if (!has_shared_data()) GTEST_SKIP() << "../shared/data is absent"
