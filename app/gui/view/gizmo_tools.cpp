#include <fmt/format.h>

#include <QPainter>

#include "app/gui/view/session_view.h"
#include "app/gui/view/tool.h"
#include "app/gui/widgets/number_field.h"
#include "app/render/qt_support.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

constexpr double arm_in_pixels = 78;
constexpr double grab_in_pixels = 9;
/// The index of the centre handle, which moves in the horizontal plane. Handles 0 to 2 are x, y and z.
constexpr Eigen::Index middle = 3;

/// The transform gizmo's element, pivot, axes and enabled handles.
struct Gizmo {
  Element element;
  Transform place;
  Vec3 pivot;
  Quat axes = Quat::Identity();
  std::array<bool, 4> handles{true, true, true, true};
  std::optional<Seat> seat;  ///< Set for a seated person, whose gizmo slides the seat.
  Vec2 seat_position = Vec2::Zero();

  Vec3 direction(Eigen::Index axis) const { return axes * Vec3::Unit(axis); }
};

class GizmoTool final : public Tool {
 public:
  GizmoTool(Session& open_session, SceneView& its_view, bool turns) : Tool(open_session, its_view), turns_(turns) {}

  std::string hint() const override {
    const std::optional<Gizmo> gizmo = current_gizmo();
    if (!gizmo)
      return turns_ ? "Select an object or a standing person to turn."
                    : "Select an object, a control or a person to move.";
    if (gizmo->seat)
      return gizmo->handles[0] || gizmo->handles[2] ? "Drag an arrow to slide the seat along its travel."
                                                    : "This seat has no travel; give it some in its properties.";
    return turns_ ? "Drag a ring, or click one to type an angle."
                  : "Drag an arrow, or click one to type a distance. The middle slides over the ground.";
  }

  bool press(const Pointer& pointer) override {
    const std::optional<Gizmo> gizmo = current_gizmo();
    const std::optional<Eigen::Index> handle = gizmo ? handle_at(*gizmo, pointer.pixel) : std::nullopt;
    if (handle) drag_ = {*gizmo, *handle, pointer, session.new_gesture()};
    return handle.has_value();
  }

  void drag(const Pointer& pointer) override {
    if (!drag_ || (!drag_->has_moved && (pointer.pixel - drag_->from.pixel).norm() < 4)) return;
    drag_->has_moved = true;
    drag_->now = pointer.pixel;
    const double step = turns_ ? session.view.snap_angle : session.view.snap_length;
    const bool snaps = session.view.snaps != pointer.keys.testFlag(Qt::ControlModifier);
    const Vec3 amounts = turns_ ? turn_to(pointer) : travel_to(pointer);
    drag_->amounts = snaps ? Vec3((amounts / step).array().round() * step) : amounts;
    apply(session, drag_->gizmo, turns_, drag_->amounts, drag_->gesture);
  }

  void release(const Pointer& pointer) override {
    if (!drag_) return;
    const DragState held = *std::exchange(drag_, std::nullopt);
    if (!held.has_moved && held.handle != middle) ask_for_amount(held, pointer.pixel);
    if (held.has_moved && held.handle == middle && held.gizmo.element.kind == Element::Kind::member)
      if (const PlacedSeat* const seat =
              seat_at(session.layout(), no_part, held.gizmo.place.translation + held.amounts))
        session.edit(
            "Seat " + held.gizmo.element.name,
            [&](Study& study) { sit_down(*find_named(study.crew, held.gizmo.element.name), seat->name); },
            held.gesture);
    view.refresh_overlay();
  }

  bool cancel() override {
    if (!drag_) return false;
    if (drag_->has_moved && session.history().undo_label() == label_of(drag_->gizmo, turns_) &&
        !drag_->amounts.isZero())
      session.undo();
    drag_.reset();
    return true;
  }

  void hover(const Pointer& pointer) override {
    const std::optional<Gizmo> gizmo = current_gizmo();
    const std::optional<Eigen::Index> handle = gizmo ? handle_at(*gizmo, pointer.pixel) : std::nullopt;
    if (std::exchange(hovered_, handle) != handle) view.refresh_overlay();
  }

  void paint(QPainter& painter) const override {
    const std::optional<Gizmo> gizmo = turns_ && drag_ ? drag_->gizmo : current_gizmo();
    for (Eigen::Index handle = 0; gizmo && handle <= middle; ++handle) {
      const QPolygonF outline = outline_of(*gizmo, handle);
      if (outline.isEmpty()) continue;
      const bool is_lit = (drag_ ? drag_->handle : hovered_) == handle;
      const QColor plain = handle == middle ? QColor(250, 250, 250) : axis_colour(handle);
      paint_handle(painter, outline, is_lit ? QColor(255, 190, 30) : plain);
    }
    if (drag_ && drag_->has_moved) paint_tag(painter, to_qt(drag_->now), amounts_text());
  }

