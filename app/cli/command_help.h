#pragma once

#include <string>
#include <vector>

// The manual page and the shell's completion are made from the parser's own commands, so they cannot fall behind.

namespace crewfit {

struct CommandHelp {
  struct Option {
    std::string name;   ///< "--out", or "STUDY" for one that is known by its place.
    std::string value;  ///< What follows it; empty for a switch.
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
