#include <fmt/format.h>

#include "app/gui/forms/form_panel.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "report/results/volume_output.h"
#include "study/document/lookups.h"
#include "study/edit/volume_edits.h"

namespace crewfit {
namespace {

using VolumeIn = Form::Get<VolumeSpec&>;

std::shared_ptr<const ReachVolume> shown(const Session& session, const std::string& name) {
  for (const auto& volume : session.volumes_shown)
    if (volume && volume->request.name == name) return volume;
  return nullptr;
}

std::string answer_text(const Session& session, const std::string& name) {
  const std::shared_ptr<const ReachVolume> volume = shown(session, name);
  if (!volume || !session.is_current()) return session.view.envelopes ? "Working…" : "Volumes are hidden (Ctrl+R).";
  if (!session.are_volumes_final)
    return volume->tree.is_empty() ? "Working…"
                                   : "About " + size_text(session.run().world(), *volume) + ", and refining…";
  std::string text = size_text(session.run().world(), *volume);
  int rank = 0;
  for (const SurfaceMap::Place& place : best_places(volume->map))
    text += fmt::format("\n{}. {}", ++rank, place_text(session.run().world(), place, session.view.units));
  return text;
}

void add_person_rows(Form& form, const VolumeSpec& now, const VolumeIn& volume) {
  add_name_choice(form, "Who", names_of(form.session().study().crew), "",
                  [volume](Study& study) -> std::string& { return volume(study).who.text; });
  add_name_choice(form, "Strategy", strategy_names_for(form.session().study(), now.who.text), "as in a check",
                  [volume](Study& study) -> std::string& { return volume(study).strategy.text; });
  form.flag(
      "For a population", [volume](Study& study) { return volume(study).cohort.has_value(); },
      [volume](Study& study, bool on) {
        volume(study).cohort = on ? std::optional(Cohort{}) : std::nullopt;
        volume(study).depth.reset();
        volume(study).terms.is_quick = on;
      });
}

void add_extent_rows(Form& form, const VolumeSpec& now, const VolumeIn& volume) {
  form.number(
      "Depth", {},
      [volume](Study& study) {
        return static_cast<double>(
            volume(study).depth.value_or(volume(study).cohort ? usual_cohort_depth : usual_volume_depth));
      },
      [volume](Study& study, double depth) { volume(study).depth = static_cast<int>(std::clamp(depth, -1.0, 99.0)); });
  const auto box_in = [&session = form.session(), name = now.name](bool on) -> std::optional<std::array<Vec3, 2>> {
    const std::shared_ptr<const ReachVolume> made = shown(session, name);
    const Box box = made && !made->tree.is_empty() ? made->tree.bounds() : Box(Vec3(-1, -1, 0), Vec3(1, 1, 2));
    return on ? std::optional(std::array<Vec3, 2>{(box.min() * 100).array().floor() / 100,
                                                  (box.max() * 100).array().ceil() / 100})
              : std::nullopt;
  };
  form.flag(
      "Only in a box", [volume](Study& study) { return volume(study).box.has_value(); },
      [=](Study& study, bool on) { volume(study).box = box_in(on); });
  for (std::size_t end = 0; end < 2 && now.box; ++end)
    form.point(end == 0 ? "From" : "To", Quantity::length(), [=](Study& study) -> Vec3& {
      if (!volume(study).box) volume(study).box = box_in(true);
      return (*volume(study).box)[end];
    });
}

/// Adds the display options, which belong to the view and are not saved in the study.
void add_look_rows(Form& form) {
  Session& session = form.session();
  form.heading("Look");
  for (const auto& [label, setting] :
       {std::pair{"As boxes", &VolumeLook::as_boxes}, {"Shade by effort", &VolumeLook::shows_effort}})
    form.flag(
        label, [&session, which = setting](Study&) { return session.view.look.*which; },
        [&session, which = setting](Study&, bool on) {
          session.view.look.*which = on;
          session.notify();
        });
  const auto middle_on = [&session](int axis) {
    const std::optional<std::size_t> member = session.shown_member();
    return member ? session.run().assessment.stances[*member].pose[Joint::vt10].translation[axis] : 0.0;
  };
  form.choice(
      "Slice", {"none", "across x", "across y", "across z"},
      [&session](Study&) {
        return session.view.look.slice ? static_cast<std::size_t>(session.view.look.slice->first) + 1 : 0;
      },
      [&session, middle_on](Study&, std::size_t option) -> Status {
        const int axis = static_cast<int>(option) - 1;
        session.view.look.slice = axis < 0 ? std::nullopt : std::optional(std::pair(axis, middle_on(axis)));
        session.notify();
        return Done{};
      });
  if (!session.view.look.slice) return;
  const double middle = middle_on(session.view.look.slice->first);
  form.slider(
      "Slice at", Quantity::length(), {middle - 1.5, middle + 1.5},
      [&session](Study&) { return session.view.look.slice ? session.view.look.slice->second : 0.0; },
      [&session](Study&, double at) {
        if (session.view.look.slice) session.view.look.slice->second = at;
        session.notify();
      });
}

void export_shown(Session& session, QWidget* window, const std::string& name) {
  if (!session.are_volumes_final || !session.is_current() || !shown(session, name)) {
    session.refuse("Wait until the volume has been refined.");
    return;
  }
  const Volumes volumes = session.volumes_shown;
  const Path file = ask_where_to_save(window, "Export the volumes shown", session.study().file.parent_path() / "reach",
                                      "STL (*.stl);;OBJ (*.obj);;glTF (*.glb)");
  if (file.empty()) return;
  const Result<std::string> bytes = format_volumes(session.run(), volumes, file);
  if (const Status written = bytes ? write_file(file, *bytes) : bytes.error(); !written)
    show_error(window, written.error());
}

void add_buttons(Form& form, const VolumeSpec& now) {
  Session& session = form.session();
  const auto compare = [&session, name = now.name] {
    std::vector<Element> added;
    session.edit("Compare strategies", [&](Study& study) {
      for (const std::string& one : add_volume_for_each_strategy(study, name))
        added.push_back({Element::Kind::volume, one});
    });
    if (!added.empty()) session.select(added.front(), added);
  };
  if (!now.combination) form.buttons({{"One for each strategy", compare}});
  std::vector<std::pair<QString, std::function<void()>>> combinations;
  for (std::size_t i = 0; i < combination_names.size() && session.view.volumes.size() > 1; ++i)
    combinations.emplace_back(std::array{"Union", "Intersection", "Difference"}[i], [&session, i] {
      session.add("Combine volumes", [&](Study& study) {
        return combine_volumes(study, static_cast<Combination>(i), session.view.volumes);
      });
    });
  if (!combinations.empty()) form.buttons(combinations);
  form.buttons(
      {{"Export…", [&session, window = &form, name = now.name] { export_shown(session, window->window(), name); }},
       {"Show the hands again", [&session] {
          session.select({});
          session.view.volumes.clear();
        }}});
}

}  // namespace

void add_volume_rows(Form& form, const Element& element) {
  const VolumeSpec now = *find_named(form.session().study().volumes, element.name);
  const VolumeIn volume = [name = element.name](Study& study) -> VolumeSpec& {
    return *find_named(study.volumes, name);
  };
  form.note([&session = form.session(), name = element.name](Study&) { return answer_text(session, name); });
  if (!now.combination) add_person_rows(form, now, volume);
  add_declared_rows(form, volume, volume_keys);
  add_extent_rows(form, now, volume);
  add_look_rows(form);
  add_buttons(form, now);
}

std::string volume_rows_key(const Session& session, const Element& element) {
  const VolumeSpec& volume = *find_named(session.study().volumes, element.name);
  return fmt::format("{} {} {} {} {} {}", volume.who.text, is_by_hand(volume.terms.limb), volume.cohort.has_value(),
                     volume.box.has_value(), session.view.look.slice.value_or(std::pair(-1, 0.0)).first,
                     session.view.volumes.size() > 1);
}

}  // namespace crewfit
