#pragma once

#include <string>

#include "devices/protocols/sample.h"

// Binary records with the output lists that `polhemus_start` asks for, in the transmitter's own axes.

namespace crewfit {

enum class PolhemusModel : std::uint8_t { fastrak, liberty };
constexpr std::array<std::string_view, 2> polhemus_model_names{"fastrak", "liberty"};

std::string polhemus_start(PolhemusModel model);
std::string polhemus_stop(PolhemusModel model);

std::string encode_polhemus(PolhemusModel model, const SensorSample& sample);

class PolhemusDecoder {
 public:
  explicit PolhemusDecoder(PolhemusModel model) : model_(model) {}

  /// There is no framing bit, so a record is recognised by its header, length, last byte and unit quaternion.
  void feed(std::string_view bytes, Readings& readings);

 private:
  bool decode(std::string_view record, Readings& readings) const;

  PolhemusModel model_;
  std::string waiting_;
  bool is_lost_ = false;
};

}  // namespace crewfit
