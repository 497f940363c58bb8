#include "kinematics/skin/features.h"

namespace crewfit {
namespace {

double gaussian(double offset, double width) {
  const double t = offset / width;
  return std::abs(t) > 3 ? 0.0 : std::exp(-t * t);
}

/// A point of the head, in millimetres of an average head, from between the eyes.
struct FacePoint {
  FacePoint(const Body& body, const Vec3& point) {
    const Vec3& eye = body.skeleton.rest[Joint::l_eyeball_joint];
    const double scale = 120 / body.dimensions["mentonsellionlength"];
    ahead = (point.x() - eye.x()) * 197 / body.dimensions["headlength"];
    aside = std::abs(point.y()) * 1000;
    up = (point.z() - eye.z()) * scale;
    from_eye = aside - eye.y() * 1000;
    on_face = smooth_step(-35, -12, ahead);
  }

  double ahead;
  double aside;
  double up;
  double from_eye;
  double on_face;
};

/// Above zero where hair or a helmet covers the head.
double above_hairline(const FacePoint& p) {
  const double line = 58 - 40 * smooth_step(-5, -45, p.ahead) - 75 * smooth_step(-80, -150, p.ahead);
  return p.up - line;
}

double in_helmet(const FacePoint& p) { return smooth_step(-8, 8, p.up - (36 - 85 * smooth_step(-22, -60, p.ahead))); }

double nose_and_mouth(const FacePoint& p, double strength) {
  const double down_nose = smooth_step(12, -34, p.up);
  const double nose = (4 + 17 * down_nose) * smooth_step(-47, -35, p.up) * smooth_step(22, 4, p.up) *
                      gaussian(p.aside, 7.5 + 4.5 * down_nose);
  const double nostrils = 6.5 * gaussian(p.aside - 13, 6.5) * gaussian(p.up + 37, 6.5);
  const double lips = gaussian(p.aside, 21) * (4.5 * gaussian(p.up + 61, 5.5) + 4.5 * gaussian(p.up + 72, 5.5) -
                                               2.5 * gaussian(p.up + 66.5, 2.5));
  const double chin =
      4 * gaussian(p.aside, 22) * gaussian(p.up + 99, 11) - 2 * gaussian(p.aside, 20) * gaussian(p.up + 83, 5);
  const double cheeks = 3 * gaussian(p.aside - 45, 17) * gaussian(p.up + 26, 15);
  return strength * (nose + nostrils + chin) + lips + cheeks;
}

}  // namespace

Colour blend(const Colour& a, const Colour& b, double share) {
  const auto t = static_cast<float>(share);
  return {std::lerp(a.red, b.red, t), std::lerp(a.green, b.green, t), std::lerp(a.blue, b.blue, t), a.alpha};
}

Vec3 sculpt_head(const Body& body, const Vec3& point) {
  const FacePoint p(body, point);
  const Vec3& eye = body.skeleton.rest[Joint::l_eyeball_joint];
  Vec3 moved = point;
  if (p.on_face > 0) {
    moved.x() += p.on_face * nose_and_mouth(p, body.sex == Sex::female ? 0.86 : 1.0) / 1000;
    // The lids lie on the eyeball, and part in an almond to show it.
    const double lids =
        eye.x() + eyeball_radius + 0.0012 - 2.2e-5 * p.from_eye * p.from_eye * (p.from_eye > 0 ? 1.2 : 0.5);
    moved.x() =
        std::lerp(moved.x(), lids, p.on_face * std::min(1.0, 1.35 * gaussian(p.from_eye, 18) * gaussian(p.up, 13)));
    moved.x() -= p.on_face * 0.0085 * gaussian(p.from_eye, 13) * gaussian(p.up + 0.5, 4.0);
  }
  const double ear = gaussian(p.ahead + 88 + 0.2 * p.up, 11) * smooth_step(-48, -34, p.up) * smooth_step(18, 6, p.up);
  moved.y() += std::copysign(0.013 * ear * smooth_step(40, 55, p.aside), point.y());
  if (body.kit.helmet > 0) {
    const Vec3 centre(body.shape.crown.x(), 0, std::min(point.z(), eye.z() + 0.02));
    moved = mix(moved, point + (point - centre).normalized() * body.kit.helmet, in_helmet(p));
  }
  moved.z() = std::min(moved.z(), body.shape.crown.z() + body.kit.helmet);
  return moved;
}

Vec3 sculpt_chest(const Body& body, const Vec3& point) {
  const Ring& chest = body.shape.trunk[5];
  const double height = point.z() - (chest.centre.z() - 0.03);
  const double aside = std::abs(point.y()) - 0.5 * chest.to_side.y();
  const double bulge = gaussian(aside, aside < 0 ? 0.085 : 0.055) * gaussian(height, height < 0 ? 0.048 : 0.075);
  return point + Vec3(body.shape.bust * bulge * smooth_step(0.0, 0.06, point.x() - chest.centre.x()), 0, 0);
}

Colour head_colour(const Body& body, const Vec3& point, Colour bare) {
  constexpr Colour hair{0.27F, 0.20F, 0.16F};
  constexpr Colour lips{0.69F, 0.43F, 0.39F};
  constexpr Colour helmet{0.88F, 0.89F, 0.90F};
  const FacePoint p(body, point);
  const double arch = 18 - 0.011 * (p.from_eye - 3) * (p.from_eye - 3);
  const double brow = p.on_face * gaussian(p.up - arch, 3.4) * smooth_step(27, 17, std::abs(p.from_eye - 2));
  const double mouth = p.on_face * gaussian(p.up + 66.5, 6.5) * smooth_step(28, 14, p.aside);
  const Colour face =
      blend(blend(bare, lips, mouth), hair, std::max(0.8 * brow, smooth_step(-14, 14, above_hairline(p))));
  return body.kit.helmet > 0 ? blend(face, helmet, in_helmet(p)) : face;
}

Mesh eyeball_mesh() {
  constexpr Colour pupil{0.03F, 0.03F, 0.04F};
  constexpr Colour iris{0.22F, 0.33F, 0.40F};
  constexpr Colour white{0.95F, 0.94F, 0.92F};
  constexpr std::array<std::pair<double, Colour>, 9> bands{{{0, pupil},
                                                            {11, pupil},
                                                            {13, iris},
                                                            {27, iris},
                                                            {30, white},
                                                            {55, white},
                                                            {90, white},
                                                            {135, white},
                                                            {180, white}}};
  constexpr std::uint32_t around = 16;
  Mesh mesh;
  for (const auto& [angle, colour] : bands)
    for (std::uint32_t i = 0; i < around; ++i) {
      const Vec3 direction = about_x(2 * pi * i / around) * (about_z(radians(angle)) * Vec3::UnitX());
      const auto own = static_cast<std::uint32_t>(mesh.positions.size());
      const std::uint32_t next = own - i + (i + 1) % around;
      mesh.positions.emplace_back((direction * eyeball_radius).cast<float>());
      mesh.normals.emplace_back(direction.cast<float>());
      mesh.colours.push_back(colour);
      if (angle > bands[1].first) mesh.triangles.push_back({own - around, next, next - around});
      if (angle > 0 && angle < 180) mesh.triangles.push_back({own - around, own, next});
    }
  return mesh;
}

}  // namespace crewfit
