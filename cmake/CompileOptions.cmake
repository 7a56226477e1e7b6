set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

if(MSVC)
  add_compile_options(/utf-8 /fp:precise)
else()
  # A fused multiply-add rounds once where other machines round twice.
  add_compile_options(-ffp-contract=off -fno-fast-math -fno-math-errno)
  add_compile_options(-Wall -Wextra -Wconversion -Wno-missing-field-initializers)
  if(MOTE_WERROR)
    add_compile_options(-Werror)
  endif()
endif()

# Clang 18 changed how some templates' names are mangled, and cannot link to a fmt 9 that an older compiler built.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 18)
  add_compile_options(-fclang-abi-compat=17)
endif()

if(MOTE_SANITIZE)
  add_compile_options(-fsanitize=${MOTE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${MOTE_SANITIZE})
endif()
