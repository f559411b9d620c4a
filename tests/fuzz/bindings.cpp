#include <takt/bindings/bindings.hpp>

#include "fuzz.hpp"
#include "state/busy_game.hpp"

// As the text of one binding, and as a file.
void takt::fuzz::run(Data data) {
  if (const auto binding = parse_binding(text_of(data)).binding)
    require(parse_binding(to_string(*binding)).binding == binding, "a binding reads back");

  std::string canonical;
  {
    const ScratchFile file(text_of(data));
    const bindings::Checked checked = bindings::check(file.path);
    if (checked.error) return;
    canonical = checked.canonical;
    Context ctx(silent());
    test::BusyGame game(ctx);
    (void)bindings::load_defaults(ctx.actions, file.path);
    if (!bindings::load_overrides(ctx.actions, file.path))
      (void)bindings::save_overrides(ctx.actions, file.path);
    ctx.events.key_down(Key::Space);
    ctx.advance(0.05, [&] { game.step(); });
  }
  const ScratchFile file(canonical);
  require(bindings::check(file.path).canonical == canonical, "the canonical form stays");
}
