option(JOSTLE_WITH_TBB "Run threads on oneTBB; without it, only an executor that you supply is parallel" ON)

# A parent project may have brought its own copy of either library. Highway's target is called hwy::hwy once it
# is installed, but plain hwy after add_subdirectory.
set(highway hwy::hwy)
if(TARGET hwy AND NOT TARGET hwy::hwy)
  set(highway $<BUILD_INTERFACE:hwy> $<INSTALL_INTERFACE:hwy::hwy>)
elseif(NOT TARGET hwy::hwy)
  find_package(hwy 1.0.3 CONFIG QUIET)
  jostle_require(hwy_FOUND "Highway 1.0.3 or later" libhwy-dev
                 "Ubuntu's is new enough from 24.04 on. Its source is at https://github.com/google/highway.")
endif()
if(JOSTLE_WITH_TBB AND NOT TARGET TBB::tbb)
  find_package(Threads QUIET)  # The package of a static oneTBB names this, but does not look for it.
  find_package(TBB CONFIG QUIET)
  jostle_require(TBB_FOUND oneTBB libtbb-dev
                 "With -DJOSTLE_WITH_TBB=OFF, Jostle does without it, on one thread or an Executor of yours.")
endif()

jostle_sources(sources core geometry spatial world steering scene)
jostle_add_library(jostle jostle ${sources})
target_include_directories(jostle PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
if(NOT PROJECT_IS_TOP_LEVEL)
  # The parent's warnings are not for these headers.
  set_target_properties(jostle PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES
                        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endif()
target_link_libraries(jostle PRIVATE ${highway})

# For 32-bit x86, GCC and Clang would use the x87 unit, whose extra bits change results. The flags are public
# because the headers do arithmetic too.
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND NOT MSVC)
  include(CheckCXXSymbolExists)
  check_cxx_symbol_exists(__i386__ "" JOSTLE_IS_X86_32)
  if(JOSTLE_IS_X86_32)
    target_compile_options(jostle PUBLIC -msse2 -mfpmath=sse)
  endif()
endif()

if(JOSTLE_WITH_TBB)
  target_link_libraries(jostle PRIVATE TBB::tbb)
  target_compile_definitions(jostle PRIVATE JOSTLE_WITH_TBB)
endif()
