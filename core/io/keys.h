#pragma once

#include <map>
#include <set>

#include "core/io/files.h"
#include "core/io/form_field.h"
#include "core/io/json_reader.h"
#include "core/io/json_schema.h"

// A document's keys are declared once, in a function that binds each key to a field:
//
//   void site_keys(Keys& keys, SiteSpec& site) {
//     keys["name"].required().new_name(site.name);
//     keys["force"].label("Force, N").means("That it takes to work it").number(site.force, {0, 1e4});
//   }
//
// The same function is run to read, to write, to make the JSON Schema and to list the rows of a form. A key that is
// absent leaves its field alone, and one that has the field's default value is not written.

namespace crewfit {

class Key;

/// The values that the keys of a newly made record have, which are not written.
struct KeyDefaults {
  std::string name;  ///< The record's key, if it is within another.
  /// Empty for a key whose branches disagree, so that it is always written.
  std::map<std::string, std::optional<Json>, std::less<>> values;
  std::vector<KeyDefaults> records;
};

/// The keys of one JSON object.
class Keys {
 public:
  using Declare = std::function<void(Keys&)>;

  /// A key that is not declared is an error. `taken` has the names of earlier elements of the same list.
  static void read(const JsonReader& in, const Declare& declare, std::set<std::string>* taken = nullptr);
  static Status read(std::string_view bytes, const std::string& file, const Declare& declare);
  static KeyDefaults defaults(const Declare& declare);
  static Json write(const Declare& declare, const KeyDefaults& defaults);
  static Json schema(const Declare& declare);
  static std::vector<FormField> fields(const Declare& declare);

  Key operator[](std::string_view name);

  /// Guards keys that only some values have. It is always true for the schema, which lists them all.
  bool when(bool applies);
  /// The same, but the keys are always read, so that a misplaced one can have an error of its own.
  bool kept_when(bool applies) { return when(applies) || reads(); }
  /// These guard the two forms of a key that has two. `is_held` says whether the value has the form of that kind.
  bool is(std::string_view name, Json::Kind kind, bool is_held) {
    return when(reads() ? in()[name].is(kind) : is_held);
  }
  bool is_not(std::string_view name, Json::Kind kind, bool is_held) {
    return when(reads() ? !in()[name].is(kind) : !is_held);
  }

  bool reads() const { return mode_ == Mode::read; }
  /// Only while reading.
  const JsonReader& in() const { return *in_; }

  // These do nothing except while reading.
  bool given(std::string_view name) const { return reads() && in()[name]; }
  /// Fails at that key, or at the whole object if `name` is empty.
  void expect(bool holds, std::string_view name, std::string_view otherwise) const;
  void origin(Origin& origin) const;
  /// An unknown key replaces the object's other errors, which a misspelling tends to cause. This keeps those so far.
  void keep_error();

 private:
  friend class Key;
  enum class Mode : std::uint8_t { read, write, defaults, schema, form };

  explicit Keys(Mode mode) : mode_(mode) {}

  Mode mode_;
  const JsonReader* in_ = nullptr;
  std::set<std::string>* taken_ = nullptr;
  std::vector<std::string> known_;
  bool keeps_error_ = false;
  const KeyDefaults* defaults_ = nullptr;
  KeyDefaults found_defaults_;
  bool differs_ = false;
  Json out_ = Json::object();
  Json required_ = Json::array();
  bool has_branched_ = false;
  std::vector<FormField> fields_;
};

/// One key. Describe it first, and then bind it to its field.
class Key {
 public:
  static constexpr Range any{-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};

  Key(Keys& keys, std::string_view name) : keys_(keys), name_(name) {}

  /// The schema's description, and the form's tool tip.
  Key& means(std::string_view meaning);
  /// Gives it a row in forms. `none` is shown for no value.
  Key& label(std::string_view label, std::string_view none = "");
  Key& required();
  Key& required(bool is_required);
  /// It is written even if it has its default value.
  Key& always();
  /// Limits the length of a list.
  Key& at_most(std::size_t count, std::string_view otherwise);

  /// Text that is only for people or editors. It is neither checked nor kept.
  void ignored();
  void flag(Slot<bool> value);
  void number(Slot<double> value, const Range& range = any);
  /// Radians in the field, and degrees in the file and the range.
  void angle(Slot<double> value, const Range& range);
  /// From 0 to 1 in the field, and per cent in the file and the range.
  void share(Slot<double> value, const Range& range);
  void length(Slot<double> value, const Range& range = any, std::string_view otherwise = "");
  /// Two lengths, the lower first.
  void span(Slot<Range> value);
  void point(Slot<Vec3> value);
  /// It is read as a unit vector.
  void direction(Slot<Vec3> value);
  void text(Slot<std::string> value);
  /// Text that is one line, and not empty.
  void name(Slot<std::string> value);
  /// A name that no earlier element of the list has.
  void new_name(std::string& value);
  void one_of(std::string& value, const std::vector<std::string>& names, std::string_view noun);
  void reference(Slot<Reference> value);
  /// A list, or one alone.
  void references(std::vector<Reference>& value);
  void target(Slot<TargetSpec> value);

  template <typename Integer>
  void whole(Integer& value, const Range& range) {
    bind_whole(IntegerSlot(Slot(value)), range);
  }

