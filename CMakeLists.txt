cmake_minimum_required(VERSION 3.22)
project(jostle VERSION 0.1.0 DESCRIPTION "2D collision detection and response for a million moving things"
        LANGUAGES CXX)

option(JOSTLE_BUILD_APPS "Build the jostle program, and the formats and outbreak libraries" ${PROJECT_IS_TOP_LEVEL})
option(JOSTLE_BUILD_BENCH "Build the benchmark" OFF)
option(JOSTLE_BUILD_PYTHON "Build the Python package, and the formats and outbreak libraries" OFF)
option(JOSTLE_INSTALL "Install the library and its CMake package" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Targets.cmake)

add_subdirectory(src)

if(JOSTLE_BUILD_APPS OR JOSTLE_BUILD_BENCH OR JOSTLE_BUILD_PYTHON)
  add_subdirectory(src/formats)
  add_subdirectory(src/outbreak)
endif()
if(JOSTLE_BUILD_APPS)
  add_subdirectory(apps)
endif()

if(JOSTLE_INSTALL)
  include(cmake/Install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and the examples" ON)
  if(BUILD_TESTING OR JOSTLE_BUILD_BENCH)
    add_subdirectory(bench/workloads)
  endif()
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples)
  endif()
  if(JOSTLE_BUILD_BENCH)
    add_subdirectory(bench)
  endif()
endif()

if(JOSTLE_BUILD_PYTHON)
  add_subdirectory(python)
endif()
