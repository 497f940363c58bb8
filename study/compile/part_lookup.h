#pragma once

#include "study/assets/assets.h"

namespace crewfit {

/// Resolves a study's part names and patterns to scene parts. The objects' shapes must be loaded before a lookup.
class PartLookup {
 public:
  /// If `omissions` is not null, a part that its mesh lacks is recorded there and resolves to no parts.
  PartLookup(const Study& study, const std::vector<PlacedObject>& objects, std::vector<Error>* omissions);

  Result<std::size_t> object_named(const std::string& name, const Origin& origin) const;

  /// With `exact`, a part of exactly that name is returned alone, without its duplicates or descendants.
  Result<std::vector<PartId>> in_object(std::size_t object, const Reference& pattern, bool exact) const;

  /// "object/pattern", the name of a whole object or, given `home`, a pattern within that object.
  Result<std::vector<PartId>> anywhere(const Reference& reference, std::optional<std::size_t> home = {}) const;

 private:
  const Study& study_;
  const std::vector<PlacedObject>& objects_;
  std::vector<Error>* omissions_;
  std::map<std::string, std::size_t> indices_;
};

}  // namespace crewfit
