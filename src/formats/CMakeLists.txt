find_package(nlohmann_json CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
# Not every distribution ships zstd's CMake package; the linker then finds the library by name.
find_package(zstd CONFIG QUIET)

jostle_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(jostle_formats ${sources})
add_library(jostle::formats ALIAS jostle_formats)
set_target_properties(jostle_formats PROPERTIES EXPORT_NAME formats)
jostle_configure_target(jostle_formats)
target_include_directories(jostle_formats PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(jostle_formats PUBLIC jostle::jostle
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml ZLIB::ZLIB)
if(TARGET zstd::libzstd_shared)
  target_link_libraries(jostle_formats PRIVATE zstd::libzstd_shared)
elseif(TARGET zstd::libzstd_static)
  target_link_libraries(jostle_formats PRIVATE zstd::libzstd_static)
else()
  target_link_libraries(jostle_formats PRIVATE zstd)
endif()

find_package(PNG REQUIRED)
target_link_libraries(jostle_formats PRIVATE PNG::PNG)

if(JOSTLE_INSTALL)
  install(TARGETS jostle_formats EXPORT jostle_targets)
endif()
