# Builds and installs a dependency that has no CMake project of its own, as the package NAME with the target
# NAME::NAME. SOURCES and HEADERS are lists of files in the folder FOLDER.
cmake_minimum_required(VERSION 3.22)
project(${NAME} C CXX)

list(TRANSFORM SOURCES PREPEND ${FOLDER}/)
list(TRANSFORM HEADERS PREPEND ${FOLDER}/)
add_library(${NAME} STATIC ${SOURCES})
install(TARGETS ${NAME} EXPORT targets INCLUDES DESTINATION include)
install(FILES ${HEADERS} TYPE INCLUDE)
install(EXPORT targets NAMESPACE ${NAME}:: FILE ${NAME}-config.cmake DESTINATION lib/cmake/${NAME})
