#pragma once

#include "app/gui/session/session.h"
#include "app/gui/view/scene_view.h"
#include "app/render/picking.h"

namespace crewfit {

struct Pointer {
  Vec2 pixel;
  Segment ray;
  Qt::KeyboardModifiers keys;
};

/// A mouse tool for the 3D view's left button. A press that it does not accept orbits the camera, or ends as a click.
class Tool {
 public:
  Tool(Session& open_session, SceneView& its_view) : session(open_session), view(its_view) {}
  virtual ~Tool() = default;

  /// What to do next, for the status bar.
  virtual std::string hint() const;

  /// Returns whether the tool handles the drag that may follow.
  virtual bool press(const Pointer& /*pointer*/) { return false; }
  virtual void drag(const Pointer& /*pointer*/) {}
  virtual void release(const Pointer& /*pointer*/) {}
  /// By default, selects what is under the pointer.
  virtual void click(const Pointer& pointer);
  virtual void hover(const Pointer& /*pointer*/) {}
  /// Abandons the operation in progress. Returns whether there was one.
  virtual bool cancel() { return false; }
  virtual void paint(QPainter& /*painter*/) const {}
  virtual void adjust(ViewOptions& /*options*/) const {}

 protected:
  Session& session;
  SceneView& view;
};

enum class ToolKind : std::uint8_t { select, move, turn, pose, seat, control, tape, distance, task, probe, split };

std::unique_ptr<Tool> make_move_tool(Session& session, SceneView& view);
std::unique_ptr<Tool> make_turn_tool(Session& session, SceneView& view);
std::unique_ptr<Tool> make_pose_tool(Session& session, SceneView& view);
std::unique_ptr<Tool> make_seat_tool(Session& session, SceneView& view);
std::unique_ptr<Tool> make_control_tool(Session& session, SceneView& view);
std::unique_ptr<Tool> make_split_tool(Session& session, SceneView& view);
std::unique_ptr<Tool> make_tape_tool(Session& session, SceneView& view);
std::unique_ptr<Tool> make_distance_tool(Session& session, SceneView& view);
std::unique_ptr<Tool> make_task_tool(Session& session, SceneView& view);
std::unique_ptr<Tool> make_handling_tool(Session& session, SceneView& view);
std::unique_ptr<Tool> make_probe_tool(Session& session, SceneView& view);
std::unique_ptr<Tool> make_tool(ToolKind kind, Session& session, SceneView& view);

/// The check or control marker under the pixel, or null.
const DrawList::Marker* marker_at(const SceneView& view, const Vec2& pixel);

/// Intersects the ray's infinite line with a plane. Empty if they are nearly parallel.
std::optional<Vec3> point_on_plane(const Segment& ray, const Vec3& point, const Vec3& normal);

/// The point that was hit, or else where the ray meets a floor at `height`.
std::optional<Vec3> hit_or_floor(const std::optional<Pick>& hit, const Segment& ray, double height);

/// Paints a short label beside a point.
void paint_tag(QPainter& painter, const QPointF& point, const std::string& text);

/// The seat that the part belongs to, or else the nearest seat close to the point. Null if there is none.
const PlacedSeat* seat_at(const Layout& layout, PartId part, const Vec3& point);

}  // namespace crewfit
