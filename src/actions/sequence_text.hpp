#pragma once

#include "actions/catalog.hpp"

namespace takt::detail {

/// Reads a sequence's steps, as in "move back for 0.8s, move forward, punch + kick".
[[nodiscard]] Refusal parse_sequence(const Catalog& catalog, std::string_view text,
                                     std::vector<SequenceStep>& steps);

}  // namespace takt::detail
