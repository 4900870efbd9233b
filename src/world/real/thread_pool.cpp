#include "world/real/thread_pool.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "glassloop/node_loop.hpp"

namespace glassloop {

using namespace std::chrono_literals;

namespace {

// Where results go, for as long as the agent is there to take them.
class Mailbox : public std::enable_shared_from_this<Mailbox> {
 public:
  explicit Mailbox(NodeLoop& loop) : loop_(&loop) {}

  void close() {
    const std::scoped_lock lock(mutex_);
    loop_ = nullptr;
  }

  void deliver(JobHandle request) {
    const std::scoped_lock lock(mutex_);
    finished_.push_back(request);
    if (loop_ && finished_.size() == 1)
      loop_->call_from_any_thread([self = shared_from_this()] { self->empty(); });
  }

 private:
  void empty() {
    {
      const std::scoped_lock lock(mutex_);
      taken_.swap(finished_);
    }
    for (const JobHandle request : taken_) loop_->finish_request(request);
    taken_.clear();
  }

  std::mutex mutex_;
  NodeLoop* loop_;
  std::vector<JobHandle> finished_;
  std::vector<JobHandle> taken_;
};

struct Task {
  std::shared_ptr<Work> work;
  std::shared_ptr<Mailbox> mailbox;
  JobHandle request;
};

}  // namespace

class ThreadPool::Shared : public std::enable_shared_from_this<Shared> {
 public:
  explicit Shared(std::shared_ptr<Disk> disk) : disk_(std::move(disk)) {}

  /// Says whether there is more.
  bool step(Work& work) const { return !work.step(*disk_).empty(); }

  void add(Task task) {
    std::unique_lock lock(mutex_);
    if (task.work->writes()) ++writing_;
    tasks_.push_back(std::move(task));
    if (++unfinished_ > threads_.size() && threads_.size() < pool_threads)
      threads_.emplace_back([self = shared_from_this()] { self->serve(); });
    // Each thread that takes a task wakes the next, which spares the agent a system call and makes
    // short tasks more likely to finish in order.
    const bool first = tasks_.size() == 1;
    lock.unlock();
    if (first) has_task_.notify_one();
  }

  void close() {
    std::unique_lock lock(mutex_);
    closing_ = true;
    has_task_.notify_all();
    // Giving up on a write would lose data, so that takes much longer.
    for (std::size_t before = 0; unfinished_ > 0 && unfinished_ != before;) {
      before = unfinished_;
      progress_.wait_for(lock, writing_ > 0 ? 30s : 100ms, [&] { return unfinished_ < before; });
    }
    abandoned_ = unfinished_ > 0;
    tasks_.clear();
    lock.unlock();
    for (std::thread& thread : threads_) abandoned_ ? thread.detach() : thread.join();
  }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    for (;;) {
      has_task_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
      if (tasks_.empty()) return;
      Task task = std::move(tasks_.front());
      tasks_.pop_front();
      const bool more = !tasks_.empty();
      lock.unlock();
      if (more) has_task_.notify_one();
      while (step(*task.work) && !abandoned_) {
      }
      const bool wrote = std::exchange(task.work, nullptr)->writes();
      lock.lock();
      // Counted first, or the agent's next request would start another thread.
      --unfinished_;
      if (wrote) --writing_;
      if (closing_) progress_.notify_one();
      lock.unlock();
      task.mailbox->deliver(task.request);
      lock.lock();
    }
  }

  std::shared_ptr<Disk> disk_;
  std::mutex mutex_;
  std::condition_variable has_task_;
  std::condition_variable progress_;
  std::deque<Task> tasks_;
  std::vector<std::thread> threads_;
  std::size_t unfinished_ = 0;
  std::size_t writing_ = 0;
  bool closing_ = false;
  std::atomic<bool> abandoned_ = false;
};

class ThreadPool::Queue final : public WorkQueue {
 public:
  Queue(Shared& pool, NodeLoop& loop)
      : pool_(&pool), loop_(&loop), mailbox_(std::make_shared<Mailbox>(loop)) {}
  ~Queue() override { mailbox_->close(); }

  void submit(std::shared_ptr<Work> work, JobHandle request) override {
    pool_->add({std::move(work), mailbox_, request});
  }
  void run(Work& work) override {
    while (pool_->step(work) && !loop_->stopped()) {
    }
  }

 private:
  Shared* pool_;
  NodeLoop* loop_;
  std::shared_ptr<Mailbox> mailbox_;
};

ThreadPool::ThreadPool(std::shared_ptr<Disk> disk)
    : shared_(std::make_shared<Shared>(std::move(disk))) {}

ThreadPool::~ThreadPool() { shared_->close(); }

std::unique_ptr<WorkQueue> ThreadPool::open_queue(NodeLoop& loop) {
  return std::make_unique<Queue>(*shared_, loop);
}

}  // namespace glassloop
