#include <fmt/format.h>
#include <cmath>

#include "app/gui/forms/form_panel.h"
#include "app/gui/session/selection_edits.h"
#include "app/gui/view/session_view.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "core/io/files.h"
#include "report/wording/wording.h"
#include "study/edit/placement.h"
#include "study/edit/smart_object_edits.h"
#include "study/edit/task_edits.h"
#include "study/keys/write_study.h"

namespace crewfit {
namespace {

/// Builds the form rows for a smart object's mass, moving parts, states and interactions.
class SmartObjectRows {
 public:
  SmartObjectRows(Form& form, const Element& element)
      : form_(form),
        session_(form.session()),
        element_(element),
        now_(*find_named(session_.study().objects, element.name)),
        object_([name = element.name](Study& study) -> ObjectSpec& { return *find_named(study.objects, name); }) {}

  void add() {
    add_properties();
    for (std::size_t i = 0; i < now_.moving_parts.size(); ++i) add_moving_part_rows(i);
    const StateMachine& machine = now_.affordances.machine;
    if (!machine.states.empty()) add_machine_rows();
    for (std::size_t i = 0; i < machine.states.size(); ++i) add_state_rows(i);
    for (std::size_t i = 0; i < machine.interactions.size(); ++i) add_interaction_rows(i);
    add_making_buttons();
  }

 private:
  using Change = std::function<void(ObjectSpec&)>;

  std::function<void()> edit(const std::string& label, const Change& change) const {
    return [&session = session_, element = element_, object = object_, label, change] {
      if (exists(session.study(), element)) session.edit(label, [&](Study& study) { change(object(study)); });
    };
  }

  void add_values_row(const std::string& label, const Form::Get<Values&>& values) {
    form_.text(
        label, [values](Study& study) { return values_text(values(study)); },
        [&session = session_, label, values](const std::string& text) {
          session.try_edit(label, [&](Study& study) -> Status {
            const Result<Values> typed = parse_values(text);
            if (!typed) return typed.error();
            values(study) = *typed;
            return Done{};
          });
        });
  }

  void add_name_row(const std::string& label, const Form::Get<std::string>& name,
                    const std::function<void(ObjectSpec&, const std::string&, const std::string&)>& rename) {
    form_.text(label, name, [&session = session_, object = object_, name, rename](const std::string& to) {
      if (!to.empty()) session.edit("Rename", [&](Study& study) { rename(object(study), name(study), to); });
    });
  }

  void add_properties() {
    form_.heading("Handling");
    add_declared_rows(form_, object_, smart_keys);
    std::vector<std::pair<QString, std::function<void()>>> tries;
    for (const Verb verb : verbs_for(now_))
      tries.emplace_back(to_qt("Try: " + spaced(verb_names[index_of(verb)])),
                         [&session = session_, verb, name = element_.name] {
                           if (session.shown_member())
                             add_task_after_selection(session, {.verb = verb, .target = Reference{name}});
                           else
                             session.refuse("Add a person to try it.");
                         });
    if (!tries.empty()) form_.buttons(tries);
  }

