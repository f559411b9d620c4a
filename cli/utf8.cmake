# Makes UTF-8 the code page of a program on Windows 10 1903 and later. Its arguments, its environment
# and the names that `fopen` takes are then UTF-8, as they are elsewhere. GCC 12's
# `std::filesystem::path` ignores the code page, so paths still need `path_of`.
function(takt_use_utf8 program)
  if(MSVC)
    target_sources(${program} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.manifest)
  elseif(WIN32)
    target_sources(${program} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.rc)
  endif()
endfunction()

if(WIN32 AND NOT MSVC)
  enable_language(RC)
endif()
