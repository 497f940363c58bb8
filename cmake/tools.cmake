# Uses a compiler cache and a fast linker where the machine has them.
find_program(CREWFIT_CCACHE ccache)
if(CREWFIT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT MSVC)
  # Without this setting, ccache passes over every file that has a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros "${CREWFIT_CCACHE}")
endif()

include(CheckLinkerFlag)
foreach(linker mold lld)
  check_linker_flag(CXX -fuse-ld=${linker} CREWFIT_HAS_${linker})
  if(CREWFIT_HAS_${linker} AND NOT MSVC)
    add_link_options(-fuse-ld=${linker})
    break()
  endif()
endforeach()
