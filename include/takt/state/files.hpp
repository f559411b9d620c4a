#pragma once

// Saved games as files. Errors start with the file's name.

#include <filesystem>

#include "takt/context.hpp"

namespace takt {

/// `ctx.state.save` into a file, whose folders it makes. After an error, a crash or a power cut the
/// file is the old one or the new one, whole. A step that is replayed or run again writes nothing.
[[nodiscard]] State::Error save_game(Context& ctx, const std::filesystem::path& file);

/// `ctx.state.load` from a file. In a step, a recording keeps what was read, so its replay needs no
/// file.
[[nodiscard]] State::Error load_game(Context& ctx, const std::filesystem::path& file);

struct Desync;
/// Writes both machines' states into `folder`, as here.saved and there.saved, for `takt diff`.
[[nodiscard]] State::Error save_desync(const Desync& desync, const std::filesystem::path& folder);

}  // namespace takt
