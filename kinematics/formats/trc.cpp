#include <fmt/format.h>

#include <istream>

#include "core/base/text.h"
#include "core/base/units.h"
#include "kinematics/formats/marker_trial.h"
#include "kinematics/formats/thinning.h"

namespace crewfit {
namespace {

class TrcParser {
 public:
  TrcParser(std::istream& text, const std::string& file) : text_(text), file_(file) {}

  Result<MarkerTrial> parse(const LabelFilter& is_wanted) {
    if (const Status read = read_header(is_wanted); !read) return read.error();
    while (next_line()) {
      // A last row with no line end may have been cut anywhere, even inside its last number.
      if (text_.eof() && (static_cast<double>(rows_ + 1) < promised_ || cells().size() < columns_)) break;
      if (const Status read = read_row(); !read) return read.error();
    }
    if (static_cast<double>(rows_) < promised_)
      trial_.shortfall = fault(fmt::format(
          "the file is cut off here: its header says that it has {:.0f} frames, and {} are whole", promised_, rows_));
    if (rows_ == 0) return trial_.shortfall.value_or(fault("there are no frames to play"));
    // Resampled files often keep their old rate in the header.
    const double timed = frames_.seen > 10 ? static_cast<double>(frames_.seen - 1) / times_.width() : rate_;
    trial_.frame_seconds = static_cast<double>(frames_.stride) / (timed > 1.1 * rate_ && timed < 1e4 ? timed : rate_);
    trial_.stride = frames_.stride;
    trial_.frames = std::move(frames_.kept);
    return std::move(trial_);
  }

 private:
  Error fault(std::string what) const { return {file_, fmt::format("line {}", line_number_), std::move(what)}; }

  bool next_line() {
    while (std::getline(text_, line_)) {
      ++line_number_;
      if (line_.find_first_not_of(" \t\r,;") != std::string::npos) return true;
    }
    return false;
  }

  /// With a separator, an empty cell is a marker that was not seen. With only spaces there can be none.
  std::vector<std::string_view> cells() const {
    if (separator_ == ' ') return words(line_);
    std::vector<std::string_view> all = split(line_, separator_);
    for (std::string_view& cell : all) cell = trimmed(cell);
    return all;
  }

  /// Writers pad the header with tabs and spaces as they please.
  std::vector<std::string> header_cells() {
    const std::size_t mark = line_.find_first_of("\t;,");
    separator_ = mark == std::string::npos ? ' ' : line_[mark];
    std::erase(line_, '"');
    std::vector<std::string> filled;
    for (const std::string_view cell : cells())
      if (!cell.empty()) filled.emplace_back(cell);
    return filled;
  }

  std::vector<std::string> header_words() {
    std::vector<std::string> all;
    for (const std::string& cell : header_cells())
      for (const std::string_view word : words(cell)) all.push_back(lower_case(word));
    return all;
  }

  static std::optional<double> number_of(std::string_view cell) {
    if (cell.find(',') == std::string_view::npos) return parse_number(cell);
    std::string pointed(cell);
    std::ranges::replace(pointed, ',', '.');
    return parse_number(pointed);
  }

  Status read_header(const LabelFilter& is_wanted) {
    std::vector<std::string> keys;
    while (std::ranges::count(keys, "datarate") == 0) {
      if (!next_line() || line_number_ > 20) return fault(R"(this is not a TRC file: no early line has "DataRate")");
      keys = header_words();
    }
    const std::vector<std::string> values = next_line() ? header_words() : std::vector<std::string>{};
    const auto value_of = [&](std::string_view key) {
      const auto at = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
      return at < std::min(keys.size(), values.size()) ? values[at] : "";
    };
    rate_ = number_of(value_of("datarate")).value_or(0);
    if (!Range{0.1, 10'000}.contains(rate_)) return fault("DataRate must be from 0.1 to 10,000 Hz");
    promised_ = number_of(value_of("numframes")).value_or(0);
    trial_.metres_per_unit = metres_per(value_of("units"));

    std::vector<std::string> labels = next_line() ? header_cells() : std::vector<std::string>{};
    if (labels.size() < 3 || !lower_case(labels[0]).starts_with("frame"))
      return fault(R"(expected "Frame#", "Time" and the markers' names)");
    labels.erase(labels.begin(), labels.begin() + 2);
    columns_ = 2 + 3 * labels.size();
    Result<std::vector<std::size_t>> wanted = take_labels(labels, is_wanted, file_, trial_);
    if (!wanted) return wanted.error();
    wanted_ = std::move(*wanted);
    return Done{};
  }

  Result<Vec3f> point_in(std::span<const std::string_view> row, std::size_t marker) const {
    Vec3f point = unseen_point();
    for (std::size_t axis = 0, at = 2 + 3 * marker; axis < 3 && at < row.size(); ++axis, ++at) {
      if (const std::optional<double> value = number_of(row[at]))
        point[static_cast<Eigen::Index>(axis)] = static_cast<float>(std::clamp(*value, -1e9, 1e9));
      else if (!row[at].empty() && !is_one_of(lower_case(row[at]), "nan -nan -nan(ind) -1.#ind na #n/a"))
        return fault(fmt::format(R"(expected a number, not "{}")", row[at].substr(0, 40)));
    }
    return measured_point(point);
  }

  Status read_row() {
    if (rows_ == 0 && lower_case(line_).find("x1") != std::string::npos) return Done{};
    std::vector<std::string_view> row = words(line_);
    if (separator_ != '\t' || row.size() != columns_) row = cells();
    while (!row.empty() && row.back().empty()) row.pop_back();
    if (row.size() > columns_ || (separator_ == ' ' && row.size() != columns_))
      return fault(fmt::format("this row has {} numbers, and its markers need {}", row.size(), columns_));
    const std::optional<double> time = row.size() < 2 ? std::nullopt : number_of(row[1]);
    if (!time) return fault("expected a frame's number and its time");
    if (rows_++ == 0) times_ = {*time, *time};
    const double frames_on = (*time - std::exchange(times_.high, *time)) * rate_;
    if (frames_on < 0) return fault("the time goes back here");
    if (static_cast<double>(frames_.seen) + std::max(frames_on, 1.0) > capture_frame_limit)
      return fault(fmt::format("there are more than {} frames", capture_frame_limit));
    // Rows that were left out are frames with no marker seen.
    for (auto left_out = static_cast<long>(frames_on + 0.25) - 1; left_out > 0; --left_out)
      frames_.add(std::vector(wanted_.size(), unseen_point()));
    std::vector<Vec3f> points(frames_.wants_next() ? wanted_.size() : 0);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Result<Vec3f> point = point_in(row, wanted_[i]);
      if (!point) return point.error();
      points[i] = *point;
    }
    frames_.add(std::move(points));
    return Done{};
  }

  std::istream& text_;
  const std::string& file_;
  std::string line_;
  std::size_t line_number_ = 0;
  char separator_ = '\t';
  double rate_ = 0.0;
  double promised_ = 0.0;
  std::size_t columns_ = 0;
  std::size_t rows_ = 0;
  Range times_;
  std::vector<std::size_t> wanted_;
  ThinnedFrames<std::vector<Vec3f>> frames_;
  MarkerTrial trial_;
};

}  // namespace

Result<MarkerTrial> parse_trc(std::istream& text, const std::string& file, const LabelFilter& is_wanted) {
  return TrcParser(text, file).parse(is_wanted);
}

}  // namespace crewfit
