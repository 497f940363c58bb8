#pragma once

#include <map>
#include <set>

#include "core/io/json_reader.h"
#include "study/document/study.h"

namespace crewfit {

/// Reads a study's objects, and once each the smart-object files that they use.
class ObjectReader {
 public:
  /// The study says where files are looked for.
  explicit ObjectReader(const Study& study) : study_(study) {}

  ObjectSpec read(const JsonReader& in, std::set<std::string>& taken_names);

 private:
  Result<std::shared_ptr<const ObjectSpec>> read_file_of(const Reference& name, std::vector<Path> users) const;

  const Study& study_;
  std::map<std::string, Result<std::shared_ptr<const ObjectSpec>>> files_;
};

}  // namespace crewfit
