takt_needs("the tests" present GTest)
if(NOT present)
  return()
endif()
include(GoogleTest)

# Declares a test program, unless one of the targets in LINK was left out.
function(takt_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  set(own ${arg_LINK})
  list(FILTER own INCLUDE REGEX "^takt")
  takt_needs("the ${name} tests" present ${own})
  if(NOT present)
    return()
  endif()
  takt_add_program(${name}_tests SOURCES ${arg_SOURCES} LINK ${arg_LINK} GTest::gmock_main)
  target_include_directories(${name}_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
  if(NOT MSVC)
    # Optimising the assertions takes far longer than running them.
    target_compile_options(${name}_tests PRIVATE -O0)
  endif()
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST)
endfunction()

takt_add_tests(core LINK takt::takt SOURCES
  context/allocation_test.cpp context/context_test.cpp context/step_input_test.cpp
  frame/frames_test.cpp frame/pacer_test.cpp frame/smoothing_test.cpp
  input/blocking_test.cpp input/keyboard_test.cpp input/names_test.cpp input/views_test.cpp
  schedule/model_test.cpp schedule/timers_test.cpp
  time/effects_test.cpp time/exactness_test.cpp time/helpers_test.cpp)
target_precompile_headers(core_tests PRIVATE <gmock/gmock.h> <random> <chrono>)
