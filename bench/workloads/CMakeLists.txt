# The benchmark's scenes and its measures of quality. The tests and `jostle demo` link them too.
jostle_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(jostle_workloads STATIC ${sources})
jostle_configure_target(jostle_workloads)
target_include_directories(jostle_workloads PUBLIC ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(jostle_workloads PUBLIC jostle::jostle)
