#include "app/gui/session/selection_edits.h"
#include "study/edit/task_edits.h"
#include "study/keys/declarations.h"

namespace crewfit {
namespace {

std::string title_of_all(const Study& study, const std::vector<Element>& elements) {
  return elements.size() == 1 ? title_of(study, elements[0]) : std::to_string(elements.size()) + " things";
}

}  // namespace

void rename_element(Session& session, const Element& element, const std::string& name) {
  Element renamed = element;
  if (element.kind != Element::Kind::check && element.kind != Element::Kind::study &&
      element.kind != Element::Kind::task)
    renamed.name = name;
  session.add("Rename", [&, old = element](Study& study) -> Result<Element> {
    const Status done = rename(study, old, name);
    return done ? Result<Element>(renamed) : done.error();
  });
}

bool can_be_flagged(const Element& element) {
  return element.kind == Element::Kind::object || element.kind == Element::Kind::part;
}

const Model* model_holding(const Session& session, const Element& element) {
  const PlacedObject* const placed =
      element.kind == Element::Kind::part ? find_named(session.layout().objects, element.owner) : nullptr;
  return placed && placed->model && element.index < placed->model->nodes.size() ? placed->model.get() : nullptr;
}

bool is_flagged(const Session& session, const Element& element, PartFlag flag) {
  const ObjectSpec* const object =
      can_be_flagged(element) ? find_named(session.study().objects, element.object()) : nullptr;
  if (object == nullptr) return false;
  const Model* const model = model_holding(session, element);
  return model && object->mesh ? flagged_nodes(*object, *model, flag)[element.index] : has_flag(*object, flag);
}

void toggle_flag(Session& session, const std::vector<Element>& elements, PartFlag flag) {
  const bool on = !is_flagged(session, elements.back(), flag);
  constexpr std::array<std::array<const char*, 2>, 3> verbs{
      {{"Show ", "Hide "}, {"Make solid ", "See through "}, {"Include ", "Exclude "}}};
  const bool taken =
      session.edit(verbs[index_of(flag)][on ? 1 : 0] + title_of_all(session.study(), elements), [&](Study& study) {
        for (const Element& element : elements) {
          const Model* const model = model_holding(session, element);
          if (exists(study, element) && (element.kind == Element::Kind::object || model != nullptr))
            set_flag(*find_named(study.objects, element.object()), model, element.index, flag, on);
        }
      });
  if (taken && on && flag == PartFlag::invisible && session.selection() == elements.back()) session.select({});
}

void delete_selection(Session& session) {
  const std::vector<Element> doomed = session.all_selected();
  const bool taken = session.try_edit("Delete " + title_of_all(session.study(), doomed), [&](Study& study) -> Status {
    for (const Element& element : doomed) {
      if (element.kind == Element::Kind::check && remove_from_check(study, element.index, session.view.person))
        continue;
      if (Status gone = remove(study, element); !gone) return gone;
    }
    return Done{};
  });
  if (taken) session.select({});
}

void add_task_after_selection(Session& session, TaskSpec task) {
  const Element chosen = session.selection();
  const std::size_t place =
      chosen.kind == Element::Kind::task && chosen.name == session.view.person ? chosen.index + 1 : task_limit;
  session.add("Add a task", [&](Study& study) { return add_task(study, session.view.person, place, task); });
}

void show_everything(Session& session) {
  session.view.isolated.clear();
  session.edit("Show everything", [](Study& study) {
    for (ObjectSpec& object : study.objects) {
      object.invisible = false;
      if (object.mesh) object.mesh->invisible.clear();
    }
  });
}

std::string title_of(const Study& study, const Element& element) {
  if (element.kind == Element::Kind::study) return study.title;
  if (element.kind == Element::Kind::task && exists(study, element))
    return find_named(study.crew, element.name)->tasks[element.index].name;
  return element.kind == Element::Kind::check && exists(study, element) ? study.checks[element.index].name
                                                                        : element.name;
}

}  // namespace crewfit
