#include "core/import/step_records.h"

#include <algorithm>
#include <charconv>

#include "core/base/text.h"
#include "core/import/source_file.h"

namespace crewfit {
namespace {

/// Normalises to one statement a line, in upper case outside strings, with no comments or spaces between tokens.
std::string statements_of(std::string_view text) {
  std::string plain;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '\r' || letter == '\n') continue;
    // "\S\" shifts the next letter, which may be an apostrophe.
    if (letter == '\'' && in_string && plain.ends_with(R"(\S\)") && !plain.ends_with(R"(\\S\)")) {
      plain.replace(plain.size() - 2, 2, R"(X\A7)");
      continue;
    }
    if (letter == '\'') in_string = !in_string;
    if (in_string)
      plain += letter;
    else if (text.substr(i, 2) == "/*")
      i = std::min(text.find("*/", i + 2), text.size()) + 1;
    else if (letter == ';')
      plain += '\n';
    else if (letter != ' ' && letter != '\t')
      plain += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  }
  return plain;
}

/// The text from the DATA section on. The header is not needed, and is often malformed.
std::string_view data_of(std::string_view text) {
  for (std::size_t at = text.find("DATA"); at != std::string_view::npos; at = text.find("DATA", at + 1)) {
    const std::string_view after = trimmed(text.substr(at + 4, 80));
    const std::size_t before = at == 0 ? std::string_view::npos : text.find_last_not_of(" \t", at - 1);
    const bool starts_a_statement =
        before != std::string_view::npos && std::string_view(";/\r\n").find(text[before]) != std::string_view::npos;
    if (starts_a_statement && (after.starts_with(';') || after.starts_with('('))) return text.substr(at);
  }
  refuse("cannot be read as STEP; it may be damaged: it has no DATA section");
}

}  // namespace

StepRecords::StepRecords(std::string_view text) {
  if (text.find("ISO-10303-21") == std::string_view::npos)
    refuse("cannot be read as STEP; it may be damaged: it does not begin with ISO-10303-21");
  if (text.rfind("END-ISO-10303-21") == std::string_view::npos)
    refuse("the file is cut off: it does not end with END-ISO-10303-21");
  text_ = statements_of(data_of(text));
  for (const std::string_view statement : split(text_, '\n')) {
    if (statement == "END-ISO-10303-21") return;
    if (statement.empty() || statement.starts_with("DATA") || statement == "ENDSEC") continue;
    const std::size_t equals = statement.find('=');
    const std::size_t bracket = statement.find('(');
    const std::optional<Id> id = id_in(statement.substr(0, equals));
    if (!id || bracket == std::string_view::npos || bracket < equals || !statement.ends_with(')') ||
        !records.emplace(*id, Record{statement.substr(equals + 1, bracket - equals - 1), statement.substr(bracket)})
             .second)
      refuse(R"(cannot be read as STEP; it may be damaged at "{}")", decode_text(statement.substr(0, 60)));
  }
  refuse("cannot be read as STEP; it may be damaged: a string or a comment is never closed");
}

std::optional<StepRecords::Id> StepRecords::id_in(std::string_view value) {
  Id id = 0;
  const char* const end = value.data() + value.size();
  return value.size() > 1 && value[0] == '#' && std::from_chars(&value[1], end, id).ptr == end ? std::optional(id)
                                                                                               : std::nullopt;
}

const StepRecords::Record& StepRecords::at(std::string_view reference) const {
  const std::optional<Id> id = id_in(reference);
  if (!id || !records.contains(*id))
    refuse("cannot be read as STEP; it may be damaged: it refers to {}, which it does not hold",
           reference.substr(0, 20));
  return records.at(*id);
}

std::vector<std::string_view> StepRecords::items_in(std::string_view list) {
  std::vector<std::string_view> items;
  if (list.size() < 3 || list[0] != '(') return items;
  int depth = 0;
  bool in_string = false;
  std::size_t start = 1;
  for (std::size_t i = 1; i < list.size(); ++i) {
    if (list[i] == '\'') in_string = !in_string;
    if (in_string) continue;
    if (depth == 0 && (list[i] == ',' || list[i] == ')')) {
      items.push_back(list.substr(start, i - start));
      start = i + 1;
    }
    depth += static_cast<int>(list[i] == '(') - static_cast<int>(list[i] == ')');
  }
  return items;
}

std::string_view StepRecords::string_in(std::string_view value) {
  return value.size() > 1 && value[0] == '\'' ? value.substr(1, value.size() - 2) : "";
}

}  // namespace crewfit
