#pragma once

#include <format>
#include <memory>
#include <vector>

#include "engine/native.hpp"
#include "glassloop/node_loop.hpp"
#include "world/work.hpp"

namespace glassloop {

/// A Node realm's way to the thread pool, and the work that it has there. See Realm::state().
class Pool {
 public:
  explicit Pool(Realm& realm)
      : queue_(realm.world().open_work_queue(
            static_cast<NodeLoop&>(realm.loop()), [&realm](int descriptor, std::string_view text) {
              realm.output().write(static_cast<Output::Stream>(descriptor), text);
            })) {}

  [[nodiscard]] WorkQueue& queue() const { return *queue_; }

  /// Gives the work its words, if they are wanted, from the call's argument at `label`.
  void describe(Call call, Work& work, int label) const {
    if (!call[label]->IsString() || !queue_->wants_words()) return;
    const std::string line = call.realm().sources().line_in_words(call.isolate());
    work.words = std::format("the {}{}{}", call.text(label), line.empty() ? "" : " on ", line);
  }

  /// Gives the job that runs when the work is done.
  JobHandle start(Call call, std::shared_ptr<Work> work, int label) {
    describe(call, *work, label);
    auto& loop = static_cast<NodeLoop&>(call.realm().loop());
    const JobHandle request = loop.begin_request(call.text(label));
    const std::size_t index = detail::index_of(request.slot);
    if (index >= requests_.size()) requests_.resize(index + 1);
    requests_[index] = work;
    if (!loop.stopped()) queue_->submit(std::move(work), request);
    return request;
  }

  /// The work of the job whose slot is the call's first argument.
  template <typename Kind>
  std::shared_ptr<Kind> take(Call call) {
    return std::static_pointer_cast<Kind>(
        std::move(requests_.at(detail::index_of(Slot{call.integer(0)}))));
  }

 private:
  std::unique_ptr<WorkQueue> queue_;
  std::vector<std::shared_ptr<Work>> requests_;
};

}  // namespace glassloop
