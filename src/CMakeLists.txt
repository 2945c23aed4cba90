option(JOSTLE_WITH_TBB "Run threads on oneTBB; without it, only an executor that you supply is parallel" ON)

find_package(hwy 1.0.3 CONFIG REQUIRED)

jostle_sources(sources core geometry spatial world steering scene)
add_library(jostle ${sources})
add_library(jostle::jostle ALIAS jostle)
jostle_configure_target(jostle)
target_include_directories(jostle
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(jostle PRIVATE hwy::hwy)

if(JOSTLE_WITH_TBB)
  find_package(TBB CONFIG REQUIRED)
  target_link_libraries(jostle PRIVATE TBB::tbb)
  target_compile_definitions(jostle PRIVATE JOSTLE_WITH_TBB)
endif()
