#pragma once

#include <string>
#include <utility>
#include <variant>

namespace crewfit {

/// An error or warning about the user's input, with the file and place where it can be found.
struct Error {
  std::string file;
  std::string where;  ///< A line, a key or both; empty when the whole file is meant.
  std::string what;

  std::string message() const { return (file.empty() ? "" : file + ": ") + (where.empty() ? "" : where + ": ") + what; }
};

/// A value, or the reason why there is none.
template <typename T, typename E = Error>
class [[nodiscard]] Result {  // NOLINT(bugprone-exception-escape): the variant is never valueless.
 public:
  Result(T value) : state_(std::move(value)) {}
  Result(E error) : state_(std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() { return std::get<0>(state_); }
  const T& operator*() const { return std::get<0>(state_); }
  T* operator->() { return &std::get<0>(state_); }
  const T* operator->() const { return &std::get<0>(state_); }
  const E& error() const { return std::get<1>(state_); }

 private:
  std::variant<T, E> state_;
};

struct Done {};
using Status = Result<Done>;

}  // namespace crewfit
