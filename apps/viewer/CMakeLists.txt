find_package(PkgConfig REQUIRED)
# This version is the first to take a list of video drivers.
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.22)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui>=1.86)

jostle_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(jostle_viewer STATIC ${sources})
jostle_configure_target(jostle_viewer)
target_include_directories(jostle_viewer PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(jostle_viewer PUBLIC jostle::jostle PkgConfig::IMGUI PRIVATE PkgConfig::SDL2)
