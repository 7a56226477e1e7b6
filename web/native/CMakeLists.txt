# The WebAssembly modules, as linked. scripts/build-wasm configures this, and then has Binaryen shrink them.
include(Licences.cmake)

function(mote_set_source_properties patterns)
  list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/src/)
  file(GLOB files CONFIGURE_DEPENDS ${patterns})
  set_source_files_properties(${files} DIRECTORY ${PROJECT_SOURCE_DIR}/src PROPERTIES ${ARGN})
endfunction()

# What only loads is compiled for size alone. Inlining a function that has locals in memory would add them to the
# frame of each level of the compilers' recursion.
set(for_size -Oz -flto -finline-max-stacksize=16)
foreach(layer base lang kernel sim script api)
  target_compile_options(mote_${layer} PRIVATE ${for_size})
endforeach()
# What runs for each particle, pixel or step of a script is not.
target_compile_options(mote_draw PRIVATE -Os -flto)
mote_set_source_properties("*/*_simd.cpp;script/vm.cpp" COMPILE_FLAGS "-Os -fno-lto -finline-max-stacksize=65536")

# Nothing is thrown through the checker but for want of memory. It then leaks, and saves the code that would tidy up.
target_compile_options(mote_lang PRIVATE -fignore-exceptions)

# no_disk.cpp takes the place of the first three, and EmbedTogether.cmake of the embedded text.
set(disk api/files.cpp base/paths.cpp base/pending_file.cpp)
list(TRANSFORM disk PREPEND ${PROJECT_SOURCE_DIR}/src/)
set(embedded prelude library first_prelude first_library)
list(TRANSFORM embedded REPLACE ".+" "${PROJECT_BINARY_DIR}/src/\\0_files.cpp")
set_source_files_properties(${disk} ${embedded} DIRECTORY ${PROJECT_SOURCE_DIR}/src PROPERTIES HEADER_FILE_ONLY ON)

file(GLOB_RECURSE texts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/effects/*.mote ${PROJECT_SOURCE_DIR}/src/*.mote)
add_custom_command(
  OUTPUT texts.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=texts.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedTogether.cmake
  DEPENDS ${texts} EmbedTogether.cmake
  VERBATIM)

add_compile_options(${for_size})
include_directories(${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
add_library(mote_texts OBJECT texts.cpp)
add_library(mote_no_disk OBJECT no_disk.cpp)
add_library(mote_disk OBJECT EXCLUDE_FROM_ALL ${disk})  # For mote_hashes.
# The libraries call these, so they must be there before the linker has optimised the rest.
add_library(mote_system OBJECT no_system.cpp)
target_compile_options(mote_system PRIVATE -fno-lto)

function(mote_module name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm UNITY_BUILD OFF)
  target_link_libraries(${name} PRIVATE mote::api mote_texts mote_no_disk mote_system)
  # -O0 keeps Emscripten from running its own Binaryen, which may be too old. It also puts the stack at the
  # bottom of memory, where an overflow traps and spoils nothing.
  target_link_options(${name} PRIVATE -O0 -sASSERTIONS=0 -sSTANDALONE_WASM --no-entry -sFILESYSTEM=0
                      -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sINITIAL_HEAP=1MB --profiling-funcs)
endfunction()

set(header ${PROJECT_SOURCE_DIR}/include/mote/mote.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} declarations REGEX "^MOTE_API ")
string(REGEX MATCHALL "mote_[a-z_0-9]+\\(" functions "${declarations}")
list(TRANSFORM functions REPLACE "(.*)\\(" "_\\1")
list(JOIN functions , functions)

file(GLOB glue CONFIGURE_DEPENDS engine_*.cpp)
mote_module(mote ${glue})
target_link_options(mote PRIVATE -sEXPORTED_FUNCTIONS=_malloc,_free,${functions})
mote_licences(mote)

# The tools need the compilers but no world, so the linker drops most of the engine.
include(ImporterLibraries.cmake)
find_path(MOTE_HOST_JSON nlohmann/json.hpp PATHS /usr/include /usr/local/include /opt/homebrew/include
          NO_CMAKE_FIND_ROOT_PATH)
if(NOT MOTE_HOST_JSON)
  message(WARNING "Building without mote-tools, which needs the headers of nlohmann/json")
  return()
endif()
# Only that folder: the system's other headers are not for this machine.
set(MOTE_JSON_INCLUDE ${CMAKE_CURRENT_BINARY_DIR}/json)
file(MAKE_DIRECTORY ${MOTE_JSON_INCLUDE})
file(CREATE_LINK ${MOTE_HOST_JSON}/nlohmann ${MOTE_JSON_INCLUDE}/nlohmann SYMBOLIC)

add_subdirectory(${PROJECT_SOURCE_DIR}/editing editing)
add_subdirectory(${PROJECT_SOURCE_DIR}/importers importers)

mote_module(mote-tools tools_glue.cpp)
target_include_directories(mote-tools PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(mote-tools PRIVATE mote::language_server mote::formatter)
set(notices nlohmann/json ${MOTE_HOST_JSON}/../share/doc/nlohmann-json3-dev/copyright)
if(TARGET mote_importers)
  target_link_libraries(mote-tools PRIVATE mote::importers)
  target_compile_definitions(mote-tools PRIVATE MOTE_HAS_IMPORTERS)
  list(APPEND notices pugixml ${pugixml}/LICENSE.md zlib ${zlib}/LICENSE libpng ${libpng}/LICENSE libtiff ${tiff}/LICENSE.md)
endif()
mote_licences(mote-tools ${notices})
