// C3D, as "The C3D File Format: A Technical User Guide" of Motion Lab Systems lays it out: a header block, blocks of
// parameters, and then each frame's points and analogue samples.

#include <fmt/format.h>

#include <bit>
#include <istream>
#include <map>
#include <set>

#include "core/base/text.h"
#include "core/base/units.h"
#include "kinematics/formats/marker_trial.h"
#include "kinematics/formats/thinning.h"

namespace crewfit {
namespace {

constexpr std::size_t c3d_block = 512;

enum class Processor : std::uint8_t { intel = 84, dec = 85, mips = 86 };

/// Numbers in one processor's format. Bytes past the end read as zero.
struct C3dBytes {
  std::string_view bytes;
  Processor processor = Processor::intel;

  std::uint32_t byte(std::size_t at) const { return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0U; }
  int signed_byte(std::size_t at) const { return static_cast<int>(byte(at) ^ 0x80U) - 0x80; }
  std::uint32_t word(std::size_t at) const {
    return processor == Processor::mips ? byte(at) << 8U | byte(at + 1) : byte(at + 1) << 8U | byte(at);
  }
  float signed_word(std::size_t at) const { return static_cast<std::int16_t>(word(at)); }

  /// A DEC float has its high word first, and an exponent that is greater by two than IEEE's.
  float real(std::size_t at) const {
    if (processor == Processor::intel) return std::bit_cast<float>(word(at + 2) << 16U | word(at));
    return std::bit_cast<float>(word(at) << 16U | word(at + 2)) / (processor == Processor::dec ? 4.0F : 1.0F);
  }
  std::string_view part(std::size_t at, std::size_t size) const {
    return bytes.substr(std::min(at, bytes.size()), size);
  }
};

class C3dParameters {
 public:
  explicit C3dParameters(const C3dBytes& section) {
    std::map<int, std::string> groups;
    std::vector<std::tuple<int, std::string, Value>> found;
    for (std::size_t at = 4; section.byte(at) != 0;) {
      const auto length = static_cast<std::size_t>(std::abs(section.signed_byte(at)));
      const int group = section.signed_byte(at + 1);
      const std::string name = lower_case(trimmed(section.part(at + 2, length)));
      at += 2 + length;
      if (group < 0)
        groups[-group] = name;
      else
        found.emplace_back(group, name, value_at(section, at + 2));
      if (section.word(at) == 0) break;
      at += section.word(at);
    }
    for (auto& [group, name, value] : found) values_.try_emplace(groups[group] + ":" + name, std::move(value));
  }

  /// Counts are stored in words that are declared signed, and meant as unsigned.
  std::optional<double> number(const std::string& name, std::size_t index = 0) const {
    const auto found = values_.find(name);
    if (found == values_.end() || index >= found->second.numbers.size()) return std::nullopt;
    const double value = found->second.numbers[index];
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
  }

  /// A list of over 255 goes on in NAME2, NAME3 and so on.
  std::vector<std::string> texts(const std::string& name) const {
    std::vector<std::string> all;
    for (int piece = 1;; ++piece) {
      const auto found = values_.find(piece == 1 ? name : name + std::to_string(piece));
      if (found == values_.end()) return all;
      all.insert(all.end(), found->second.texts.begin(), found->second.texts.end());
    }
  }

 private:
  struct Value {
    std::vector<double> numbers;
    std::vector<std::string> texts;
  };

  static Value value_at(const C3dBytes& section, std::size_t at) {
    constexpr int text_type = -1;
    const int type = section.signed_byte(at);
    const std::size_t rank = section.byte(at + 1);
    const std::size_t first = at + 2 + rank;
    const std::size_t width = type == text_type && rank > 0 ? section.byte(at + 2) : std::abs(type);
    // Only a list of text is needed whole.
    std::size_t count = 1;
    for (std::size_t axis = type == text_type ? 1 : 0; axis < rank; ++axis)
      count = std::min<std::size_t>(count * section.byte(at + 2 + axis), type == text_type ? 255 : 2);
    Value value;
    for (std::size_t i = 0; i < count && first + (i + 1) * width <= section.bytes.size(); ++i) {
      const std::size_t place = first + i * width;
      const std::string_view text = section.part(place, width);
      if (type == text_type) value.texts.emplace_back(trimmed(decode_text(text.substr(0, text.find('\0')))));
      if (type == 1) value.numbers.push_back(section.byte(place));
      if (type == 2) value.numbers.push_back(section.word(place));
      if (type == 4) value.numbers.push_back(section.real(place));
    }
    return value;
  }

