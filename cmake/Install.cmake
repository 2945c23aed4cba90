# Installs the library and the package that find_package(jostle) reads.
include(CMakePackageConfigHelpers)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/jostle)

install(TARGETS jostle EXPORT jostle_targets)
install(DIRECTORY include/jostle TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT jostle_targets NAMESPACE jostle:: FILE jostle-targets.cmake DESTINATION ${package_directory})

configure_package_config_file(cmake/jostle-config.cmake.in jostle-config.cmake
                              INSTALL_DESTINATION ${package_directory})
write_basic_package_version_file(jostle-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/jostle-config.cmake ${PROJECT_BINARY_DIR}/jostle-config-version.cmake
        DESTINATION ${package_directory})
