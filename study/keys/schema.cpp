#include "study/keys/schema.h"

#include "study/keys/object_files.h"
#include "study/keys/study_keys.h"

namespace crewfit {

Json study_schema() { return schema::document("Crewfit study", record_schema<Study>(study_keys)); }

Json smart_object_schema() {
  const auto declare = [](Keys& keys, ObjectSpec& object) { ObjectFiles::declare_file(keys, object); };
  return schema::document("Crewfit smart object", record_schema<ObjectSpec>(declare));
}

Json requirements_schema() {
  return schema::document("Crewfit requirements", record_schema<Requirements>(requirements_keys));
}

}  // namespace crewfit
