#include "behaviors/grasp/stability.h"

#include "core/base/units.h"

namespace crewfit {

namespace {

/// The characteristic length in metres. Torques are divided by it, to be comparable with forces.
constexpr double torque_scale = 0.05;

/// The torsional friction radius: two thirds of the radius of a pressed pad (an estimate).
constexpr double twisting_radius = 0.004;

/// The friction cone is approximated by an inscribed pyramid with this many edges.
constexpr int cone_edges = 8;

/// A grasp that needs more newtons of squeeze than this for each newton of disturbance counts as not closed.
constexpr double max_force_ratio = 400.0;

}  // namespace

GraspStability::GraspStability(std::span<const GraspContact> contacts, const Vec3& centre_of_mass, double friction) {
  for (const GraspContact& contact : contacts) {
    const auto add = [&](const Vec3& force, const Vec3& twist) {
      wrenches_.emplace_back() << force, ((contact.point - centre_of_mass).cross(force) + twist) / torque_scale;
    };
    const Vec3 aside = contact.push.unitOrthogonal() * friction;
    for (int i = 0; i < cone_edges; ++i)
      add(contact.push + from_rotation_vector(contact.push * (2 * pi * i / cone_edges)) * aside, Vec3::Zero());
    for (const double way : {-1.0, 1.0}) add(contact.push, contact.push * (way * friction * twisting_radius));
  }
}

/// Minimises the sum of normal forces by the big-M simplex method, from one artificial variable for each axis.
std::optional<double> GraspStability::least_push(const Wrench& wanted) const {
  constexpr double big_m = 1e6;
  const Wrench signs = wanted.unaryExpr([](double value) { return value < 0 ? -1.0 : 1.0; });
  Eigen::Matrix<double, 6, 6> inverse = signs.asDiagonal();
  Wrench costs = Wrench::Constant(big_m);
  // A small perturbation prevents cycling.
  Wrench amounts = wanted.cwiseAbs() + Wrench::LinSpaced(1e-9, 7e-9);
  for (int pass = 0; pass < 100 && !wrenches_.empty(); ++pass) {
    const Wrench prices = inverse.transpose() * costs;
    const Wrench& entering =
        *std::ranges::max_element(wrenches_, {}, [&](const Wrench& one) { return prices.dot(one); });
    if (prices.dot(entering) < 1 + 1e-5) break;
    const Wrench change = inverse * entering;
    const Wrench room = (change.array() > 1e-9).select(amounts.cwiseQuotient(change), any_depth);
    Eigen::Index leaving = 0;
    const double amount = room.minCoeff(&leaving);
    if (amount == any_depth) break;
    const Eigen::Matrix<double, 1, 6> row = inverse.row(leaving) / change[leaving];
    inverse -= change * row;
    inverse.row(leaving) = row;
    amounts -= change * amount;
    amounts[leaving] = amount;
    costs[leaving] = 1.0;
  }
  const double total = costs.dot(amounts);
  return total < max_force_ratio ? std::optional(total) : std::nullopt;
}

bool GraspStability::has_force_closure() const {
  // These seven wrenches positively span the wrench space.
  for (Eigen::Index i = 0; i < 6; ++i)
    if (!least_push(Wrench::Unit(i))) return false;
  return least_push(Wrench::Constant(-1).normalized()).has_value();
}

std::optional<double> GraspStability::squeeze_to_hold(const Vec3& weight) const {
  Wrench wanted = Wrench::Zero();
  wanted.head<3>() = -weight.normalized();
  const std::optional<double> push = least_push(wanted);
  return push ? std::optional(*push * weight.norm()) : std::nullopt;
}

double squeeze_available(const Body& body, const Grasp& grasp) {
  // For women: a 270 N grip or a 55 N pinch, doubled for the opposing contacts, and about two thirds of it sustained.
  constexpr double grip = 360.0;
  constexpr double pinch = 50.0;
  constexpr double for_each_finger = 22.0;
  const GraspType& type = *grasp.grasp_pose.type;
  const auto fingers = std::ranges::count(std::span(type.digits).subspan(1), false, &DigitAction::is_idle);
  const double women = type.opposition == Opposition::palm || type.opposition == Opposition::none
                           ? grip
                           : pinch + for_each_finger * static_cast<double>(fingers);
  return women * (body.sex == Sex::male ? 1.6 : 1.0);
}

double arm_force(const Body& body) {
  constexpr double kept_up = 0.75;
  return kept_up * body.strength[Exertion::elbow_flexion].peak / body.dimensions["forearmcenterofgriplength"];
}

}  // namespace crewfit
