#include "core/import/weld.h"

#include <algorithm>
#include <bit>
#include <span>

namespace crewfit {
namespace {

/// Compares bits, so that NaN equals itself. Otherwise the hash table would fill up.
template <typename T>
bool same_bits(const T& one, const T& other) {
  return std::ranges::equal(std::as_bytes(std::span(&one, 1)), std::as_bytes(std::span(&other, 1)));
}

}  // namespace

Welder::Welder(std::size_t most_corners) : slots_(std::bit_ceil(most_corners + most_corners / 3 + 2), UINT32_MAX) {}

std::uint32_t Welder::corner(const Vec3f& position, const Vec3f& normal, const Colour& colour) {
  std::uint64_t hash = 0;
  for (const float value : {position.x(), position.y(), position.z(), normal.x(), normal.y(), colour.red}) {
    hash = (hash ^ std::bit_cast<std::uint32_t>(value)) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32U;
  }
  for (;; ++hash) {
    std::uint32_t& slot = slots_[hash & (slots_.size() - 1)];
    if (slot == UINT32_MAX) {
      slot = static_cast<std::uint32_t>(mesh.positions.size());
      mesh.positions.push_back(position);
      mesh.normals.push_back(normal);
      mesh.colours.push_back(colour);
      return slot;
    }
    if (same_bits(mesh.positions[slot], position) && same_bits(mesh.normals[slot], normal) &&
        same_bits(mesh.colours[slot], colour))
      return slot;
  }
}

}  // namespace crewfit
