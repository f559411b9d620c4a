set(TAKT_LUA "" CACHE STRING
    "The Lua for takt::lua: a pkg-config name or a target (default: lua5.1, luajit or lua5.4)")


foreach(script ess love repeatable sandbox tasks)
  file(READ ${script}.lua ${script}_source)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script}.lua)
endforeach()
configure_file(sources.hpp.in generated/lua/sources.hpp @ONLY)

# One source serves every Lua, and is compiled for each that is present.
set(found "")
set(wanted lua5.1 luajit lua5.4 ${TAKT_LUA})
list(REMOVE_DUPLICATES wanted)
if(TAKT_ROCK_DESTINATION)
  # LuaRocks says where the headers are, and wants only the module.
  add_library(rock INTERFACE IMPORTED)
  target_include_directories(rock INTERFACE ${TAKT_ROCK_LUA_HEADERS})
  set(wanted rock)
endif()
foreach(lua ${wanted})
  takt_needs("the bindings for ${lua}" present takt::adapters takt::console takt::bindings ${lua})
  if(NOT present)
    continue()
  endif()
  list(APPEND found ${lua})
  string(MAKE_C_IDENTIFIER ${lua} id)
  set(objects takt_${id}_objects)
  add_library(${objects} OBJECT EXCLUDE_FROM_ALL
    actions_api.cpp binding.cpp call.cpp clocks_api.cpp console_api.cpp ess_input.cpp ess_time.cpp
    events_api.cpp guard.cpp helpers_api.cpp input_api.cpp keep_api.cpp loops_api.cpp
    love_api.cpp lua.cpp random_api.cpp tasks_api.cpp time_api.cpp timers_api.cpp)
  takt_set_flags(${objects})
  set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD ${TAKT_UNITY}
                        UNITY_BUILD_BATCH_SIZE 0 TAKT_LUA_TARGET ${takt_target_${lua}})
  target_link_libraries(${objects} PUBLIC takt::adapters takt::console takt::bindings)
  target_include_directories(${objects} PRIVATE .. ${CMAKE_CURRENT_BINARY_DIR}/generated)
  target_include_directories(${objects} SYSTEM PUBLIC
                             $<TARGET_PROPERTY:${takt_target_${lua}},INTERFACE_INCLUDE_DIRECTORIES>)

  # A module takes Lua's functions from the program that loads it.
  set(module takt_${id}_module)
  add_library(${module} MODULE module.cpp)
  takt_set_flags(${module})
  target_include_directories(${module} PRIVATE ..)
  target_link_libraries(${module} PRIVATE ${objects} $<$<PLATFORM_ID:Windows>:${takt_target_${lua}}>)
  target_link_options(${module} PRIVATE $<$<PLATFORM_ID:Darwin>:-undefined dynamic_lookup>)
  set_target_properties(${module} PROPERTIES OUTPUT_NAME takt PREFIX ""
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lua/${id})
  if(TAKT_ROCK_DESTINATION)
    install(TARGETS ${module} DESTINATION ${TAKT_ROCK_DESTINATION})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/lua/ DESTINATION ${TAKT_ROCK_ANNOTATIONS})
  elseif(NOT TAKT_INSTALL)
    set_target_properties(${module} PROPERTIES EXCLUDE_FROM_ALL ON)
  elseif(lua MATCHES "^lua(5\\.[14])$")
    install(TARGETS ${module} DESTINATION ${CMAKE_INSTALL_LIBDIR}/lua/${CMAKE_MATCH_1})
  endif()
endforeach()
set_property(GLOBAL PROPERTY TAKT_LUAS ${found})

set(lua ${TAKT_LUA})
if(found AND NOT lua)
  list(GET found 0 lua)
endif()
if(lua IN_LIST found AND NOT TAKT_ROCK_DESTINATION)
  string(MAKE_C_IDENTIFIER ${lua} id)
  takt_add_library(lua NEEDS takt::adapters takt::console takt::bindings ${lua}
                   SOURCES $<TARGET_OBJECTS:takt_${id}_objects>)
  set_target_properties(takt_lua PROPERTIES LINKER_LANGUAGE CXX)
  if(TAKT_INSTALL)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/lua/ DESTINATION ${CMAKE_INSTALL_DATADIR}/takt/lua)
  endif()
endif()
