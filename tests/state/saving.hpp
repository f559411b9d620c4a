#pragma once

#include "support/game.hpp"

namespace takt::test {

/// A game, and a second context that stands for a later build of it.
class Saving : public Game {
 protected:
  Bytes save() {
    Bytes bytes;
    EXPECT_EQ(ctx.state.save(bytes), std::nullopt);
    return bytes;
  }
  std::string error_of_save() {
    Bytes bytes;
    return ctx.state.save(bytes).value_or("");
  }
  /// "" if it loads. A refusal must leave the hash as it was.
  static std::string error_of(Context& target, const Bytes& bytes) {
    const std::uint64_t before = target.hash();
    std::string error = target.state.load(bytes).value_or("");
    EXPECT_TRUE(error.empty() || target.hash() == before) << error;
    return error;
  }
  /// Saves `old` as the part "it", and loads that into `fresh`.
  template <class Old, class New>
  std::string carry(Old old, New& fresh) {
    ctx.state.add("it", old);
    other.state.add("it", fresh);
    std::string error = error_of(other, save());
    ctx.state.remove("it");
    other.state.remove("it");
    return error;
  }

  Context other{options()};
};

}  // namespace takt::test
