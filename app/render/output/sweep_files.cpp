#include "app/render/output/sweep_files.h"

namespace crewfit {

Result<SweepResults> sweep_into(const Path& folder, const Sweep& sweep, Assets& assets, Progress& progress) {
  const Path unfinished = folder / "sweep.unfinished";
  Result<SweepResults> results = run_sweep(sweep, assets, unfinished, CREWFIT_VERSION, &progress);
  if (!results) return results;
  const Status written = write_files(folder, {{"sweep.csv", format_sweep_table(sweep, *results)},
                                              {"report.html", format_sweep_report(sweep, *results)},
                                              {"results.json", format_sweep_results(sweep, *results)}});
  if (!written) return written.error();
  std::error_code ignored;
  std::filesystem::remove_all(unfinished, ignored);
  return results;
}

}  // namespace crewfit
