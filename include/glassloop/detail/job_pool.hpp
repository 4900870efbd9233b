#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "glassloop/detail/huge_pages.hpp"
#include "glassloop/job.hpp"
#include "glassloop/time.hpp"

namespace glassloop::detail {

enum class JobState : std::uint8_t { free, waiting, counting, queued, running };

struct Job {
  JobId id = JobId::none;
  TimePoint deadline = never;
  Slot previous = Slot::none;
  Slot next = Slot::none;
  std::uint32_t generation = 0;
  std::uint32_t owner = 0;  ///< Node: a timer's duration in ms, or a message's port.
  JobKind kind = JobKind::script;
  JobState state = JobState::free;
  Source source = Source::engine;
  bool referenced = true;
  bool has_callback = false;
};

/// A first-in first-out list threaded through a JobPool. A job is in at most one.
struct JobList {
  Slot head = Slot::none;
  Slot tail = Slot::none;

  [[nodiscard]] bool empty() const { return head == Slot::none; }
};

constexpr std::size_t index_of(Slot slot) { return static_cast<std::size_t>(slot); }

/// Stores every job of a loop, in blocks, so that growing neither moves nor copies them.
class JobPool {
 public:
  Job& operator[](Slot slot) {
    return blocks_[index_of(slot) / block_size].get()[index_of(slot) % block_size];
  }
  const Job& operator[](Slot slot) const {
    return blocks_[index_of(slot) / block_size].get()[index_of(slot) % block_size];
  }

  [[nodiscard]] bool in_use(Slot slot) const {
    return index_of(slot) < size_ && (*this)[slot].state != JobState::free;
  }
  /// How many slots there are, free ones included.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const {
    return (size_ * sizeof(Job)) + (pages_ * sizeof(Page));
  }

  Slot allocate(JobKind kind, Callback&& callback) {
    if (free_ == Slot::none) {
      if (size_ % block_size == 0) add_block();
      free_ = static_cast<Slot>(size_++);
      std::construct_at(&(*this)[free_]);
    }
    const Slot slot = free_;
    Job& job = (*this)[slot];
    free_ = job.next;
    job = {.generation = job.generation, .kind = kind, .state = JobState::waiting};
    if (callback) {
      job.has_callback = true;
      const std::size_t page = index_of(slot) / page_size;
      if (callbacks_.size() <= page) callbacks_.resize(page + 1);
      if (!callbacks_[page]) {
        callbacks_[page] = std::make_unique<Page>();
        ++pages_;
      }
      this->callback(slot) = std::move(callback);
    }
    return slot;
  }

  void release(Slot slot) {
    Job& job = (*this)[slot];
    assert(job.state != JobState::free);
    job.state = JobState::free;
    ++job.generation;
    job.next = std::exchange(free_, slot);
    // Last, and through a temporary, since what the callback owns may use the loop as it dies.
    if (job.has_callback) std::exchange(callback(slot), nullptr);
  }

  Callback& callback(Slot slot) {
    return (*callbacks_[index_of(slot) / page_size])[index_of(slot) % page_size];
  }

  void append(JobList& list, Slot slot) {
    Job& job = (*this)[slot];
    job.previous = list.tail;
    job.next = Slot::none;
    (list.empty() ? list.head : (*this)[list.tail].next) = slot;
    list.tail = slot;
  }

  void remove(JobList& list, Slot slot) {
    const Job& job = (*this)[slot];
    (job.previous == Slot::none ? list.head : (*this)[job.previous].next) = job.next;
    (job.next == Slot::none ? list.tail : (*this)[job.next].previous) = job.previous;
  }

  /// Removes a job that is in one of two lists. Only a job at an end touches its list's record.
  void remove(JobList& either, JobList& other, Slot slot) {
    remove(either.head == slot || either.tail == slot ? either : other, slot);
  }

  /// Removes and returns the oldest job, or Slot::none.
  Slot take(JobList& list) {
    const Slot slot = list.head;
    if (slot != Slot::none) remove(list, slot);
    return slot;
  }

 private:
  // A whole number of huge pages. What no job has reached is only address space.
  static constexpr std::size_t block_size = huge_page / alignof(Job);
  static constexpr std::align_val_t alignment{huge_page};

  static constexpr std::size_t page_size = 128;
  using Page = std::array<Callback, page_size>;

  struct Free {
    void operator()(Job* block) const { ::operator delete(block, alignment); }
  };

  void add_block() {
    auto* block = static_cast<Job*>(::operator new(block_size * sizeof(Job), alignment));
    if (!blocks_.empty()) prefer_huge_pages(block, block_size * sizeof(Job));
    blocks_.emplace_back(block);
  }

  std::vector<std::unique_ptr<Job, Free>> blocks_;
  std::size_t size_ = 0;
  // Apart from the jobs, and only where there are any, so that scripts' jobs do not pay for them.
  std::vector<std::unique_ptr<Page>> callbacks_;
  std::size_t pages_ = 0;
  Slot free_ = Slot::none;
};

}  // namespace glassloop::detail
