add_library(crewfit_options INTERFACE)
target_include_directories(crewfit_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_link_libraries(crewfit_options INTERFACE Eigen3::Eigen fmt::fmt)
if(MSVC)
  target_compile_options(crewfit_options INTERFACE /W4 /utf-8 /bigobj)
  target_compile_definitions(crewfit_options INTERFACE NOMINMAX)
else()
  # Designated initialisers leave fields at their defaults on purpose. No fused multiply-add: results must not depend
  # on the processor.
  target_compile_options(crewfit_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
  # Left to itself, g++ calls a function to turn a vector by a quaternion.
  target_compile_options(crewfit_options INTERFACE "-DEIGEN_STRONG_INLINE=inline __attribute__((always_inline))")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ otherwise collects its garbage from 128 MB on, which takes a sixth of the time that a folder needs.
  target_compile_options(crewfit_options INTERFACE --param=ggc-min-heapsize=1048576)
endif()
if(CREWFIT_SANITIZE)
  target_compile_options(crewfit_options INTERFACE -fsanitize=${CREWFIT_SANITIZE} -fno-sanitize-recover=undefined -fno-omit-frame-pointer)
  target_link_options(crewfit_options INTERFACE -fsanitize=${CREWFIT_SANITIZE})
endif()
if(CREWFIT_SANITIZE MATCHES "fuzzer")
  target_compile_options(crewfit_options INTERFACE "-fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/fuzz/covered.txt")
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${CREWFIT_WARNINGS_AS_ERRORS})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Compiles each folder's sources as one unit, since most of the time goes on what they all include. Names in their
# anonymous namespaces must therefore differ.
function(crewfit_unify target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(folder "${source}" ABSOLUTE)
    get_filename_component(folder "${folder}" DIRECTORY)
    file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${folder}")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${CREWFIT_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# One library from every source below the current folder, less those that match EXCEPT.
function(crewfit_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OWN_PRECOMPILED_HEADER" "EXCEPT" "USES;PRIVATE")
  file(GLOB_RECURSE sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *.cpp *.h)
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "${arg_EXCEPT}")
  endif()
  add_library(${name} STATIC ${sources})
  crewfit_unify(${name})
  target_link_libraries(${name} PUBLIC crewfit_options ${arg_USES} PRIVATE ${arg_PRIVATE})
  if(arg_OWN_PRECOMPILED_HEADER)
    target_precompile_headers(${name} PRIVATE "${PROJECT_SOURCE_DIR}/cmake/precompiled.h")
  else()
    target_precompile_headers(${name} REUSE_FROM crewfit_core)
  endif()
endfunction()

# Compiles a file of data/ into the target as `std::string_view crewfit::<function_name>()`.
function(crewfit_embed target function_name file)
  set(source "${PROJECT_SOURCE_DIR}/data/${file}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(READ "${source}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${function_name}.cpp")
  file(CONFIGURE OUTPUT "${generated}" @ONLY CONTENT "#include <string_view>
namespace crewfit {
std::string_view @function_name@() {
  static const unsigned char bytes[] = {@bytes@};
  return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
}
")
  target_sources(${target} PRIVATE "${generated}")
endfunction()

# Compiles in a folder of data/ as `std::map<std::string_view, std::string_view> crewfit::<function_name>()`, which gives
# each file's text by its name.
function(crewfit_embed_folder target function_name folder)
  set(root "${PROJECT_SOURCE_DIR}/data/${folder}")
  file(GLOB names RELATIVE "${root}" CONFIGURE_DEPENDS "${root}/*")
  set(declarations "")
  set(entries "")
  foreach(name IN LISTS names)
    string(MAKE_C_IDENTIFIER "${function_name}_${name}" one)
    crewfit_embed(${target} ${one} "${folder}/${name}")
    set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/${one}.cpp" PROPERTIES UNITY_GROUP ${function_name})
    string(APPEND declarations "std::string_view ${one}();\n")
    string(APPEND entries "{\"${name}\", ${one}()},")
  endforeach()
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${function_name}.cpp")
  file(CONFIGURE OUTPUT "${generated}" @ONLY CONTENT "#include <map>
#include <string_view>
namespace crewfit {
@declarations@std::map<std::string_view, std::string_view> @function_name@() { return {@entries@}; }
}
")
  target_sources(${target} PRIVATE "${generated}")
endfunction()
