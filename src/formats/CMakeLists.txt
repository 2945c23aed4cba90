jostle_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(jostle_formats ${sources})
add_library(jostle::formats ALIAS jostle_formats)
set_target_properties(jostle_formats PROPERTIES EXPORT_NAME formats)
jostle_configure_target(jostle_formats)
target_include_directories(jostle_formats PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(jostle_formats PUBLIC jostle::jostle)

find_package(PNG REQUIRED)
target_link_libraries(jostle_formats PRIVATE PNG::PNG)

if(JOSTLE_INSTALL)
  install(TARGETS jostle_formats EXPORT jostle_targets)
endif()