  template <typename Enum>
  void choice(Enum& value, std::span<const std::string_view> names) {
    bind_choice(IntegerSlot(Slot(value)), names);
  }

  /// An object whose keys are bound to more fields of the same value.
  void record(const Keys::Declare& declare);

  template <typename T, typename Declare>
  void record(T& value, const Declare& declare) {
    record([&](Keys& keys) { declare(keys, value); });
  }

  template <typename T, typename Declare>
  void record(std::optional<T>& value, const Declare& declare);

  template <typename T, typename Declare>
  void list(std::vector<T>& items, const Declare& declare);

  /// For a value of any other form, with a function for each of its schema, its reading and its writing.
  template <typename Value, typename Schema, typename Read, typename Write>
  void custom(Value& value, const Schema& schema, const Read& read, const Write& write) {
    bind(Slot(value), schema, read, write);
  }

  /// The same, with a row in forms where the value is typed as it is in the file.
  template <typename Value, typename Schema, typename Write>
  void custom_with_row(Value& value, const Schema& schema, Value (*read)(const JsonReader&), const Write& write) {
    custom(value, schema, read, write);
    if (keys_.mode_ == Mode::form)
      show_as_json(write(value), [&value, read](const JsonReader& in) { value = read(in); });
  }

 private:
  using Mode = Keys::Mode;

  template <typename T, typename Schema, typename Read, typename Write>
  void bind(Slot<T> value, const Schema& schema, const Read& read, const Write& write) {
    if (const std::optional<JsonReader> in = visit()) value.set(T(read(*in)));
    if (writes() && value.get()) put(write(*value.get()), value.is_optional());
    if (keys_.mode_ == Mode::schema) describe(schema());
  }

  void bind_whole(const IntegerSlot& value, const Range& range);
  void bind_choice(const IntegerSlot& value, std::span<const std::string_view> names);
  void bind_scaled(Slot<double> value, const Range& range, FormField::Unit unit);

  /// Notes that the key is known. Gives its value if it is being read, is there and is within its limit.
  std::optional<JsonReader> visit();
  bool writes() const { return keys_.mode_ == Mode::write || keys_.mode_ == Mode::defaults; }
  void put(Json value, bool is_optional);
  void describe(Json schema);
  void show(FormField::Value value, FormField::Unit unit = FormField::Unit::plain,
            std::vector<std::string> options = {});
  void show_as_json(const Json& value, std::function<void(const JsonReader&)> read);

  Keys& keys_;
  std::string_view name_;
  std::string_view meaning_;
  std::string_view label_;
  std::string_view none_;
  bool is_required_ = false;
  bool is_always_written_ = false;
  std::size_t most_items_ = std::numeric_limits<std::size_t>::max();
  std::string_view too_many_;
};

/// Binds a function that declares the keys of a `T` to one value.
template <typename T, typename Declare>
Keys::Declare keys_of(T& value, const Declare& declare) {
  return [&value, &declare](Keys& keys) { declare(keys, value); };
}

template <typename T, typename Declare>
Json record_json(T value, const Declare& declare) {
  T usual{};
  return Keys::write(keys_of(value, declare), Keys::defaults(keys_of(usual, declare)));
}

template <typename T, typename Declare>
Json record_schema(const Declare& declare) {
  T usual{};
  return Keys::schema(keys_of(usual, declare));
}

template <typename T, typename Declare>
void Key::record(std::optional<T>& value, const Declare& declare) {
  if (const std::optional<JsonReader> in = visit()) Keys::read(*in, keys_of(value.emplace(T{}), declare));
  if (writes() && value) put(record_json(*value, declare), true);
  if (keys_.mode_ == Mode::schema) describe(record_schema<T>(declare));
  if (keys_.mode_ == Mode::form && value) declare(keys_, *value);
}

template <typename T, typename Declare>
void Key::list(std::vector<T>& items, const Declare& declare) {
  if (const std::optional<JsonReader> in = visit()) {
    std::set<std::string> taken;
    items.clear();
    for (const JsonReader& element : in->elements()) {
      T item{};
      Keys::read(element, keys_of(item, declare), &taken);
      items.push_back(std::move(item));
    }
  }
  if (writes()) {
    T usual{};
    const KeyDefaults defaults = items.empty() ? KeyDefaults() : Keys::defaults(keys_of(usual, declare));
    Json all = Json::array();
    for (T& item : items) all.items.push_back(Keys::write(keys_of(item, declare), defaults));
    put(std::move(all), false);
  }
  if (keys_.mode_ == Mode::schema) describe(schema::list(record_schema<T>(declare)));
}

/// The variant's `T`, which it is made to hold if it holds something else.
template <typename T, typename Variant>
T& alternative(Variant& value) {
  return std::holds_alternative<T>(value) ? std::get<T>(value) : value.template emplace<T>();
}

// For custom keys.
std::string read_name(const JsonReader& in);
Reference read_reference(const JsonReader& in);
Range read_span(const JsonReader& in);

/// Rounded to 1e-9, which is far below what matters and well above what converting a unit leaves over.
inline Json number_json(double value) { return rounded(value, 9); }
inline Json span_json(const Range& span) { return Json::array({number_json(span.low), number_json(span.high)}); }

}  // namespace crewfit
