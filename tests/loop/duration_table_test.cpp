#include "glassloop/detail/duration_table.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdint>
#include <map>
#include <vector>

namespace glassloop::detail {
namespace {

struct Item {
  std::uint32_t duration = 0;
  int value = 0;
};

TEST(DurationTable, AgreesWithAMap) {
  EXPECT_TRUE(
      rc::check([](std::vector<std::uint32_t> keys, const std::vector<std::uint8_t>& steps) {
        std::erase(keys, 0);
        keys.push_back(1);
        DurationTable<Item> table;
        std::map<std::uint32_t, int> model;
        int serial = 0;
        for (const std::uint8_t step : steps) {
          const std::uint32_t toggled = keys[step % keys.size()];
          if (model.erase(toggled) > 0) {
            table.erase(toggled);
          } else {
            table.add(toggled).value = model[toggled] = ++serial;
          }

          RC_ASSERT(!table.find(0));
          for (const std::uint32_t key : keys) {
            const Item* item = table.find(key);
            RC_ASSERT((item ? item->value : 0) == (model.contains(key) ? model[key] : 0));
          }
        }
      }));
}

}  // namespace
}  // namespace glassloop::detail
