# CPack runs this on the files of each package, before it packs them. It adds the licences, and to an archive the
# shared libraries, which a .deb depends on instead.
include(${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake)

# The paths below already start with it.
unset(ENV{DESTDIR})
set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(docs ${prefix}/${CPACK_JOSTLE_DOCS})

foreach(entry IN LISTS CPACK_JOSTLE_COMPILED_IN)
  string(REGEX MATCH "^([^=]*)=(.*)" entry "${entry}")
  jostle_install_license(${CMAKE_MATCH_1} "${CMAKE_MATCH_2}" ${docs}/licenses)
endforeach()

if(CPACK_GENERATOR STREQUAL "DEB")
  file(RENAME ${docs}/LICENSE ${docs}/copyright)
  file(CREATE_LINK copyright ${docs}/LICENSE SYMBOLIC)
  file(APPEND ${docs}/copyright "\nThe licences of the libraries that are compiled into Jostle are in\n"
                                "${CPACK_PACKAGING_INSTALL_PREFIX}/${CPACK_JOSTLE_DOCS}/licenses.\n")
else()
  jostle_bundle_libraries(EXECUTABLES ${prefix}/${CPACK_JOSTLE_PROGRAM} ${prefix}/${CPACK_JOSTLE_LIBRARIES}
                          ${docs}/licenses)
endif()
