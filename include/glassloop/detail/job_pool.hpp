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
  bool calling = false;  ///< Its callback is on the stack, so the slot cannot be used again yet.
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
  Job& operator[](Slot slot) { return *address(index_of(slot)); }
  const Job& operator[](Slot slot) const { return *address(index_of(slot)); }

  [[nodiscard]] bool in_use(Slot slot) const {
    return index_of(slot) < size_ && (*this)[slot].state != JobState::free;
  }
  /// How many slots there are, free ones included.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const {
    return (size_ * sizeof(Job)) + (pages_ * sizeof(Page));
  }

  Slot allocate(JobKind kind, Callback&& callback) {
    if (free_ == Slot::none) [[unlikely]]
      add_slot();
    const Slot slot = free_;
    Job& job = (*this)[slot];
    free_ = job.next;
    job = {.generation = job.generation, .kind = kind, .state = JobState::waiting};
    if (callback) {
      job.has_callback = true;
      const std::size_t page = index_of(slot) / page_size;
      if (callbacks_.size() <= page || !callbacks_[page]) [[unlikely]]
        add_page(page);
      // Over an empty one. Assigning would move it four times, each through a pointer.
      std::construct_at(&callback_in(slot), std::move(callback));
    }
    return slot;
  }

  void release(Slot slot) {
    Job& job = (*this)[slot];
    assert(job.state != JobState::free);
    job.state = JobState::free;
    ++job.generation;
    if (!job.calling) recycle(job, slot);
  }

  /// Runs the job's callback, which may add jobs or release its own.
  void call(Slot slot) {
    Job& job = (*this)[slot];
    job.calling = true;
    callback_in(slot)();
    job.calling = false;
    if (job.state == JobState::free) [[unlikely]]
      recycle(job, slot);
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

  // Lists are walked by slot, so sparing the first block a look-up shortens every step.
  [[nodiscard]] Job* address(std::size_t index) const {
    if (index < block_size) [[likely]]
      return first_block_ + index;
    return blocks_[index / block_size].get() + (index % block_size);
  }

  Callback& callback_in(Slot slot) {
    return (*callbacks_[index_of(slot) / page_size])[index_of(slot) % page_size];
  }

  void recycle(Job& job, Slot slot) {
    // First, since what the callback owns may use the loop as it dies.
    if (job.has_callback) callback_in(slot) = nullptr;
    job.next = std::exchange(free_, slot);
  }

  void add_slot() {
    if (size_ % block_size == 0) add_block();
    free_ = static_cast<Slot>(size_++);
    std::construct_at(&(*this)[free_]);
  }

  [[gnu::cold]] void add_page(std::size_t page) {
    if (callbacks_.size() <= page) callbacks_.resize(page + 1);
    callbacks_[page] = std::make_unique<Page>();
    ++pages_;
  }

  [[gnu::cold]] void add_block() {
    auto* block = static_cast<Job*>(::operator new(block_size * sizeof(Job), alignment));
    if (!blocks_.empty()) prefer_huge_pages(block, block_size * sizeof(Job));
    blocks_.emplace_back(block);
    first_block_ = blocks_.front().get();
  }

  std::vector<std::unique_ptr<Job, Free>> blocks_;
  Job* first_block_ = nullptr;
  std::size_t size_ = 0;
  // Apart from the jobs, and only where there are any, so that scripts' jobs do not pay for them.
  std::vector<std::unique_ptr<Page>> callbacks_;
  std::size_t pages_ = 0;
  Slot free_ = Slot::none;
};

}  // namespace glassloop::detail
