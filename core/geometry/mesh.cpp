#include "core/geometry/mesh.h"

#include <map>
#include <numbers>

namespace crewfit {
namespace {

Mesh icosahedron() {
  Mesh mesh;
  for (int axis = 0; axis < 3; ++axis)
    for (const float one : {-1.0F, 1.0F})
      for (const float golden : {-std::numbers::phi_v<float>, std::numbers::phi_v<float>}) {
        Vec3f corner = Vec3f::Zero();
        corner[axis] = one;
        corner[(axis + 1) % 3] = golden;
        mesh.positions.push_back(corner.normalized());
      }
  // A face is any three mutual neighbours, wound outwards.
  const std::vector<Vec3f>& p = mesh.positions;
  const auto adjacent = [&](std::uint32_t a, std::uint32_t b) { return a != b && p[a].dot(p[b]) > 0.4F; };
  for (std::uint32_t a = 0; a < 12; ++a)
    for (std::uint32_t b = a + 1; b < 12; ++b)
      for (std::uint32_t c = a + 1; c < 12; ++c)
        if (adjacent(a, b) && adjacent(b, c) && adjacent(a, c) && p[a].cross(p[b]).dot(p[c]) > 0)
          mesh.triangles.push_back({a, b, c});
  return mesh;
}

}  // namespace

Triangle triangle_of(const Mesh& mesh, const TriangleIndices& corners) {
  const auto& [a, b, c] = corners;
  return {mesh.positions[a].cast<double>(), mesh.positions[b].cast<double>(), mesh.positions[c].cast<double>()};
}

Box bounds_of(const Mesh& mesh) {
  Eigen::AlignedBox3f bounds;
  for (const Vec3f& position : mesh.positions) bounds.extend(position);
  return mesh.positions.empty() ? Box() : bounds.cast<double>();
}

void smooth_normals(Mesh& mesh) {
  mesh.normals.assign(mesh.positions.size(), Vec3f::Zero());
  // Raw pointers stop the compiler from reloading each vector's data pointer after every store.
  const Vec3f* const points = mesh.positions.data();
  Vec3f* const normals = mesh.normals.data();
  for (const auto [a, b, c] : mesh.triangles) {
    const Vec3f normal = (points[b] - points[a]).cross(points[c] - points[a]);
    normals[a] += normal;
    normals[b] += normal;
    normals[c] += normal;
  }
  for (Vec3f& normal : mesh.normals) normal *= 1 / std::sqrt(normal.squaredNorm() + 1e-37F);
}

void append(Mesh& mesh, const Mesh& more) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  mesh.positions.insert(mesh.positions.end(), more.positions.begin(), more.positions.end());
  mesh.normals.insert(mesh.normals.end(), more.normals.begin(), more.normals.end());
  mesh.colours.insert(mesh.colours.end(), more.colours.begin(), more.colours.end());
  for (const auto& [a, b, c] : more.triangles) mesh.triangles.push_back({first + a, first + b, first + c});
}

Mesh transformed(Mesh mesh, const Transform& new_from_old, double scale) {
  const Mat3 turn = new_from_old.rotation.toRotationMatrix();
  for (Vec3f& position : mesh.positions)
    position = (turn * (position.cast<double>() * scale) + new_from_old.translation).cast<float>();
  for (Vec3f& normal : mesh.normals) normal = (turn * normal.cast<double>()).cast<float>();
  return mesh;
}

Mesh box_mesh(const Vec3& size, Colour colour) {
  Mesh mesh;
  for (int axis = 0; axis < 3; ++axis)
    for (const double side : {-1.0, 1.0}) {
      const Vec3 out = Vec3::Unit(axis) * side;
      const Vec3 u = Vec3::Unit((axis + 1) % 3);
      const Vec3 v = out.cross(u);
      const auto first = static_cast<std::uint32_t>(mesh.positions.size());
      for (const Vec3& corner : std::array<Vec3, 4>{out - u - v, out + u - v, out + u + v, out - u + v}) {
        mesh.positions.emplace_back(corner.cwiseProduct(size / 2).cast<float>());
        mesh.normals.emplace_back(out.cast<float>());
      }
      mesh.triangles.push_back({first, first + 1, first + 2});
      mesh.triangles.push_back({first, first + 2, first + 3});
    }
  mesh.colours.assign(mesh.positions.size(), colour);
  return mesh;
}

Mesh cylinder_mesh(double diameter, double height, Colour colour) {
  constexpr std::uint32_t sides = 64;
  Mesh mesh;
  for (std::uint32_t side = 0; side < sides; ++side) {
    const Vec3 out = about_z(2 * pi * side / sides) * Vec3::UnitX();
    // Each rim point twice: once for the wall, and once for the cap.
    for (const double end : {-1.0, 1.0})
      for (const Vec3& normal : {out, Vec3(0, 0, end)}) {
        mesh.positions.emplace_back(((out * diameter + Vec3(0, 0, end * height)) / 2).cast<float>());
        mesh.normals.emplace_back(normal.cast<float>());
      }
    const std::uint32_t here = 4 * side;
    const std::uint32_t next = 4 * ((side + 1) % sides);
    mesh.triangles.insert(mesh.triangles.end(), {{here, next, next + 2}, {here, next + 2, here + 2}});
    if (here != 0 && next != 0)
      mesh.triangles.insert(mesh.triangles.end(), {{1, next + 1, here + 1}, {3, here + 3, next + 3}});
  }
  mesh.colours.assign(mesh.positions.size(), colour);
  return mesh;
}

Mesh sphere_mesh(int levels, Colour colour) {
  Mesh mesh = icosahedron();
  for (int level = 0; level < levels; ++level) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> midpoints;
    const auto midpoint = [&](std::uint32_t a, std::uint32_t b) {
      const auto [entry, is_new] = midpoints.try_emplace(std::minmax(a, b), mesh.positions.size());
      if (is_new) mesh.positions.push_back((mesh.positions[a] + mesh.positions[b]).normalized());
      return entry->second;
    };
    std::vector<TriangleIndices> finer;
    for (const auto& [a, b, c] : mesh.triangles) {
      const std::uint32_t ab = midpoint(a, b);
      const std::uint32_t bc = midpoint(b, c);
      const std::uint32_t ca = midpoint(c, a);
      finer.insert(finer.end(), {{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}});
    }
    mesh.triangles = std::move(finer);
  }
  mesh.normals = mesh.positions;
  mesh.colours.assign(mesh.positions.size(), colour);
  return mesh;
}

}  // namespace crewfit