 private:
  struct DragState {
    Gizmo gizmo;
    Eigen::Index handle;
    Pointer from;
    std::uint64_t gesture;
    bool has_moved = false;
    Vec2 now = Vec2::Zero();
    Vec3 amounts = Vec3::Zero();  ///< Metres along, or radians about, each of the gizmo's axes.
  };

  std::optional<Gizmo> seat_gizmo(const Element& element) const {
    const std::optional<std::size_t> index = session.shown_member();
    if (turns_ || !index || !session.run().world().crew[*index].seat) return std::nullopt;
    const PlacedSeat& seat = session.layout().seats[*session.run().world().crew[*index].seat];
    const Vec2 position = find_named(session.study().crew, element.name)
                              ->seat_position.value_or(session.run().assessment.frame.figures[*index].seat_position);
    return Gizmo{element,
                 {},
                 seat.world_from_seat * seat.seat.sit_point + seat.shift(position),
                 seat.world_from_seat.rotation,
                 {seat.seat.travel_x.width() > 0, false, seat.seat.travel_z.width() > 0, false},
                 seat.seat,
                 position};
  }

  std::optional<Gizmo> current_gizmo() const {
    Element element = session.selection();
    if (element.kind == Element::Kind::part) element = {Element::Kind::object, element.owner};
    const std::optional<Transform> place = place_of(session.study(), element);
    const bool is_person = element.kind == Element::Kind::member;
    if (!place) return is_person ? seat_gizmo(element) : std::nullopt;
    if (turns_ && element.kind == Element::Kind::site) return std::nullopt;
    Gizmo gizmo{element, *place, place->translation};
    if (turns_) gizmo.handles = {!is_person, !is_person, true, false};
    // A mesh's origin may be far outside it. If so, pivot on the centre of its bounds.
    const ObjectSpec* const object =
        element.kind == Element::Kind::object ? find_named(session.solved_study().objects, element.name) : nullptr;
    if (object && object->mesh)
      if (const Box bounds = bounds_of(session, element);
          bounds.exteriorDistance(world_from_object(session.solved_study(), element.name).translation) > 0.05)
        gizmo.pivot = *place * inverse(world_from_object(session.solved_study(), element.name)) * Vec3(bounds.center());
    return gizmo;
  }

  /// A handle's polyline in pixels: one point for the centre, two for an arrow, many for a ring. Empty if unusable.
  QPolygonF outline_of(const Gizmo& gizmo, Eigen::Index handle) const {
    const Camera& camera = view.camera();
    const double depth =
        camera.orthographic ? camera.distance : camera.towards_camera().dot(camera.position() - gizmo.pivot);
    const double arm = arm_in_pixels * 2 * camera.half_height() / view.extent().y() * depth / camera.distance;
    if (!gizmo.handles[static_cast<std::size_t>(handle)] || depth <= 0) return {};
    const double facing = std::abs(camera.towards_camera().dot(gizmo.direction(std::min<Eigen::Index>(handle, 2))));
    if ((turns_ || handle == middle) ? facing < 0.08 : facing > 0.98) return {};
    QPolygonF outline;
    const auto add = [&](const Vec3& offset) {
      outline << to_qt(view.pixel_of(gizmo.pivot + offset * arm).value_or(Vec2::Zero()));
    };
    if (handle == middle) {
      add(Vec3::Zero());
    } else if (!turns_) {
      add(gizmo.direction(handle) * 0.2);
      add(gizmo.direction(handle));
    }
    for (int step = 0; turns_ && step <= 48; ++step)
      add(from_rotation_vector(gizmo.direction(handle) * (2 * pi * step / 48)) * gizmo.direction((handle + 1) % 3));
    return outline;
  }

  std::optional<Eigen::Index> handle_at(const Gizmo& gizmo, const Vec2& pixel) const {
    const auto flat = [](const QPointF& point) { return Vec3(point.x(), point.y(), 0); };
    const Vec3 at(pixel.x(), pixel.y(), 0);
    std::optional<Eigen::Index> found;
    double least = grab_in_pixels;
    for (Eigen::Index handle = 0; handle <= middle; ++handle) {
      const QPolygonF outline = outline_of(gizmo, handle);
      for (qsizetype i = 0; i < outline.size(); ++i) {
        const double apart =
            (nearest_point(Segment{flat(outline[std::max<qsizetype>(i - 1, 0)]), flat(outline[i])}, at) - at).norm();
        if (apart < least) found = handle;
        least = std::min(least, apart);
      }
    }
    return found;
  }

