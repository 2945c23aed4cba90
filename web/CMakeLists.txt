# tools/web.sh builds these targets. No other build needs them.

add_executable(jostle_horde EXCLUDE_FROM_ALL bench/horde.cpp)
jostle_configure_target(jostle_horde)
target_link_libraries(jostle_horde PRIVATE jostle_workloads)

if(NOT EMSCRIPTEN OR NOT TARGET jostle::c)
  return()
endif()

# A step spends most of its time in the vector kernels, whose loops must be unrolled.
file(GLOB_RECURSE kernels ${PROJECT_SOURCE_DIR}/src/*_kernels.cpp)
set_source_files_properties(${kernels} TARGET_DIRECTORY jostle PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
# These are large, and a step spends no time in them.
set(patterns world/snapshot/* world/*/saved_* world/world_drawing world/world_joints world/world_snapshots
             world/world_terrain geometry/decomposition steering/navigator_snapshot)
list(TRANSFORM patterns REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1.cpp")
file(GLOB seldom_run ${patterns})
set_source_files_properties(${seldom_run} TARGET_DIRECTORY jostle PROPERTIES COMPILE_OPTIONS -Oz)
target_compile_options(jostle_c PRIVATE -Oz)

# jostle.wasm exports the C interface and an allocator. src/engine.ts loads it, so it needs none of Emscripten's JavaScript.
set(header ${PROJECT_SOURCE_DIR}/include/jostle/jostle.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "jostle_[a-z0-9_]+\\(" functions "${declarations}")
list(TRANSFORM functions REPLACE "(.+)\\(" "_\\1")
list(JOIN functions "," exports)

add_executable(jostle_wasm EXCLUDE_FROM_ALL move_filter.cpp)
jostle_configure_target(jostle_wasm)
target_link_libraries(jostle_wasm PRIVATE jostle::c)
set_target_properties(jostle_wasm PROPERTIES OUTPUT_NAME jostle SUFFIX .wasm JOSTLE_STANDALONE ON)
target_link_options(jostle_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=_malloc,_free,${exports}
                    LINKER:--strip-all LINKER:--compress-relocations)

# The linker cannot run this Binaryen, but the module does not need what Emscripten asks of it. Only the features that
# are named here can be in the result.
set(features simd exception-handling bulk-memory sign-ext mutable-globals nontrapping-float-to-int reference-types multivalue)
list(TRANSFORM features PREPEND --enable-)
add_custom_command(TARGET jostle_wasm POST_BUILD
                   COMMAND ${JOSTLE_EMSCRIPTEN}/bin/wasm-opt -Os ${features} $<TARGET_FILE:jostle_wasm> -o $<TARGET_FILE:jostle_wasm>)
