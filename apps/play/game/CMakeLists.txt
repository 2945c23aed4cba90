# The level becomes part of the program, so that it works wherever that runs.
set(level ${PROJECT_SOURCE_DIR}/apps/play/level.tmx)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${level})
file(READ ${level} level_text)
configure_file(built_in_level.hpp.in built_in_level.hpp @ONLY)

jostle_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(jostle_game STATIC ${sources})
jostle_configure_target(jostle_game)
target_include_directories(jostle_game PUBLIC ${PROJECT_SOURCE_DIR}/apps PRIVATE ${PROJECT_BINARY_DIR}/apps)
target_link_libraries(jostle_game PUBLIC jostle::jostle jostle::formats)
