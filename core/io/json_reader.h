#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/geometry/transform.h"
#include "core/io/json.h"

namespace crewfit {

/// Reads typed values from a JSON document. The first error is recorded with its location and reading continues with
/// fallback values, so the caller checks for an error only once, at the end.
class JsonReader {
 public:
  /// The limit on lengths, in metres. Beyond it, single-precision meshes lose millimetre accuracy.
  static constexpr double longest_length = 10'000.0;

  JsonReader(const Json& root, std::optional<Error>& first_error) : value_(&root), error_(&first_error) {}

  /// Whether the value is in the document at all.
  explicit operator bool() const { return value_ != nullptr; }
  bool is(Json::Kind kind) const { return value_ != nullptr && value_->kind == kind; }
  std::string key() const { return value_ ? value_->key : ""; }

  /// The value's location, as in "line 12, /objects/0/mesh".
  std::string place() const;
  void fail(const std::string& what) const;
  std::optional<Error>& first_error() const { return *error_; }

  JsonReader operator[](std::string_view name) const;
  JsonReader required(std::string_view name) const;

  /// Fails unless this is an object with only these keys. The error suggests the nearest known key.
  void allow_keys(const std::vector<std::string>& known) const;

  /// Fails unless this is an object whose `key` holds this format version.
  void expect_version(std::string_view key, int version) const;

  /// Both are empty if the value is absent.
  std::vector<JsonReader> elements() const;
  std::vector<JsonReader> members() const;

  /// Each gives its fallback if the value is absent.
  bool boolean(bool fallback = false) const;
  double number(double fallback = 0.0) const;
  double number_in(Range range, double fallback = 0.0) const;
  double length(double fallback = 0.0) const;
  std::string text(std::string_view fallback = "") const;
  std::vector<std::string> texts() const;
  std::vector<double> numbers(std::size_t count) const;
  std::vector<double> lengths(std::size_t count) const;
  Vec3 point() const;

  template <typename Enum>
  Enum choice(std::span<const std::string_view> names, Enum fallback) const {
    return value_ ? static_cast<Enum>(choice_index(names)) : fallback;
  }

 private:
  JsonReader child(const Json* value, std::string_view step) const;
  bool expect(Json::Kind kind, std::string_view description) const;
  std::vector<JsonReader> exactly(std::size_t count, std::string_view noun) const;
  std::size_t choice_index(std::span<const std::string_view> names) const;

  const Json* value_;
  std::optional<Error>* error_;
  std::string path_;
  int line_ = 1;
};

}  // namespace crewfit
