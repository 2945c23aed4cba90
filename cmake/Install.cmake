# Installs what was built, and the package that find_package(jostle) reads.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/jostle)
# GNUInstallDirs would name this after whichever project included it first.
set(doc_directory ${CMAKE_INSTALL_DATAROOTDIR}/doc/jostle)
if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()

# Each library has a file of targets to itself, so that a user of one needs only that one's dependencies.
function(jostle_install_library target)
  get_target_property(name ${target} EXPORT_NAME)
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${origin})
  install(TARGETS ${target} EXPORT ${target}_targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${target}_targets NAMESPACE jostle:: FILE ${name}-targets.cmake DESTINATION ${package_directory})
endfunction()

jostle_install_library(jostle)
install(DIRECTORY include/jostle TYPE INCLUDE REGEX "/include/jostle/(formats|outbreak)$" EXCLUDE)
install(FILES LICENSE README.md DESTINATION ${doc_directory})
install(DIRECTORY docs DESTINATION ${doc_directory} OPTIONAL)

set(components "")
if(TARGET jostle_c)
  list(APPEND components c)
  jostle_install_library(jostle_c)
  # The archive keeps the libraries that it carries in lib/jostle.
  set_property(TARGET jostle_c APPEND PROPERTY INSTALL_RPATH ${origin}/jostle)
endif()
foreach(component formats outbreak)
  if(TARGET jostle_${component})
    list(APPEND components ${component})
    jostle_install_library(jostle_${component})
    install(DIRECTORY include/jostle/${component} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/jostle)
  endif()
endforeach()
if(TARGET jostle_formats)
  install(FILES cmake/FindGeographicLib.cmake DESTINATION ${package_directory})
endif()
if(TARGET jostle_outbreak)
  install(DIRECTORY scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/jostle)
endif()

if(TARGET jostle_cli)
  file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  # The archive keeps the libraries that it carries in lib/jostle.
  set_property(TARGET jostle_cli APPEND PROPERTY INSTALL_RPATH ${origin}/${libraries}/jostle)
  if(BUILD_SHARED_LIBS)
    set_property(TARGET jostle_cli APPEND PROPERTY INSTALL_RPATH ${origin}/${libraries})
  endif()
  install(TARGETS jostle_cli)
endif()

get_target_property(library_type jostle TYPE)
get_target_property(core_libraries jostle LINK_LIBRARIES)
if(TARGET jostle_formats)
  get_target_property(formats_libraries jostle_formats LINK_LIBRARIES)
endif()
configure_package_config_file(cmake/jostle-config.cmake.in jostle-config.cmake
                              INSTALL_DESTINATION ${package_directory})
write_basic_package_version_file(jostle-config-version.cmake VERSION ${jostle_version}
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/jostle-config.cmake ${PROJECT_BINARY_DIR}/jostle-config-version.cmake
        DESTINATION ${package_directory})
