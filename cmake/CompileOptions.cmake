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

# Only the instruction sets whose results are checked against each other are built.
add_compile_definitions("HWY_DISABLED_TARGETS=(~(HWY_SCALAR|HWY_EMU128|HWY_SSE4|HWY_AVX2|HWY_NEON))")

if(MOTE_SANITIZE)
  add_compile_options(-fsanitize=${MOTE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${MOTE_SANITIZE})
endif()
