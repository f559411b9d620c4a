#pragma once

#include <fstream>
#include <takt/replay/replay.hpp>

#include "support/game.hpp"

namespace takt::test {

namespace fs = std::filesystem;

/// A game with a folder of its own to record to.
class Recording : public Game {
 protected:
  Recording() { fs::create_directories(folder); }
  ~Recording() override { fs::remove_all(folder); }

  [[nodiscard]] std::string content() const {
    std::ifstream in(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
  }
  void set_content(const std::string& bytes) const {
    std::ofstream(file, std::ios::binary) << bytes;
  }

  fs::path folder = fs::temp_directory_path() / ("takt-" + std::to_string(std::random_device()()));
  fs::path file = folder / "run.takt";
};

}  // namespace takt::test
