#include "support/files.hpp"

#include <cerrno>
#include <fstream>
#include <random>

#if __has_include(<unistd.h>) && !defined(_WIN32)
#include <fcntl.h>
#include <unistd.h>
#endif

namespace takt::detail {
namespace {

namespace fs = std::filesystem;

// So that a power cut after the rename cannot leave an empty file.
bool flush_to_disk([[maybe_unused]] const fs::path& file) {
#if __has_include(<unistd.h>) && !defined(_WIN32)
  const int descriptor = open(file.c_str(), O_WRONLY);
  const bool flushed = descriptor >= 0 && fsync(descriptor) == 0;
  return descriptor >= 0 && close(descriptor) == 0 && flushed;
#else
  return true;
#endif
}

}  // namespace

std::optional<std::string> replace_file(const fs::path& file, std::string_view content) {
  std::error_code error;
  fs::path target = fs::absolute(file, error);
  if (!error) target = fs::weakly_canonical(target, error);  // a link stays a link
  if (!error) fs::create_directories(target.parent_path(), error);
  if (error) return error.message();

  const fs::path draft =
      fs::path(target).concat(".").concat(std::to_string(std::random_device()()));
  std::ofstream out(draft, std::ios::binary);
  out << content;
  out.close();
  std::error_code ignored;
  if (out && flush_to_disk(draft)) {
    if (fs::exists(target, ignored))
      fs::permissions(draft, fs::status(target, ignored).permissions(), ignored);
    fs::rename(draft, target, error);
    if (!error) return std::nullopt;
  } else {
    error.assign(errno, std::generic_category());
  }
  fs::remove(draft, ignored);
  return error.message();
}

}  // namespace takt::detail
