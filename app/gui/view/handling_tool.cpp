#include <fmt/format.h>

#include "app/gui/session/selection_edits.h"
#include "app/gui/view/tool.h"
#include "app/render/picking.h"
#include "report/wording/wording.h"

namespace crewfit {
namespace {

/// Adds an object-handling task: one click on the object, and a second on its destination if the task has one.
class HandlingTool final : public Tool {
 public:
  using Tool::Tool;

  std::string hint() const override {
    const Verb verb = session.view.verb;
    if (verb == Verb::put_down) return "Click where it is to go, or the thing itself to put it back.";
    if (object_.empty())
      return fmt::format("Click what {} is to {}.{}", session.view.person, spaced(verb_names[index_of(verb)]),
                         works_parts(verb) ? "" : " Shift: in order to use it.");
    return fmt::format("Click {} {} is to go.", verb == Verb::hand_over ? "the person to whom" : "where", object_);
  }

  void adjust(ViewOptions& options) const override { options.envelopes = false; }

  void click(const Pointer& pointer) override {
    if (!session.shown_member()) return;
    const Verb verb = session.view.verb;
    const std::optional<Pick> hit = pick(view.list(), pointer.ray, verb == Verb::hand_over && !object_.empty());
    if (verb == Verb::put_down) object_ = last_taken();
    if (!object_.empty()) {
      finish(pointer, hit);
      return;
    }
    if (verb == Verb::put_down || !hit || hit->part < 0) {
      session.refuse(verb == Verb::put_down ? "Nothing has been taken yet." : "Click an object.");
      return;
    }
    purpose_ = pointer.keys.testFlag(Qt::ShiftModifier) && !works_parts(verb) ? Purpose::use : Purpose::move;
    object_ = name_at(*hit);
    if (works_parts(verb) || verb < Verb::carry) add(std::nullopt);
    session.notify();
  }

 private:
  std::string last_taken() const {
    std::string name;
    for (const TaskSpec& task : find_named(session.study().crew, session.view.person)->tasks)
      if (task.verb >= Verb::get && task.verb <= Verb::carry) name = std::get<Reference>(task.target).text;
    return name;
  }

  /// The name of the clicked object or, when operating one with several controls and no states, of the nearest.
  std::string name_at(const Pick& hit) const {
    const Layout& layout = session.layout();
    const std::optional<std::size_t> mover = layout.mover_of(hit.part);
    const PlacedObject& object = mover ? layout.objects[layout.movers[*mover].object]
                                       : *find_named(layout.objects, layout.scene.part(hit.part).object);
    if (!works_parts(session.view.verb) || !object.affordances.machine.states.empty() || object.controls.size() < 2)
      return object.name;
    const auto distance = [&](std::size_t i) {
      return (layout.controls[i].point_for(hit.in_mesh) - hit.in_mesh).norm();
    };
    return layout.controls[std::ranges::min(object.controls, {}, distance)].name;
  }

  void finish(const Pointer& pointer, const std::optional<Pick>& hit) {
    if (session.view.verb == Verb::hand_over) {
      if (const std::optional<std::size_t> member = hit ? member_of(hit->part) : std::nullopt)
        add(Reference{session.run().world().crew[*member].name});
      return;
    }
    if (session.view.verb == Verb::put_down && hit && hit->part >= 0 && name_at(*hit) == object_) {
      add(std::nullopt);
      return;
    }
    if (const std::optional<Vec3> point = hit_or_floor(hit, pointer.ray, session.study().floor.value_or(0.0)))
      add(snapped(*point, 1e3));
  }

  void add(std::optional<TargetSpec> destination) {
    add_task_after_selection(session, {.verb = session.view.verb,
                                       .target = Reference{std::exchange(object_, "")},
                                       .settings = {.purpose = purpose_},
                                       .destination = std::move(destination)});
  }

  std::string object_;
  Purpose purpose_ = Purpose::move;
};

}  // namespace

std::unique_ptr<Tool> make_handling_tool(Session& session, SceneView& view) {
  return std::make_unique<HandlingTool>(session, view);
}

}  // namespace crewfit
