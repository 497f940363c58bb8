#include "app/gui/view/viewport.h"

#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>

#include "app/gui/view/session_view.h"
#include "app/render/qt_support.h"
#include "core/io/json.h"
#include "study/edit/placement.h"

namespace crewfit {

Viewport::Viewport(Session& session) : session_(session), tool_(make_tool(tool_kind_, session, *this)) {
  setObjectName("viewport");
  setMouseTracking(true);
  setAcceptDrops(true);
  setFocusPolicy(Qt::StrongFocus);
  session.watch(this, [this] { session_changed(); });
}

void Viewport::session_changed() {
  if (std::exchange(opening_seen_, session_.open_count()) != session_.open_count()) {
    session_.view.volumes.clear();
    use(ToolKind::select);
    look_from(Viewpoint::oblique);
  }
  if (session_.selection().kind == Element::Kind::volume) {
    std::vector<std::string> chosen;
    for (const Element& element : session_.all_selected())
      if (element.kind == Element::Kind::volume && std::ranges::count(chosen, element.name) == 0)
        chosen.push_back(element.name);
    if (std::exchange(session_.view.volumes, chosen) != chosen) {
      session_.view.envelopes = true;
      session_.notify();
    }
  }
  if (frames_when_ready_ && session_.is_current()) {
    frames_when_ready_ = false;
    show_addition();
  }
  if (std::exchange(selection_seen_, session_.selection()) != session_.selection()) show_selection();
  refresh();
}

/// The first thing in a study gets the usual view. After that the camera stays, unless what was added is out of sight.
void Viewport::show_addition() {
  const Study& study = session_.study();
  if (study.objects.size() + study.crew.size() <= 1) {
    look_from(Viewpoint::oblique);
    frame_selection();
    return;
  }
  const Box bounds = bounds_of(session_, session_.selection());
  const std::optional<Vec2> pixel = bounds.isEmpty() ? std::nullopt : pixel_of(bounds.center());
  if (!pixel || (pixel->array() < 0).any() || (pixel->array() > extent().array()).any()) frame(bounds);
}

void Viewport::show_selection() {
  if (tool_kind_ == ToolKind::pose && session_.selection().kind == Element::Kind::check) use(ToolKind::select);
  if (const TaskOutcome* const outcome = outcome_of(session_, session_.selection());
      outcome != nullptr && outcome->failure) {
    if (tool_kind_ != ToolKind::task) use(ToolKind::select);
    session_.view.time = outcome->end;
    session_.notify();
  }
}

void Viewport::use(ToolKind kind) {
  tool_->cancel();
  tool_kind_ = kind;
  // The other tools edit the study's starting state, so leave the timeline.
  if (kind != ToolKind::select && kind != ToolKind::task) session_.view.time.reset();
  tool_ = make_tool(kind, session_, *this);
  setCursor(kind >= ToolKind::seat ? Qt::CrossCursor : Qt::ArrowCursor);
  if (kind == ToolKind::pose && session_.shown_member()) session_.select({Element::Kind::member, session_.view.person});
  session_.notify();
}

void Viewport::escape() {
  if (tool_->cancel())
    session_.notify();
  else if (tool_kind_ != ToolKind::select)
    use(ToolKind::select);
  else
    session_.select({});
}

DrawList Viewport::describe() {
  ViewOptions options = view_options_of(session_);
  tool_->adjust(options);
  if (is_first_person()) options.cut_away = options.envelopes = false;
  drawn_run_ = session_.builder().shared_run();
  const bool wants_envelopes = std::exchange(options.envelopes, false);
  DrawList list = session_.builder().describe(options, camera());
  if (wants_envelopes)
    envelopes_.add(list);
  else
    envelopes_.stop();
  if (session_.view.envelopes && !session_.view.scores && !is_first_person())
    std::ranges::copy(session_.view.live_envelopes, std::back_inserter(list.items));
  std::ranges::copy(session_.view.ghosts.items, std::back_inserter(list.items));
  std::ranges::copy(session_.view.ghosts.dimensions, std::back_inserter(list.dimensions));
  return list;
}

void Viewport::paint_over(QPainter& painter) {
  if (session_.study().objects.empty() && session_.study().crew.empty())
    painter.drawText(rect().adjusted(0, 0, 0, -height() / 2), Qt::AlignCenter,
                     session_.is_opening() ? "Opening…" : "Drop a CAD or mesh file here, or start from the Add menu.");
  if (is_making_envelopes())
    painter.drawText(rect().adjusted(0, 0, -10, -8), Qt::AlignRight | Qt::AlignBottom, "Refining the reach volumes…");
  tool_->paint(painter);
}

void Viewport::look_from(Viewpoint viewpoint) {
  if (viewpoint == Viewpoint::eyes && !session_.shown_member()) {
    session_.refuse("Add a person to see through their eyes.");
    return;
  }
  ViewOptions options = view_options_of(session_);
  options.envelopes = false;
  Camera camera = session_.builder().camera_for(options, viewpoint, extent().x() / extent().y());
  if (viewpoint != Viewpoint::eyes && !options.check) camera.distance *= 1.1;
  camera.orthographic |= stays_orthographic && viewpoint != Viewpoint::eyes;
  set_camera(camera);
}

void Viewport::frame(const Box& bounds) {
  if (bounds.isEmpty()) return;
  Camera moved = camera();
  moved.field_of_view = Orbit{}.field_of_view;
  std::vector<Vec3> corners;
  add_corners(grown(bounds, 0.05), corners);
  moved.frame(corners, extent().x() / extent().y());
  set_camera(moved);
}

void Viewport::frame_selection() {
  Box bounds = bounds_of(session_, session_.selection());
  if (bounds.isEmpty())
    for (const DrawList::Item& item : list().items)
      if (item.part != no_part) bounds.extend(item.placed_bounds());
  frame(bounds);
}

void Viewport::show_view(const ViewSpec& saved) {
  const Camera wanted{saved.orbit};
  if (wanted.field_of_view <= radians(60)) session_.view.cut_away = saved.cut_away;
  session_.view.sections = saved.sections;
  session_.notify();
  set_camera(wanted);
}

ViewSpec Viewport::as_view(std::string name) const {
  Orbit orbit = camera();
  orbit.target = snapped(orbit.target, 1e4);
  orbit.yaw = std::remainder(orbit.yaw, 2 * pi);
  orbit.distance = rounded(orbit.distance, 4);
  for (double* const angle : {&orbit.yaw, &orbit.pitch, &orbit.field_of_view})
    *angle = radians(rounded(degrees(*angle), 2));
  return {std::move(name), orbit, session_.view.cut_away && !is_first_person(), session_.view.sections};
}

Vec3 Viewport::spot_in_view() const {
  const Vec3 near = snapped(camera().target, 20);
  return {near.x(), near.y(), session_.study().floor.value_or(near.z())};
}

Pointer Viewport::pointer_at(const QPointF& position, Qt::KeyboardModifiers keys) {
  // Tools look part ids up in the session's run, so the draw list must come from that run.
  if (drawn_run_ != session_.builder().shared_run()) refresh();
  return {from_qt(position), camera().ray_through(from_qt(position), extent()), keys};
}

void Viewport::mousePressEvent(QMouseEvent* event) {
  if (tool_has_mouse_) return;
  SceneView::mousePressEvent(event);
  tool_has_mouse_ =
      event->button() == Qt::LeftButton && tool_->press(pointer_at(event->position(), event->modifiers()));
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  if (tool_has_mouse_)
    tool_->drag(pointer_at(event->position(), event->modifiers()));
  else if (event->buttons() == Qt::NoButton)
    tool_->hover(pointer_at(event->position(), event->modifiers()));
  else
    SceneView::mouseMoveEvent(event);
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  if (std::exchange(tool_has_mouse_, false))
    tool_->release(pointer_at(event->position(), event->modifiers()));
  else if (!has_dragged())
    tool_->click(pointer_at(event->position(), event->modifiers()));
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
  const std::optional<Pick> hit = pick(list(), pointer_at(event->position(), {}).ray);
  mousePressEvent(event);
  if (!hit || tool_kind_ != ToolKind::select || is_first_person()) return;
  Camera centred = camera();
  if (!centred.orthographic) centred.distance = std::max(0.05, (centred.position() - hit->point).norm());
  centred.target = hit->point;
  set_camera(centred);
  // Swallow the release: the first click has already selected, and the view has moved since.
  tool_has_mouse_ = true;
}

void Viewport::leaveEvent(QEvent* /*event*/) { refresh_overlay(); }

void Viewport::dragEnterEvent(QDragEnterEvent* event) {
  event->setAccepted(event->mimeData()->hasFormat(person_mime_type));
}

void Viewport::dropEvent(QDropEvent* event) {
  const std::string name = event->mimeData()->data(person_mime_type).toStdString();
  const Pointer pointer = pointer_at(event->position(), {});
  const std::optional<Pick> hit = pick(list(), pointer.ray, false);
  const std::optional<Vec3> point = hit_or_floor(hit, pointer.ray, spot_in_view().z());
  if (!point || find_named(session_.study().crew, name) == nullptr) return;
  const PlacedSeat* const seat = seat_at(session_.layout(), hit ? hit->part : no_part, *point);
  session_.add((seat ? "Seat " : "Stand ") + name, [&](Study& study) {
    MemberSpec& member = *find_named(study.crew, name);
    if (seat) {
      sit_down(member, seat->name);
    } else {
      stand_up(study, member);
      member.position = snapped(*point, 1e3);
    }
    return Element{Element::Kind::member, name};
  });
}

}  // namespace crewfit
