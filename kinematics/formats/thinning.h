#pragma once

#include <vector>

namespace crewfit {

/// The most frames that a capture's file may have: over two hours at 240 Hz.
constexpr std::size_t capture_frame_limit = 2'000'000;

/// Collects a file's frames in bounded memory. Whenever it has too many, it drops every second one.
template <typename Frame>
struct ThinnedFrames {
  static constexpr std::size_t most_kept = 250'000;

  std::vector<Frame> kept;
  std::size_t stride = 1;
  std::size_t seen = 0;

  /// Whether the next frame would be kept, and so is worth decoding.
  bool wants_next() const { return seen % stride == 0; }

  void add(Frame frame) {
    if (wants_next()) kept.push_back(std::move(frame));
    ++seen;
    if (kept.size() <= most_kept) return;
    for (std::size_t i = 1; 2 * i < kept.size(); ++i) kept[i] = std::move(kept[2 * i]);
    kept.resize((kept.size() + 1) / 2);
    stride *= 2;
  }
};

}  // namespace crewfit
