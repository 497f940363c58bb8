#pragma once

#include "app/gui/session/session.h"
#include "app/render/staging/volume_picture.h"

namespace crewfit {

/// The reach volumes in the 3D view: the selected ones, or else those of the shown person's two hands. They are
/// computed coarse to fine on a worker thread, which restarts when anything that they depend on changes.
class LiveVolumes : public QObject {
 public:
  explicit LiveVolumes(Session& session);

  /// Adds the results so far to the list. The session notifies when there are more.
  void add(DrawList& list);

  void stop();
  bool is_working() const { return delay_.isActive() || worker_.is_running(); }

 private:
  void start();
  void take(std::size_t slot, const std::shared_ptr<const ReachVolume>& volume, VolumePicture picture,
            const VolumeLook& look);

  Session& session_;
  std::string wanted_key_;
  std::string started_key_;
  std::vector<std::string> names_;  ///< Identifies each slot's volume, which is kept until it is replaced.
  std::vector<VolumePicture> pictures_;
  VolumeLook look_;
  std::optional<VolumePicture> slice_;
  QTimer delay_;  ///< Defers the work until the view has been drawn.
  Worker worker_{session_.threads()};
};

}  // namespace crewfit
