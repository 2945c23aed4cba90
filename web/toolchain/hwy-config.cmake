# Highway for WebAssembly: conda-forge's headers, and the few functions of its library that they call.
if(NOT TARGET hwy::hwy)
  # The environment's other headers are for the host, so Highway's get a folder of their own.
  file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/highway)
  file(CREATE_LINK ${JOSTLE_EMSCRIPTEN}/include/hwy ${CMAKE_BINARY_DIR}/highway/hwy SYMBOLIC)
  add_library(hwy STATIC ${CMAKE_CURRENT_LIST_DIR}/highway.cpp)
  add_library(hwy::hwy ALIAS hwy)
  target_compile_features(hwy PUBLIC cxx_std_20)
  target_include_directories(hwy SYSTEM PUBLIC ${CMAKE_BINARY_DIR}/highway)
  target_compile_definitions(hwy PUBLIC HWY_STATIC_DEFINE HWY_COMPILE_ONLY_STATIC)
endif()
