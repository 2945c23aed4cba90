# The extension module. pip installs it with the package; in any other build, this folder of the build tree can
# be put on PYTHONPATH.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

jostle_sources(sources native)
nanobind_add_module(jostle_python NB_SUPPRESS_WARNINGS ${sources})
jostle_configure_target(jostle_python)
target_link_libraries(jostle_python PRIVATE jostle::outbreak)

# The limits are listed from their header, so that Python has them all.
set(limits_header ${PROJECT_SOURCE_DIR}/include/jostle/core/limits.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${limits_header})
file(READ ${limits_header} limits)
string(REGEX MATCHALL "k[A-Za-z]+ =" limits "${limits}")
string(REGEX REPLACE "(k[A-Za-z]+) =;?" "values[\"\\1\"] = limits::\\1;\n" limits "${limits}")
file(CONFIGURE OUTPUT limits.inc CONTENT "${limits}")
target_include_directories(jostle_python PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

set(package ${CMAKE_CURRENT_BINARY_DIR}/jostle)
set_target_properties(jostle_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

if(SKBUILD)
  include(${PROJECT_SOURCE_DIR}/cmake/Wheel.cmake)
  return()
endif()

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/jostle jostle/*.py)
file(MAKE_DIRECTORY ${package})
foreach(file IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/jostle/${file} ${package}/${file} SYMBOLIC)
endforeach()

function(jostle_add_pytest name markers)
  add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -m pytest -m ${markers} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  # The cost makes ctest start it first.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR} COST 100)
endfunction()

if(BUILD_TESTING)
  jostle_add_pytest(Python.pytest "not slow")
  jostle_add_pytest(SlowPython.pytest slow)
endif()
