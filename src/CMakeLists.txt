mote_layer(base)
mote_layer(lang USES base)
mote_layer(kernel USES base lang)
mote_layer(sim USES base lang kernel)
mote_layer(script USES base lang kernel)
mote_layer(draw USES base lang kernel sim)
mote_layer(api USES base lang kernel sim script draw)

mote_embed(mote_lang prelude_files ${PROJECT_SOURCE_DIR}/src/lang/prelude)
mote_embed(mote_lang library_files ${PROJECT_SOURCE_DIR}/effects)
mote_embed(mote_api first_prelude_files ${PROJECT_SOURCE_DIR}/src/api/frozen/prelude)
mote_embed(mote_api first_library_files ${PROJECT_SOURCE_DIR}/src/api/frozen/library)

foreach(layer kernel script draw)
  target_link_libraries(mote_${layer} PUBLIC hwy::hwy)
endforeach()

# A *_simd.cpp file includes itself once for each instruction set, so it must compile alone.
file(GLOB_RECURSE per_target_sources CONFIGURE_DEPENDS *_simd.cpp)
set_source_files_properties(${per_target_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Under ASan a little optimising pays for itself in the suites. Each instruction set then takes long to compile, and
# all are one text, so only the plain one and the widest usual one are built.
if(MOTE_SANITIZE MATCHES address AND MOTE_BUILD_TESTS)
  foreach(layer base lang kernel)
    target_compile_options(mote_${layer} PRIVATE -O1)
  endforeach()
  set(fewer_sets "HWY_BROKEN_TARGETS=(HWY_SSE4|HWY_AVX3)")
  target_compile_definitions(mote_kernel PRIVATE ${fewer_sets})
  set_source_files_properties(${per_target_sources} PROPERTIES COMPILE_OPTIONS -O1 COMPILE_DEFINITIONS ${fewer_sets})
endif()

add_subdirectory(api)

# Emscripten has no shared libraries, so CMake makes a second static one.
if(EMSCRIPTEN)
  set_target_properties(mote_shared PROPERTIES OUTPUT_NAME mote_shared EXCLUDE_FROM_ALL ON)
endif()
