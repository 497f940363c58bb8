#include "app/cli/command_help.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

namespace crewfit {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = text.find_first_of(".'") == 0 ? R"(\&)" : "";
  for (const char letter : text) {
    if (letter == '-' || letter == '\\') escaped += '\\';
    escaped += letter == '\\' ? 'e' : letter;
  }
  return escaped;
}

std::string manual_section(const CommandHelp& command) {
  std::string usage = command.name.empty() ? "crewfit" : "crewfit " + command.name;
  std::string entries;
  for (const CommandHelp::Option& option : command.options) {
    const std::string value =
        option.choices.empty() ? option.value : fmt::format("{}", fmt::join(option.choices, " | "));
    if (option.is_required || !option.name.starts_with('-'))
      usage += fmt::format(fmt::runtime(option.is_required ? " {}{}" : " [{}{}]"), option.name,
                           option.value.empty() ? "" : " " + option.value);
    entries += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option.name), roff(value),
                           option.meaning.empty() ? R"(\&)" : roff(option.meaning));
  }
  return fmt::format(".SS {}\n{}\n{}", roff(usage), roff(command.meaning), entries);
}

}  // namespace

std::string format_manual_page(const std::vector<CommandHelp>& commands) {
  std::string page = ".TH CREWFIT 1 \"\" \"Crewfit " CREWFIT_VERSION R"("
.ad l
.SH NAME
crewfit \- find who can work in a cockpit or workplace, who cannot, and why
.SH SYNOPSIS
.B crewfit
[\fISTUDY\fR]
.br
.B crewfit
\fICOMMAND\fR [\fIOPTIONS\fR]
.SH COMMANDS
)";
  for (const CommandHelp& command : commands) page += manual_section(command);
  return page + R"(.SH EXIT STATUS
0 if all passed, 1 if a check or a task failed, and 2 for bad input or usage.
.SH FILES
Under the prefix where it is installed, such as /usr:
.TP
.I share/doc/crewfit/README.md
The manual.
.TP
.I share/crewfit
Examples, smart objects and JSON Schemas.
)";
}

std::string format_bash_completion(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string choices;
  std::string flags;
  for (const CommandHelp& command : std::span(commands).subspan(1)) {
    names += command.name + " ";
    std::string own = "--help";
    for (const CommandHelp::Option& option : command.options) {
      const bool is_flag = option.name.starts_with('-');
      if (is_flag) own += " " + option.name;
      if (!option.choices.empty())
        choices += fmt::format("    '{} {}') words='{}' ;;\n", command.name, is_flag ? option.name : command.name,
                               fmt::join(option.choices, " "));
    }
    flags += fmt::format("    '{} -'*) words='{}' ;;\n", command.name, own);
  }
  return fmt::format(R"script(# shellcheck shell=bash
_crewfit() {{
  local words=
  case "${{COMP_WORDS[1]}} $3" in
{}  esac
  case "${{COMP_WORDS[1]}} $2" in
{}  esac
  ((COMP_CWORD > 1)) || words='{}--help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _crewfit crewfit
)script",
                     choices, flags, names);
}

}  // namespace crewfit
