#include "core/io/importer_process.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/io/process.h"

namespace crewfit {

Result<std::string> importer_output(const Path& importer, const Path& file, std::vector<std::string> flags,
                                    std::chrono::milliseconds time_limit, Progress* progress) {
  const auto failure = [&](const std::string& what) { return Error{text_of(file), "", what}; };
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
  if (outcome.exit_status != 0) return failure(decode_text(trimmed(outcome.errors).substr(0, 1500)));
  return std::move(outcome.output);
}

}  // namespace crewfit
