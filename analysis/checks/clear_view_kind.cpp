#include <fmt/format.h>

#include "analysis/checks/evaluator.h"
#include "analysis/vision/sightlines.h"
#include "core/io/json_schema.h"
#include "core/io/keys.h"

namespace crewfit {
namespace {

/// In metres: about how far a windscreen is from the eyes. The outline is drawn there, and angles count as lengths
/// there.
constexpr double outline_distance = 0.6;

struct ClearViewTerms {
  std::vector<Vec2> outline;  ///< Degrees to the right, and up.
  double share = 1.0;
  bool mirrors = false;

  bool operator==(const ClearViewTerms&) const = default;
};

std::vector<Vec2> read_outline(const JsonReader& in) {
  std::vector<Vec2> corners;
  for (const JsonReader& corner : in.elements()) {
    const std::vector<JsonReader> angles = corner.elements();
    if (angles.size() == 2)
      corners.emplace_back(angles[0].number_in({-180, 180}), angles[1].number_in({-90, 90}));
    else
      corner.fail("expected [degrees to the right, degrees up]");
  }
  if (corners.size() < 3 || corners.size() > 500) in.fail("an outline has from 3 to 500 corners");
  return corners;
}

void clear_view_keys(Keys& keys, CheckSpec& check) {
  auto& terms = check.terms.as<ClearViewTerms>();
  keys["clear_view"]
      .required()
      .means("The corners of an outline, each in degrees to the right and up")
      .custom(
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

/// The centres of the cells of a 2 degree grid that are inside the outline, by the even-odd rule.
std::vector<Vec2> directions_within(std::span<const Vec2> outline) {
  std::vector<Vec2> inside;
  for (int up = -89; up < 90; up += 2) {
    std::vector<double> crossings;
    for (std::size_t i = 0; i < outline.size(); ++i)
      if (const Vec2 &from = outline[i], &to = outline[(i + 1) % outline.size()]; (from.y() > up) != (to.y() > up))
        crossings.push_back(std::lerp(from.x(), to.x(), (up - from.y()) / (to.y() - from.y())));
    for (int right = -179; right < 180 && !crossings.empty(); right += 2)
      if (std::ranges::count_if(crossings, [&](double at) { return at < right; }) % 2 == 1)
        inside.emplace_back(right, up);
  }
  return inside;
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
  const Sightlines lines(stance, evaluator.world().layout->scene);
  const Quat heading = heading_of(stance.figure.posture);
  const double side = terms.mirrors && sits_on_the_right(evaluator.world(), evaluator.member()) ? 1.0 : -1.0;
  const auto direction_of = [&](const Vec2& angles) -> Vec3 {
    return heading * about_z(side * radians(angles.x())) * about_y(-radians(angles.y())) * Vec3::UnitX();
  };
  const Vec3 eyes = point_between_eyes(stance.pose);
  const std::vector<Vec2> cells = directions_within(terms.outline);
  // The head turns to look, so the eyes stand across each line of sight. One eye that sees past a post is enough.
  const double half_apart = (stance.pose[Joint::l_eyeball_joint].translation - eyes).norm();
  const auto occluder = [&](const Vec3& from, const Vec2& cell) {
    const Vec3 way = direction_of(cell);
    const Vec3 across = half_apart * Vec3::UnitZ().cross(way).normalized();
    const auto hit_from = [&](const Vec3& eye) { return lines.first_along({eye, eye + Sightlines::outside * way}); };
    return hit_from(from + across) ? hit_from(from - across) : std::nullopt;
  };
  const auto hidden_from = [&](const Vec3& from) {
    return static_cast<double>(
        std::ranges::count_if(cells, [&](const Vec2& cell) { return occluder(from, cell).has_value(); }));
  };
  std::map<PartId, int> hidden_by;
  double hidden = 0.0;
  for (const Vec2& cell : cells)
    if (const std::optional<SurfaceHit> hit = occluder(eyes, cell)) {
      ++hidden_by[hit->part];
      ++hidden;
    }
  double perimeter = 0.0;
  CheckResult result{.target = eyes, .posture = stance.figure.posture};
  for (std::size_t i = 0; i <= terms.outline.size(); ++i) {
    const Vec2& corner = terms.outline[i % terms.outline.size()];
    result.line.emplace_back(eyes + outline_distance * direction_of(corner));
    if (i > 0) perimeter += (corner - terms.outline[i - 1]).norm();
  }
  // The margin is the width of a band round the outline, whose area is what is to spare. A cell is 4 square degrees.
  const double per_cell = radians(4 / perimeter);
  const auto count = static_cast<double>(cells.size());
  const double spare = (1 - terms.share) * count - hidden;
  result.verdict = spare > -1e-9 ? Verdict::pass : Verdict::fail;
  result.margin = std::copysign(std::max(std::abs(spare) * per_cell, radians(0.01)), spare + 1e-9);
  Vec3 gradient = Vec3::Zero();
  for (const Vec3& axis : {Vec3(heading * Vec3::UnitX()), Vec3(Vec3::UnitZ())})
    gradient += axis * (hidden - hidden_from(eyes + 0.02 * axis)) * per_cell * outline_distance / 0.02;
  result.unobstructed = result.linear_margin = {result.margin * outline_distance, gradient};
  result.sighting = Sighting{.share = 1 - hidden / count, .limit = "share"};
  if (hidden > 0)
    result.blocking_part = std::ranges::max_element(hidden_by, {}, &std::pair<const PartId, int>::second)->first;
  if (result.verdict == Verdict::fail) result.cause = Cause::blocked;
  return result;
}

}  // namespace

extern constexpr CheckKind clear_view_kind{
    .key = "clear_view",
    .unit = MarginUnit::angle,
    .blocked = "hidden by",
    .keys = clear_view_keys,
    .suggest =
        [](CheckSpec& check, const std::string&) {
          check.name = "clear view";
          check.terms.as<ClearViewTerms>().outline = {{-20, -10}, {20, -10}, {20, 10}, {-20, 10}};
        },
    .fault = [](const Check& check) -> std::string_view {
      return directions_within(check.terms.as<ClearViewTerms>().outline).empty()
                 ? "the outline is too small; it is judged every 2 degrees"
                 : "";
    },
    .evaluate = evaluate_clear_view,
    .name = [](const Check&, const std::string&) { return std::string("clear view"); },
    .requirement_text =
        [](const Check& check, Units) {
          return fmt::format("a view outside over {:g}% of an outline", 100 * check.terms.as<ClearViewTerms>().share);
        },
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
