find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)

jostle_sources(sources harness)
add_library(bench_harness STATIC ${sources})
jostle_configure_target(bench_harness)
# The driver has a main of its own, so it must be able to link the rest without this.
set_source_files_properties(harness/engine_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(bench_harness PUBLIC jostle_workloads fmt::fmt PRIVATE CLI11::CLI11 hwy::hwy)

jostle_sources(sources driver)
add_executable(jostle_bench ${sources})
jostle_configure_target(jostle_bench)
target_link_libraries(jostle_bench PRIVATE bench_harness)

jostle_sources(sources costs)
add_executable(jostle_costs ${sources})
jostle_configure_target(jostle_costs)
target_link_libraries(jostle_costs PRIVATE bench_harness)

add_executable(jostle_cliffs cliffs/main.cpp)
jostle_configure_target(jostle_cliffs)
target_link_libraries(jostle_cliffs PRIVATE bench_harness CLI11::CLI11)

add_executable(jostle_read_table table/main.cpp)
jostle_configure_target(jostle_read_table)
target_link_libraries(jostle_read_table PRIVATE jostle::formats)

# Builds engines/<name>.cpp as the program bench_<name>, if all that it needs was found.
function(jostle_add_engine name)
  cmake_parse_arguments(PARSE_ARGV 1 engine "" "" "INCLUDE;LINK")
  if("${ARGN}" MATCHES "-NOTFOUND")
    message(STATUS "The benchmark skips ${name}, which was not found")
    return()
  endif()
  add_executable(bench_${name} engines/${name}.cpp)
  jostle_configure_target(bench_${name})
  target_include_directories(bench_${name} SYSTEM PRIVATE ${engine_INCLUDE})
  target_link_libraries(bench_${name} PRIVATE bench_harness ${engine_LINK})
  add_dependencies(jostle_bench bench_${name})
  set(built_engines "${built_engines} ${name}" PARENT_SCOPE)
endfunction()

jostle_add_engine(jostle LINK jostle::outbreak)

find_path(NANOFLANN_HEADERS nanoflann.hpp)
jostle_add_engine(nanoflann INCLUDE ${NANOFLANN_HEADERS})

find_path(BOOST_HEADERS boost/geometry.hpp)
jostle_add_engine(boost INCLUDE ${BOOST_HEADERS})

find_path(CGAL_HEADERS CGAL/box_intersection_d.h)
jostle_add_engine(cgal INCLUDE ${CGAL_HEADERS} ${BOOST_HEADERS})

find_path(CHIPMUNK_HEADERS chipmunk/chipmunk.h)
find_library(CHIPMUNK_LIBRARY chipmunk)
jostle_add_engine(chipmunk INCLUDE ${CHIPMUNK_HEADERS} LINK ${CHIPMUNK_LIBRARY})

# Both Box2Ds have one package name, so 2.4 is known by a header that 3 lacks, and its library is beside that.
find_path(BOX2D2_HEADERS box2d/b2_world.h)
find_library(BOX2D2_LIBRARY box2d PATHS ${BOX2D2_HEADERS}/../lib PATH_SUFFIXES ${CMAKE_LIBRARY_ARCHITECTURE}
             NO_DEFAULT_PATH)
jostle_add_engine(box2d2 INCLUDE ${BOX2D2_HEADERS} LINK ${BOX2D2_LIBRARY})

find_package(Threads REQUIRED)
find_package(box2d 3.2 CONFIG QUIET)
if(box2d_FOUND)
  jostle_add_engine(box2d3 LINK box2d::box2d Threads::Threads)
else()
  message(STATUS "The benchmark skips box2d3; to include it, add Box2D 3.2's prefix to CMAKE_PREFIX_PATH")
endif()

target_compile_definitions(jostle_bench PRIVATE JOSTLE_BUILT_ENGINES="${built_engines}"
                           JOSTLE_ENGINE_DIRECTORY="$<TARGET_FILE_DIR:bench_jostle>")
