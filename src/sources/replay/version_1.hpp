#pragma once

#include <string>

#include "sources/replay/record_file.hpp"

namespace takt::replay {

struct Converted {
  std::string bytes;  ///< A recording of today's version.
  std::uint64_t steps = 0;
};

/// Reads the rest of a recording of version 1, whose first nine bytes have been taken. If it is
/// damaged, `file.damage` says how. Each step's two sums of hashes become the bytes of two parts
/// with no names, which only another such recording can be compared with.
[[nodiscard]] Converted convert_version_1(RecordFile& file);

}  // namespace takt::replay
