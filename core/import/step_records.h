#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crewfit {

/// The data of a STEP file (ISO 10303-21), parsed only as far as it is asked about. It points into its own text.
class StepRecords {
 public:
  using Id = std::uint64_t;

  struct Record {
    std::string_view type;       ///< Empty for a complex entity.
    std::string_view arguments;  ///< With their brackets.
  };

  explicit StepRecords(std::string_view text);
  StepRecords(const StepRecords&) = delete;
  StepRecords& operator=(const StepRecords&) = delete;

  /// Of a reference such as "#12". Nothing for any other value.
  static std::optional<Id> id_in(std::string_view value);
  const Record& at(std::string_view reference) const;

  /// What stands between the commas of a list in brackets.
  static std::vector<std::string_view> items_in(std::string_view list);
  /// Without its quotes, but with its escapes. Empty for any other value.
  static std::string_view string_in(std::string_view value);

  std::map<Id, Record> records;

 private:
  std::string text_;
};

}  // namespace crewfit
