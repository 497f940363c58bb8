#include "tests/support/files.h"

#include <fmt/format.h>

#include <random>

#include "study/keys/read_study.h"

namespace crewfit {

Path source_folder() { return path_from_text(CREWFIT_SOURCE_DIR); }
Path shared_data() { return source_folder().parent_path() / "shared" / "data"; }
bool has_shared_data() { return std::filesystem::exists(shared_data()); }

Scratch::Scratch()
    : folder_(std::filesystem::temp_directory_path() / fmt::format("crewfit-test-{:x}", std::random_device()())) {
  std::filesystem::create_directories(folder_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

Path Scratch::write(std::string_view name, std::string_view bytes) const {
  must(write_file(*this / name, bytes));
  return *this / name;
}

std::string Scratch::read(std::string_view name) const { return must(read_file(*this / name, 1024 * megabyte)); }

Result<StudyRun> run_keys(std::string_view keys, const Path& file) {
  const Result<Study> study = parse_study(fmt::format(R"({{"crewfit": 1, {}}})", keys), file);
  if (!study) return study.error();
  Assets assets({shared_data()});
  return run_study(*study, assets);
}

StudyRun run_file(const Path& file) {
  Assets assets({shared_data()});
  return must(run_study(must(read_study(file)), assets));
}

const CheckResult& result_of(const StudyRun& run, std::string_view who, std::string_view check) {
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i)
    if (run.compiled.checks[i].name == check && run.world().crew[run.compiled.checks[i].member].name == who)
      return run.assessment.results[i];
  throw std::runtime_error(fmt::format("{} has no check {}", who, check));
}

ProcessOutcome run_crewfit(const std::vector<std::string>& arguments) {
  return run_process(program_folder() / "crewfit", arguments, std::chrono::minutes(30));
}

ProcessOutcome run_cmake(const std::vector<std::string>& arguments) {
  return run_process(CREWFIT_CMAKE, arguments, std::chrono::minutes(30));
}

}  // namespace crewfit