  void add_moving_part_rows(std::size_t index) {
    const MovingPartSpec& now = now_.moving_parts[index];
    const auto spec = [object = object_, index](Study& study) -> MovingPartSpec& {
      return object(study).moving_parts[index];
    };
    const auto part = [spec](Study& study) -> MovingPart& { return spec(study).part; };
    const Quantity quantity = now.part.is_hinge ? Quantity::angle() : Quantity::length();
    form_.heading(now.part.is_hinge ? "Hinge" : "Slide");
    add_name_row("Moving part", [spec](Study& study) { return spec(study).name; }, rename_moving_part);
    add_parts_row(form_, "Moves", [spec](Study& study) -> std::vector<Reference>& { return spec(study).parts; });
    std::vector<std::string> earlier = names_of(now_.moving_parts);
    earlier.resize(index);
    if (index > 0)
      add_name_choice(form_, "On", earlier, "the object",
                      [spec](Study& study) -> std::string& { return spec(study).on; });
    if (now.part.is_hinge)
      form_.point("Pivot", Quantity::length(), [part](Study& study) -> Vec3& { return part(study).point; });
    add_direction_row(
        form_, "Axis", "", [part](Study& study) { return std::optional(part(study).axis); },
        [part](Study& study, const std::optional<Vec3>& axis) { part(study).axis = axis.value_or(part(study).axis); });
    for (const auto& [label, end] : {std::pair{"From", &Range::low}, {"To", &Range::high}})
      form_.number(
          label, quantity, [part, which = end](Study& study) { return part(study).range.*which; },
          [=, object = object_, which = end](Study& study, double value) {
            MovingPart& moving = part(study);
            moving.range.*which = value;
            if (moving.range.width() <= 0) return;
            moving.start = moving.range.clamp(moving.start);
            for (State& state : object(study).affordances.machine.states)
              if (const auto found = state.positions.find(spec(study).name); found != state.positions.end())
                found->second = moving.range.clamp(found->second);
          });
    if (now_.affordances.machine.states.empty())
      form_.slider(
          "Starts at", quantity, now.part.range, [part](Study& study) { return part(study).start; },
          [part](Study& study, double start) { part(study).start = start; });
    form_.number("Force, N", {}, [part](Study& study) -> double& { return part(study).force; });
    form_.buttons({{to_qt("Remove " + now.name), edit("Remove a moving part", [name = now.name](ObjectSpec& object) {
                      rename_moving_part(object, name, "");
                    })}});
  }

  Form::Get<StateMachine&> machine() const {
    return [object = object_](Study& study) -> StateMachine& { return object(study).affordances.machine; };
  }

  void add_machine_rows() {
    form_.heading("States");
    add_name_choice(form_, "Starts in", names_of(now_.affordances.machine.states), "the first",
                    [machine = machine()](Study& study) -> std::string& { return machine(study).start; });
    add_values_row("Variables", [machine = machine()](Study& study) -> Values& { return machine(study).variables; });
  }

  void add_state_rows(std::size_t index) {
    const State& now = now_.affordances.machine.states[index];
    const auto state = [machine = machine(), index](Study& study) -> State& { return machine(study).states[index]; };
    form_.heading(to_qt(fmt::format("State {}", index + 1)));
    add_name_row(
        "State", [state](Study& study) { return state(study).name; },
        [](ObjectSpec& object, const std::string& from, const std::string& to) {
          rename_state(object.affordances.machine, from, to);
        });
    for (const MovingPartSpec& moving : now_.moving_parts)
      form_.number(
          moving.name, (moving.part.is_hinge ? Quantity::angle() : Quantity::length()).or_empty(),
          [state, name = moving.name](Study& study) {
            return state(study).positions.try_emplace(name, std::nan("")).first->second;
          },
          [state, name = moving.name](Study& study, double position) {
            state(study).positions[name] = position;
            if (std::isnan(position)) state(study).positions.erase(name);
          });
    const bool has_variables = !now_.affordances.machine.variables.empty();
    if (has_variables) add_values_row("Sets", [state](Study& study) -> Values& { return state(study).sets; });
    for (std::size_t i = 0; i < now.transitions.size(); ++i) {
      const auto transition = [state, i](Study& study) -> Transition& { return state(study).transitions[i]; };
      add_choice<Trigger>(form_, "On", trigger_names,
                          [transition](Study& study) -> Trigger& { return transition(study).trigger; });
      std::vector<std::string> options = names_of(now_.affordances.machine.states);
      options.emplace_back("(remove)");
      form_.choice(
          "Goes to", options, [=](Study& study) { return one_based_index(options, transition(study).to) - 1; },
          [=](Study& study, std::size_t option) -> Status {
            transition(study).to = option + 1 < options.size() ? options[option] : "";
            std::erase_if(state(study).transitions, [](const Transition& one) { return one.to.empty(); });
            return Done{};
          });
      if (has_variables)
        add_values_row("If", [transition](Study& study) -> Values& { return transition(study).conditions; });
    }
    form_.buttons({{"Add a transition", edit("Add a transition",
                                             [index](ObjectSpec& object) {
                                               std::vector<State>& states = object.affordances.machine.states;
                                               states.at(index).transitions.push_back(
                                                   {Trigger::operate, states[(index + 1) % states.size()].name});
                                             })},
                   {to_qt("Remove " + now.name), edit("Remove a state", [name = now.name](ObjectSpec& object) {
                      rename_state(object.affordances.machine, name, "");
                    })}});
  }

