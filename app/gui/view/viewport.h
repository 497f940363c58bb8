#pragma once

#include "app/gui/view/live_volumes.h"
#include "app/gui/view/tool.h"

namespace crewfit {

/// The MIME type for dragging a crew member's name.
constexpr const char* person_mime_type = "application/x-crewfit-person";

/// The main 3D view of the study. It passes mouse events to the active tool.
class Viewport : public SceneView {
 public:
  explicit Viewport(Session& session);

  void use(ToolKind kind);
  ToolKind tool_kind() const { return tool_kind_; }
  std::string hint() const { return tool_->hint(); }
  bool is_making_envelopes() const { return envelopes_.is_working(); }

  /// Cancels the operation in progress; failing that, returns to the Select tool; failing that, clears the selection.
  void escape();

  void look_from(Viewpoint viewpoint);
  /// Fits the camera to the selection, or to everything if nothing is selected.
  void frame_selection();
  void frame(const Box& bounds);
  /// Brings what was just added into view, once the current edits have been run.
  void frame_when_ready() { frames_when_ready_ = true; }

  void show_view(const ViewSpec& saved);
  ViewSpec as_view(std::string name) const;

  /// The point on the floor below the camera's target, where new objects are placed.
  Vec3 spot_in_view() const;

 protected:
  DrawList describe() override;
  void paint_over(QPainter& painter) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  Pointer pointer_at(const QPointF& position, Qt::KeyboardModifiers keys);
  void session_changed();
  void show_addition();
  void show_selection();

  Session& session_;
  LiveVolumes envelopes_{session_};
  ToolKind tool_kind_ = ToolKind::select;
  std::unique_ptr<Tool> tool_;
  std::shared_ptr<const StudyRun> drawn_run_;
  bool tool_has_mouse_ = false;
  bool frames_when_ready_ = false;
  int opening_seen_ = -1;
  Element selection_seen_;
};

}  // namespace crewfit