  static void paint_handle(QPainter& painter, const QPolygonF& outline, const QColor& colour) {
    for (const QPen& pen : {QPen(QColor(20, 24, 30, 130), 5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin),
                            QPen(colour, 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin)}) {
      painter.setPen(pen);
      painter.setBrush(colour);
      painter.drawPolyline(outline);
      if (outline.size() == 1) painter.drawEllipse(outline[0], 5, 5);
      if (outline.size() != 2) continue;
      const QLineF unit = QLineF(outline[0], outline[1]).unitVector();
      const QPointF along(unit.dx(), unit.dy());
      const QPointF across(-unit.dy(), unit.dx());
      painter.drawPolygon(QPolygonF(
          {outline[1] + along * 4, outline[1] - along * 7 + across * 4, outline[1] - along * 7 - across * 4}));
    }
  }

  Vec3 travel_to(const Pointer& pointer) const {
    const Gizmo& gizmo = drag_->gizmo;
    const Vec3 along = gizmo.direction(std::min<Eigen::Index>(drag_->handle, 2));
    // An arrow is dragged in the plane that contains it and most nearly faces the camera.
    const Vec3 normal =
        drag_->handle == middle ? along : Vec3(along.cross(view.camera().towards_camera()).cross(along).normalized());
    const std::optional<Vec3> from = point_on_plane(drag_->from.ray, gizmo.pivot, normal);
    const std::optional<Vec3> to = point_on_plane(pointer.ray, gizmo.pivot, normal);
    if (!from || !to) return drag_->amounts;
    if (drag_->handle == middle) return {to->x() - from->x(), to->y() - from->y(), 0};
    return Vec3::Unit(drag_->handle) * along.dot(*to - *from);
  }

  Vec3 turn_to(const Pointer& pointer) const {
    const Vec3& pivot = drag_->gizmo.pivot;
    const Vec3 axis = drag_->gizmo.direction(drag_->handle);
    const std::optional<Vec3> from = point_on_plane(drag_->from.ray, pivot, axis);
    const std::optional<Vec3> to = point_on_plane(pointer.ray, pivot, axis);
    if (!from || !to) return drag_->amounts;
    return Vec3::Unit(drag_->handle) *
           std::atan2(axis.dot((*from - pivot).cross(*to - pivot)), (*from - pivot).dot(*to - pivot));
  }

  std::string amounts_text() const {
    const auto length = [&](Eigen::Index axis) {
      return fmt::format("{} {}", "xyz"[axis], format_length(drag_->amounts[axis], session.view.units));
    };
    if (turns_) return fmt::format("{:.1f}°", degrees(drag_->amounts.sum()));
    return drag_->handle == middle ? length(0) + ", " + length(1) : length(drag_->handle);
  }

  static std::string label_of(const Gizmo& gizmo, bool turns) {
    return gizmo.seat ? "Slide the seat of " + gizmo.element.name : (turns ? "Turn " : "Move ") + gizmo.element.name;
  }

  static void apply(Session& open, const Gizmo& gizmo, bool turns, const Vec3& amounts, std::uint64_t gesture) {
    const Transform change =
        turns ? translation(gizmo.pivot) * Transform{from_rotation_vector(amounts)} * translation(-gizmo.pivot)
              : translation(amounts);
    const auto move = [&](Study& study) {
      if (!gizmo.seat) move_to(study, gizmo.element, change * gizmo.place);
      MemberSpec* const member = gizmo.seat ? find_named(study.crew, gizmo.element.name) : nullptr;
      if (member)
        member->seat_position = gizmo.seat->within_travel(
            ((gizmo.seat_position + Vec2(amounts.x(), amounts.z())) * 1e4).array().round() / 1e4);
    };
    open.edit(label_of(gizmo, turns), move, gesture);
  }

  void ask_for_amount(const DragState& held, const Vec2& pixel) {
    auto* const field =
        new NumberField(session, turns_ ? Quantity::angle() : Quantity::length(),
                        fmt::format("{} {}", turns_ ? "Turn about" : "Move along", "xyz"[held.handle]), &view);
    field->entered = [&open = session, held, turns = turns_](double amount) {
      apply(open, held.gizmo, turns, Vec3::Unit(held.handle) * amount, 0);
    };
    field->show_once_at(to_qt(pixel).toPoint() + QPoint(12, 12));
  }

  bool turns_;
  std::optional<DragState> drag_;
  std::optional<Eigen::Index> hovered_;
};

}  // namespace

std::unique_ptr<Tool> make_move_tool(Session& session, SceneView& view) {
  return std::make_unique<GizmoTool>(session, view, false);
}
std::unique_ptr<Tool> make_turn_tool(Session& session, SceneView& view) {
  return std::make_unique<GizmoTool>(session, view, true);
}

}  // namespace crewfit
