#include "app/cli/commands.h"
#include "app/cli/log.h"
#include "study/keys/schema.h"

namespace crewfit {

CommandResult generate_command(const Arguments& arguments) {
  std::string text;
  if (arguments.input == "study-schema") text = format_json(study_schema());
  if (arguments.input == "object-schema") text = format_json(smart_object_schema());
  if (arguments.input == "requirements-schema") text = format_json(requirements_schema());
  if (arguments.input == "manual-page") text = format_manual_page(arguments.commands);
  if (arguments.input == "bash-completion") text = format_bash_completion(arguments.commands);
  if (arguments.out.empty())
    print(text);
  else if (const Status written = write_file(path_from_text(arguments.out), text); !written)
    return written.error();
  return Outcome::passed;
}

}  // namespace crewfit
