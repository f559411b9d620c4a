#include "network/outbox.hpp"

#include <algorithm>

#include "network/packet.hpp"

namespace takt::detail {
namespace {

// Both are part of one push of a stick or a trigger, with no press or release between them.
bool is_same_push(const Control& a, const Control& b) {
  const auto dot = [](const Control& x, const Control& y) {
    return x.value * y.value + x.second_value * y.second_value;
  };
  return dot(a, b) > 0 && dot(a, a) < 0.99 && (dot(a, a) < 0.25) == (dot(b, b) < 0.25);
}

}  // namespace

bool Outbox::submit(const Control& control) {
  using Kind = Control::Kind;
  const bool is_full = waiting_.size() >= max_waiting;

  if (control.kind == Kind::Message) {
    if (is_full) log_.refuse("post", "1024 inputs are waiting for a step");
    if (!is_full) waiting_.push_back(control);
    return !is_full;
  }
  if (control.kind == Kind::RemoteMotion && is_full) return true;

  const Kind kind = control.kind == Kind::RemoteValue && is_full ? Kind::RemoteQuiet : control.kind;
  const auto last = std::find_if(waiting_.rbegin(), waiting_.rend(), [&](const Control& each) {
    return each.id == control.id && each.text == control.text && (!is_full || each.kind == kind);
  });
  // A stick or a mouse reports far more often than steps run.
  bool merges = last != waiting_.rend() && last->kind == kind;
  if (merges && kind == Kind::RemoteValue) merges = is_same_push(*last, control);
  if (merges && kind == Kind::RemoteQuiet)  // but a release stays
    merges = is_full || last->value != 0 || last->second_value != 0;
  Control sent = control;
  sent.kind = kind;
  if (merges && kind == Kind::RemoteMotion) {
    sent.value += last->value;
    sent.second_value += last->second_value;
  }
  if (merges) waiting_.erase(std::next(last).base());
  waiting_.push_back(std::move(sent));
  return true;
}

void Outbox::take(Bytes& controls) {
  controls.clear();
  auto next = waiting_.begin();
  for (; next != waiting_.end(); ++next) {
    const std::size_t before = controls.size();
    append_control(controls, *next);
    if (controls.size() <= max_turn_size) continue;
    controls.resize(before);
    break;
  }
  waiting_.erase(waiting_.begin(), next);
}

}  // namespace takt::detail
