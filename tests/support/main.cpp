#include <gmock/gmock.h>

#include <cstdlib>

int main(int count, char** arguments) {
  // The property tests are seeded, unless RC_PARAMS asks for something else.
  ::setenv("RC_PARAMS", "seed=1 max_success=200", 0);  // NOLINT(concurrency-mt-unsafe)
  testing::InitGoogleMock(&count, arguments);
  return RUN_ALL_TESTS();
}
