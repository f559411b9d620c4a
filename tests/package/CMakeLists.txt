# A user's project.
cmake_minimum_required(VERSION 3.21)
project(game CXX)

set(flags_before "${CMAKE_CXX_FLAGS}|${CMAKE_BUILD_TYPE}|${CMAKE_CXX_STANDARD}|${BUILD_SHARED_LIBS}")
if(TAKT_FOLDER)
  add_subdirectory(${TAKT_FOLDER} takt)
elseif(TAKT_URL)
  include(FetchContent)
  FetchContent_Declare(takt GIT_REPOSITORY ${TAKT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(takt)
else()
  find_package(takt 0.1 REQUIRED)
endif()

get_target_property(imposed takt::takt INTERFACE_COMPILE_OPTIONS)
set(flags_after "${CMAKE_CXX_FLAGS}|${CMAKE_BUILD_TYPE}|${CMAKE_CXX_STANDARD}|${BUILD_SHARED_LIBS}")
if(imposed OR NOT flags_before STREQUAL flags_after)
  message(FATAL_ERROR "takt changed the game's flags: ${imposed} ${flags_after}")
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE takt::takt)

if(TARGET takt::lua AND NOT TAKT_FOLDER)
  target_compile_definitions(game PRIVATE WITH_LUA)
  target_link_libraries(game PRIVATE takt::lua)
endif()

if(TARGET takt::sdl2)
  find_package(SDL2 REQUIRED)
  add_executable(window ../../examples/smallest.cpp)
  target_link_libraries(window PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> takt::sdl2)
endif()
