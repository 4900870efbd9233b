#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <utility>

#include "glassloop/job.hpp"

namespace glassloop::trace {

/// A record for each job that is not over. Ids are dense and most jobs are short-lived, so records
/// lie in small blocks of neighbouring ids, and a block goes when its last job does.
template <typename Record>
class LiveJobs {
 public:
  Record& add(JobId id) {
    if (!find_block(id))
      recent_ =
          (blocks_[recent_number_] = spare_ ? std::move(spare_) : std::make_unique<Block>()).get();
    recent_->live |= bit(id);
    return recent_->records[std::to_underlying(id) % block_size] = {};
  }

  /// Null if the job is over.
  Record* find(JobId id) {
    if (!find_block(id) || (recent_->live & bit(id)) == 0) return nullptr;
    return &recent_->records[std::to_underlying(id) % block_size];
  }

  void erase(JobId id) {
    if (!find_block(id)) return;
    recent_->live &= ~bit(id);
    // A block whose last id is still to come will be wanted again at once.
    if (recent_->live != 0 || recent_number_ == newest_number_) return;
    retire(recent_number_);
    recent_ = nullptr;
  }

 private:
  static constexpr std::uint64_t block_size = 64;

  struct Block {
    std::array<Record, block_size> records;
    std::uint64_t live = 0;
  };

  static std::uint64_t bit(JobId id) {
    return std::uint64_t{1} << (std::to_underlying(id) % block_size);
  }

  bool find_block(JobId id) {
    const std::uint64_t number = std::to_underlying(id) / block_size;
    if (number == recent_number_ && recent_) return true;
    if (number > newest_number_) retire(std::exchange(newest_number_, number));
    const auto found = blocks_.find(recent_number_ = number);
    recent_ = found == blocks_.end() ? nullptr : found->second.get();
    return recent_ != nullptr;
  }

  void retire(std::uint64_t number) {
    const auto found = blocks_.find(number);
    if (found != blocks_.end() && found->second->live == 0)
      spare_ = std::move(blocks_.extract(found).mapped());
  }

  std::unordered_map<std::uint64_t, std::unique_ptr<Block>> blocks_;
  std::unique_ptr<Block> spare_;
  Block* recent_ = nullptr;
  std::uint64_t recent_number_ = 0;
  std::uint64_t newest_number_ = 0;
};

}  // namespace glassloop::trace
