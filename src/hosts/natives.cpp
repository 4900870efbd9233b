#include "hosts/natives.hpp"

namespace glassloop {

const std::vector<Native>& all_natives() {
  static const std::vector<Native> natives = [] {
    std::vector<Native> all;
    for (const Natives group :
         {realm_natives(), script_natives(), module_natives(), clone_natives(),
          inspection_natives(), machine_natives(), vm_natives(), zlib_natives(), crypto_natives(),
          agent_natives(), world_natives(), text_natives(), fetch_natives(), file_natives(),
          node_natives(), net_natives(), http_natives(), browser_natives()}) {
      all.insert(all.end(), group.begin(), group.end());
    }
    return all;
  }();
  return natives;
}

const std::intptr_t* native_addresses() {
  static const std::vector<std::intptr_t> addresses = [] {
    std::vector<std::intptr_t> all;
    for (const Native& native : all_natives()) {
      all.push_back(reinterpret_cast<std::intptr_t>(native.callback));
    }
    all.push_back(0);
    return all;
  }();
  return addresses.data();
}

}  // namespace glassloop
