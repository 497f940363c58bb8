#include "core/io/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "core/base/text.h"

namespace crewfit {
namespace {

/// A SAX handler that builds `Json` values, and finds their line numbers from the stream's position.
class Builder final : public nlohmann::json::json_sax_t {
 public:
  explicit Builder(const std::string& text) : text_(text), stream_(text) {}

  Result<Json> parse(const std::string& file) {
    if (!nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json, true, true))
      return Error{file, fmt::format("line {}", line_), failure_};
    return std::move(root_);
  }

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(static_cast<double>(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(static_cast<double>(value)); }
  bool number_float(number_float_t value, const string_t& /*spelling*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    catch_up();
    key_ = name;
    return open_.back().keys.insert(name).second || fail(fmt::format("the key \"{}\" is given twice", name));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    line_ = line_at(text_, position > 0 ? position - 1 : 0);
    if (trimmed(text_).empty()) return fail("the file is empty");
    if (position > text_.size()) return fail("the file ends in the middle; it may be cut off, or lack a bracket");
    const std::string_view before = trimmed(std::string_view(text_).substr(0, position - 1));
    if (before.ends_with(',') && (text_[position - 1] == '}' || text_[position - 1] == ']'))
      return fail("there is a comma before the closing bracket");
    const std::string message = error.what();
    if (message.find("backslash") != std::string::npos)
      return fail(R"(a backslash in text must be doubled; in a path, write / or \\)");
    const std::size_t dash = message.find(" - ");
    const std::size_t start = dash == std::string::npos ? message.find("] ") + 2 : dash + 3;
    return fail("this is not valid JSON: " + decode_text(message.substr(start, 200)));
  }

 private:
  struct Open {
    Json* value;
    std::set<std::string> keys;
  };

  void catch_up() {
    // After a number the parser has read one character more, which may be the line's end.
    const auto read = static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    for (; counted_ + 1 < read; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
  }

  Json& place(Json value) {
    catch_up();
    value.line = line_;
    value.key = std::exchange(key_, {});
    return open_.empty() ? root_ = std::move(value) : open_.back().value->items.emplace_back(std::move(value));
  }
  bool add(Json value) {
    place(std::move(value));
    return true;
  }
  bool open(Json container) {
    open_.push_back({&place(std::move(container)), {}});
    return open_.size() <= json_nesting_limit || fail(fmt::format("nested more than {} deep", json_nesting_limit));
  }
  bool close() {
    open_.pop_back();
    return true;
  }
  bool fail(std::string reason) {
    failure_ = std::move(reason);
    return false;
  }

  const std::string& text_;
  std::istringstream stream_;
  Json root_;
  std::vector<Open> open_;
  std::string key_;
  std::string failure_;
  std::size_t counted_ = 0;
  int line_ = 1;
};

std::string in_quotes(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string formatted(const Json& value, std::size_t indent, std::size_t column) {
  switch (value.kind) {
    case Json::Kind::null:
      return "null";
    case Json::Kind::boolean:
      return value.number != 0 ? "true" : "false";
    case Json::Kind::number:
      return std::isfinite(value.number) ? fmt::format("{}", value.number + 0.0) : "null";
    case Json::Kind::text:
      return in_quotes(value.text);
    default:
      break;
  }
  const bool is_object = value.kind == Json::Kind::object;
  if (value.items.empty()) return is_object ? "{}" : "[]";
  std::vector<std::string> pieces;
  for (const Json& item : value.items) {
    const std::string label = is_object ? in_quotes(item.key) + ": " : "";
    pieces.push_back(label + formatted(item, indent + 2, indent + 2 + label.size()));
  }
  const std::string flat = fmt::format("{}", fmt::join(pieces, ", "));
  const bool only_numbers =
      !is_object && std::ranges::all_of(value.items, [](const Json& item) { return item.kind == Json::Kind::number; });
  if (only_numbers || (indent > 0 && column + flat.size() <= 115 && flat.find('\n') == std::string::npos))
    return is_object ? "{ " + flat + " }" : "[" + flat + "]";
  const std::string margin(indent, ' ');
  return fmt::format("{}\n{}  {}\n{}{}", is_object ? '{' : '[', margin, fmt::join(pieces, ",\n  " + margin), margin,
                     is_object ? '}' : ']');
}

}  // namespace

Json Json::array(std::vector<Json> values) {
  Json result;
  result.kind = Kind::array;
  result.items = std::move(values);
  return result;
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  Json result;
  result.kind = Kind::object;
  for (const auto& [name, value] : members) result.add(name, value);
  return result;
}

void Json::add(std::string_view name, Json value) {
  value.key = name;
  items.push_back(std::move(value));
}

const Json* Json::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &Json::key);
  return kind == Kind::object && found != items.end() ? &*found : nullptr;
}

Result<Json> parse_json(std::string_view bytes, const std::string& file) {
  std::string text = decode_text(bytes);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  return Builder(text).parse(file);
}

bool has_json_comments(std::string_view text) {
  bool in_text = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\')
      ++i;
    else if (text[i] == '"')
      in_text = !in_text;
    else if (text[i] == '/' && !in_text)
      return true;
  }
  return false;
}

std::string format_json(const Json& value) { return formatted(value, 0, 0) + "\n"; }

double rounded(double value, int places) {
  const double scale = std::pow(10.0, places);
  return std::round(value * scale) / scale + 0.0;
}

}  // namespace crewfit
