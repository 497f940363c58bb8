#include "core/io/keys.h"

#include <fmt/format.h>

namespace crewfit {
namespace {

bool are_equal(const Json& one, const Json& other) {
  return one.kind == other.kind && one.number == other.number && one.text == other.text &&
         std::ranges::equal(one.items, other.items,
                            [](const Json& a, const Json& b) { return a.key == b.key && are_equal(a, b); });
}

Json* member_named(Json& object, std::string_view name) {
  const auto found = std::ranges::find(object.items, name, &Json::key);
  return found == object.items.end() ? nullptr : &*found;
}

}  // namespace

void Keys::read(const JsonReader& in, const Declare& declare, std::set<std::string>* taken) {
  const std::vector<JsonReader> members = in.members();
  Keys keys(Mode::read);
  keys.in_ = &in;
  keys.taken_ = taken;
  keys.keep_error();
  declare(keys);
  const auto is_known = [&](const JsonReader& member) { return std::ranges::count(keys.known_, member.key()) > 0; };
  if (keys.keeps_error_ || std::ranges::all_of(members, is_known)) return;
  in.first_error().reset();
  in.allow_keys(keys.known_);
}

Status Keys::read(std::string_view bytes, const std::string& file, const Declare& declare) {
  const Result<Json> json = parse_json(bytes, file);
  if (!json) return json.error();
  std::optional<Error> error;
  read(JsonReader(*json, error), declare);
  if (error) return Error{file, error->where, error->what};
  return Done{};
}

KeyDefaults Keys::defaults(const Declare& declare) {
  Keys keys(Mode::defaults);
  declare(keys);
  return std::move(keys.found_defaults_);
}

Json Keys::write(const Declare& declare, const KeyDefaults& defaults) {
  Keys keys(Mode::write);
  keys.defaults_ = &defaults;
  declare(keys);
  return std::move(keys.out_);
}

Json Keys::schema(const Declare& declare) {
  Keys keys(Mode::schema);
  declare(keys);
  Json out = Json::object({{"type", "object"}, {"properties", keys.out_}, {"additionalProperties", false}});
  if (!keys.required_.items.empty()) out.add("required", keys.required_);
  return out;
}

std::vector<FormField> Keys::fields(const Declare& declare) {
  Keys keys(Mode::form);
  declare(keys);
  return std::move(keys.fields_);
}

Key Keys::operator[](std::string_view name) { return {*this, name}; }

bool Keys::when(bool applies) {
  has_branched_ = true;
  return applies || mode_ == Mode::schema || mode_ == Mode::defaults;
}

void Keys::expect(bool holds, std::string_view name, std::string_view otherwise) const {
  if (reads() && !holds) (name.empty() ? in() : in()[name]).fail(std::string(otherwise));
}

void Keys::origin(Origin& origin) const {
  if (reads()) origin = {in().place()};
}

void Keys::keep_error() { keeps_error_ = reads() && in().first_error(); }

Key& Key::means(std::string_view meaning) {
  meaning_ = meaning;
  return *this;
}

Key& Key::label(std::string_view label, std::string_view none) {
  label_ = label;
  none_ = none;
  return *this;
}

Key& Key::required() {
  // After a branch it may not be every value's key, so only the reader asks for it.
  if (keys_.mode_ == Mode::schema && !keys_.has_branched_) keys_.required_.items.emplace_back(name_);
  return required(true);
}

Key& Key::required(bool is_required) {
  is_required_ = is_required;
  is_always_written_ |= is_required;
  return *this;
}

Key& Key::always() {
  is_always_written_ = true;
  return *this;
}

Key& Key::at_most(std::size_t count, std::string_view otherwise) {
  most_items_ = count;
  too_many_ = otherwise;
  return *this;
}

std::optional<JsonReader> Key::visit() {
  if (!keys_.reads()) return std::nullopt;
  keys_.known_.emplace_back(name_);
  const JsonReader in = is_required_ ? keys_.in().required(name_) : keys_.in()[name_];
  if (!too_many_.empty() && in.is(Json::Kind::array) && in.elements().size() > most_items_) {
    in.fail(std::string(too_many_));
    return std::nullopt;
  }
  return in ? std::optional(in) : std::nullopt;
}

void Key::put(Json value, bool is_optional) {
  if (keys_.mode_ == Mode::defaults) {
    if (is_optional) return;
    std::optional<Json>& usual = keys_.found_defaults_.values.emplace(name_, value).first->second;
    if (usual && !are_equal(*usual, value)) usual.reset();
    return;
  }
  const auto usual = keys_.defaults_->values.find(name_);
  const bool differs =
      is_optional || usual == keys_.defaults_->values.end() || !usual->second || !are_equal(*usual->second, value);
  keys_.differs_ |= differs;
  if (differs || is_always_written_) keys_.out_.add(name_, std::move(value));
}

void Key::describe(Json schema) {
  if (!meaning_.empty()) schema.add("description", meaning_);
  Json* const earlier = member_named(keys_.out_, name_);
  if (earlier == nullptr) {
    keys_.out_.add(name_, std::move(schema));
    return;
  }
  // Branches may give one key several forms.
  const Json* const several = earlier->items.size() == 1 ? earlier->find("anyOf") : nullptr;
  std::vector<Json> forms = several != nullptr ? several->items : std::vector{*earlier};
  if (std::ranges::any_of(forms, [&](const Json& form) { return are_equal(form, schema); })) return;
  forms.front().key.clear();
  forms.push_back(std::move(schema));
  earlier->items = schema::either(std::move(forms)).items;
}

void Key::show(FormField::Value value, FormField::Unit unit, std::vector<std::string> options) {
  if (keys_.mode_ == Mode::form && !label_.empty())
    keys_.fields_.push_back(
        {std::move(value), unit, std::move(options), std::string(label_), std::string(none_), std::string(meaning_)});
}

void Key::show_as_json(const Json& value, std::function<void(const JsonReader&)> read) {
  const auto set = [read = std::move(read), label = std::string(label_)](std::string_view text) -> Status {
    const Result<Json> json = parse_json(text, label);
    if (!json) return json.error();
    std::optional<Error> error;
    read(JsonReader(*json, error));
    if (error) return Error{label, "", error->what};
    return Done{};
  };
  show(JsonSlot{format_json(value), set});
}

void Key::record(const Keys::Declare& declare) {
  if (const std::optional<JsonReader> in = visit()) Keys::read(*in, declare);
  if (keys_.mode_ == Mode::defaults) keys_.found_defaults_.records.emplace_back(Keys::defaults(declare)).name = name_;
  if (keys_.mode_ == Mode::schema) describe(Keys::schema(declare));
  if (keys_.mode_ == Mode::form) declare(keys_);
  if (keys_.mode_ != Mode::write) return;
  Keys inner(Mode::write);
  const KeyDefaults none;
  const auto usual = std::ranges::find(keys_.defaults_->records, name_, &KeyDefaults::name);
  inner.defaults_ = usual == keys_.defaults_->records.end() ? &none : &*usual;
  declare(inner);
  keys_.differs_ |= inner.differs_;
  if (inner.differs_ || is_always_written_) keys_.out_.add(name_, std::move(inner.out_));
}

}  // namespace crewfit
