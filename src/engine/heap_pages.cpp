#include "engine/heap_pages.hpp"

#include <cstddef>
#include <mutex>
#include <span>
#include <utility>

#include "glassloop/detail/huge_pages.hpp"

namespace glassloop {

namespace {

constexpr std::size_t heap_page = std::size_t{256} << 10;

// A page that is cut from a larger mapping can be protected and freed like any other, so only
// allocation differs from the system's.
class HeapPages final : public v8::PageAllocator {
 public:
  explicit HeapPages(v8::PageAllocator& system) : system_(&system) {}

  using PageAllocator::AllocatePages;
  void* AllocatePages(void* hint, std::size_t size, std::size_t alignment,
                      Permission access) override {
    if (access == kReadWrite && size == heap_page && alignment == heap_page) return cut_page();
    // Large objects come and go, and are no quicker in huge pages.
    return system_->AllocatePages(hint, size, alignment, access);
  }

  std::size_t AllocatePageSize() override { return system_->AllocatePageSize(); }
  std::size_t CommitPageSize() override { return system_->CommitPageSize(); }
  void SetRandomMmapSeed(std::int64_t seed) override { system_->SetRandomMmapSeed(seed); }
  void* GetRandomMmapAddr() override { return system_->GetRandomMmapAddr(); }
  bool FreePages(void* at, std::size_t size) override { return system_->FreePages(at, size); }
  bool ReleasePages(void* at, std::size_t size, std::size_t kept) override {
    return system_->ReleasePages(at, size, kept);
  }
  bool SetPermissions(void* at, std::size_t size, Permission access) override {
    return system_->SetPermissions(at, size, access);
  }
  bool RecommitPages(void* at, std::size_t size, Permission access) override {
    return system_->RecommitPages(at, size, access);
  }
  bool DiscardSystemPages(void* at, std::size_t size) override {
    return system_->DiscardSystemPages(at, size);
  }
  bool DecommitPages(void* at, std::size_t size) override {
    return system_->DecommitPages(at, size);
  }
  bool SealPages(void* at, std::size_t size) override { return system_->SealPages(at, size); }

 private:
  void* cut_page() {
    const std::scoped_lock lock(mutex_);
    if (spare_.empty()) {
      void* pages = system_->AllocatePages(system_->GetRandomMmapAddr(), detail::huge_page,
                                           detail::huge_page, kReadWrite);
      if (!pages) return nullptr;
      detail::prefer_huge_pages(pages, detail::huge_page);
      spare_ = {static_cast<std::byte*>(pages), detail::huge_page};
    }
    return std::exchange(spare_, spare_.subspan(heap_page)).data();
  }

  v8::PageAllocator* system_;
  std::mutex mutex_;
  std::span<std::byte> spare_;
};

}  // namespace

std::unique_ptr<v8::PageAllocator> make_heap_pages(v8::PageAllocator& system) {
  return std::make_unique<HeapPages>(system);
}

}  // namespace glassloop
