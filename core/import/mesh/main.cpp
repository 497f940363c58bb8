#include "core/import/importer.h"
#include "core/import/mesh/assimp_reader.h"
#include "core/import/mesh/mesh_readers.h"
#include "core/import/mesh/workbook_reader.h"

int main(int argc, char** argv) {
  using namespace crewfit;
  return run_importer(argc, argv, {read_mesh_file, read_rig_with_assimp, read_workbook});
}
