#include "core/scene/rig.h"

#include "core/scene/packing.h"

namespace crewfit {
namespace {

template <typename Archive, typename AnyRig>
void transfer_rig(Archive& archive, AnyRig& rig) {
  archive.size(rig.bones);
  for (auto& bone : rig.bones) {
    archive.list(bone.name);
    archive.value(bone.parent);
    archive.value(bone.bound);
  }
  archive.value(rig.metres_per_unit);
  transfer_mesh(archive, rig.skin);
  archive.list(rig.influences);
  archive.value(rig.frame_seconds);
  archive.list(rig.motion);
}

}  // namespace

std::string pack(const Rig& rig) { return packed(rig, transfer_rig<Packer, const Rig>); }

std::optional<Rig> unpack_rig(std::string_view bytes) { return unpacked<Rig>(bytes, transfer_rig<Unpacker, Rig>); }

}  // namespace crewfit
