#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crewfit {

/// The DATA section of a STEP file (ISO 10303-21), parsed lazily. The records are views into this object's text.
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

  /// The id in a reference such as "#12"; nullopt for any other value.
  static std::optional<Id> id_in(std::string_view value);
  const Record& at(std::string_view reference) const;

  /// Splits a bracketed list at its top-level commas.
  static std::vector<std::string_view> items_in(std::string_view list);
  /// A string value without its quotes, and with escapes left as they are. Empty for any other value.
  static std::string_view string_in(std::string_view value);

  std::map<Id, Record> records;

 private:
  std::string text_;
};

}  // namespace crewfit
