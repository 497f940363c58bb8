#pragma once

#include <array>
#include <span>

#include "core/collision/obstacles.h"

namespace crewfit {

/// The capsules of one limb that were lately found obstructed, and by which faces. A search tries many poses that
/// differ little, and a face that stopped one nearly always stops the next, which spares asking the whole scene.
class Suspects {
 public:
  static constexpr std::size_t most = 16;

  class Suspect {
   public:
    std::size_t index() const { return index_; }
    bool has_met_body() const { return has_met_body_; }

    /// The capsule with this axis is at least this deep in the scene.
    Penetration against_faces(const Segment& axis) const;

   private:
    friend Suspects;
    struct Face {
      Triangle triangle;
      double reach;  ///< The capsule's radius, less what the part yields.
      PartId part;
    };

    std::size_t index_ = 0;
    bool has_met_body_ = false;
    std::size_t faces_met_ = 0;
    std::array<Face, 3> faces_;
  };

  /// `found` is what the body's capsule of this index met. Its face is kept unless the limb may touch that part.
  void note(std::size_t index, const Penetration& found, const Segment& axis, bool keeps_face);

  std::size_t size() const { return size_; }

  /// The latest first.
  const Suspect& operator[](std::size_t rank) const { return slots_[order_[rank]]; }

 private:
  std::array<Suspect, most> slots_;
  std::array<std::size_t, most> order_{};
  std::size_t size_ = 0;
};

}  // namespace crewfit
