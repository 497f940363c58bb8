#include <fmt/format.h>

#include "app/gui/view/tool.h"
#include "app/render/qt_support.h"
#include "reach/volume/reach_sampler.h"
#include "report/wording/wording.h"

namespace crewfit {
namespace {

/// Makes the shown person reach for the point under the pointer, using the cheapest reach strategy.
class ProbeTool final : public Tool {
 public:
  using Tool::Tool;

  std::string hint() const override {
    return "Point at a surface, or at the slice, to see how it is reached. Shift: with the other hand.";
  }

  void hover(const Pointer& pointer) override {
    const std::optional<std::size_t> member = session.shown_member();
    if (!member || !session.run().compiled.omissions.empty()) return;
    const Stance& stance = session.run().assessment.stances[*member];
    std::vector<AllowedCollision> contacts;
    const std::optional<Vec3> point = point_under(pointer, stance, contacts);
    posture_.reset();
    words_.clear();
    if (point) try_point(stance, *point, contacts, pointer.keys.testFlag(Qt::ShiftModifier));
    pixel_ = pointer.pixel;
    run_ = session.builder().shared_run();
    member_ = *member;
    view.refresh();
    view.refresh_overlay();
  }

  void click(const Pointer& pointer) override { hover(pointer); }

  void adjust(ViewOptions& options) const override {
    if (posture_ && run_ == session.builder().shared_run() && options.member == member_)
      options.postures[member_] = *posture_;
  }

  void paint(QPainter& painter) const override {
    if (!words_.empty()) paint_tag(painter, to_qt(pixel_), words_);
  }

 private:
  /// The point on the slice or surface under the pointer; failing those, on the view plane through the upper chest.
  std::optional<Vec3> point_under(const Pointer& pointer, const Stance& stance,
                                  std::vector<AllowedCollision>& contacts) const {
    const std::optional<Pick> hit = pick(view.list(), pointer.ray, false);
    if (const auto& slice = session.view.look.slice) {
      const Vec3 normal = Vec3::Unit(slice->first);
      const std::optional<Vec3> on = point_on_plane(pointer.ray, normal * slice->second, normal);
      if (on && (!hit || hit->part < 0 || (*on - pointer.ray.from).norm() < (hit->point - pointer.ray.from).norm()))
        return on;
    }
    if (!hit || hit->part < 0)
      return point_on_plane(pointer.ray, stance.pose[Joint::vt1].translation,
                            (pointer.ray.to - pointer.ray.from).normalized());
    contacts.push_back({hit->part, any_depth});
    return hit->point;
  }

  void try_point(const Stance& stance, const Vec3& point, std::span<const AllowedCollision> contacts,
                 bool with_the_other) {
    const double to_the_left =
        (heading_of(stance.figure.posture) * Vec3::UnitY()).dot(point - stance.pose[Joint::vt1].translation);
    ReachTerms terms{.limb = (to_the_left > 0) != with_the_other ? VolumeLimb::left_hand : VolumeLimb::right_hand};
    for (const VolumeRequest& request : session.run().compiled.volumes)
      if (!request.combination && session.view.volumes.size() == 1 && session.view.volumes.front() == request.name)
        terms = request.terms;
    terms.is_quick = false;
    std::vector<Strategy> strategies = session.run().compiled.strategies;
    std::erase_if(strategies, [&](const Strategy& one) { return one.is_seated == !stance.figure.seat; });
    const ReachSampler sampler(stance, strategies, terms);
    const Probe probe = sampler.cheapest_at(point, contacts);
    const PlanFailure why{probe.sample.cause, probe.sample.part, {}, probe.sample.distance.value_or(0.0F)};
    words_ = spaced(volume_limb_names[index_of(terms.limb)]) + ": ";
    if (probe.sample.is_inside) {
      posture_ = probe.posture;
      words_ += fmt::format("{}, effort {:.2f}", spaced(probe.strategy->name), probe.sample.effort);
    } else {
      words_ += probe.strategy ? failure_text(session.run().world(), why, session.view.units) : "too far";
    }
  }

  std::shared_ptr<const StudyRun> run_;
  std::size_t member_ = 0;
  std::optional<Posture> posture_;
  std::string words_;
  Vec2 pixel_ = Vec2::Zero();
};

}  // namespace

std::unique_ptr<Tool> make_probe_tool(Session& session, SceneView& view) {
  return std::make_unique<ProbeTool>(session, view);
}

}  // namespace crewfit
