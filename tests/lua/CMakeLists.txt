get_property(luas GLOBAL PROPERTY TAKT_LUAS)
foreach(lua ${luas})
  string(MAKE_C_IDENTIFIER ${lua} id)
  get_target_property(library takt_${id}_objects TAKT_LUA_TARGET)
  takt_add_tests(${id} LINK takt_${id}_objects ${library} SOURCES embedding_test.cpp mods_test.cpp
                 scripts_test.cpp)
  set_target_properties(${id}_tests PROPERTIES UNITY_BUILD ${TAKT_UNITY})

  # Other people's programs cannot load a module that was built for a sanitizer.
  add_test(NAME package.module.${id} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/module_test.sh ${lua}
                                             built $<TARGET_FILE_DIR:takt_${id}_module>)
  set_tests_properties(package.module.${id} PROPERTIES LABELS package SKIP_RETURN_CODE 77)
  # LuaJIT loads what is installed for Lua 5.1.
  if(TAKT_INSTALL AND (lua MATCHES "^lua5\\.[14]$" OR (lua STREQUAL luajit AND lua5.1 IN_LIST luas)))
    add_test(NAME package.installed.${id} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/module_test.sh ${lua}
                                                  installed ${PROJECT_BINARY_DIR})
    set_tests_properties(package.installed.${id} PROPERTIES LABELS package SKIP_RETURN_CODE 77)
  endif()
endforeach()

if(TARGET takt_luajit_module)
  takt_add_window_test(package.love ${CMAKE_CURRENT_SOURCE_DIR}/love_test.sh
                       $<TARGET_FILE_DIR:takt_luajit_module>)
  add_test(NAME package.rock COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/module_test.sh lua5.1 rock)
  set_tests_properties(package.love package.rock PROPERTIES LABELS package SKIP_RETURN_CODE 77)
endif()