  void add_interaction_rows(std::size_t index) {
    const auto one = [machine = machine(), index](Study& study) -> Interaction& {
      return machine(study).interactions[index];
    };
    form_.heading(to_qt(fmt::format("Interaction {}", index + 1)));
    std::vector<std::string> sites = names_of(now_.sites);
    if (const std::string& site = now_.affordances.machine.interactions[index].site; one_based_index(sites, site) == 0)
      sites.push_back(site);
    add_name_choice(form_, "At", sites, "", [one](Study& study) -> std::string& { return one(study).site; });
    add_declared_rows(form_, one, interaction_keys);
    if (index > 0)
      form_.flag(
          "Required", [one](Study& study) { return one(study).is_required; },
          [one](Study& study, bool on) { one(study).is_required = on; });
    form_.buttons({{to_qt(fmt::format("Remove interaction {}", index + 1)),
                    edit("Remove an interaction", [index](ObjectSpec& object) {
                      std::vector<Interaction>& all = object.affordances.machine.interactions;
                      if (index < all.size()) all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
                      if (!all.empty()) all.front().is_required = true;
                    })}});
  }

  void add_making_buttons() {
    form_.heading("Smart object");
    form_.buttons(moving_part_buttons(session_, element_));
    if (!now_.sites.empty())
      form_.buttons({{"Add a state", edit("Add a state", add_state)},
                     {"Add an interaction", edit("Add an interaction", [](ObjectSpec& object) {
                        std::vector<Interaction>& all = object.affordances.machine.interactions;
                        const SiteSpec& site = object.sites.at(all.size() % object.sites.size());
                        all.push_back({site.grip == Grip::foot ? Agent::foot : Agent::hand, site.name});
                      })}});
    form_.buttons(
        {{"Save as a smart object…", [&session = session_, element = element_, form = &form_] {
            const Path suggested = session.study().file.parent_path() / path_from_text(element.name + ".object.json");
            QWidget* const window = form->window();
            const Path file = ask_where_to_save(window, "Save as a smart object", suggested, "Smart objects (*.json)");
            const ObjectSpec* const object = find_named(session.study().objects, element.name);
            if (file.empty() || object == nullptr) return;
            if (const Status saved = write_file(file, format_smart_object(session.study(), *object, file)); !saved)
              show_error(window, saved.error());
          }}});
  }

  Form& form_;
  Session& session_;
  const Element& element_;
  const ObjectSpec now_;
  Form::Get<ObjectSpec&> object_;
};

}  // namespace

std::vector<std::pair<QString, std::function<void()>>> moving_part_buttons(Session& session, const Element& element) {
  const auto add = [&session, element](bool is_hinge) {
    return [&session, element, is_hinge] {
      if (!exists(session.study(), element)) return;
      std::vector<Reference> parts;
      for (const Element& chosen : session.all_selected())
        if (chosen.kind == Element::Kind::part && chosen.owner == element.owner) parts.push_back({chosen.name});
      Box bounds = bounds_of(session, element);
      if (!bounds.isEmpty()) bounds = inverse(world_from_object(session.study(), element.object())) * bounds;
      session.add("Add a moving part", [&](Study& study) {
        add_moving_part(*find_named(study.objects, element.object()), parts, bounds, is_hinge);
        return Element{Element::Kind::object, element.object()};
      });
    };
  };
  return {{"Add a hinge", add(true)}, {"Add a slide", add(false)}};
}

void add_smart_rows(Form& form, const Element& element) { SmartObjectRows(form, element).add(); }

std::string smart_rows_key(const ObjectSpec& object) {
  const StateMachine& machine = object.affordances.machine;
  std::string key = fmt::format("{} {}", object.affordances.category, machine.variables.empty());
  for (const MovingPartSpec& moving : object.moving_parts)
    key +=
        fmt::format("\n{} {} {} {}", moving.name, moving.part.is_hinge, moving.part.range.low, moving.part.range.high);
  for (const State& state : machine.states) {
    key += "\n" + state.name;
    for (const Transition& transition : state.transitions) key += std::to_string(index_of(transition.trigger));
  }
  for (const Interaction& interaction : machine.interactions) key += "\t" + interaction.site;
  return key;
}

}  // namespace crewfit
