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
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${name}_tests PRIVATE TAKT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(NOT MSVC)
    # Optimising the assertions takes far longer than running them.
    target_compile_options(${name}_tests PRIVATE -O0)
  endif()
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

include(core_tests.cmake)
takt_add_tests(core LINK takt::takt SOURCES ${takt_core_tests})
target_precompile_headers(core_tests PRIVATE <gmock/gmock.h> <random> <chrono>)

# Built from the simulation's own sources, so it fails to link if those ever need the frontend.
include(${PROJECT_SOURCE_DIR}/src/simulation/sources.cmake)
list(TRANSFORM takt_simulation_sources PREPEND ${PROJECT_SOURCE_DIR}/src/)
add_library(simulation_alone OBJECT ${takt_simulation_sources})
takt_set_flags(simulation_alone)
target_include_directories(simulation_alone PUBLIC ../include ../src)
target_compile_definitions(simulation_alone PUBLIC TAKT_ASSERTIONS)
target_compile_options(simulation_alone PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
set_target_properties(simulation_alone PROPERTIES UNITY_BUILD ${TAKT_UNITY} UNITY_BUILD_MODE GROUP
                      EXPORT_COMPILE_COMMANDS OFF)
foreach(source ${takt_simulation_sources})
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(folder ${folder} NAME)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
takt_add_tests(simulation LINK simulation_alone SOURCES simulation/simulation_test.cpp)

if(UNIX AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  # A sanitizer reserves more memory than these may have.
  takt_add_tests(limits LINK takt::replay takt::bindings takt::console SOURCES limits_test.cpp)
endif()
takt_add_tests(bindings LINK takt::bindings SOURCES bindings/files_test.cpp)
if(UNIX)
  takt_add_tests(replay LINK takt::replay SOURCES replay/frames_test.cpp replay/replay_test.cpp
                 replay/jumps_test.cpp replay/version_1_test.cpp)
  add_test(NAME core.compile_errors COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/state/compile_errors_test.sh
                                            ${CMAKE_CXX_COMPILER})
  add_test(NAME simulation.includes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/simulation/includes_test.sh)
endif()
takt_add_tests(together LINK takt::replay takt::bindings SOURCES together/all_modes_test.cpp
               together/devices_test.cpp together/fast_devices_test.cpp together/joining_test.cpp together/players_own_test.cpp
               together/rollback_test.cpp)
takt_add_tests(enet LINK takt::enet SOURCES network/enet_test.cpp examples/fight_test.cpp)
takt_add_tests(trace LINK takt::trace SOURCES inspector/trace_test.cpp)
takt_add_tests(inspector LINK takt::inspector SOURCES inspector/inspector_test.cpp)

# The same on the current Dear ImGui, which ./dev puts in TAKT_NEW_IMGUI.
find_library(takt_new_imgui imgui PATHS ${TAKT_NEW_IMGUI}/lib NO_DEFAULT_PATH)
if(takt_new_imgui)
  file(GLOB sources ${PROJECT_SOURCE_DIR}/src/inspector/*.cpp)
  list(FILTER sources EXCLUDE REGEX trace.cpp)
  takt_add_tests(new_imgui LINK takt::takt SOURCES inspector/inspector_test.cpp ${sources})
  target_include_directories(new_imgui_tests SYSTEM PRIVATE ${TAKT_NEW_IMGUI}/include)
  target_link_libraries(new_imgui_tests PRIVATE ${takt_new_imgui})
  set_target_properties(new_imgui_tests PROPERTIES UNITY_BUILD ON EXPORT_COMPILE_COMMANDS OFF)
  # Its libraries open one another, and under ASan dlopen follows only the older kind of rpath.
  target_link_options(new_imgui_tests PRIVATE LINKER:--disable-new-dtags)
else()
  message(STATUS "takt: leaving out the inspector's tests on the current Dear ImGui")
endif()
takt_add_tests(console LINK takt::console SOURCES console/text_console_test.cpp)
takt_add_tests(command LINK takt_commands SOURCES cli/arena_test.cpp cli/input_file_test.cpp)
takt_add_tests(sdl2 LINK takt::sdl2 SOURCES adapters/sdl2_test.cpp)

# Runs a command on an X server of its own, or reports a skipped test.
function(takt_add_window_test name)
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/support/with_display.sh ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 RUN_SERIAL ON)
endfunction()

takt_needs("the window tests" present x11)
if(present)
  add_library(conformance OBJECT adapters/conformance_test.cpp adapters/desktop.cpp)
  takt_set_flags(conformance)
  target_compile_options(conformance PRIVATE -O0)
  target_include_directories(conformance PUBLIC .)
  set_target_properties(conformance PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(conformance PUBLIC takt::takt GTest::gmock_main ${takt_x11_LDFLAGS})
  foreach(adapter sdl2 sdl3 glfw)
    if(TARGET takt::${adapter})
      takt_add_program(${adapter}_conformance SOURCES adapters/${adapter}_window.cpp
                       LINK conformance takt::${adapter})
      takt_add_window_test(window.${adapter} $<TARGET_FILE:${adapter}_conformance>)
      target_compile_options(${adapter}_conformance PRIVATE -O0)
    endif()
  endforeach()

  if(TARGET takt::glfw)
    takt_add_program(glfw_wayland SOURCES adapters/glfw_wayland.cpp LINK takt::glfw)
    takt_add_window_test(window.glfw_wayland ${CMAKE_CURRENT_SOURCE_DIR}/adapters/glfw_wayland_test.sh
                         $<TARGET_FILE:glfw_wayland> ${PROJECT_SOURCE_DIR}/.deps/glfw-wayland)
  endif()

  # LÖVE cannot load a module that was built for a sanitizer.
  find_program(takt_love love)
  if(takt_love AND TARGET takt_luajit_objects AND TARGET takt::sdl2 AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
    add_library(love_conformance MODULE adapters/love_window.cpp)
    takt_set_flags(love_conformance)
    target_compile_options(love_conformance PRIVATE -O0)
    target_link_libraries(love_conformance PRIVATE conformance takt_luajit_objects takt::sdl2)
    set_target_properties(love_conformance PROPERTIES PREFIX "")
    takt_add_window_test(window.love env LUA_CPATH=$<TARGET_FILE_DIR:love_conformance>/?.so
                         ALSOFT_DRIVERS=null ${takt_love} ${CMAKE_CURRENT_SOURCE_DIR}/adapters/love)
  else()
    message(STATUS "takt: leaving out the adapters' tests in LÖVE")
  endif()
endif()

if(UNIX AND TARGET takt_command)
  add_test(NAME command.demo COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/demo_test.sh
                                     $<TARGET_FILE:takt_command>)
  if(TARGET takt_lua5_1_objects)
    add_test(NAME command.run COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/run_test.sh
                                      $<TARGET_FILE:takt_command>)
  endif()
  if(TARGET takt::sdl2 AND TARGET takt_lua5_1_objects)
    takt_add_window_test(window.run ${CMAKE_CURRENT_SOURCE_DIR}/cli/run_window_test.sh
                         $<TARGET_FILE:takt_command>)
  endif()
  if(TARGET takt::sdl2)
    takt_add_window_test(window.demo ${CMAKE_CURRENT_SOURCE_DIR}/cli/demo_window_test.sh
                         $<TARGET_FILE:takt_command>)
    takt_add_window_test(window.online ${CMAKE_CURRENT_SOURCE_DIR}/cli/online_window_test.sh
                         $<TARGET_FILE:takt_command>)
  endif()
endif()

add_subdirectory(lua)

# tests/portability builds these. They stay in the compile commands, for the linter.
if(TARGET takt::replay)
  add_library(portability OBJECT EXCLUDE_FROM_ALL
    portability/file_names.cpp portability/same_everywhere.cpp portability/threads.cpp
    ../examples/browser.cpp)
  takt_set_flags(portability)
  target_include_directories(portability PRIVATE . ../src)
  target_compile_definitions(portability PRIVATE TAKT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(portability PRIVATE takt::replay)
endif()

if(TAKT_EXAMPLES)
  add_test(NAME example.server COMMAND example_server)
  set_tests_properties(example.server PROPERTIES PASS_REGULAR_EXPRESSION "0.70 s: client 42 timed out")
  foreach(example smallest no_fixed_step fighter)
    if(TARGET example_${example})
      takt_add_window_test(example.${example} ${CMAKE_CURRENT_SOURCE_DIR}/examples/quits_on_escape.sh
                           $<TARGET_FILE:example_${example}>)
    endif()
  endforeach()
endif()

if(UNIX AND TAKT_INSTALL)
  foreach(way installed pkg-config subdirectory fetched)
    add_test(NAME package.${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/run.sh ${way}
                                         ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(package.${way} PROPERTIES LABELS package SKIP_RETURN_CODE 77)
  endforeach()
endif()

add_subdirectory(docs)
