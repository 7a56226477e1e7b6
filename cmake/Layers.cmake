# mote_layer(NAME [USES layer...]) builds src/NAME as the object library mote_NAME.
# The build fails if the folder includes a header of a layer that USES does not list.
function(mote_layer name)
  cmake_parse_arguments(LAYER "" "" "USES" ${ARGN})
  set(folder ${PROJECT_SOURCE_DIR}/src/${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${folder}/*.h)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}.layer-checked)
  string(REPLACE ";" "|" allowed "${name};mote;hwy;${LAYER_USES}")
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DALLOWED=${allowed}" -DSTAMP=${stamp}
            -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayer.cmake
    DEPENDS ${sources} ${headers}
    COMMENT "Checking the includes of src/${name}"
    VERBATIM)
  add_library(mote_${name} OBJECT ${sources} ${stamp})
  set_target_properties(mote_${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(mote_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)

  # mote::NAME links the layer together with all that it stands on.
  add_library(mote_${name}_linked INTERFACE)
  add_library(mote::${name} ALIAS mote_${name}_linked)
  target_link_libraries(mote_${name}_linked INTERFACE mote_${name})
  if(sources)
    target_sources(mote_${name}_linked INTERFACE $<TARGET_OBJECTS:mote_${name}>)
  endif()
  foreach(used IN LISTS LAYER_USES)
    target_link_libraries(mote_${name}_linked INTERFACE mote::${used})
  endforeach()
endfunction()

# mote_embed(TARGET FUNCTION FOLDER) compiles FOLDER's .mote files into TARGET; see lang/embedded.h.
function(mote_embed target function folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.mote)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DFUNCTION=${function} -DOUTPUT=${output}
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
