#pragma once

#include <map>
#include <span>
#include <string>

#include "core/base/result.h"
#include "devices/protocols/sample.h"

namespace crewfit {

/// A parsed device specification, `kind:address?option=value&option=value`. It keeps the first error.
class Source {
 public:
  explicit Source(std::string text);

  const std::string& text() const { return text_; }
  const std::string& kind() const { return kind_; }
  const std::string& address() const { return address_; }

  std::string take_text(const std::string& option, std::string_view fallback = "");
  /// Consumes an option that is a comma-separated list.
  std::vector<std::string> take_list(const std::string& option);
  double take_number(const std::string& option, Range range, double fallback);
  std::size_t take_count(const std::string& option, Range range, double fallback) {
    return static_cast<std::size_t>(take_number(option, range, fallback));
  }
  std::size_t take_choice(const std::string& option, std::span<const std::string_view> names);

  /// `HOST:PORT`, `HOST` or `PORT`. The host is loopback unless it is given.
  std::pair<std::string, int> host_and_port(std::string_view address, int usual_port);

  void fail(const std::string& what);
  /// Returns the first error. An option that was never consumed is an error too.
  Status finish();

 private:
  std::string text_;
  std::string kind_;
  std::string address_;
  std::map<std::string, std::string> options_;
  std::vector<std::string> known_;
  std::optional<Error> error_;
};

}  // namespace crewfit
