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

/// What the left button does in the 3D view. A press that the tool does not take orbits, or ends as a click.
class Tool {
 public:
  Tool(Session& open_session, SceneView& its_view) : session(open_session), view(its_view) {}
  virtual ~Tool() = default;

  /// What to do next, for the status bar.
  virtual std::string hint() const;

  /// Returns whether the tool takes the drag that may follow.
  virtual bool press(const Pointer& /*pointer*/) { return false; }
  virtual void drag(const Pointer& /*pointer*/) {}
  virtual void release(const Pointer& /*pointer*/) {}
  /// Unless overridden, it selects.
  virtual void click(const Pointer& pointer);
  virtual void hover(const Pointer& /*pointer*/) {}
  /// Returns whether there was anything half done to give up.
  virtual bool cancel() { return false; }
  virtual void paint(QPainter& /*painter*/) const {}
  virtual void adjust(Showing& /*showing*/) const {}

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

/// Of a check or a control.
const DrawList::Marker* marker_at(const SceneView& view, const Vec2& pixel);

/// Where the ray's line meets a plane, unless it runs nearly along it.
std::optional<Vec3> point_on_plane(const Segment& ray, const Vec3& point, const Vec3& normal);

/// A few words on a plate, beside a point.
void paint_tag(QPainter& painter, const QPointF& point, const std::string& text);

/// The seat that this part is of, or else the nearest to the point, if one is near.
const PlacedSeat* seat_at(const Layout& layout, PartId part, const Vec3& point);

}  // namespace crewfit
