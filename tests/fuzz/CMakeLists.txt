# libFuzzer targets, which need Clang. `./dev fuzz` builds and runs them.
add_library(fuzz_input_file_reader OBJECT ${PROJECT_SOURCE_DIR}/cli/input_file.cpp)
target_include_directories(fuzz_input_file_reader
  PUBLIC ${PROJECT_SOURCE_DIR}/cli ${PROJECT_SOURCE_DIR}/src)
takt_needs("the fuzzers" present fmt libutf8proc takt::replay takt::bindings)
target_link_libraries(fuzz_input_file_reader PUBLIC takt::takt fmt::fmt ${takt_target_libutf8proc})

foreach(target api bindings handshake input_file packets recording saved_game)
  takt_add_program(fuzz_${target} SOURCES ${target}.cpp LINK takt::replay takt::bindings)
  target_include_directories(fuzz_${target} PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
  if(TAKT_FUZZ)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  else()
    # They stay in the compile commands, for the linter.
    set_target_properties(fuzz_${target} fuzz_input_file_reader PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()
target_link_libraries(fuzz_input_file PRIVATE fuzz_input_file_reader)
set_target_properties(fuzz_input_file_reader PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
