#pragma once

#include "app/gui/session/session.h"
#include "app/render/staging/volume_picture.h"

namespace crewfit {

/// The volumes that the window shows: those of the study that were chosen, or else the shown person's two hands. They
/// are made on a thread of their own, from coarse to fine, and begun again when anything that they depend on changes.
class LiveVolumes : public QObject {
 public:
  explicit LiveVolumes(Session& session);
  ~LiveVolumes() override { stop(); }

  /// Adds what there is so far. The session notifies when there is more.
  void add(DrawList& list);

  void stop();
  bool is_working() const { return delay_.isActive() || worker_.joinable(); }

 private:
  void start();
  void take(std::size_t slot, const std::shared_ptr<const ReachVolume>& volume, VolumePicture picture,
            const VolumeLook& look);

  Session& session_;
  std::string wanted_;
  std::string begun_;
  std::vector<std::string> names_;  ///< Of what is in each slot. It stays until something newer comes.
  std::vector<VolumePicture> pictures_;
  VolumeLook look_;
  std::optional<VolumePicture> slice_;
  QTimer delay_;  ///< So that the picture is drawn first.
  std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
  std::jthread worker_;  ///< Last, so that it is joined before anything that it uses is destroyed.
};

}  // namespace crewfit
