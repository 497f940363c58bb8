#pragma once

#include <array>
#include <cstddef>

namespace crewfit {

template <typename Enum>
constexpr std::size_t index_of(Enum value) {
  return static_cast<std::size_t>(value);
}

/// An array with one element for each value of an enumeration.
template <typename Enum, typename T, std::size_t Size>
struct EnumArray {
  std::array<T, Size> items;

  constexpr T& operator[](Enum key) { return items[index_of(key)]; }
  constexpr const T& operator[](Enum key) const { return items[index_of(key)]; }
  constexpr auto begin() { return items.begin(); }
  constexpr auto end() { return items.end(); }
  constexpr auto begin() const { return items.begin(); }
  constexpr auto end() const { return items.end(); }
  bool operator==(const EnumArray&) const = default;
};

}  // namespace crewfit
