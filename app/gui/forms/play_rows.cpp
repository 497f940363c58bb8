#include <ranges>

#include "app/gui/forms/declared_rows.h"
#include "app/gui/forms/form_panel.h"
#include "app/gui/widgets/prompts.h"
#include "kinematics/markers/landmarks.h"
#include "study/assets/captures.h"
#include "study/keys/declarations.h"
#include "study/keys/joint_map_file.h"

namespace crewfit {
namespace {

const Performance* performance_of(const Session& session, const Element& element) {
  const Member* const who = find_named(session.run().world().crew, element.name);
  return who != nullptr && element.index < who->tasks.size() ? who->tasks[element.index].playback.performance.get()
                                                             : nullptr;
}

/// The second of the file that the timeline shows, if the playhead is on this task.
std::optional<double> second_shown(const Session& session, const Element& element) {
  const std::optional<std::size_t> member = session.member_index(element.name);
  if (!member || !session.view.time) return std::nullopt;
  const std::map<std::size_t, PlaybackResult>& plays = session.run().timeline.rows[*member].plays;
  if (!plays.contains(element.index)) return std::nullopt;
  const PlaybackResult& played = plays.at(element.index);
  return std::round(100 * played.in_file.clamp(played.in_file.low + *session.view.time - played.start)) / 100;
}

/// A load that is taken is held until the next is, or the capture ends.
Status take_load(std::vector<MarkedLoad>& loads, double now, double end) {
  if (now >= end || std::ranges::any_of(loads, [&](const MarkedLoad& one) { return one.from <= now && now < one.to; }))
    return Error{.what = "Move the playhead to a time in the capture at which the hands are empty."};
  for (const MarkedLoad& later : loads)
    if (later.from > now) end = std::min(end, later.from);
  loads.push_back({now, end, loads.empty() ? 10.0 : loads.back().kilograms});
  std::ranges::sort(loads, {}, &MarkedLoad::from);
  return Done{};
}

Status let_load_go(std::vector<MarkedLoad>& loads, double now) {
  const auto taken =
      std::ranges::find_if(loads.rbegin(), loads.rend(), [&](const MarkedLoad& one) { return one.from < now; });
  if (taken == loads.rend()) return Error{.what = "Move the playhead to a time after a load is taken."};
  taken->to = now;
  return Done{};
}

void add_load_rows(Form& form, const Element& element, const TaskSpec& now, const Form::Get<TaskSpec&>& task) {
  const auto mark = [&session = form.session(), window = form.window(), element, task](bool takes) {
    const Performance* const performance = performance_of(session, element);
    if (performance == nullptr) return;
    const double end = static_cast<double>(performance->bvh().frames.size() - 1) * performance->bvh().frame_seconds;
    const double second = second_shown(session, element).value_or(0.0);
    Study study = session.study();
    std::vector<MarkedLoad> loads = task(study).play.loads;
    if (const Status marked = takes ? take_load(loads, second, std::ceil(100 * end) / 100) : let_load_go(loads, second);
        !marked)
      show_error(window, marked.error());
    else
      session.edit("Mark a load", [&](Study& edited) { task(edited).play.loads = loads; });
  };
  form.heading("Loads");
  form.buttons({{"Take a load here", [=] { mark(true); }}, {"Let go here", [=] { mark(false); }}});
  for (std::size_t i = 0; i < now.play.loads.size(); ++i) {
    // An undo may take the load away before its rows go.
    const auto load = [=, spare = std::make_shared<MarkedLoad>()](Study& study) -> MarkedLoad& {
      return i < task(study).play.loads.size() ? task(study).play.loads[i] : *spare;
    };
    add_declared_rows(form, load, marked_load_keys);
    form.buttons({{"Remove the load", [&session = form.session(), task, i] {
                     session.edit("Remove a load", [&](Study& study) {
                       std::vector<MarkedLoad>& loads = task(study).play.loads;
                       loads.erase(loads.begin() + static_cast<std::ptrdiff_t>(i));
                     });
                   }}});
  }
}

void add_marker_rows(Form& form, const Performance& performance, const Form::Get<TaskSpec&>& task) {
  form.heading("The file's markers");
  std::vector<std::string> names = landmark_names();
  names.insert(names.begin(), "none");
  for (const MarkerResidual& marker : performance.source().markers | std::views::take(300)) {
    const std::size_t found = std::max<std::size_t>(one_based_index(names, marker.landmark), 1) - 1;
    const std::string residual = marker.seen > 0 ? ", " + format_length(marker.mean, form.session().view.units) : "";
    form.choice(
        marker.label + residual, names, [=](Study& /*study*/) { return found; },
        [=, label = marker.label](Study& study, std::size_t option) -> Status {
          task(study).play.corrections.markers[label] = {names[option]};
          return Done{};
        });
  }
}

void add_joint_rows(Form& form, const Performance& performance, const Form::Get<TaskSpec&>& task) {
  form.heading("The file's joints");
  const JointMapSpec found = map_of(performance);
  const std::vector<std::string> names = names_of(performance.bvh().joints);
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
}

void add_map_rows(Form& form, const Element& element, const Form::Get<TaskSpec&>& task) {
  const Performance* const performance = performance_of(form.session(), element);
  if (performance == nullptr) return;
  (performance->source().markers.empty() ? add_joint_rows : add_marker_rows)(form, *performance, task);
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
  add_load_rows(form, element, now, task);
  add_map_rows(form, element, task);
}

std::string play_rows_key(const Session& session, const Element& element, const TaskSpec& task) {
  const Performance* const performance = performance_of(session, element);
  return (task.play.position ? "placed" : "") + std::to_string(task.play.loads.size()) +
         (performance ? format_joint_map(map_of(*performance)) + task.play.file.text : "");
}

}  // namespace crewfit
