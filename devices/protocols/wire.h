#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace crewfit {

/// Reads numbers in a fixed byte order. Past the end it returns zeros, and `is_complete` becomes false.
struct WireReader {
  std::string_view bytes;
  std::endian order = std::endian::big;
  bool is_complete = true;

  std::string_view take(std::size_t count) {
    is_complete = is_complete && count <= bytes.size();
    const std::string_view taken = is_complete ? bytes.substr(0, count) : std::string_view();
    bytes.remove_prefix(taken.size());
    return taken;
  }
  std::uint64_t unsigned_int(std::size_t size) {
    const std::string_view taken = take(size);
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < taken.size(); ++i)
      value = value << 8U | static_cast<std::uint8_t>(taken[order == std::endian::big ? i : size - 1 - i]);
    return value;
  }
  std::int32_t int32() { return static_cast<std::int32_t>(static_cast<std::uint32_t>(unsigned_int(4))); }
  double float32() { return std::bit_cast<float>(static_cast<std::uint32_t>(unsigned_int(4))); }
  double float64() { return std::bit_cast<double>(unsigned_int(8)); }
};

struct WireWriter {
  std::string bytes;
  std::endian order = std::endian::big;

  void unsigned_int(std::uint64_t value, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i)
      bytes += static_cast<char>(value >> (8 * (order == std::endian::big ? size - 1 - i : i)) & 0xFFU);
  }
  void int32(std::int64_t value) { unsigned_int(static_cast<std::uint64_t>(value), 4); }
  void float32(double value) { unsigned_int(std::bit_cast<std::uint32_t>(static_cast<float>(value)), 4); }
  void float64(double value) { unsigned_int(std::bit_cast<std::uint64_t>(value), 8); }
  void pad_to(std::size_t multiple) { bytes.resize((bytes.size() + multiple - 1) / multiple * multiple); }
};

}  // namespace crewfit
