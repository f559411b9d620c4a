#include "demo/touch_controls.hpp"

#include <algorithm>

namespace takt::demo {
namespace {

using cli::Canvas;
using Stick = TouchRegion::Stick;

constexpr float reach = 50;  // on the canvas

float scale_of(Vec2 window_size) {
  return std::max(std::min(window_size.x / Canvas::size.x, window_size.y / Canvas::size.y), 0.1F);
}

}  // namespace

void TouchControls::lay_out(Vec2 window_size, PadButton button) {
  window_size_ = window_size;
  button_ = button;
  const Vec2 half{window_size.x / 2, window_size.y};
  ctx_.events.set_touch_regions(std::array{
      TouchRegion{{0.75F * window_size.x, 0}, window_size * 0.25F, PadButton::Start},
      TouchRegion{
          .corner = {}, .size = half, .stick = Stick::Left, .reach = reach * scale_of(window_size)},
      TouchRegion{{half.x, 0}, half, button}});
}

void TouchControls::draw(Canvas& canvas) const {
  const InputReader& input = ctx_.input.raw();
  if (input.last_device() != Device::Touch) return;
  const cli::Color faint = cli::palette::white.faded(0.18F);
  Vec2 middle{130, 480};
  if (const std::optional<Vec2> origin = ctx_.events.touch_stick_origin(Stick::Left))
    middle = Canvas::size * 0.5F + (*origin - window_size_ * 0.5F) * (1 / scale_of(window_size_));
  const Vec2 tilt{input.pad_axis(touch_pad, PadAxis::LeftX),
                  -input.pad_axis(touch_pad, PadAxis::LeftY)};
  canvas.arc(middle, reach, 2, 1, faint);
  canvas.disc(middle + tilt * reach, 24, faint);
  canvas.disc({830, 480}, 42, faint.faded(input.held(on_pad(touch_pad, button_)) ? 2.5F : 1));
  for (const float y : {92.0F, 100.0F, 108.0F}) canvas.line({896, y}, {920, y}, 3, faint.faded(2));
}

}  // namespace takt::demo
