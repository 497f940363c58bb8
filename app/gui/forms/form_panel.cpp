#include "app/gui/forms/form_panel.h"

#include <fmt/format.h>

#include <QScrollBar>

#include "app/gui/session/selection_edits.h"
#include "app/gui/widgets/prompts.h"
#include "report/wording/wording.h"
#include "study/edit/additions.h"

namespace crewfit {
namespace {

using Kind = Element::Kind;

void add_study_rows(Form& form) {
  add_declared_rows(form, [](Study& study) -> CoverSpec& { return study.cover; }, cover_keys);
  form.buttons({{"Choose a logo…",
                 [&form] {
                   Session& session = form.session();
                   if (const auto logo =
                           ask_for_asset(form.window(), session, "Choose a logo", "Pictures (*.png *.jpg *.jpeg)"))
                     session.edit("Choose a logo", [&](Study& study) { study.cover.logo = logo; });
                 }},
                {"No logo", [&session = form.session()] {
                   session.edit("Remove the logo", [](Study& study) { study.cover.logo.reset(); });
                 }}});
  form.flag(
      "There is a floor", [](Study& study) { return study.floor.has_value(); },
      [](Study& study, bool on) { study.floor = on ? std::optional(0.0) : std::nullopt; },
      "A solid ground plane. A cockpit that has its own floor needs none.");
  if (form.session().study().floor)
    form.number(
        "Floor height", Quantity::length(), [](Study& study) { return study.floor.value_or(0.0); },
        [](Study& study, double height) { study.floor = height; });
  form.choice(
      "Report units", options_from(units_names), [](Study& study) { return index_of(study.report_units); },
      [&session = form.session()](Study& study, std::size_t option) -> Status {
        session.view.units = study.report_units = static_cast<Units>(option);
        return Done{};
      });
  form.note([](Study&) { return "Select something in the view or the tree to see its properties."; });
  add_fit_rows(form);
}

void add_measure_rows(Form& form, const Element& measure) {
  form.note([&session = form.session(), measure](Study&) -> std::string {
    const std::vector<Measure>& measures = session.run().compiled.measures;
    const Measure* const taken = find_named(measures, measure.name);
    if (taken == nullptr) return "Measuring…";
    const std::optional<Segment>& line = session.run().measured[static_cast<std::size_t>(taken - measures.data())];
    const Vec3 apart = line ? Vec3((line->to - line->from).cwiseAbs()) : Vec3::Zero();
    const Units units = session.view.units;
    return fmt::format("Distance: {}\nAlong x {}, y {}, z {}", measure_text(line, units),
                       format_length(apart.x(), units), format_length(apart.y(), units),
                       format_length(apart.z(), units));
  });
}

void add_saved_posture_rows(Form& form, const Element& posture) {
  Session& session = form.session();
  const auto give = [&session, posture] {
    session.edit("Pose " + session.view.person, [&](Study& study) {
      if (MemberSpec* const member = find_named(study.crew, session.view.person))
        member->posture = Reference{posture.name};
    });
  };
  const auto mirror = [&session, posture] {
    session.edit("Mirror " + posture.name, [&](Study& study) {
      if (NamedPosture* const named = find_named(study.postures, posture.name)) named->stated = mirrored(named->stated);
    });
  };
  form.buttons({{"Give to the shown person", give}, {"Mirror", mirror}});
}

/// A key of everything that decides the selection's rows and options. The form is rebuilt when it changes.
std::string rows_key(const Session& session) {
  const Study& study = session.study();
  const Element& chosen = session.selection();
  std::string key = fmt::format("{} {} {} {} {}", index_of(chosen.kind), chosen.name, chosen.owner, chosen.index,
                                study.floor.has_value());
  for (const ObjectSpec& object : study.objects) {
    key += fmt::format("\n{} {} {} {} {}", object.name, object.seat.has_value(), object.mesh.has_value(),
                       object.box.has_value(), object.cylinder.has_value());
    if (object.seat) key += fmt::format("{}", fmt::join(names_of(object.seat->adjusters), "\t"));
    if (object.seat && chosen.kind == Kind::member) {
      const Seat& seat = object.seat->seat;
      key += fmt::format("{} {} {} {}", seat.travel_x.low, seat.travel_x.high, seat.travel_z.low, seat.travel_z.high);
      for (const AdjusterSpec& adjuster : object.seat->adjusters)
        key += fmt::format(" {} {}", adjuster.range.low, adjuster.range.high);
    }
    for (const SiteSpec& site : object.sites) key += fmt::format("\t{} {}", site.name, site.position.has_value());
  }
  for (const MemberSpec& member : study.crew)
    key += fmt::format("\n{} {} {} {} {} {}", member.name, index_of(member.seat_choice.method),
                       member.seat.value_or(Reference{}).text, member.body.survey.has_value(),
                       member.body.boundary.has_value(), member.body.synthetic.has_value());
  if (chosen.kind == Kind::study) key += fit_rows_key(study.fit);
  if (chosen.kind == Kind::volume) key += volume_rows_key(session, chosen);
  if (chosen.kind == Kind::task) key += task_rows_key(session, chosen);
  if (chosen.kind == Kind::object) key += smart_rows_key(*find_named(study.objects, chosen.name));
  if (chosen.kind != Kind::check) return key;
  CheckSpec check = study.checks[chosen.index];
  return key + fmt::format("{} {} {}", check.kind->key, check.zone, check.shared_from) +
         field_rows_key(Keys::fields(keys_of(check, check_keys)));
}

Form* make_form(Session& session, const Actions& actions) {
  const Element chosen = session.selection();
  auto* const form = new Form(session, chosen);
  if (chosen.kind != Kind::part)
    form->text(
        chosen.kind == Kind::study ? "Title" : "Name", [chosen](Study& study) { return title_of(study, chosen); },
        [&session, chosen](const std::string& name) { rename_element(session, chosen, name); });
  if (chosen.kind == Kind::study) add_study_rows(*form);
  if (chosen.kind == Kind::object) add_object_rows(*form, chosen, actions);
  if (chosen.kind == Kind::part) add_part_rows(*form, chosen);
  if (chosen.kind == Kind::site) add_site_rows(*form, chosen, actions);
  if (chosen.kind == Kind::member) add_member_rows(*form, chosen, actions);
  if (chosen.kind == Kind::check) add_check_rows(*form, chosen);
  if (chosen.kind == Kind::task) add_task_rows(*form, chosen);
  if (chosen.kind == Kind::volume) add_volume_rows(*form, chosen);
  if (chosen.kind == Kind::measure) add_measure_rows(*form, chosen);
  if (chosen.kind == Kind::posture) add_saved_posture_rows(*form, chosen);
  if (chosen.kind == Kind::view)
    form->buttons({{"Show", trigger(actions.show_view)}, {"Set to the present view", trigger(actions.update_view)}});
  return form;
}

}  // namespace

FormPanel::FormPanel(Session& session, std::function<std::string()> layout_key, std::function<Form*()> make_form) {
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMinimumWidth(290);
  session.watch(this, [this, layout_key = std::move(layout_key), make_form = std::move(make_form),
                       shown = std::make_shared<std::string>()] {
    if (std::string key = layout_key(); key != *shown || widget() == nullptr) {
      *shown = std::move(key);
      // Delete later: a field being edited commits when it loses focus, and must still exist then.
      if (QWidget* const old = takeWidget()) old->deleteLater();
      setWidget(make_form());
    }
    static_cast<Form*>(widget())->refresh();
  });
}

QWidget* make_properties_panel(Session& session, const Actions& actions) {
  auto* const panel = new FormPanel(
      session, [&session] { return rows_key(session); }, [&session, &actions] { return make_form(session, actions); });
  panel->setObjectName("properties");
  return panel;
}

std::size_t one_based_index(const std::vector<std::string>& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? 0 : static_cast<std::size_t>(found - names.begin()) + 1;
}

}  // namespace crewfit
