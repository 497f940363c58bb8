#include "app/gui/view/tool.h"

#include "app/render/markers.h"
#include "app/render/qt_support.h"
#include "study/edit/additions.h"

namespace crewfit {
namespace {

Element site_named(const Study& study, const std::string& control) {
  for (const ObjectSpec& object : study.objects)
    for (const SiteSpec& site : object.sites)
      if (object.name + "." + site.name == control) return {Element::Kind::site, site.name, object.name};
  return {};
}

}  // namespace

const DrawList::Marker* marker_at(const SceneView& view, const Vec2& pixel) {
  const DrawList::Marker* found = nullptr;
  double nearest = marker_radius + 1;
  for (const DrawList::Marker& marker : view.list().markers) {
    const std::optional<Vec2> at = view.pixel_of(marker.point);
    if ((!marker.check && !marker.control) || !at || (*at - pixel).norm() > nearest) continue;
    nearest = (*at - pixel).norm();
    found = &marker;
  }
  return found;
}

std::string Tool::hint() const { return "Click to select. Drag to orbit, right-drag to pan, double-click to centre."; }

void Tool::click(const Pointer& pointer) {
  const DrawList::Marker* const marker = marker_at(view, pointer.pixel);
  const std::optional<Pick> hit = pick(view.list(), pointer.ray);
  const bool adds = pointer.keys.testFlag(Qt::ControlModifier) && !session.selection().object().empty();
  if (marker && marker->check)
    session.select({.kind = Element::Kind::check, .index = session.run().compiled.check_specs[*marker->check]});
  else if (marker)
    session.select(site_named(session.solved_study(), session.layout().controls[*marker->control].name));
  else if (!hit)
    session.select({});
  else if (hit->part < 0)
    session.select({Element::Kind::member, session.run().world().name_of(hit->part)});
  else
    session.select(element_of(session.layout(), hit->part), adds ? session.all_selected() : std::vector<Element>{});
}

std::unique_ptr<Tool> make_tool(ToolKind kind, Session& session, SceneView& view) {
  constexpr std::array makers{make_move_tool, make_turn_tool,     make_pose_tool, make_seat_tool,  make_control_tool,
                              make_tape_tool, make_distance_tool, make_task_tool, make_probe_tool, make_split_tool};
  return kind == ToolKind::select ? std::make_unique<Tool>(session, view) : makers[index_of(kind) - 1](session, view);
}

std::optional<Vec3> point_on_plane(const Segment& ray, const Vec3& point, const Vec3& normal) {
  const Vec3 along = (ray.to - ray.from).normalized();
  if (std::abs(along.dot(normal)) < 0.04) return std::nullopt;
  return ray.from + along * (normal.dot(point - ray.from) / along.dot(normal));
}

std::optional<Vec3> hit_or_floor(const std::optional<Pick>& hit, const Segment& ray, double height) {
  return hit ? hit->point : point_on_plane(ray, Vec3(0, 0, height), Vec3::UnitZ());
}

void paint_tag(QPainter& painter, const QPointF& point, const std::string& text) {
  const QString words = to_qt(text);
  QRectF box(point + QPointF(14, 12), QSizeF(painter.fontMetrics().horizontalAdvance(words) + 14, 22));
  box.moveLeft(std::max(2.0, std::min(box.left(), painter.device()->width() - box.width() - 2)));
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(24, 28, 35, 225));
  painter.drawRoundedRect(box, 4, 4);
  painter.setPen(Qt::white);
  painter.drawText(box, Qt::AlignCenter, words);
}

const PlacedSeat* seat_at(const Layout& layout, PartId part, const Vec3& point) {
  if (part >= 0)
    if (const std::vector<std::size_t>& seats = layout.seats_of_assembly[layout.scene.part(part).assembly];
        seats.size() == 1)
      return &layout.seats[seats[0]];
  const PlacedSeat* nearest = nullptr;
  double least = 0.35;
  for (const PlacedSeat& seat : layout.seats) {
    const Vec3 apart = seat.world_from_seat * mix(seat.seat.sit_point, seat.seat.knee_point, 0.4) - point;
    if (apart.head<2>().norm() >= least || std::abs(apart.z()) > 1.0) continue;
    least = apart.head<2>().norm();
    nearest = &seat;
  }
  return nearest;
}

}  // namespace crewfit
