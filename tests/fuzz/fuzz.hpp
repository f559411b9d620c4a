#pragma once

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <span>
#include <takt/takt.hpp>

namespace takt::fuzz {

using Data = std::span<const std::uint8_t>;

/// Each target has one.
void run(Data data);

inline void require(bool condition, const char* what) {
  if (condition) return;
  std::fprintf(stderr, "FAILED: %s\n", what);
  std::abort();
}

inline Options silent() {
  return {.log = [](std::string_view /*line*/) {}, .wall_clock = [] { return 0.0; }};
}

inline std::string_view text_of(Data data) {
  return {reinterpret_cast<const char*>(data.data()), data.size()};
}

class ScratchFile {
 public:
  explicit ScratchFile(std::string_view content) {
    std::ofstream(path, std::ios::binary) << content;
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { std::filesystem::remove(path); }

  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("takt-fuzz-" + std::to_string(getpid()));
};

}  // namespace takt::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): one file of each program includes it
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  takt::fuzz::run({data, size});
  return 0;
}
