# Builds and runs the manual's examples. A `cpp` block is the body of a function that is given a
# fresh `ctx`.

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})

set(tests "#include \"docs/prelude.hpp\"\n")
foreach(page ${pages})
  cmake_path(GET page STEM title)
  string(MAKE_C_IDENTIFIER ${title} title)
  file(READ ${page} rest)
  set(number 0)
  string(FIND "${rest}" "```cpp\n" start)
  while(start GREATER -1)
    math(EXPR start "${start} + 7")
    math(EXPR number "${number} + 1")
    string(SUBSTRING "${rest}" ${start} -1 rest)
    string(FIND "${rest}" "```" length)
    string(SUBSTRING "${rest}" 0 ${length} code)
    string(REGEX MATCHALL "#include [^\n]*\n" includes "${code}")
    string(REGEX REPLACE "#include [^\n]*\n" "" code "${code}")
    string(APPEND tests ${includes} "TEST_F(Manual, ${title}_${number}) {\n${code}}\n")
    string(FIND "${rest}" "```cpp\n" start)
  endwhile()
endforeach()
file(GENERATE OUTPUT manual_test.cpp CONTENT "${tests}")

takt_add_tests(docs LINK takt::sdl2 takt::lua takt::bindings takt::replay takt::inspector takt::trace
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/manual_test.cpp)
if(TARGET docs_tests)
  # Examples use assert, and are written as users write, not to the project's own warnings.
  target_compile_options(docs_tests PRIVATE -w -UNDEBUG)

endif()
