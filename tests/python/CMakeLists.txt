# Python cannot load a sanitized library.
if(MOTE_SANITIZE OR CMAKE_CROSSCOMPILING)
  return()
endif()

# The system's NumPy serves only the system's Python, which may not be the first on the path.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
set(python ${Python3_EXECUTABLE})
execute_process(COMMAND ${python} -c "import numpy" RESULT_VARIABLE lacks_numpy ERROR_QUIET)
if(lacks_numpy AND EXISTS /usr/bin/python3)
  set(python /usr/bin/python3)
endif()

add_test(NAME python COMMAND ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py)
set_property(TEST python PROPERTY ENVIRONMENT
  PYTHONPATH=${PROJECT_SOURCE_DIR}/hosts/python MOTE_LIBRARY=$<TARGET_FILE:mote_shared> CC=${CMAKE_C_COMPILER})
set_property(TEST python PROPERTY TIMEOUT 300)