  std::map<std::string, Value> values_;
};

std::string bytes_from(std::istream& stream, std::size_t at, std::size_t count) {
  std::string bytes(count, '\0');
  stream.clear();
  stream.seekg(static_cast<std::streamoff>(at));
  stream.read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

/// The header's frame numbers stop at 65,535, and systems have three ways of stating a longer count. Empty if the file
/// needs one and has none.
std::optional<double> promised_frames(const C3dBytes& header, const C3dParameters& parameters) {
  constexpr double most_in_a_word = 65'535;
  const auto field = [&](const std::string& name) {
    return parameters.number(name).value_or(0) + (most_in_a_word + 1) * parameters.number(name, 1).value_or(0);
  };
  const double in_header = 1.0 + header.word(8) - header.word(6);
  const double longest =
      std::max({1 + field("trial:actual_end_field") - field("trial:actual_start_field"),
                parameters.number("point:long_frames").value_or(0), parameters.number("point:frames").value_or(0)});
  const bool has_overflowed = header.word(8) == most_in_a_word || in_header < 0;
  if (longest > most_in_a_word || (has_overflowed && longest > 1 && longest < most_in_a_word)) return longest;
  return has_overflowed ? std::nullopt : std::optional(in_header);
}

/// Each point's label, or an empty one for a result of a model.
std::vector<std::string> marker_labels(const C3dParameters& parameters, std::size_t count) {
  std::set<std::string> results;
  for (const char* const kind : {"angles", "forces", "moments", "powers", "scalars", "reactions", "modeled_markers"})
    for (const std::string& label : parameters.texts(fmt::format("point:{}", kind))) results.insert(label);
  std::vector<std::string> labels = parameters.texts("point:labels");
  labels.resize(count);
  for (std::string& label : labels)
    if (results.contains(label)) label.clear();
  return labels;
}

/// A negative residual says that the marker was not seen.
Vec3f c3d_point(const C3dBytes& frame, std::size_t index, float scale) {
  const auto value = [&](std::size_t i) {
    return scale < 0 ? frame.real(16 * index + 4 * i) : frame.signed_word(8 * index + 2 * i) * scale;
  };
  return value(3) < 0 ? unseen_point() : measured_point({value(0), value(1), value(2)});
}

}  // namespace

Result<MarkerTrial> parse_c3d(std::istream& bytes, const std::string& file, const LabelFilter& is_wanted) {
  const std::string first_block = bytes_from(bytes, 0, c3d_block);
  C3dBytes header{first_block};
  if (first_block.size() < c3d_block || header.byte(1) != 0x50 || header.byte(0) < 2)
    return Error{file, "byte 0", "this is not a C3D file, or it is cut off in its header"};
  const std::size_t parameters_at = (header.byte(0) - 1) * c3d_block;
  const std::string section = bytes_from(bytes, parameters_at, 512 * c3d_block);
  header.processor = static_cast<Processor>(C3dBytes{section}.byte(3));
  if (header.processor < Processor::intel || header.processor > Processor::mips)
    return Error{file, fmt::format("byte {}", parameters_at + 3), "the processor type is not Intel, DEC or MIPS"};
  const C3dParameters parameters({section, header.processor});

  const std::size_t points = header.word(2);
  const auto scale = static_cast<float>(parameters.number("point:scale").value_or(header.real(12)));
  const double rate = parameters.number("point:rate").value_or(header.real(20));
  if (points == 0) return Error{file, "byte 2", "it has no markers"};
  if (!std::isnormal(scale)) return Error{file, "POINT:SCALE", "the scale must not be zero"};
  if (!Range{0.1, 10'000}.contains(rate)) return Error{file, "POINT:RATE", "the rate must be from 0.1 to 10,000 Hz"};
  if (header.word(16) <= header.byte(0)) return Error{file, "byte 16", "the frames must come after the parameters"};
  const std::optional<double> promised = promised_frames(header, parameters);
  if (promised.value_or(0) > capture_frame_limit)
    return Error{file, "", fmt::format("there are more than {} frames", capture_frame_limit)};

  const std::vector<std::string> units = parameters.texts("point:units");
  MarkerTrial trial{.metres_per_unit = metres_per(units.empty() ? "mm" : lower_case(units[0]))};
  const Result<std::vector<std::size_t>> wanted =
      take_labels(marker_labels(parameters, points), is_wanted, file, trial);
  if (!wanted) return wanted.error();

  std::string frame((4 * points + header.word(4)) * (scale < 0 ? 4 : 2), '\0');
  const std::size_t frames_at = (header.word(16) - 1) * c3d_block;
  ThinnedFrames<std::vector<Vec3f>> frames;
  bytes.clear();
  bytes.seekg(static_cast<std::streamoff>(frames_at));
  while (static_cast<double>(frames.seen) < promised.value_or(capture_frame_limit) &&
         bytes.read(frame.data(), std::ssize(frame))) {
    std::vector<Vec3f> places(frames.wants_next() ? wanted->size() : 0);
    for (std::size_t i = 0; i < places.size(); ++i)
      places[i] = c3d_point({frame, header.processor}, (*wanted)[i], scale);
    frames.add(std::move(places));
  }
  if (static_cast<double>(frames.seen) < promised.value_or(0))
    trial.shortfall = {file, fmt::format("byte {}", frames_at + frames.seen * frame.size()),
                       fmt::format("the file is cut off here: it says that it has {:.0f} frames, and {} are whole",
                                   *promised, frames.seen)};
  if (frames.kept.empty()) return trial.shortfall.value_or(Error{file, "", "there are no frames to play"});
  trial.frames = std::move(frames.kept);
  trial.stride = frames.stride;
  trial.frame_seconds = static_cast<double>(frames.stride) / rate;
  return trial;
}

}  // namespace crewfit
