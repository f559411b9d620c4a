#include "demo/quick_save.hpp"

#include <takt/state/files.hpp>

namespace takt::demo {

QuickSave::QuickSave(Context& ctx, std::filesystem::path file)
    : save(ctx.actions.button("system.quick save")),
      load(ctx.actions.button("system.quick load")),
      ctx_(ctx),
      file_(std::move(file)) {
  ctx.actions.bind(save, "F5");
  ctx.actions.bind(load, "F9");
}

bool QuickSave::frame() {
  const bool saves = ctx_.actions.pressed(save);
  if (!saves && !ctx_.actions.pressed(load)) return false;
  const State::Error error = file_.empty()
                                 ? "there is no file to keep the game in; give --save FILE"
                             : saves ? save_game(ctx_, file_)
                                     : load_game(ctx_, file_);
  if (error) ctx_.log(*error);
  has_failed_ = error.has_value();
  std::error_code ignored;
  note_ = !error                                    ? (saves ? "Saved" : "Loaded")
          : saves                                   ? "The game could not be saved"
          : std::filesystem::exists(file_, ignored) ? "The saved game could not be loaded"
                                                    : "There is no saved game yet";
  ctx_.time.after("quick save note", has_failed_ ? 3 : 1.2, Clock::Real);
  return !saves && !error;
}

void QuickSave::draw(cli::Canvas& canvas) const {
  if (!ctx_.time.is_scheduled("quick save note")) return;
  canvas.text(
      {cli::Canvas::size.x / 2, 560}, note_,
      {18, has_failed_ ? cli::palette::pink : cli::palette::cyan, cli::TextStyle::Bold, 0.5F});
}

}  // namespace takt::demo
