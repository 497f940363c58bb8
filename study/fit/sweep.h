#pragma once

#include "core/io/json.h"
#include "study/document/study.h"

namespace crewfit {

/// A value of a study, and what it is to be in turn.
struct SweptValue {
  std::string name;
  std::vector<Json> values;
};

/// A full factorial sweep: each combination of the values is a design. The last value changes fastest.
struct Sweep {
  std::string title;
  std::vector<SweptValue> swept;
  std::function<Result<Study>(std::span<const Json> values)> study_with;
  bool tries_population = false;  ///< Each design has its study's fit trial, in place of a run of its crew.

  std::size_t design_count() const;
  std::vector<Json> values_of(std::size_t design) const;
};

constexpr std::size_t design_limit = 10'000;

/// `count` numbers from `first` to `last`, rounded so that they print as they would be typed.
std::vector<Json> evenly_spaced(double first, double last, std::size_t count);

/// A study file whose values can be replaced.
struct StudyText {
  Path file;
  AssetFolders assets;
  Json document;

  /// Returns the value that was there.
  Result<Json> set(const std::string& pointer, const Json& value);
};

/// For an error in a changed text, whose lines the user does not have.
Error without_line(Error error);

/// The name of each value is a JSON pointer (RFC 6901). A pointer to nothing and a value of the wrong kind are refused
/// here. A number that is out of its range fails only its own designs.
Result<Sweep> sweep_of(const StudyText& text, std::vector<SweptValue> swept);

/// Sweeps a study file by settings of the form `/json/pointer=a,b,low..high:step`.
Result<Sweep> sweep_of_file(const Path& file, const AssetFolders& assets, std::span<const std::string> settings);

/// Text as it is, and any other value as JSON on one line.
std::string value_text(const Json& value);

}  // namespace crewfit
