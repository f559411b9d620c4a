include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/takt)
set(takt_part_list "")
get_property(parts GLOBAL PROPERTY TAKT_PARTS)
foreach(part ${parts})
  install(TARGETS takt_${part} EXPORT takt-${part})
  install(EXPORT takt-${part} NAMESPACE takt:: FILE ${part}.cmake DESTINATION ${package_dir}/${part})
  get_target_property(needs takt_${part} TAKT_NEEDS)
  list(JOIN needs " " needs)
  string(APPEND takt_part_list "takt_import(${part} ${needs})\n")
endforeach()

configure_file(cmake/taktConfig.cmake.in taktConfig.cmake @ONLY)
write_basic_package_version_file(taktConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/taktConfig.cmake ${PROJECT_BINARY_DIR}/taktConfigVersion.cmake
              cmake/dependencies.cmake DESTINATION ${package_dir})
install(DIRECTORY include/takt TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
