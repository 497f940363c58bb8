#include <fmt/format.h>

#include "app/gui/view/session_showing.h"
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

/// A snapshot of the person being posed. It keeps their run alive.
struct Sitter {
  Sitter(const Session& session, std::size_t member, const MemberSpec& spec, const StatedPosture& its_posture)
      : run(session.stage().shared_run()),
        index(member),
        name(spec.name),
        stated(its_posture),
        pins(spec.pins),
        poser(stance(), stated, pins) {}

  const Stance& stance() const { return run->assessment.stances[index]; }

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

  void adjust(Showing& showing) const override {
    showing.check.reset();
    showing.envelopes = showing.results = false;
  }

  bool press(const Pointer& pointer) override {
    std::unique_ptr<Sitter> sitter = current_sitter();
    const std::optional<BodyPart> handle = sitter ? handle_at(*sitter, pointer.pixel) : std::nullopt;
    if (!handle) return false;
    // Ctrl-dragging onto a surface turns a relaxed hand into a pointing one.
    if (*handle <= BodyPart::right_hand && pointer.keys.testFlag(Qt::ControlModifier) &&
        !sitter->stated.hands[static_cast<Side>(*handle)])
      sitter = current_sitter(static_cast<Side>(*handle));
    const Vec3 start = place_of(*sitter, *handle, sitter->poser.held());
    held_ = {std::move(sitter), *handle, pointer, start, start};
    return true;
  }

  void drag(const Pointer& pointer) override {
    if (!held_ || (!session.view.dragged && (pointer.pixel - held_->from.pixel).norm() < 4)) return;
    const Vec3 normal = view.camera().towards_camera();
    const std::optional<Pick> surface =
        pointer.keys.testFlag(Qt::ControlModifier) ? pick(view.list(), pointer.ray, false) : std::nullopt;
    const std::optional<Vec3> from = point_on_plane(held_->from.ray, held_->start, normal);
    const std::optional<Vec3> to = point_on_plane(pointer.ray, held_->start, normal);
    if (surface)
      held_->target = surface->point + surface->normal * (held_->handle <= BodyPart::right_hand ? 0.004 : 0.0);
    else if (from && to)
      held_->target = held_->start + *to - *from;
    session.view.dragged = held_->sitter->poser.dragged(held_->handle, held_->target);
    view.refresh();
  }

  void release(const Pointer& /*pointer*/) override {
    if (!held_) return;
    const Held held = *std::exchange(held_, std::nullopt);
    const std::optional<Posture> posture = std::exchange(session.view.dragged, std::nullopt);
    const Sitter& sitter = *held.sitter;
    const std::optional<LimbId> limb =
        held.handle <= BodyPart::right_foot ? std::optional(static_cast<LimbId>(held.handle)) : std::nullopt;
    session.view.limb_posed = limb;
    const Vec3 reached =
        (place_of(sitter, held.handle, posture.value_or(sitter.poser.held())) * 1e4).array().round() / 1e4;
    const Control* const control = posture && limb ? control_near(sitter.run->world(), sitter.run->assessment.frame,
                                                                  sitter.index, *limb, held.target)
                                                   : nullptr;
    if (control != nullptr) {
      session.edit(fmt::format("{} holds {}", sitter.name, control->name), [&](Study& study) {
        if (MemberSpec* const member = find_named(study.crew, sitter.name))
          hold_control(study, *member, *limb, control->name);
      });
      return;
    }
    session.edit((posture ? "Pose " : "Pin or free a limb of ") + sitter.name, [&](Study& study) {
      MemberSpec* const member = find_named(study.crew, sitter.name);
      if (member == nullptr) return;
      if (posture && limb) member->holding[index_of(*limb)].reset();
      // Store the solved posture, so that a limb that is unpinned stays where it is.
      if (posture || (limb && sitter.pins[*limb]))
        member->posture =
            state_posture(posture.value_or(sitter.poser.held()), sitter.stance().figure.posture, sitter.stated.hands);
      if (limb)
        member->pins[*limb] =
            posture.has_value() == sitter.pins[*limb].has_value() ? std::optional(reached) : std::nullopt;
    });
  }

  bool cancel() override {
    session.view.dragged.reset();
    session.notify();
    return std::exchange(held_, std::nullopt).has_value();
  }

  void hover(const Pointer& pointer) override {
    const std::unique_ptr<Sitter> sitter = current_sitter();
    const std::optional<BodyPart> handle = sitter ? handle_at(*sitter, pointer.pixel) : std::nullopt;
    if (std::exchange(lit_, handle) != handle) view.refresh_overlay();
  }

