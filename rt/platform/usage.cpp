#include <rt/platform/usage.hpp>

#include <malloc.h>
#include <sys/utsname.h>

#include <ctime>
#include <fstream>

namespace rt::platform {
namespace {

utsname kernel_names() {
    utsname names{};
    uname(&names);
    return names;
}

}  // namespace

std::chrono::nanoseconds process_cpu_time() {
    timespec time{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

std::size_t heap_in_use() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void trim_heap() { malloc_trim(0); }

std::string processor_name() {
    constexpr std::string_view label = "model name\t: ";
    std::ifstream processors{"/proc/cpuinfo"};
    for (std::string line; std::getline(processors, line);) {
        if (line.starts_with(label)) return line.substr(label.size());
    }
    return kernel_names().machine;
}

std::string system_name() {
    const utsname names = kernel_names();
    return std::string{names.sysname} + " " + names.release;
}

}  // namespace rt::platform
