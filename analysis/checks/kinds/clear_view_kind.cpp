#include <fmt/format.h>

#include "analysis/checks/evaluator.h"
#include "analysis/vision/obscuration.h"
#include "core/io/json_schema.h"
#include "core/io/keys.h"

namespace crewfit {
namespace {

/// In metres: about how far a windscreen is from the eyes. The outline is drawn there.
constexpr double outline_distance = 0.6;

struct ClearViewTerms {
  std::vector<Vec2> outline;  ///< Degrees to the right, and up.
  double share = 1.0;
  bool mirrors = false;

  bool operator==(const ClearViewTerms&) const = default;
};

bool crosses_itself(const std::vector<Vec2>& corners) {
  const auto side = [](const Vec2& from, const Vec2& to, const Vec2& point) {
    return (to - from).x() * (point - from).y() - (to - from).y() * (point - from).x();
  };
  for (std::size_t i = 0; i < corners.size(); ++i)
    for (std::size_t k = i + 2; k < corners.size(); ++k) {
      const auto [a, b, c, d] = std::array{corners[i], corners[i + 1], corners[k], corners[(k + 1) % corners.size()]};
      if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return true;
    }
  return false;
}

double perimeter_of(const std::vector<Vec2>& corners) {
  double length = 0.0;
  for (std::size_t i = 0; i < corners.size(); ++i) length += (corners[(i + 1) % corners.size()] - corners[i]).norm();
  return length;
}

/// By the shoelace formula.
double enclosed_area(const std::vector<Vec2>& corners) {
  double twice = 0.0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2& next = corners[(i + 1) % corners.size()];
    twice += corners[i].x() * next.y() - next.x() * corners[i].y();
  }
  return std::abs(twice) / 2;
}

std::vector<Vec2> read_outline(const JsonReader& in) {
  std::vector<Vec2> corners;
  for (const JsonReader& corner : in.elements()) {
    const std::vector<JsonReader> angles = corner.elements();
    if (angles.size() == 2)
      corners.emplace_back(angles[0].number_in({-180, 180}), angles[1].number_in({-90, 90}));
    else
      corner.fail("expected [degrees to the right, degrees up]");
  }
  if (corners.size() < 3 || corners.size() > 500)
    in.fail("an outline has from 3 to 500 corners");
  else if (crosses_itself(corners))
    in.fail("the outline crosses itself; give its corners in order round it");
  else if (enclosed_area(corners) < perimeter_of(corners) / 4)
    in.fail("the outline is too narrow to judge; it must be about a degree across");
  return corners;
}

void clear_view_keys(Keys& keys, CheckSpec& check) {
  auto& terms = check.terms.as<ClearViewTerms>();
  keys["clear_view"]
      .required()
      .label("Corners, °")
      .means("The corners of an outline, each in degrees to the right and up")
      .custom_with_row(
          terms.outline, [] { return schema::list(schema::list(schema::number({-180, 180}), 2)); }, read_outline,
          [](const std::vector<Vec2>& corners) {
            return Json::array_of(corners, [](const Vec2& corner) { return Json::array({corner.x(), corner.y()}); });
          });
  keys["share"]
      .label("Share in view")
      .means("The per cent of the outline that must be clear")
      .share(terms.share, {1, 100});
  keys["mirrors"]
      .label("Mirrored on the right")
      .means("For someone with another seat on their left only")
      .flag(terms.mirrors);
}

bool sits_on_the_right(const World& world, const Member& who) {
  if (!who.seat) return false;
  const Transform seat_from_world = inverse(world.layout->seats[*who.seat].world_from_seat);
  const auto has_neighbour = [&](double side) {
    return std::ranges::any_of(world.layout->seats, [&](const PlacedSeat& other) {
      const Vec3 place = seat_from_world * (other.world_from_seat * other.seat.sit_point) -
                         world.layout->seats[*who.seat].seat.sit_point;
      return std::abs(place.x()) < 0.5 && Range{0.3, 2.0}.contains(side * place.y());
    });
  };
  return has_neighbour(1) && !has_neighbour(-1);
}

CheckResult evaluate_clear_view(CheckEvaluator& evaluator, const Check& check, CheckDetail /*detail*/) {
  const auto& terms = check.terms.as<ClearViewTerms>();
  const Stance& stance = evaluator.context_of(check).stance;
  const Transform world_from_eye{heading_of(stance.figure.posture), point_between_eyes(stance.pose)};
  const double leftwards = terms.mirrors && sits_on_the_right(evaluator.world(), evaluator.member()) ? 1.0 : -1.0;
  ViewOutline outline = terms.outline;
  for (Vec2& corner : outline) corner.x() *= leftwards;
  const OutlineProjection projection(Sightlines(stance, evaluator.world().layout->scene), world_from_eye, outline);
  // The area to spare counts as the width of a band round the outline.
  const auto margin_of = [&](const Obscuration& seen) {
    return radians(seen.gap + ((1 - terms.share) * seen.area - seen.hidden) / perimeter_of(outline));
  };
  const Obscuration seen = projection.obscuration();
  const double margin = margin_of(seen);
  const bool passes = margin > 0;
  CheckResult result{.verdict = passes ? Verdict::pass : Verdict::fail,
                     .margin = passes ? std::max(margin, least_margin) : std::min(margin, -least_margin),
                     .cause = passes ? Cause::none : Cause::blocked,
                     .blocking_part = seen.part,
                     .target = world_from_eye.translation,
                     .posture = stance.figure.posture};
  result.sighting = Sighting{.share = 1 - seen.hidden / seen.area, .limit = "share"};
  for (std::size_t i = 0; i <= outline.size(); ++i) {
    const Vec2& corner = outline[i % outline.size()];
    result.line.push_back(
        world_from_eye * (about_z(radians(corner.x())) * about_y(-radians(corner.y())) * Vec3(outline_distance, 0, 0)));
  }
  // As a length, the margin is how far the eye could move before it is lost, to first order. A view that hardly changes
  // is taken to change as that of something 5 m away does.
  constexpr double step = 0.01;
  Vec3 gradient;
  for (Eigen::Index axis = 0; axis < 3; ++axis)
    gradient[axis] = (margin_of(projection.obscuration(step * Vec3::Unit(axis))) - margin) / step;
  const double rate = std::max(gradient.norm(), 0.2);
  result.unobstructed = result.linear_margin = {result.margin / rate, world_from_eye.rotation * gradient / rate};
  return result;
}

std::string clear_view_requirement_text(const Check& check, Units /*units*/) {
  const auto& terms = check.terms.as<ClearViewTerms>();
  Eigen::AlignedBox2d bounds;
  for (const Vec2& corner : terms.outline) bounds.extend(corner);
  const auto angle = [](double value, std::string_view negative, std::string_view positive) {
    return fmt::format("{:g}° {}", std::abs(value), value < 0 ? negative : positive);
  };
  return fmt::format("a clear view over {:g}% of an outline from {} to {}, and from {} to {}{}", 100 * terms.share,
                     angle(bounds.min().x(), "left", "right"), angle(bounds.max().x(), "left", "right"),
                     angle(bounds.min().y(), "down", "up"), angle(bounds.max().y(), "down", "up"),
                     terms.mirrors ? ", mirrored for a right seat" : "");
}

}  // namespace

extern constexpr CheckKind clear_view_kind{
    .key = "clear_view",
    .menu = "Clear-view &outline check",
    .unit = MarginUnit::angle,
    .blocked = "hidden by",
    .keys = clear_view_keys,
    .suggest =
        [](CheckSpec& check, const std::string&) {
          check.name = "clear view";
          check.terms.as<ClearViewTerms>().outline = {{-20, -10}, {20, -10}, {20, 10}, {-20, 10}};
        },
    .evaluate = evaluate_clear_view,
    .name = [](const Check&, const std::string&) { return std::string("clear view"); },
    .requirement_text = clear_view_requirement_text,
    .failure_text =
        [](const World& world, const CheckResult& result) {
          return "too much is hidden, most of it by " + world.name_of(result.blocking_part);
        },
    .detail_text =
        [](const World&, const CheckResult& result, Units) {
          return result.sighting
                     ? fmt::format("{:.1f}% of the outline is clear.", std::floor(1000 * *result.sighting->share) / 10)
                     : std::string();
        },
    .add_results =
        [](Json& out, const World&, const Check&, const CheckResult& result) {
          if (result.sighting) out.add("visible", rounded(*result.sighting->share, 4));
        }};

}  // namespace crewfit
