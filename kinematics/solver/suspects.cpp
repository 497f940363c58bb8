#include "kinematics/solver/suspects.h"

#include "kinematics/solver/surroundings.h"

namespace crewfit {

Penetration Suspects::Suspect::against_faces(const Segment& axis) const {
  Penetration worst;
  for (const Face& face : std::span(faces_).first(std::min(faces_met_, faces_.size()))) {
    const double distance = std::sqrt(nearest_points(axis, face.triangle).squared_distance());
    if (face.reach - distance <= worst.depth) continue;
    worst.depth = face.reach - distance;
    worst.part = face.part;
    worst.passes_through = distance == 0;
    if (worst.passes_through) break;
  }
  return worst;
}

void Suspects::note(std::size_t index, const Penetration& found, const Segment& axis, bool keeps_face) {
  std::size_t rank = 0;
  while (rank < size_ && (*this)[rank].index_ != index) ++rank;
  const bool is_new = rank == size_;
  if (is_new && size_ < most) order_[rank] = size_++;
  rank = std::min(rank, most - 1);
  std::rotate(order_.data(), order_.data() + rank, order_.data() + rank + 1);

  Suspect& suspect = slots_[order_[0]];
  if (is_new) {
    suspect.index_ = index;
    suspect.has_met_body_ = false;
    suspect.faces_met_ = 0;
  }
  suspect.has_met_body_ |= found.part == own_body_part;
  if (!found.face || !keeps_face) return;
  const double reach = found.depth + (nearest_point(axis, found.point) - found.point).norm();
  suspect.faces_[suspect.faces_met_++ % suspect.faces_.size()] = {*found.face, reach, found.part};
}

}  // namespace crewfit
