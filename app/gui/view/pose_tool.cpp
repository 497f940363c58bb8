#include <fmt/format.h>

#include "app/gui/view/session_view.h"
#include "app/gui/view/tool.h"
#include "app/render/markers.h"
#include "app/render/qt_support.h"
#include "reach/pose/poser.h"
#include "report/wording/wording.h"
#include "study/edit/additions.h"
#include "study/edit/holding_edits.h"

namespace crewfit {
namespace {

constexpr double handle_radius = 8;

const std::string& own_name_of(const Scene::Part& part) { return part.name.empty() ? part.object : part.name; }

/// A snapshot of the person being posed. It keeps their run alive.
struct PoseSubject {
  PoseSubject(const Session& session, std::size_t member, const MemberSpec& spec, const StatedPosture& its_posture)
      : run(session.builder().shared_run()),
        index(member),
        name(spec.name),
        stated(run->assessment.angles_to_edit(member, its_posture)),
        pins(spec.pins),
        poser(stance(), stated, pins) {}

  const Stance& stance() const { return run->assessment.unposed[index]; }

  std::shared_ptr<const StudyRun> run;
  std::size_t index;
  std::string name;
  StatedPosture stated;
  Pins pins;
  Poser poser;
};

class PoseTool final : public Tool {
 public:
  using Tool::Tool;
  ~PoseTool() override { session.view.dragged.reset(); }

  std::string hint() const override {
    return session.shown_member() ? "Drag a hand, a foot, the pelvis or the gaze point. Hold Ctrl to put it on a "
                                    "surface. Drop a hand or foot on a control to hold it, or click it to pin it."
                                  : "Add a person to pose.";
  }

  void adjust(ViewOptions& options) const override {
    options.check.reset();
    options.envelopes = options.results = false;
  }

  bool press(const Pointer& pointer) override {
    std::unique_ptr<PoseSubject> subject = current_subject();
    const std::optional<BodyPart> handle = subject ? handle_at(*subject, pointer.pixel) : std::nullopt;
    if (!handle) return false;
    // Ctrl-dragging onto a surface turns a relaxed hand into a pointing one.
    if (*handle <= BodyPart::right_hand && pointer.keys.testFlag(Qt::ControlModifier) &&
        !subject->stated.hands[static_cast<Side>(*handle)])
      subject = current_subject(static_cast<Side>(*handle));
    const Vec3 start = place_of(*subject, *handle, subject->poser.held());
    drag_ = {std::move(subject), *handle, pointer, start, start};
    return true;
  }

  void drag(const Pointer& pointer) override {
    if (!drag_ || (!session.view.dragged && (pointer.pixel - drag_->from.pixel).norm() < 4)) return;
    const Vec3 normal = view.camera().towards_camera();
    const std::optional<Pick> surface =
        pointer.keys.testFlag(Qt::ControlModifier) ? pick(view.list(), pointer.ray, false) : std::nullopt;
    const std::optional<Vec3> from = point_on_plane(drag_->from.ray, drag_->start, normal);
    const std::optional<Vec3> to = point_on_plane(pointer.ray, drag_->start, normal);
    drag_->surface = surface;
    if (surface)
      drag_->target = surface->point + surface->normal * (drag_->handle <= BodyPart::right_hand ? 0.004 : 0.0);
    else if (from && to)
      drag_->target = drag_->start + *to - *from;
    session.view.dragged = drag_->subject->poser.dragged(drag_->handle, drag_->target);
    view.refresh();
  }

