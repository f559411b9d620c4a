#include "step/names.hpp"

#include "support/names.hpp"

namespace takt {
namespace {

// 64-bit FNV-1a. Recordings and saved games hold its results, so it never changes.
std::uint64_t hash_of_name(std::string_view folded, std::uint64_t hash = 0xCBF29CE484222325) {
  for (const char letter : folded)
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  return hash;
}

}  // namespace

ContextName::ContextName(std::string_view name) : hash(hash_of_name(detail::fold_name(name))) {}

ActionName::ActionName(std::string_view name) {
  const detail::FullName parts(name);
  hash = hash_of_name(detail::fold_name(parts.action),
                      hash_of_name(".", ContextName(parts.context).hash));
}

}  // namespace takt
