#include "support/files.hpp"

#include <cerrno>
#include <random>

#include "support/utf8.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#elif __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace takt::detail {
namespace {

namespace fs = std::filesystem;

// So that a power cut after the rename cannot leave an empty file.
bool flush_to_disk(std::FILE* file) {
  if (std::fflush(file) != 0) return false;
#ifdef _WIN32
  return _commit(_fileno(file)) == 0;
#elif __has_include(<unistd.h>)
  return fsync(fileno(file)) == 0;
#else
  return true;
#endif
}

std::error_code write_and_close(std::FILE* file, std::string_view content) {
  const bool is_written =
      (content.empty() || std::fwrite(content.data(), 1, content.size(), file) == content.size()) &&
      flush_to_disk(file);
  const int cause = errno;
  const bool is_closed = std::fclose(file) == 0;
  if (is_written && is_closed) return {};
  return {is_written ? errno : cause, std::generic_category()};
}

}  // namespace

std::string name_of(const fs::path& file) {
#ifdef _WIN32
  // By hand, since `u8string()` throws for half a surrogate pair, which a name on Windows may have.
  const std::wstring& units = file.native();
  std::string name;
  for (std::size_t i = 0; i < units.size(); ++i) {
    char32_t value = units[i];
    if (value >> 10 == 0x36 && i + 1 < units.size() && units[i + 1] >> 10 == 0x37)
      value = 0x10000 + ((value & 0x3FFU) << 10 | (units[++i] & 0x3FFU));
    name += to_utf8(value >= 0xD800 && value < 0xE000 ? U'\uFFFD' : value);
  }
  return name;
#else
  return file.native();
#endif
}

fs::path path_of(std::string_view name) {
  for (std::string_view rest = name; !rest.empty();) {
    const std::size_t size = first_code_point(rest).size;
    if (size == 0) return name;
    rest.remove_prefix(size);
  }
  return std::u8string(name.begin(), name.end());
}

std::FILE* create_file(const fs::path& file) {
#ifdef _WIN32
  // The msvcrt that MinGW links has no "x" in the mode of fopen.
  const int descriptor =
      _wsopen(file.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _SH_DENYNO,
              _S_IREAD | _S_IWRITE);
  if (descriptor < 0) return nullptr;
  std::FILE* opened = _fdopen(descriptor, "wb");
  if (!opened) _close(descriptor);
  return opened;
#else
  return std::fopen(file.c_str(), "wbx");
#endif
}

std::optional<std::string> replace_file(const fs::path& file, std::string_view content) {
  std::error_code error;
  fs::path target = fs::absolute(file, error);
  if (!error) target = fs::weakly_canonical(target, error);  // a link stays a link
  if (!error) fs::create_directories(target.parent_path(), error);
  if (error) return error.message();

  const fs::path draft =
      fs::path(target).concat(".").concat(std::to_string(std::random_device()()));
  std::FILE* opened = create_file(draft);
  if (!opened) return std::generic_category().message(errno);
  error = write_and_close(opened, content);
  std::error_code ignored;
  if (!error) {
    if (fs::exists(target, ignored))
      fs::permissions(draft, fs::status(target, ignored).permissions(), ignored);
    fs::rename(draft, target, error);
    if (!error) return std::nullopt;
  }
  fs::remove(draft, ignored);
  return error.message();
}

}  // namespace takt::detail