  void release(const Pointer& /*pointer*/) override {
    if (!drag_) return;
    const DragState held = *std::exchange(drag_, std::nullopt);
    const std::optional<Posture> posture = std::exchange(session.view.dragged, std::nullopt);
    const PoseSubject& subject = *held.subject;
    const std::optional<LimbId> limb =
        held.handle <= BodyPart::right_foot ? std::optional(static_cast<LimbId>(held.handle)) : std::nullopt;
    session.view.limb_posed = limb;
    const Vec3 reached = snapped(place_of(subject, held.handle, posture.value_or(subject.poser.held())), 1e4);
    if (posture && limb && take_hold(held, *limb)) return;
    session.edit((posture ? "Pose " : "Pin or free a limb of ") + subject.name, [&](Study& study) {
      MemberSpec* const member = find_named(study.crew, subject.name);
      if (member == nullptr) return;
      if (posture && limb) member->holding[index_of(*limb)].reset();
      // Store the solved posture, so that a limb that is unpinned stays where it is.
      if (posture || (limb && subject.pins[*limb]))
        member->posture = state_posture(posture.value_or(subject.poser.held()), subject.stance().figure.posture,
                                        subject.stated.hands);
      if (limb)
        member->pins[*limb] =
            posture.has_value() == subject.pins[*limb].has_value() ? std::optional(reached) : std::nullopt;
    });
  }

  bool cancel() override {
    session.view.dragged.reset();
    session.notify();
    return std::exchange(drag_, std::nullopt).has_value();
  }

  void hover(const Pointer& pointer) override {
    const std::unique_ptr<PoseSubject> subject = current_subject();
    const std::optional<BodyPart> handle = subject ? handle_at(*subject, pointer.pixel) : std::nullopt;
    if (std::exchange(hovered_, handle) != handle) view.refresh_overlay();
  }

  void paint(QPainter& painter) const override {
    const std::unique_ptr<PoseSubject> resting = drag_ ? nullptr : current_subject();
    const PoseSubject* const subject = drag_ ? drag_->subject.get() : resting.get();
    if (subject == nullptr) return;
    const Posture& posture = session.view.dragged ? *session.view.dragged : subject->poser.held();
    const Pose pose = pose_of(subject->stance().body->skeleton, posture);
    paint_markers(painter, faults_of(*subject, posture, pose), view.camera(), view.size());
    for (const BodyPart handle : pose_handles) {
      const std::optional<Vec2> pixel = view.pixel_of(subject->poser.place_of(handle, pose, posture));
      if (!pixel || !subject->poser.can_drag(handle)) continue;
      const std::optional<Vec2> eyes = view.pixel_of(point_between_eyes(pose));
      painter.setPen(QPen(to_qt(measure_colour), 1.2, Qt::DashLine));
      if (handle == BodyPart::gaze && eyes) painter.drawLine(to_qt(*eyes), to_qt(*pixel));
      if (!drag_ && hovered_ == handle)
        paint_tag(painter, to_qt(*pixel),
                  handle <= BodyPart::right_foot ? spaced(limb_names[index_of(handle)])
                                                 : std::string(handle == BodyPart::gaze ? "gaze" : "pelvis"));
      paint_handle(painter, to_qt(*pixel), handle, (drag_ ? drag_->handle : hovered_) == handle,
                   handle <= BodyPart::right_foot && subject->pins[static_cast<LimbId>(handle)]);
    }
  }

 private:
  struct DragState {
    std::unique_ptr<PoseSubject> subject;
    BodyPart handle;
    Pointer from;
    Vec3 start;
    Vec3 target;
    std::optional<Pick> surface;
  };

  /// Has the limb hold the control that it was dropped on. A stick, knob or pedal that is not yet a control becomes
  /// one.
  bool take_hold(const DragState& held, LimbId limb) {
    const PoseSubject& subject = *held.subject;
    const World& world = subject.run->world();
    const Control* const control = control_near(world, subject.run->assessment.frame, subject.index, limb, held.target);
    const bool is_on_a_part = held.surface && held.surface->part >= 0 && session.is_current();
    const Grip grip =
        is_on_a_part ? guess_grip(own_name_of(world.layout->scene.part(held.surface->part))) : Grip::fingertip;
    if (control == nullptr && (grip == Grip::fingertip || is_arm(limb) == (grip == Grip::foot))) return false;
    const std::string title = control != nullptr ? control->name : world.name_of(held.surface->part);
    session.edit(fmt::format("{} holds {}", subject.name, title), [&](Study& study) {
      const Element made = control != nullptr
                               ? Element{}
                               : add_control(study, *world.layout, held.surface->part, held.surface->in_mesh, grip);
      if (MemberSpec* const member = find_named(study.crew, subject.name))
        hold_control(study, *member, limb, control != nullptr ? control->name : made.owner + "." + made.name);
    });
    return true;
  }

