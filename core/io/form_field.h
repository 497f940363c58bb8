#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/base/result.h"
#include "core/io/reference.h"

namespace crewfit {

/// Refers to a `T` or to an optional `T`, so that one function serves both.
template <typename T>
class Slot {
 public:
  Slot(T& value) : plain_(&value) {}
  Slot(std::optional<T>& value) : optional_(&value) {}

  bool is_optional() const { return optional_ != nullptr; }
  T* get() const { return is_optional() && *optional_ ? &**optional_ : plain_; }

  /// A value that is not optional ignores an empty one.
  void set(std::optional<T> value) const {
    if (is_optional())
      *optional_ = std::move(value);
    else if (value)
      *plain_ = std::move(*value);
  }

 private:
  T* plain_ = nullptr;
  std::optional<T>* optional_ = nullptr;
};
template <typename T>
Slot(std::optional<T>&) -> Slot<T>;

/// A whole number or an enumeration, whatever its type.
struct IntegerSlot {
  std::optional<std::uint64_t> value;
  bool is_optional = false;
  std::function<void(std::optional<std::uint64_t>)> set;

  template <typename T>
  explicit IntegerSlot(Slot<T> slot)
      : value(slot.get() ? std::optional(static_cast<std::uint64_t>(*slot.get())) : std::nullopt),
        is_optional(slot.is_optional()),
        set([slot](std::optional<std::uint64_t> to) {
          slot.set(to ? std::optional(static_cast<T>(*to)) : std::nullopt);
        }) {}
};

/// A value that is typed as it is in a file. `set` refuses text that the file's reader would.
struct JsonSlot {
  std::string text;
  std::function<Status(std::string_view)> set;
};

/// A labelled key, as a form shows it. It points into the value that it was declared for.
struct FormField {
  enum class Unit : std::uint8_t { plain, length, angle, share, direction };
  using Value = std::variant<Slot<bool>, Slot<double>, IntegerSlot, Slot<std::string>, Slot<Vec3>, Slot<Range>,
                             Slot<TargetSpec>, Slot<std::vector<Reference>>, JsonSlot>;

  Value value;
  Unit unit = Unit::plain;
  std::vector<std::string> options;  ///< Empty unless it is a choice.
  std::string label;
  std::string none;  ///< What is shown for no value.
  std::string tip;
};

}  // namespace crewfit
