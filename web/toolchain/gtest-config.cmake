# GoogleTest for WebAssembly, from the sources in Debian's package.
set(JOSTLE_GOOGLETEST /usr/src/googletest CACHE PATH "GoogleTest's sources")

function(jostle_add_googletest name folder source)
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${JOSTLE_GOOGLETEST}/${folder}/src/${source})
  add_library(GTest::${name} ALIAS ${name})
  target_include_directories(${name} SYSTEM PUBLIC ${JOSTLE_GOOGLETEST}/googletest/include
                             ${JOSTLE_GOOGLETEST}/googlemock/include PRIVATE ${JOSTLE_GOOGLETEST}/${folder})
  target_compile_options(${name} PRIVATE -O0 -w)
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

if(NOT TARGET GTest::gtest)
  jostle_add_googletest(gtest googletest gtest-all.cc)
  jostle_add_googletest(gtest_main googletest gtest_main.cc gtest)
  jostle_add_googletest(gmock googlemock gmock-all.cc gtest)
endif()
