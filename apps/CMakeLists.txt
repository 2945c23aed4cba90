find_package(CLI11 CONFIG QUIET)
jostle_require_for_apps(CLI11_FOUND CLI11 libcli11-dev)
find_package(fmt CONFIG QUIET)
jostle_require_for_apps(fmt_FOUND fmt libfmt-dev)
find_package(GIF QUIET)
jostle_require_for_apps(GIF_FOUND giflib libgif-dev)
find_package(Threads REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

# These two are libraries so that tests can use them without a window.
add_subdirectory(viewer)
add_subdirectory(play/game)

jostle_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX "/apps/(viewer|play/game)/[^/]*$")
add_executable(jostle_cli ${sources})
set_target_properties(jostle_cli PROPERTIES OUTPUT_NAME jostle RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
jostle_configure_target(jostle_cli)
target_include_directories(jostle_cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(jostle_cli PRIVATE jostle::formats jostle::outbreak CLI11::CLI11 fmt::fmt GIF::GIF PNG::PNG
                      Threads::Threads ZLIB::ZLIB jostle_game jostle_viewer jostle_workloads)

if(MSVC)
  target_sources(jostle_cli PRIVATE platform/jostle.manifest)
elseif(WIN32)
  enable_language(RC)
  target_sources(jostle_cli PRIVATE platform/jostle.rc)
  set_source_files_properties(platform/jostle.rc PROPERTIES OBJECT_DEPENDS
                              ${CMAKE_CURRENT_SOURCE_DIR}/platform/jostle.manifest)
endif()
