#include <cerrno>
#include <fstream>

#include "context/core.hpp"
#include "support/files.hpp"
#include "takt/network/network_game.hpp"
#include "takt/state/files.hpp"

namespace takt {
namespace {

struct FileContent {
  Bytes bytes;
  State::Error error;
  TAKT_FIELDS(bytes, error)
};

FileContent read_saved_file(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) return {{}, error.message()};
  if (size > State::max_saved_size) return {{}, "it is larger than 1 GB"};
  Bytes bytes(static_cast<std::size_t>(size));
  std::ifstream in(file, std::ios::binary);
  if (!in) return {{}, std::generic_category().message(errno)};
  in.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size));
  bytes.resize(static_cast<std::size_t>(in.gcount()));
  return {std::move(bytes), std::nullopt};
}

State::Error of_file(const std::filesystem::path& file, const State::Error& cause) {
  if (!cause) return std::nullopt;
  return detail::name_of(file).append(": ").append(*cause);
}

}  // namespace

State::Error save_game(Context& ctx, const std::filesystem::path& file) {
  Bytes bytes;
  State::Error error = ctx.state.save(bytes);
  if (!error && !detail::Core::of(ctx).repeats_the_past())
    error = detail::replace_file(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  return of_file(file, ctx.keep(std::move(error)));
}

State::Error save_desync(const Desync& desync, const std::filesystem::path& folder) {
  if (desync.there.empty()) return of_file(folder, "the other machine's state has not come yet");
  const auto write = [&](const char* name, const Bytes& bytes) {
    return of_file(folder / name,
                   detail::replace_file(
                       folder / name, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
  };
  const State::Error error = write("here.saved", desync.here);
  return error ? error : write("there.saved", desync.there);
}

State::Error load_game(Context& ctx, const std::filesystem::path& file) {
  const FileContent content = ctx.keep(read_saved_file(file));
  return of_file(file, content.error ? content.error : ctx.state.load(content.bytes));
}

}  // namespace takt
