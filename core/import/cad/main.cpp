#include "core/import/cad/cad_reader.h"
#include "core/import/importer.h"

int main(int argc, char** argv) { return crewfit::run_importer(argc, argv, {crewfit::read_cad}); }
