# The WebAssembly modules, as linked. scripts/build-wasm configures this, and then has Binaryen shrink them.

# All is compiled for size, but for the code that runs for each particle, cell or step of a script.
set(layers base lang kernel sim script draw api)
foreach(layer IN LISTS layers)
  target_compile_options(mote_${layer} PRIVATE -Oz)
endforeach()
target_compile_options(mote_sim PRIVATE -Os)
target_compile_options(mote_draw PRIVATE -Os)

function(mote_set_source_properties patterns)
  list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/src/)
  file(GLOB files CONFIGURE_DEPENDS ${patterns})
  set_source_files_properties(${files} DIRECTORY ${PROJECT_SOURCE_DIR}/src PROPERTIES ${ARGN})
endfunction()

mote_set_source_properties("*/*_simd.cpp;kernel/line.cpp;kernel/sweep.cpp;script/vm.cpp;script/lanes.cpp"
                           COMPILE_OPTIONS -O2)

# no_disk.cpp takes the place of these.
mote_set_source_properties("api/files.cpp;base/paths.cpp;base/pending_file.cpp" SKIP_UNITY_BUILD_INCLUSION ON)
set(left_out "/(files|paths|pending_file)[.]cpp[.]o$")

function(mote_module name)
  add_executable(${name} ${ARGN} no_disk.cpp no_system.cpp)
  foreach(layer IN LISTS layers)
    target_sources(${name} PRIVATE "$<FILTER:$<TARGET_OBJECTS:mote_${layer}>,EXCLUDE,${left_out}>")
  endforeach()
  set_target_properties(${name} PROPERTIES SUFFIX .wasm UNITY_BUILD OFF)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${name} PRIVATE hwy::hwy)
  target_compile_options(${name} PRIVATE -Oz)
  # -O0 keeps Emscripten from running its own Binaryen, which may be too old. It also puts the stack at the
  # bottom of memory, where an overflow traps and spoils nothing.
  target_link_options(${name} PRIVATE -O0 -sASSERTIONS=0 -sSTANDALONE_WASM --no-entry -sFILESYSTEM=0
                      -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sINITIAL_HEAP=1MB --profiling-funcs)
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