  std::unique_ptr<PoseSubject> current_subject(std::optional<Side> pointing = {}) const {
    const std::optional<std::size_t> member = session.shown_member();
    const MemberSpec* const spec = find_named(session.study().crew, session.view.person);
    if (!member || spec == nullptr) return nullptr;
    StatedPosture stated = posture_of(session.study(), *spec);
    MemberSpec posed = *spec;
    if (pointing) {
      stated.hands[*pointing] = Grip::fingertip;
      posed.pins[arm_on(*pointing)].reset();
    }
    return std::make_unique<PoseSubject>(session, *member, posed, stated);
  }

  static Vec3 place_of(const PoseSubject& subject, BodyPart handle, const Posture& posture) {
    return subject.poser.place_of(handle, pose_of(subject.stance().body->skeleton, posture), posture);
  }

  /// The handle under the pixel. Where handles overlap, the one nearer the camera is preferred.
  std::optional<BodyPart> handle_at(const PoseSubject& subject, const Vec2& pixel) const {
    std::optional<BodyPart> found;
    double least = any_depth;
    for (const BodyPart handle : pose_handles) {
      const Vec3 place = place_of(subject, handle, subject.poser.held());
      const double apart = (view.pixel_of(place).value_or(Vec2::Constant(-1e6)) - pixel).norm();
      const double rank = apart - 10 * view.camera().towards_camera().dot(place);
      if (apart > handle_radius + 4 || rank >= least || !subject.poser.can_drag(handle)) continue;
      least = rank;
      found = handle;
    }
    return found;
  }

  DrawList faults_of(const PoseSubject& subject, const Posture& posture, const Pose& pose) const {
    const PoseFaults faults = subject.poser.faults_of(posture, pose);
    DrawList list{.is_dark = session.view.is_dark};
    for (const Joint joint : faults.at_limit)
      list.markers.push_back({pose[joint].translation, Verdict::unsolved, "at its limit"});
    for (const auto& [bone, found] : faults.collisions)
      list.markers.push_back(
          {found.point, Verdict::fail,
           fmt::format("{} in {}", spaced(region_of(bone)), subject.run->world().name_of(found.part))});
    if (faults.off_balance)
      list.markers.push_back({centre_of_mass(subject.stance().body->masses, pose), Verdict::fail, "off balance"});
    if (!drag_ || drag_->handle == BodyPart::gaze) return list;
    const Segment miss{subject.poser.place_of(drag_->handle, pose, posture), drag_->target};
    if (const double length = (miss.to - miss.from).norm(); length > 0.003)
      list.dimensions.push_back({miss, format_length(length, session.view.units) + " short", colour_of(Verdict::fail)});
    return list;
  }

  static void paint_handle(QPainter& painter, const QPointF& centre, BodyPart handle, bool is_lit, bool is_pinned) {
    painter.setPen(QPen(Qt::white, 2));
    painter.setBrush(is_lit ? QColor(255, 190, 30) : to_qt(measure_colour));
    if (handle == BodyPart::pelvis) {
      painter.drawRoundedRect(QRectF(centre - QPointF(10, 5), QSizeF(20, 10)), 3, 3);
      return;
    }
    if (!is_pinned) {
      painter.drawEllipse(centre, handle_radius - 1, handle_radius - 1);
      return;
    }
    painter.drawPolygon(QPolygonF({centre, centre + QPointF(-5, -10), centre + QPointF(5, -10)}));
    painter.drawEllipse(centre + QPointF(0, -12), 6, 6);
  }

  std::optional<DragState> drag_;
  std::optional<BodyPart> hovered_;
};

}  // namespace

std::unique_ptr<Tool> make_pose_tool(Session& session, SceneView& view) {
  return std::make_unique<PoseTool>(session, view);
}

}  // namespace crewfit
