#include "app/gui/view/tool.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/markers.h"
#include "app/render/qt_support.h"
#include "core/scene/splitting.h"
#include "study/edit/additions.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

/// The base of the tools that pick a part. It labels the part under the pointer.
class PartTool : public Tool {
 public:
  using Tool::Tool;

  void adjust(ViewOptions& options) const override { options.envelopes = false; }

  void hover(const Pointer& pointer) override {
    const std::optional<Pick> hit = pick(view.list(), pointer.ray, false);
    under_ = hit ? session.run().world().name_of(hit->part) : "";
    pixel_ = pointer.pixel;
    view.refresh_overlay();
  }

  void paint(QPainter& painter) const override {
    if (!under_.empty() && view.underMouse()) paint_tag(painter, to_qt(pixel_), under_);
  }

 protected:
  /// Picks a part. Refuses if objects have moved since the last run, because the layout would be out of date.
  std::optional<Pick> part_at(const Pointer& pointer) {
    const auto same_place = [](const ObjectSpec& before, const ObjectSpec* now) {
      return now != nullptr && now->position == before.position && now->rotation == before.rotation &&
             now->mesh == before.mesh;
    };
    const auto has_stayed = [&](const ObjectSpec& before) {
      return same_place(before, find_named(session.study().objects, before.name));
    };
    if (session.is_current() || std::ranges::all_of(session.solved_study().objects, has_stayed))
      return pick(view.list(), pointer.ray, false);
    session.refuse("The scene is still being laid out; click again in a moment.");
    return std::nullopt;
  }

 private:
  std::string under_;
  Vec2 pixel_ = Vec2::Zero();
};

class SeatTool final : public PartTool {
 public:
  using PartTool::PartTool;

  std::string hint() const override {
    return pan_ ? "Now click the seat's back."
                : "Click the seat's pan. To see inside a cabin, add a section (X) or hide a part (H).";
  }

  void click(const Pointer& pointer) override {
    const std::optional<Pick> hit = part_at(pointer);
    session.notify();
    if (!hit) return;
    if (!pan_) {
      pan_ = hit;
      return;
    }
    session.add("Make a seat", [&](Study& study) -> Result<Element> {
      const Result<FoundSeat> found = find_seat(session.layout().scene, pan_->in_mesh, hit->in_mesh);
      if (!found) return found.error();
      for (const PlacedSeat& seat : session.layout().seats)
        if ((seat.world_from_seat * seat.seat.sit_point - found->world_from_seat.translation).norm() < 0.12)
          return Error{.what = "this is already the seat \"" + seat.name + "\""};
      return add_seat(study, session.layout(), *found);
    });
    pan_.reset();
  }

  bool cancel() override { return std::exchange(pan_, std::nullopt).has_value(); }

  void paint(QPainter& painter) const override {
    if (pan_)
      paint_markers(painter, {.markers = {{.point = pan_->point, .label = "pan"}}, .is_dark = session.view.is_dark},
                    view.camera(), view.size());
    PartTool::paint(painter);
  }

 private:
  std::optional<Pick> pan_;
};

class ControlTool final : public PartTool {
 public:
  using PartTool::PartTool;

  std::string hint() const override {
    return "Click each control where the hand or foot goes. Its grip is guessed from its name: see Properties.";
  }

  void click(const Pointer& pointer) override {
    if (const std::optional<Pick> hit = part_at(pointer))
      session.add("Make a control",
                  [&](Study& study) { return add_control(study, session.layout(), hit->part, hit->in_mesh, {}); });
  }
};

class SplitTool final : public PartTool {
 public:
  using PartTool::PartTool;

  std::string hint() const override {
    return "Click a loose piece to make it a part, or drag from the middle of a control until all of it is lit.";
  }

  bool press(const Pointer& pointer) override {
    middle_ = part_at(pointer);
    radius_ = 0.0;
    pressed_at_ = pointer.pixel;
    return middle_.has_value();
  }

  void drag(const Pointer& pointer) override {
    if (!middle_ || (radius_ == 0 && (pointer.pixel - pressed_at_).norm() < 4)) return;
    radius_ = (nearest_point(pointer.ray, middle_->point) - middle_->point).norm();
    view.refresh_overlay();
  }

  void release(const Pointer& /*pointer*/) override {
    const std::optional<Pick> hit = std::exchange(middle_, std::nullopt);
    if (!hit || hit->part < 0) return;
    // Keep the layout alive: a new run may replace it while the name dialog is open.
    const std::shared_ptr<const Layout> layout = session.run().world().layout;
    std::vector<std::string> taken(layout->scene.parts.size());
    std::ranges::transform(layout->scene.parts, taken.begin(), &Scene::Part::name);
    const std::string name = ask_for_name(&view, "Name the new part", unused_name("control", taken));
    if (name.empty()) return;
    session.select({});
    session.try_edit("Split off " + name, [&](Study& study) {
      return add_split(study, *layout, hit->part, hit->in_mesh, radius_ > 0 ? std::optional(radius_) : std::nullopt,
                       name);
    });
  }

  bool cancel() override { return std::exchange(middle_, std::nullopt).has_value(); }

  void paint(QPainter& painter) const override {
    PartTool::paint(painter);
    if (!middle_ || middle_->part < 0 || std::cmp_greater_equal(middle_->part, session.layout().scene.parts.size()))
      return;
    const Mesh& mesh = *session.layout().scene.part(middle_->part).mesh;
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(255, 170, 0, 110));
    for (const std::uint32_t triangle : triangles_within(mesh, middle_->in_mesh, radius_)) {
      QPolygonF corners;
      for (const std::uint32_t corner : mesh.triangles[triangle])
        if (const auto pixel = view.pixel_of(mesh.positions[corner].cast<double>() + middle_->point - middle_->in_mesh))
          corners << to_qt(*pixel);
      painter.drawPolygon(corners);
    }
  }

 private:
  std::optional<Pick> middle_;
  Vec2 pressed_at_ = Vec2::Zero();
  double radius_ = 0.0;
};

}  // namespace

std::unique_ptr<Tool> make_split_tool(Session& session, SceneView& view) {
  return std::make_unique<SplitTool>(session, view);
}
std::unique_ptr<Tool> make_seat_tool(Session& session, SceneView& view) {
  return std::make_unique<SeatTool>(session, view);
}
std::unique_ptr<Tool> make_control_tool(Session& session, SceneView& view) {
  return std::make_unique<ControlTool>(session, view);
}

}  // namespace crewfit
