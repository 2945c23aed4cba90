include(${JOSTLE_EMSCRIPTEN}/lib/cmake/hwy/hwy-config-version.cmake)
# That file refuses a 32-bit build on behalf of its library, which is not used.
set(PACKAGE_VERSION_UNSUITABLE FALSE)
