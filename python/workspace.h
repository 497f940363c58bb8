#pragma once

#include <mutex>

#include "study/fit/fit_run.h"
#include "study/fit/sweep.h"

// What the Python package asks of the engine. Studies and most answers cross as JSON text.
namespace crewfit {

/// Thrown to Python as crewfit.Error.
struct PythonError : std::runtime_error {
  explicit PythonError(const Error& error) : std::runtime_error(error.message()) {}
};

struct StudySource {
  std::string text;
  Path file;
  bool is_as_saved = false;  ///< If not, the lines of `text` are not the file's, and errors leave them out.
};

struct Answer {
  std::string json;
  std::vector<double> numbers;  ///< An array that would be slow as text. Each call says what it holds.
  std::vector<std::string> warnings;
};

/// The files that a study and its edited copies have read. Calls from several threads take turns.
class Workspace {
 public:
  Workspace(std::vector<Path> asset_folders, int threads);

  /// The study as plain JSON, with no comments. It throws if the study cannot be read.
  std::string plain(const StudySource& source) const;
  /// `values` is an object of pointers and their values.
  std::string with_values(const StudySource& source, const std::string& values) const;
  /// `values` is an object of pointers and their lists of values.
  void check_sweep(const StudySource& source, const std::string& values) const;
  /// The text to save in another file, from which its paths lead to the same files.
  std::string text_for(const StudySource& source, const Path& file) const;

  /// `numbers` has the joints of each member's starting posture, and then of each check's.
  Answer run(const StudySource& source, Progress& progress);
  Answer body(const StudySource& source, const std::string& who);
  /// `numbers` has the joints of the posture for each point.
  Answer reach(const StudySource& source, const std::string& who, const std::vector<double>& points,
               const std::string& limb, const std::string& grip, Progress& progress);
  /// Of the study's last volume. `numbers` has the corners of its surface's triangles.
  Answer volume(const StudySource& source, Progress& progress);

  /// `numbers` has each person's margins. If there are `parts`, they are every answer of `fit_part`, in order.
  Answer fit(const StudySource& source, const std::vector<std::string>& parts, bool with_fix, Progress& progress);
  /// Tries one of `count` equal runs of the trial's people, and packs their results.
  std::string fit_part(const StudySource& source, std::size_t part, std::size_t count, Progress& progress);
  std::size_t count_people(const StudySource& source);
  /// One design of a sweep.
  Answer design(const StudySource& source, bool tries_population, Progress& progress);

  /// Each file that the study reads, and whether it is a mesh.
  std::vector<std::pair<Path, bool>> inputs(const StudySource& source);
  /// A mesh as it was imported, with all that its file refers to, and the reverse.
  std::string packed_mesh(const StudySource& source, const Path& file);
  void adopt_mesh(const Path& file, const std::string& packed);

 private:
  template <typename T>
  static T value_in(const StudySource& source, Result<T> result);
  template <typename Work>
  auto with_study(const StudySource& source, const Work& work);
  Study study_in(const StudySource& source) const;
  StudyText text_in(const StudySource& source) const;

  AssetFolders folders_;
  int threads_;
  std::mutex mutex_;
  Assets assets_;
  std::optional<FitRun> last_design_;
};

}  // namespace crewfit
