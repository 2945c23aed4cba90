# The settings of CPack, which makes a .deb and a .tar.gz. PackageContents.cmake finishes each.

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
string(TOLOWER "jostle-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The Jostle authors" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION "Jostle finds the pairs among huge sets of shapes, keeps dense crowds apart and
out of walls, and moves platformer characters over Tiled maps.

This package has the jostle program, its scenarios, the manual, and the C and
C++20 libraries with their headers and CMake package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The program runs without any of these. They are for its window, for jostle::jostle, and for jostle::formats.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libsdl2-2.0-0 (>= 2.0.22), libhwy-dev (>= 1.0.3), libtbb-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgeographiclib-dev, libpng-dev, libpugixml-dev, libzstd-dev, zlib1g-dev")

set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/PackageContents.cmake)
set(CPACK_JOSTLE_PROGRAM ${CMAKE_INSTALL_BINDIR}/jostle)
set(CPACK_JOSTLE_LIBRARIES ${CMAKE_INSTALL_LIBDIR}/jostle)
set(CPACK_JOSTLE_DOCS ${doc_directory})
# The code of others that is compiled into the program, as NAME=one of its files.
find_file(JOSTLE_IMGUI_HEADER imgui.h HINTS ${IMGUI_INCLUDE_DIRS})
set(CPACK_JOSTLE_COMPILED_IN
    cli11=${CLI11_DIR} fast-float=${FastFloat_DIR} fmt=${fmt_DIR} highway=${hwy_DIR} imgui=${JOSTLE_IMGUI_HEADER}
    nlohmann-json=${nlohmann_json_DIR} tomlplusplus=${TOMLPLUSPLUS_HEADERS}/toml++/toml.h)
if(JOSTLE_WITH_TBB)
  list(APPEND CPACK_JOSTLE_COMPILED_IN onetbb=${TBB_DIR})
endif()

# An RPATH, unlike a RUNPATH, also finds the libraries that the bundled ones need.
target_link_options(jostle_cli PRIVATE LINKER:--disable-new-dtags)

include(CPack)
