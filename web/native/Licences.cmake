# mote_licences(MODULE [NAME FILE]...) writes MODULE.licences.txt: the notices of all that is linked into it.
# Those of libc++ and compiler-rt ask for none in a compiled program.
function(mote_licences module)
  set(parts Highway ${highway_folder}/LICENSE Emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE
      musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT ${ARGN})
  set(all "")
  while(parts)
    list(POP_FRONT parts name file)
    set(text "Its licence was not among this machine's files. Add it before you publish.\n")
    if(EXISTS ${file})
      file(READ ${file} text)
    endif()
    string(APPEND all "${name}\n\n${text}\n\n")
  endwhile()
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${module}.licences.txt "${all}")
endfunction()

FetchContent_GetProperties(highway SOURCE_DIR highway_folder)
