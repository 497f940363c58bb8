#include "app/gui/panels/form_panel.h"
#include "app/gui/widgets/prompts.h"
#include "study/assets/captures.h"
#include "study/keys/joint_map_file.h"

namespace crewfit {
namespace {

const Performance* performance_of(const Session& session, const Element& element) {
  const Member* const who = find_named(session.run().world().crew, element.name);
  return who != nullptr && element.index < who->tasks.size() ? who->tasks[element.index].playback.performance.get()
                                                             : nullptr;
}

void add_map_rows(Form& form, const Element& element, const Form::Get<TaskSpec&>& task) {
  const Performance* const performance = performance_of(form.session(), element);
  if (performance == nullptr) return;
  form.heading("The file's joints");
  const JointMapSpec found = map_of(*performance);
  const std::vector<std::string> names = names_of(performance->bvh().joints);
  for (std::size_t i = 0; i < role_names.size(); ++i) {
    std::string label = options_from(role_names)[i];
    label[0] = static_cast<char>(label[0] - 'a' + 'A');
    const auto given = [=](Study& study) -> std::string& { return task(study).play.corrections.joints.items[i].text; };
    form.choice(
        label, names,
        [=](Study& study) {
          return std::max<std::size_t>(
                     one_based_index(names, given(study).empty() ? found.joints.items[i].text : given(study)), 1) -
                 1;
        },
        [=](Study& study, std::size_t option) -> Status {
          given(study) = names[option];
          return Done{};
        });
  }
  add_optional_choice<Axis>(form, "Up", axis_names, "as found",
                            [task](Study& study) -> std::optional<Axis>& { return task(study).play.corrections.up; });
  add_optional_number(form, "Metres in a unit", {}, [task](Study& study) -> std::optional<double>& {
    return task(study).play.corrections.metres_per_unit;
  });
  form.buttons({{"Save the map…", [&session = form.session(), window = form.window(), element] {
                   const Performance* const now = performance_of(session, element);
                   const std::string text = now ? format_joint_map(map_of(*now)) : "";
                   const Path file =
                       ask_where_to_save(window, "Save the joint map",
                                         session.study().file.parent_path() / "joints.map.json", "Joint map (*.json)");
                   if (file.empty() || text.empty()) return;
                   if (const Status written = write_file(file, text); !written) show_error(window, written.error());
                 }}});
}

}  // namespace

void add_play_rows(Form& form, const Element& element, const TaskSpec& now, const Form::Get<TaskSpec&>& task) {
  form.flag(
      "Starts at a set place", [task](Study& study) { return task(study).play.position.has_value(); },
      [=](Study& study, bool on) {
        task(study).play.position = on ? std::optional(find_named(study.crew, element.name)->position) : std::nullopt;
      });
  if (now.play.position)
    form.point(
        "Position", Quantity::length(),
        [task](Study& study, Eigen::Index axis) { return task(study).play.position.value_or(Vec3::Zero())[axis]; },
        [task](Study& study, Eigen::Index axis, double value) {
          if (task(study).play.position) (*task(study).play.position)[axis] = value;
        });
  add_map_rows(form, element, task);
}

std::string play_rows_key(const Session& session, const Element& element, const TaskSpec& task) {
  const Performance* const performance = performance_of(session, element);
  return (task.play.position ? "placed" : "") +
         (performance ? format_joint_map(map_of(*performance)) + task.play.file.text : "");
}

}  // namespace crewfit
