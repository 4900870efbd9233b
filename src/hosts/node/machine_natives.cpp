// What `os` and `process` tell of the real machine. hosts/node/machine.ts chooses what a simulated
// script may see of it.
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <linux/if_packet.h>
#include <net/if.h>
#include <pwd.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <format>
#include <memory>

#include "hosts/natives.hpp"

namespace glassloop {

namespace {

void system_names(Call call) {
  utsname names{};
  ::uname(&names);
  call.give(std::array<std::string_view, 5>{std::data(names.sysname), std::data(names.version),
                                            std::data(names.release), std::data(names.machine),
                                            std::data(names.nodename)});
}

void user_ids(Call call) {
  std::vector<gid_t> ids(static_cast<std::size_t>(::getgroups(0, nullptr)));
  ids.resize(
      static_cast<std::size_t>(std::max(::getgroups(static_cast<int>(ids.size()), ids.data()), 0)));
  ids.insert(ids.begin(), {::getuid(), ::geteuid(), ::getgid(), ::getegid()});
  call.give(ids);
}

void user_entry(Call call) {
  constexpr std::size_t longest_entry = 65536;
  std::string text(longest_entry, '\0');
  passwd entry{};
  passwd* found = nullptr;
  ::getpwuid_r(::geteuid(), &entry, text.data(), text.size(), &found);
  if (found)
    call.give(std::array<std::string_view, 3>{entry.pw_name, entry.pw_dir, entry.pw_shell});
}

void usable_cores(Call call) {
  cpu_set_t cores{};
  ::sched_getaffinity(0, sizeof cores, &cores);
  call.give(std::max(CPU_COUNT(&cores), 1));
}

std::string address_text(const sockaddr* address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  const void* bytes = &reinterpret_cast<const sockaddr_in*>(address)->sin_addr;
  if (address->sa_family == AF_INET6)
    bytes = &reinterpret_cast<const sockaddr_in6*>(address)->sin6_addr;
  ::inet_ntop(address->sa_family, bytes, text.data(), text.size());
  return text.data();
}

std::string hardware_address(const ifaddrs* all, std::string_view name) {
  std::array<unsigned char, 6> bytes{};
  for (const ifaddrs* one = all; one; one = one->ifa_next) {
    if (one->ifa_name != name || !one->ifa_addr || one->ifa_addr->sa_family != AF_PACKET) continue;
    std::copy_n(std::data(reinterpret_cast<const sockaddr_ll*>(one->ifa_addr)->sll_addr),
                bytes.size(), bytes.begin());
  }
  return std::format("{:02x}:{:02x}:{:02x}:{:02x}:{:02x}:{:02x}", bytes[0], bytes[1], bytes[2],
                     bytes[3], bytes[4], bytes[5]);
}

void network_interfaces(Call call) {
  v8::Isolate* isolate = call.isolate();
  ifaddrs* all = nullptr;
  ::getifaddrs(&all);
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(all, ::freeifaddrs);
  v8::LocalVector<v8::Value> fields(isolate);
  for (const ifaddrs* one = all; one; one = one->ifa_next) {
    const int family = one->ifa_addr ? one->ifa_addr->sa_family : AF_UNSPEC;
    const bool running = (one->ifa_flags & IFF_UP) != 0 && (one->ifa_flags & IFF_RUNNING) != 0;
    if (!running || (family != AF_INET && family != AF_INET6)) continue;
    const auto* six = reinterpret_cast<const sockaddr_in6*>(one->ifa_addr);
    fields.insert(fields.end(),
                  {to_js(isolate, one->ifa_name), to_js(isolate, address_text(one->ifa_addr)),
                   to_js(isolate, address_text(one->ifa_netmask)),
                   to_js(isolate, family == AF_INET ? "IPv4" : "IPv6"),
                   to_js(isolate, hardware_address(all, one->ifa_name)),
                   to_js(isolate, (one->ifa_flags & IFF_LOOPBACK) != 0),
                   to_js(isolate, family == AF_INET ? -1.0 : six->sin6_scope_id)});
  }
  call.give(fields);
}

void priority(Call call) {
  const auto process = static_cast<id_t>(call.integer(0));
  errno = 0;
  if (call[1]->IsNumber() && ::setpriority(PRIO_PROCESS, process, call.integer(1)) != 0) {
    call.give(std::array{errno, 0});
    return;
  }
  const int level = ::getpriority(PRIO_PROCESS, process);
  call.give(std::array{errno, level});
}

// In the order of the fields of process.resourceUsage().
void resource_usage(Call call) {
  rusage usage{};
  ::getrusage(call.flag(0) ? RUSAGE_THREAD : RUSAGE_SELF, &usage);
  const auto microseconds = [](const timeval& time) {
    return (std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec)).count();
  };
  // NOLINTBEGIN(cppcoreguidelines-pro-type-union-access): glibc wraps each field in a union
  call.give(std::array{microseconds(usage.ru_utime), microseconds(usage.ru_stime), usage.ru_maxrss,
                       usage.ru_ixrss, usage.ru_idrss, usage.ru_isrss, usage.ru_minflt,
                       usage.ru_majflt, usage.ru_nswap, usage.ru_inblock, usage.ru_oublock,
                       usage.ru_msgsnd, usage.ru_msgrcv, usage.ru_nsignals, usage.ru_nvcsw,
                       usage.ru_nivcsw});
  // NOLINTEND(cppcoreguidelines-pro-type-union-access)
}

constexpr std::array natives{
    native<system_names>("systemNames"),
    native<user_ids>("userIds"),
    native<user_entry>("userEntry"),
    native<usable_cores>("usableCores"),
    native<network_interfaces>("networkInterfaces"),
    native<priority>("priority"),
    native<resource_usage>("resourceUsage"),
};

}  // namespace

Natives machine_natives() { return natives; }

}  // namespace glassloop
