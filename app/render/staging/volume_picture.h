#pragma once

#include "app/render/draw_list.h"
#include "report/pages/report.h"

namespace crewfit {

/// Some volumes, ready to be drawn. It is slow to make, and cheap to add to a picture.
struct VolumePicture {
  std::vector<DrawList::Item> items;
  std::map<PartId, DrawList::Item> painted;  ///< These take the place of the parts.
  std::vector<DrawList::Marker> markers;
  std::vector<DrawList::Key> legend;

  void add_to(DrawList& list) const;
  void take_in(const VolumePicture& other);
};

/// All but the slice.
VolumePicture picture_of(const World& world, const ReachVolume& volume, const VolumeLook& look);

/// Each point has the colour of the cheapest strategy that reaches it, or else of the least effort.
VolumePicture slice_of(const Volumes& volumes, const VolumeLook& look);

VolumePicture picture_of(const World& world, const Volumes& volumes, const VolumeLook& look);

}  // namespace crewfit
