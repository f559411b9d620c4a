#include "sources/network/stream.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

// Erasing only once half is spent takes constant time for each byte.
bool erase_spent(Bytes& bytes, std::size_t spent) {
  if (2 * spent < bytes.size()) return false;
  bytes.erase(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(spent));
  if (bytes.capacity() > 1 << 16 && bytes.size() < bytes.capacity() / 8) bytes.shrink_to_fit();
  return true;
}

}  // namespace

std::optional<Stream::Piece> Stream::due_piece(double now) const {
  // A few bytes go in every frame, so that a lost packet does not stall a spectator.
  const double patience = backlog() <= 300 ? 1e-4 : 0.2;
  const std::uint64_t end = outbox_start_ + outbox_.size();
  std::uint64_t start = acked_.bytes;
  for (std::size_t ahead = 0; ahead < window && start < end; ++ahead) {
    const std::uint64_t block = start / block_size;
    const std::uint64_t stop = std::min(end, (block + 1) * block_size);
    const bool has_come = (acked_.blocks[ahead / 64] >> ahead % 64 & 1) != 0;
    if (!has_come && (stop > sent_ || now - sent_at_[block % window] >= patience)) {
      return Piece{start,
                   std::span(outbox_).subspan(static_cast<std::size_t>(start - outbox_start_),
                                              static_cast<std::size_t>(stop - start))};
    }
    start = stop;
  }
  return std::nullopt;
}

void Stream::note_sent(const Piece& piece, double now) {
  sent_at_[piece.offset / block_size % window] = now;
  sent_ = std::max<std::uint64_t>(sent_, piece.offset + piece.bytes.size());
}

void Stream::hear(const Receipt& receipt) {
  if (receipt.bytes < acked_.bytes || receipt.bytes > sent_) return;
  acked_ = receipt;
  if (erase_spent(outbox_, static_cast<std::size_t>(acked_.bytes - outbox_start_)))
    outbox_start_ = acked_.bytes;
}

void Stream::hear(const Piece& piece, std::size_t most_bytes) {
  owes_receipt_ = true;
  if (inbox_.size() - read_ > most_bytes) return;
  if (piece.offset > received_) {
    if (piece.offset % block_size == 0 && piece.bytes.size() == block_size &&
        piece.offset / block_size - received_ / block_size < window)
      early_.try_emplace(piece.offset, piece.bytes.begin(), piece.bytes.end());
    return;
  }
  const auto append = [this](std::uint64_t offset, std::span<const std::uint8_t> bytes) {
    if (offset + bytes.size() <= received_) return;
    inbox_.insert(inbox_.end(), bytes.begin() + static_cast<std::ptrdiff_t>(received_ - offset),
                  bytes.end());
    received_ = offset + bytes.size();
  };
  append(piece.offset, piece.bytes);
  for (; !early_.empty() && early_.begin()->first <= received_; early_.erase(early_.begin()))
    append(early_.begin()->first, early_.begin()->second);
}

std::optional<Stream::Receipt> Stream::take_receipt() {
  if (!std::exchange(owes_receipt_, false)) return std::nullopt;
  Receipt receipt{received_};
  for (const auto& [offset, bytes] : early_) {
    const auto ahead = static_cast<std::size_t>(offset / block_size - received_ / block_size);
    receipt.blocks[ahead / 64] |= std::uint64_t{1} << ahead % 64;
  }
  return receipt;
}

std::optional<Stream::Message> Stream::peek() const {
  const auto rest = std::span(inbox_).subspan(read_);
  if (rest.size() < head_size) return std::nullopt;
  const auto size = get_little<std::uint32_t>(&rest[1]);
  if (rest.size() - head_size < size) return std::nullopt;
  return Message{static_cast<Kind>(rest[0]), rest.subspan(head_size, size)};
}

void Stream::pop() {
  read_ += head_size + get_little<std::uint32_t>(&inbox_[read_ + 1]);
  if (erase_spent(inbox_, read_)) read_ = 0;
}

}  // namespace takt::detail
