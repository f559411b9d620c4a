#include "actions/sequence_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "support/names.hpp"

namespace takt::detail {
namespace {

constexpr std::array<std::string_view, 9> direction_names{
    "up", "upforward", "forward", "downforward", "down", "downback", "back", "upback", "neutral"};
constexpr std::size_t most_together = 4;

/// Takes what is before the next `separator` from the front of `text`.
std::string_view take_piece(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

std::optional<Gesture> find_gesture(const Catalog& catalog, std::string_view text) {
  if (const Action button = catalog.find(text);
      button && catalog[button].kind == ActionKind::Button)
    return Gesture{button, Direction::Centre};
  const std::string folded = fold_name(text);
  for (std::size_t i = 0; i < direction_names.size(); ++i) {
    if (!folded.ends_with(direction_names[i])) continue;
    const Action stick = catalog.find(folded.substr(0, folded.size() - direction_names[i].size()));
    if (stick && catalog[stick].kind == ActionKind::Stick)
      return Gesture{stick, static_cast<Direction>(i)};
  }
  return std::nullopt;
}

// "0.8s" or "800ms", folded. Not every standard library reads a double without regard to locale.
std::optional<double> seconds_in(std::string_view text) {
  const bool is_in_ms = text.ends_with("ms");
  if (!text.ends_with('s') || text.size() > 12) return std::nullopt;
  std::string digits(text.substr(0, text.size() - (is_in_ms ? 2 : 1)));
  double parts = is_in_ms ? 1000 : 1;
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    for (std::size_t i = point; i < digits.size(); ++i) parts *= 10;
  }
  std::uint64_t count = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, count).ptr != end || count == 0) return std::nullopt;
  return std::min(static_cast<double>(count) / parts, max_duration);
}

Refusal parse_step(const Catalog& catalog, std::string_view text, SequenceStep& step) {
  const auto refuse = [](std::string_view piece, const char* cause) {
    return std::string("\"").append(piece).append("\" ").append(cause);
  };
  // An action's name may itself have a plus or a "for" in it.
  if (const auto whole = find_gesture(catalog, text)) return step.together = {*whole}, std::nullopt;

  const std::string folded = fold_name(text);
  if (const std::size_t word = folded.rfind("for"); word != std::string::npos) {
    if (const auto charged = find_gesture(catalog, folded.substr(0, word))) {
      step = {{*charged}, seconds_in(folded.substr(word + 3)).value_or(0)};
      if (step.charge > 0) return std::nullopt;
      return refuse(text, "needs a time, such as 0.8s or 800ms, and nothing after that");
    }
  }
  std::string_view rest = text;
  for (auto count = std::ranges::count(text, '+') + 1; count > 0; --count) {
    const std::string_view piece = take_piece(rest, '+');
    const auto gesture = find_gesture(catalog, piece);
    if (!gesture)
      return refuse(piece, "is neither a button, nor a stick and a direction such as down-forward");
    if (std::ranges::count(step.together, gesture->action, &Gesture::action) > 0)
      return refuse(text, "has one action twice");
    if (step.together.size() == most_together) return refuse(text, "has more than 4 together");
    step.together.push_back(*gesture);
  }
  return std::nullopt;
}

}  // namespace

Refusal parse_sequence(const Catalog& catalog, std::string_view text,
                       std::vector<SequenceStep>& steps) {
  do {
    if (steps.size() == max_sequence_steps) return "a sequence has at most 8 steps";
    if (Refusal refusal = parse_step(catalog, take_piece(text, ','), steps.emplace_back()))
      return refusal;
  } while (!text.empty());
  return std::nullopt;
}

}  // namespace takt::detail
