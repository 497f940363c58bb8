#include "core/collision/containment.h"

#include <map>

namespace crewfit {

bool is_closed(const Mesh& mesh) {
  std::map<std::array<float, 3>, std::uint32_t> places;
  std::vector<std::uint32_t> welded;
  welded.reserve(mesh.positions.size());
  for (const Vec3f& position : mesh.positions)
    welded.push_back(
        places.try_emplace({position.x(), position.y(), position.z()}, static_cast<std::uint32_t>(welded.size()))
            .first->second);
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
  for (const TriangleIndices& triangle : mesh.triangles)
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t from = welded[triangle[i]];
      const std::uint32_t to = welded[triangle[(i + 1) % 3]];
      if (from != to) balance[std::minmax(from, to)] += from < to ? 1 : -1;
    }
  return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

bool contains(const Mesh& mesh, const Vec3& point) {
  // The winding number, from each face's solid angle (Van Oosterom and Strackee 1983).
  double angle = 0.0;
  for (const TriangleIndices& triangle : mesh.triangles) {
    const Vec3 a = (mesh.positions[triangle[0]].cast<double>() - point).normalized();
    const Vec3 b = (mesh.positions[triangle[1]].cast<double>() - point).normalized();
    const Vec3 c = (mesh.positions[triangle[2]].cast<double>() - point).normalized();
    angle += 2 * std::atan2(a.dot(b.cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
  }
  // The winding number is 1 inside a closed mesh. Testing it first usually avoids the slow `is_closed`.
  return angle / (4 * pi) > 0.99 && is_closed(mesh);
}

}  // namespace crewfit
