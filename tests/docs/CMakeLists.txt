# Builds and runs the manual's examples. A `cpp` block is the body of a function that is given a
# fresh `ctx`. The tutorial's blocks make one function together. Includes and
# `TAKT_DESCRIBE` go before the functions.

takt_needs("the manual's tests" present box2d EnTT glm)
if(NOT present)
  return()
endif()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})

set(tests "#include \"docs/prelude.hpp\"\n")
foreach(page ${pages})
  cmake_path(GET page STEM title)
  string(MAKE_C_IDENTIFIER ${title} title)
  file(READ ${page} rest)
  set(number 0)
  set(body "")
  string(FIND "${rest}" "```cpp\n" start)
  while(start GREATER -1)
    math(EXPR start "${start} + 7")
    math(EXPR number "${number} + 1")
    string(SUBSTRING "${rest}" ${start} -1 rest)
    string(FIND "${rest}" "```" length)
    string(SUBSTRING "${rest}" 0 ${length} code)
    string(REGEX MATCHALL "(#include |TAKT_DESCRIBE)[^\n]*\n" includes "${code}")
    string(REGEX REPLACE "(#include |TAKT_DESCRIBE)[^\n]*\n" "" code "${code}")
    string(APPEND tests ${includes})
    string(APPEND body "${code}")
    string(FIND "${rest}" "```cpp\n" start)
    if(start EQUAL -1 OR NOT title STREQUAL "tutorial")
      string(APPEND tests "TEST_F(Manual, ${title}_${number}) {\n${body}}\n")
      set(body "")
    endif()
  endwhile()
endforeach()
file(GENERATE OUTPUT manual_test.cpp CONTENT "${tests}")

takt_add_tests(docs
  LINK takt::sdl2 takt::lua takt::bindings takt::replay takt::inspector takt::trace takt::enet
       box2d::box2d EnTT::EnTT glm::glm
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/manual_test.cpp)
if(TARGET docs_tests)
  # Examples use assert, and are written as users write, not to the project's own warnings.
  target_compile_options(docs_tests PRIVATE -w -UNDEBUG)
endif()
