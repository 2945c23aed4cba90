# A recipe is a page with one whole C++ program, and then a block with what it prints.
#   cmake -DPAGE=FILE -DOUTPUT=FILE -P recipe.cmake   writes the program.
#   cmake -DPAGE=FILE -DPROGRAM=LIST -P recipe.cmake  runs it, and fails if it prints anything else.
cmake_minimum_required(VERSION 3.22)

file(READ ${PAGE} text)
if(NOT text MATCHES "```cpp\n([^`]*)```[^`]*```[a-z]+\n([^`]+)```")
  message(FATAL_ERROR "${PAGE} needs a C++ program with no backtick in it, and then a block with its output.")
endif()
set(source "${CMAKE_MATCH_1}")
set(expected "${CMAKE_MATCH_2}")

if(DEFINED OUTPUT)
  file(WRITE ${OUTPUT} "${source}")
  return()
endif()

execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\r" "" printed "${printed}")
if(NOT printed STREQUAL expected)
  message(FATAL_ERROR "${PAGE} says that its program prints:\n${expected}\nIt printed:\n${printed}")
endif()
