#pragma once

#include <string>
#include <vector>

// The manual page and shell completion are generated from the parser's commands, so they cannot go out of date.

namespace crewfit {

struct CommandHelp {
  struct Option {
    std::string name;   ///< "--out", or "STUDY" for a positional argument.
    std::string value;  ///< The placeholder for its value; empty for a flag.
    std::vector<std::string> choices;
    std::string meaning;
    bool is_required = false;
  };

  std::string name;  ///< Empty for the program itself, which comes first.
  std::string meaning;
  std::vector<Option> options;
};

std::string format_manual_page(const std::vector<CommandHelp>& commands);
std::string format_bash_completion(const std::vector<CommandHelp>& commands);

}  // namespace crewfit
