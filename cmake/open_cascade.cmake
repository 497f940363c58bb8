# OpenCASCADE's own package file asks for modules that we do not install, and sets flags for every target.
find_path(OpenCASCADE_INCLUDE_DIR STEPCAFControl_Reader.hxx PATH_SUFFIXES opencascade inc REQUIRED)
add_library(crewfit_open_cascade INTERFACE)
target_include_directories(crewfit_open_cascade SYSTEM INTERFACE "${OpenCASCADE_INCLUDE_DIR}")
# Version 7.8 gathered each format's toolkits into one.
find_library(OpenCASCADE_TKDESTEP TKDESTEP)
if(OpenCASCADE_TKDESTEP)
  set(formats TKDESTEP TKDEIGES)
else()
  set(formats TKXDESTEP TKXDEIGES TKSTEP TKSTEPBase TKIGES)
endif()
foreach(toolkit ${formats} TKXSBase TKXCAF TKLCAF TKCDF TKMesh TKFillet TKBO TKPrim TKTopAlgo TKBRep
    TKGeomBase TKG3d TKMath TKService TKernel)
  find_library(OpenCASCADE_${toolkit} ${toolkit} REQUIRED)
  target_link_libraries(crewfit_open_cascade INTERFACE "${OpenCASCADE_${toolkit}}")
endforeach()