  void paint(QPainter& painter) const override {
    const std::unique_ptr<Sitter> resting = held_ ? nullptr : current_sitter();
    const Sitter* const sitter = held_ ? held_->sitter.get() : resting.get();
    if (sitter == nullptr) return;
    const Posture& posture = session.view.dragged ? *session.view.dragged : sitter->poser.held();
    const Pose pose = pose_of(sitter->stance().body->skeleton, posture);
    paint_markers(painter, faults_of(*sitter, posture, pose), view.camera(), view.size());
    for (const BodyPart handle : pose_handles) {
      const std::optional<Vec2> pixel = view.pixel_of(sitter->poser.place_of(handle, pose, posture));
      if (!pixel || !sitter->poser.can_drag(handle)) continue;
      const std::optional<Vec2> eyes = view.pixel_of(point_between_eyes(pose));
      painter.setPen(QPen(to_qt(measure_colour), 1.2, Qt::DashLine));
      if (handle == BodyPart::gaze && eyes) painter.drawLine(to_qt(*eyes), to_qt(*pixel));
      if (!held_ && lit_ == handle)
        paint_tag(painter, to_qt(*pixel),
                  handle <= BodyPart::right_foot ? spaced(limb_names[index_of(handle)])
                                                 : std::string(handle == BodyPart::gaze ? "gaze" : "pelvis"));
      paint_handle(painter, to_qt(*pixel), handle, (held_ ? held_->handle : lit_) == handle,
                   handle <= BodyPart::right_foot && sitter->pins[static_cast<LimbId>(handle)]);
    }
  }

 private:
  struct Held {
    std::unique_ptr<Sitter> sitter;
    BodyPart handle;
    Pointer from;
    Vec3 start;
    Vec3 target;
  };

  std::unique_ptr<Sitter> current_sitter(std::optional<Side> pointing = {}) const {
    const std::optional<std::size_t> member = session.shown_member();
    const MemberSpec* const spec = find_named(session.study().crew, session.view.person);
    if (!member || spec == nullptr) return nullptr;
    StatedPosture stated = posture_of(session.study(), *spec);
    MemberSpec posed = *spec;
    if (pointing) {
      stated.hands[*pointing] = Grip::fingertip;
      posed.pins[arm_on(*pointing)].reset();
    }
    return std::make_unique<Sitter>(session, *member, posed, stated);
  }

  static Vec3 place_of(const Sitter& sitter, BodyPart handle, const Posture& posture) {
    return sitter.poser.place_of(handle, pose_of(sitter.stance().body->skeleton, posture), posture);
  }

  /// The handle under the pixel. Where handles overlap, the one nearer the camera is preferred.
  std::optional<BodyPart> handle_at(const Sitter& sitter, const Vec2& pixel) const {
    std::optional<BodyPart> found;
    double least = any_depth;
    for (const BodyPart handle : pose_handles) {
      const Vec3 place = place_of(sitter, handle, sitter.poser.held());
      const double apart = (view.pixel_of(place).value_or(Vec2::Constant(-1e6)) - pixel).norm();
      const double rank = apart - 10 * view.camera().towards_camera().dot(place);
      if (apart > handle_radius + 4 || rank >= least || !sitter.poser.can_drag(handle)) continue;
      least = rank;
      found = handle;
    }
    return found;
  }

  DrawList faults_of(const Sitter& sitter, const Posture& posture, const Pose& pose) const {
    const PoseFaults faults = sitter.poser.faults_of(posture, pose);
    DrawList list{.is_dark = session.view.is_dark};
    for (const Joint joint : faults.at_limit)
      list.markers.push_back({pose[joint].translation, Verdict::unsolved, "at its limit"});
    for (const auto& [bone, found] : faults.collisions)
      list.markers.push_back(
          {found.point, Verdict::fail,
           fmt::format("{} in {}", spaced(region_of(bone)), sitter.run->world().name_of(found.part))});
    if (faults.off_balance)
      list.markers.push_back({centre_of_mass(sitter.stance().body->masses, pose), Verdict::fail, "off balance"});
    if (!held_ || held_->handle == BodyPart::gaze) return list;
    const Segment miss{sitter.poser.place_of(held_->handle, pose, posture), held_->target};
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

  std::optional<Held> held_;
  std::optional<BodyPart> lit_;
};

}  // namespace

std::unique_ptr<Tool> make_pose_tool(Session& session, SceneView& view) {
  return std::make_unique<PoseTool>(session, view);
}

}  // namespace crewfit
