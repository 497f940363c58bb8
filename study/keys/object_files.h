#pragma once

#include <map>

#include "study/keys/declarations.h"

namespace crewfit {

/// Declares the keys of objects that may `use` a smart-object file, and reads each such file once.
class ObjectFiles {
 public:
  /// The study says where files are looked for.
  explicit ObjectFiles(const Study& study) : study_(study) {}

  /// An object in a study. Only what differs from its smart object is written.
  void declare(Keys& keys, ObjectSpec& object);
  /// A smart-object file. `used` reads the file that it uses in turn.
  using Used = Result<std::shared_ptr<const ObjectSpec>>;
  static void declare_file(Keys& keys, ObjectSpec& object, const std::function<Used(const Reference&)>& used = {});

 private:
  Used read_file_of(const Reference& name, std::vector<Path> users) const;

  const Study& study_;
  std::map<std::string, Used> files_;
};

/// Removes from an object's JSON the keys that its smart-object file gives. If the object lacks something that the file
/// has, it is written whole, without "use".
void leave_out_used_keys(Json& json, const ObjectSpec& object);

}  // namespace crewfit
