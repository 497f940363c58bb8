#include <fmt/format.h>

#include "app/gui/session/selection_edits.h"
#include "app/gui/view/tool.h"

namespace crewfit {
namespace {

class TaskTool final : public Tool {
 public:
  using Tool::Tool;

  std::string hint() const override {
    const std::string& who = session.view.person;
    if (session.view.verb == Verb::sit) return fmt::format("Click the seat for {}.", who);
    if (session.view.verb == Verb::walk) return fmt::format("Click where {} is to walk.", who);
    return fmt::format("Click what {} is to {}. Ctrl: together with the task before.", who,
                       session.view.verb == Verb::look ? "look at" : "reach; Shift: with the further hand or foot");
  }

  void adjust(ViewOptions& options) const override {
    options.envelopes = false;
    options.all_controls = session.view.verb == Verb::reach || session.view.verb == Verb::look;
  }

  void click(const Pointer& pointer) override {
    if (!session.shown_member()) return;
    const Verb verb = session.view.verb;
    const std::optional<Pick> hit = pick(view.list(), pointer.ray, false);
    const std::optional<Vec3> point = hit_or_floor(hit, pointer.ray, session.study().floor.value_or(0.0));
    if (!point) return;
    TaskSpec task{
        .verb = verb, .is_together = pointer.keys.testFlag(Qt::ControlModifier), .target = snapped(*point, 1e3)};
    if (verb == Verb::sit) {
      const PlacedSeat* const seat = seat_at(session.layout(), hit ? hit->part : no_part, *point);
      if (seat == nullptr) {
        session.refuse("That is not a seat. The Seat tool (S) makes one of it.");
        return;
      }
      task.target = Reference{seat->name};
    }
    const Control* const control = verb == Verb::reach || verb == Verb::look ? control_at(pointer, hit) : nullptr;
    if (control) task.target = Reference{control->name};
    if (verb == Verb::reach) {
      const Side side =
          side_for(control ? control->point_for(*point) : *point, pointer.keys.testFlag(Qt::ShiftModifier));
      task.limb = control != nullptr && control->grip == Grip::foot ? leg_on(side) : arm_on(side);
    }
    add_task_after_selection(session, std::move(task));
  }

 private:
  const Control* control_at(const Pointer& pointer, const std::optional<Pick>& hit) const {
    const std::vector<Control>& controls = session.layout().controls;
    if (const DrawList::Marker* const marker = marker_at(view, pointer.pixel))
      return marker->check ? find_named(controls, session.run().compiled.checks[*marker->check].target.name)
                           : &controls[*marker->control];
    const auto found = std::ranges::find_if(controls, [&](const Control& control) {
      return hit && std::ranges::count(control.parts, hit->part) > 0 &&
             (control.point_for(hit->in_mesh) - hit->in_mesh).norm() < 0.1;
    });
    return found == controls.end() ? nullptr : &*found;
  }

  /// The person's side nearer the point (or further from it), at the playhead or else at the end of the timeline.
  Side side_for(const Vec3& point, bool further) const {
    const Timeline& timeline = session.run().timeline;
    const Posture posture =
        timeline.rows[*session.shown_member()].track.at(session.view.time.value_or(timeline.seconds())).posture;
    const bool is_to_the_left =
        (heading_of(posture).conjugate() * (point - posture.world_from_root.translation)).y() > 0.03;
    return is_to_the_left != further ? Side::left : Side::right;
  }
};

}  // namespace

std::unique_ptr<Tool> make_task_tool(Session& session, SceneView& view) {
  return is_reasoned(session.view.verb) ? make_handling_tool(session, view) : std::make_unique<TaskTool>(session, view);
}

}  // namespace crewfit
