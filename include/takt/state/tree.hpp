#pragma once

// Looking into a saved game, or the live state, without the game's types.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "takt/detail/forward.hpp"

namespace takt {

/// One value in a `StateTree`, which must outlive it.
class StateNode {
 public:
  enum class Kind : std::uint8_t {
    // clang-format off
    Nothing, Bool, Number, Text, Blob,
    List,    ///< Also a tuple, and the values of a `serialize`, if it has several.
    Set, Map,
    Record,  ///< A struct. A variant is one with the fields `kind` and `value`.
    // clang-format on
  };
  struct Child;
  /// Gives a node's children one by one, in the order in which they were saved.
  class Children;

  [[nodiscard]] Kind kind() const { return kind_; }
  /// As in `5`, `"sword"` or `{x: 1, y: 2}`: on one line, and cut if it is long.
  [[nodiscard]] std::string text() const;
  /// All of a text, or of bytes.
  [[nodiscard]] std::span<const std::uint8_t> content() const;
  [[nodiscard]] Children children() const;

 private:
  friend class StateTree;

  /// `bytes` are one whole value. Without `shapes`, they are all that is known of it.
  StateNode(std::span<const std::uint8_t> bytes, detail::Shapes* shapes);
  void add_text(std::string& line) const;

  std::span<const std::uint8_t> bytes_;
  detail::Shapes* shapes_;
  Kind kind_ = Kind::Blob;
};

struct StateNode::Child {
  /// A field's or a part's name, an item's number, or the `text()` of a key.
  std::string name;
  std::optional<StateNode> key;  ///< In a map.
  StateNode value;
};

class StateNode::Children {
 public:
  /// Nothing after the last.
  [[nodiscard]] std::optional<Child> next();

 private:
  friend class StateNode;

  explicit Children(const StateNode& parent);
  StateNode take();

  StateNode parent_;
  std::span<const std::uint8_t> rest_;
  std::size_t index_ = 0;
  std::size_t shape_ = 0;
};

/// A saved game's parts as trees of named values. `ctx.state.tree()` gives that of the live state.
/// The parts of format version 1 have no names or types, and are bytes.
class StateTree {
 public:
  explicit StateTree(std::vector<std::uint8_t> saved_game);
  StateTree(StateTree&& other) noexcept;
  StateTree& operator=(StateTree&& other) noexcept;
  ~StateTree();

  /// Why it is no saved game. It then has no parts.
  [[nodiscard]] const std::optional<std::string>& error() const;
  /// Of the file's format; and the game's own, from `set_version`.
  [[nodiscard]] int format() const;
  [[nodiscard]] int version() const;
  /// takt's own first, and then the game's by name.
  [[nodiscard]] std::span<const StateNode::Child> parts() const;

  /// Up to `most` lines such as `enemies[3].health: 5, 4`, with this tree's value first. The
  /// game's parts come before takt's. With `part`, only that one is compared.
  [[nodiscard]] std::vector<std::string> differences(
      const StateTree& other, std::size_t most,
      const std::optional<std::string>& part = std::nullopt) const;

 private:
  class Comparison;
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace takt
