#pragma once

#include <cstddef>
#include <deque>
#include <string>

namespace takt::detail {

/// Submitted lines, to go back through.
class History {
 public:
  explicit History(std::size_t limit) : limit_(limit) {}

  /// Leaves out empty lines, and one that repeats the last.
  void add(const std::string& line) {
    if (!line.empty() && (lines_.empty() || lines_.front() != line)) lines_.push_front(line);
    if (lines_.size() > limit_) lines_.pop_back();
    leave();
  }
  void leave() { depth_ = 0; }

  /// Each gives the line to show in place of `shown`. The one being typed comes back at the end.
  std::string older(const std::string& shown) {
    if (depth_ == 0) draft_ = shown;
    return depth_ < lines_.size() ? lines_[depth_++] : shown;
  }
  std::string newer(const std::string& shown) {
    if (depth_ == 0) return shown;
    return --depth_ == 0 ? draft_ : lines_[depth_ - 1];
  }

 private:
  std::size_t limit_;
  std::deque<std::string> lines_;  // newest first
  std::size_t depth_ = 0;
  std::string draft_;
};

}  // namespace takt::detail
