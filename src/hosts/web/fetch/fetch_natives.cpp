#include "hosts/natives.hpp"

namespace glassloop {

Natives fetch_natives() { return {}; }

}  // namespace glassloop
