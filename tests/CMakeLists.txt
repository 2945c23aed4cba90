find_package(GTest CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
include(GoogleTest)

set(JOSTLE_TEST_FLAGS "" CACHE STRING "Compiler flags for the tests alone, which take far longer to optimise than to run")
set(JOSTLE_READER_FLAGS "" CACHE STRING "The same for the formats and outbreak libraries, in a build that only tests")

function(jostle_configure_tests target)
  jostle_configure_target(${target})
  target_compile_options(${target} PRIVATE ${JOSTLE_TEST_FLAGS})
  target_link_libraries(${target} PRIVATE GTest::gtest_main)
endfunction()

# This empty program holds the precompiled header that all the others use.
if(JOSTLE_PRECOMPILE)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_executable(test_headers ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  jostle_configure_tests(test_headers)
  target_link_libraries(test_headers PRIVATE jostle::jostle)  # For its flags, which the header must share.
  target_precompile_headers(test_headers PRIVATE ${jostle_standard_headers} <gtest/gtest.h>)
endif()

# Builds the tests in one folder as the program `<folder>_tests`, linked to the libraries that follow.
function(jostle_add_tests folder)
  jostle_sources(sources ${folder})
  if(WIN32 AND folder STREQUAL "apps")
    # The others run the program from a POSIX shell. tests/windows/session.sh stands in for them.
    list(FILTER sources INCLUDE REGEX "/(game|viewer)_test.cpp$")
  endif()
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  jostle_configure_tests(${folder}_tests)
  target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${folder}_tests PRIVATE ${ARGN})
  if(JOSTLE_PRECOMPILE)
    set_property(TARGET ${folder}_tests PROPERTY PRECOMPILE_HEADERS)
    target_precompile_headers(${folder}_tests REUSE_FROM test_headers)
  endif()
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${folder})
endfunction()

jostle_add_tests(core jostle::jostle)
jostle_add_tests(workloads jostle_workloads)
jostle_add_tests(geometry jostle::jostle)
jostle_add_tests(spatial jostle::jostle hwy::hwy)
if(JOSTLE_TEST_FLAGS)
  # These two compare with brute force, which takes longer to run unoptimised than to optimise.
  set_property(TARGET geometry_tests spatial_tests APPEND PROPERTY COMPILE_OPTIONS -O1)
  set_property(TARGET geometry_tests spatial_tests PROPERTY DISABLE_PRECOMPILE_HEADERS ON)
endif()
jostle_add_tests(world jostle_workloads hwy::hwy)
jostle_add_tests(steering jostle_workloads hwy::hwy)
target_compile_definitions(steering_tests PRIVATE JOSTLE_OUTSIDE_DATA="${PROJECT_SOURCE_DIR}/../shared/data")
target_compile_definitions(world_tests PRIVATE JOSTLE_TEST_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}")
jostle_add_tests(scene jostle::jostle)
add_subdirectory(releases)
add_subdirectory(platforms)
# These replace the global operator new, so they need a program of their own.
jostle_add_tests(faults jostle_workloads)

if(TARGET jostle::c)
  jostle_add_tests(c jostle::jostle)
  jostle_link_c_interface(c_tests)
endif()
# A DLL keeps its own operator new, whose calls cannot be made to fail.
if(TARGET jostle::c AND NOT WIN32)
  target_link_libraries(faults_tests PRIVATE jostle::c)
  target_compile_definitions(faults_tests PRIVATE JOSTLE_WITH_C)
endif()

if(TARGET jostle::outbreak)
  target_compile_options(jostle_formats PRIVATE ${JOSTLE_READER_FLAGS})
  target_compile_options(jostle_outbreak PRIVATE ${JOSTLE_READER_FLAGS})
  find_package(PNG REQUIRED)
  jostle_add_tests(formats jostle::formats PNG::PNG)
  target_compile_definitions(formats_tests PRIVATE JOSTLE_OUTSIDE_DATA="${PROJECT_SOURCE_DIR}/../shared/data")
  jostle_add_tests(outbreak jostle::outbreak)
  target_link_libraries(faults_tests PRIVATE jostle::formats jostle::outbreak)
  target_compile_definitions(faults_tests PRIVATE JOSTLE_WITH_OUTBREAK)
endif()

if(JOSTLE_BUILD_APPS)
  add_subdirectory(manual)

  find_package(GIF REQUIRED)
  jostle_add_tests(apps GIF::GIF PNG::PNG jostle_game jostle_viewer jostle_workloads)
  target_compile_definitions(apps_tests PRIVATE JOSTLE_PROGRAM="$<TARGET_FILE:jostle_cli>"
                             JOSTLE_PROJECT_DIRECTORY="${PROJECT_SOURCE_DIR}"
                             JOSTLE_SAMPLE_CHECKPOINT="${CMAKE_CURRENT_SOURCE_DIR}/releases/0.1/stored/format-1.checkpoint"
                             JOSTLE_OUTSIDE_DATA="${PROJECT_SOURCE_DIR}/../shared/data")
endif()
