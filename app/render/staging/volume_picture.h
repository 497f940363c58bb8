#pragma once

#include "app/render/draw_list.h"
#include "report/pages/report.h"

namespace crewfit {

/// The drawable geometry of some reach volumes. It is slow to make, and cheap to add to a draw list.
struct VolumePicture {
  std::vector<DrawList::Item> items;
  std::map<PartId, DrawList::Item> painted;  ///< Meshes coloured by reach, which replace those parts.
  std::vector<DrawList::Marker> markers;
  std::vector<DrawList::LegendEntry> legend;

  void add_to(DrawList& list) const;
  void merge(const VolumePicture& other);
};

/// Draws one volume, without the slice.
VolumePicture picture_of(const World& world, const ReachVolume& volume, const VolumeLook& look);

/// Draws the slice plane. Each point is coloured by the cheapest strategy that reaches it, or by the least effort.
VolumePicture slice_of(const Volumes& volumes, const VolumeLook& look);

VolumePicture picture_of(const World& world, const Volumes& volumes, const VolumeLook& look);

}  // namespace crewfit
