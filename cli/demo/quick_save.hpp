#pragma once

#include <filesystem>
#include <string>
#include <takt/takt.hpp>

#include "canvas.hpp"

namespace takt::demo {

/// Quick save and quick load. They live in the frame, and a recording goes on through a load.
class QuickSave {
 public:
  /// With an empty `file`, they only say that there is none.
  QuickSave(Context& ctx, std::filesystem::path file);

  /// Gives whether it has loaded.
  bool frame();
  void draw(cli::Canvas& canvas) const;

  Action save;
  Action load;

 private:
  Context& ctx_;
  std::filesystem::path file_;
  std::string note_;
  bool has_failed_ = false;
};

}  // namespace takt::demo
