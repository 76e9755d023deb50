#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace rt::platform {

/// Processor time, over all of this process's threads.
std::chrono::nanoseconds process_cpu_time();

/// What the allocator has handed out, with its own overhead. Zero where a sanitizer has replaced it.
std::size_t heap_in_use();
/// Gives free memory back to the system, so that what is allocated next is laid out as in a new process.
void trim_heap();

std::string processor_name();
/// The kernel's name and release.
std::string system_name();

}  // namespace rt::platform
