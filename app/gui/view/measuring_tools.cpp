#include <fmt/format.h>

#include "app/gui/view/session_view.h"
#include "app/gui/view/tool.h"
#include "app/render/markers.h"
#include "app/render/qt_support.h"
#include "report/wording/wording.h"
#include "study/edit/additions.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

/// Makes a measure from two clicks: between two points for the tape, or else the least distance between two things.
class MeasuringTool final : public Tool {
 public:
  MeasuringTool(Session& open_session, SceneView& its_view, bool is_tape)
      : Tool(open_session, its_view), is_tape_(is_tape) {}

  std::string hint() const override {
    if (is_tape_)
      return first_ ? "Click the other end. Hold Shift to keep to one axis."
                    : "Click a point. It snaps to a corner near the pointer.";
    return first_ ? "Click the other thing."
                  : "Click a part, or a part of a body. Hold Shift for the whole object or person.";
  }

  void adjust(ViewOptions& options) const override {
    options.check.reset();
    options.envelopes = false;
  }

  void hover(const Pointer& pointer) override {
    under_ = end_at(pointer);
    view.refresh_overlay();
  }

  void click(const Pointer& pointer) override {
    const std::optional<End> end = end_at(pointer);
    session.notify();
    if (!end) return;
    if (!first_) {
      first_ = end;
      return;
    }
    session.view.measures = true;
    session.add("Measure", [&](Study& study) {
      const std::string name =
          unused_name(is_tape_ ? "tape" : first_->name + " to " + end->name, names_of(study.measures));
      study.measures.push_back({name, {first_->spec, end->spec}});
      return Element{Element::Kind::measure, name};
    });
    first_ = under_ = std::nullopt;
  }

  bool cancel() override { return std::exchange(first_, std::nullopt).has_value(); }

  void paint(QPainter& painter) const override {
    DrawList list{.is_dark = session.view.is_dark};
    for (const std::optional<End>& end : {first_, view.underMouse() ? under_ : std::nullopt})
      if (end) list.markers.push_back({.point = end->point, .label = end->name});
    if (is_tape_ && list.markers.size() == 2)
      list.dimensions.push_back({{first_->point, under_->point},
                                 format_length((under_->point - first_->point).norm(), session.view.units),
                                 measure_colour});
    paint_markers(painter, list, view.camera(), view.size());
  }

 private:
  struct End {
    EndSpec spec;
    Vec3 point;
    std::string name;
  };

  std::optional<End> point_at(const Pointer& pointer, const std::optional<Pick>& hit) const {
    const std::optional<double> floor = session.study().floor;
    std::optional<Vec3> point = floor ? point_on_plane(pointer.ray, {0, 0, *floor}, Vec3::UnitZ()) : std::nullopt;
    if (point && (*point - pointer.ray.from).dot(pointer.ray.to - *point) < 0) point.reset();
    if (hit)
      point = hit->part >= 0 && (view.pixel_of(hit->corner).value_or(Vec2::Zero()) - pointer.pixel).norm() < 8 &&
                      !view.list().is_cut_away(hit->corner)
                  ? hit->corner
                  : hit->point;
    // An axis-aligned orthographic view shows no depth, so keep the tape parallel to the image plane.
    const Vec3 normal = view.camera().towards_camera();
    if (first_ && view.camera().orthographic && normal.cwiseAbs().maxCoeff() > 0.9999)
      point = hit ? Vec3(*point - normal * normal.dot(*point - first_->point))
                  : point_on_plane(pointer.ray, first_->point, normal);
    if (!point) return std::nullopt;
    if (first_ && pointer.keys.testFlag(Qt::ShiftModifier)) {
      Eigen::Index axis = 0;
      (*point - first_->point).cwiseAbs().maxCoeff(&axis);
      point = first_->point + Vec3::Unit(axis) * (*point - first_->point)[axis];
    }
    const Vec3 tidy = snapped(*point, 1e4);
    return End{tidy, tidy};
  }

  std::string region_at(std::size_t member, const Vec3& point) const {
    const auto figure = std::ranges::find(view.list().items, part_for_member(member), &DrawList::Item::part);
    const StudyRun& run = session.run();
    const Mesh own = run.compiled.avatars.contains(member)
                         ? figure_mesh(run, member, run.assessment.posed.figures[member])
                         : *figure->mesh;
    const std::span<const Vec3f> skin = std::span(own.positions).first(skin_vertex_bones().size());
    const auto nearest =
        std::ranges::min_element(skin, {}, [&](const Vec3f& p) { return (p.cast<double>() - point).squaredNorm(); });
    return std::string(region_of(skin_vertex_bones()[static_cast<std::size_t>(nearest - skin.begin())]));
  }

  std::optional<End> end_at(const Pointer& pointer) const {
    const std::optional<Pick> hit = pick(view.list(), pointer.ray);
    if (is_tape_) return point_at(pointer, hit);
    if (!hit) return std::nullopt;
    const bool whole = pointer.keys.testFlag(Qt::ShiftModifier);
    if (hit->part >= 0) {
      const Scene::Part& part = session.layout().scene.part(hit->part);
      if (whole || part.name.empty()) return End{Reference{part.object}, hit->point, part.object};
      return End{reference_to(session.layout(), hit->part), hit->point, part.name};
    }
    const std::string who = session.run().world().name_of(hit->part);
    const std::string region =
        whole ? "" : region_at(static_cast<std::size_t>(part_for_member(0) - hit->part), hit->in_mesh);
    return End{BodyEnd{{who}, {region}}, hit->point, whole ? who : fmt::format("{}'s {}", who, spaced(region))};
  }

  bool is_tape_;
  std::optional<End> first_;
  std::optional<End> under_;
};

}  // namespace

std::unique_ptr<Tool> make_tape_tool(Session& session, SceneView& view) {
  return std::make_unique<MeasuringTool>(session, view, true);
}
std::unique_ptr<Tool> make_distance_tool(Session& session, SceneView& view) {
  return std::make_unique<MeasuringTool>(session, view, false);
}

}  // namespace crewfit
