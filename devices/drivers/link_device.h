#pragma once

#include "devices/drivers/device.h"
#include "devices/transport/link.h"

namespace crewfit {

/// Base class for a device that consists of one link and a decoder for its bytes.
class LinkDevice : public Device {
 public:
  Status open(const std::stop_token& /*stop*/) final {
    OpenedLink link = connect();
    if (!link) return link.error();
    link_ = std::move(*link);
    const std::string bytes = start_command();
    return bytes.empty() ? Done{} : link_->write(bytes);
  }

  Status poll(Readings& readings) final {
    const Result<std::string_view> bytes = link_->read(poll_seconds);
    if (!bytes) return bytes.error();
    return bytes->empty() ? Done{} : decode(*bytes, readings);
  }

  void close() final {
    if (link_ && !stop_command().empty()) std::ignore = link_->write(stop_command());
    link_.reset();
  }

 protected:
  virtual OpenedLink connect() = 0;
  virtual Status decode(std::string_view bytes, Readings& readings) = 0;
  virtual std::string start_command() const { return ""; }
  virtual std::string stop_command() const { return ""; }

 private:
  std::unique_ptr<Link> link_;
};

}  // namespace crewfit
