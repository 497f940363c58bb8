# OpenCASCADE's own package file asks for modules that we do not install, and sets flags for every target.
find_path(OpenCASCADE_INCLUDE_DIR STEPCAFControl_Reader.hxx PATH_SUFFIXES opencascade inc REQUIRED)
add_library(crewfit_open_cascade INTERFACE)
target_include_directories(crewfit_open_cascade SYSTEM INTERFACE "${OpenCASCADE_INCLUDE_DIR}")
foreach(toolkit TKXDESTEP TKXDEIGES TKSTEP TKIGES TKXSBase TKXCAF TKLCAF TKCDF TKMesh TKFillet TKBO TKPrim TKTopAlgo TKBRep
    TKG3d TKMath TKService TKernel)
  find_library(OpenCASCADE_${toolkit} ${toolkit} REQUIRED)
  target_link_libraries(crewfit_open_cascade INTERFACE "${OpenCASCADE_${toolkit}}")
endforeach()
