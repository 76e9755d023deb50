#include <rt/cli/printer.hpp>
#include <rt/cli/program.hpp>

namespace rt::cli {

Printer::Printer(const devs::LoadedModel& loaded, bool quiet, WhenFull when_full)
    : out_{platform::OutputFile::standard_output(), when_full} {
    using WithoutCodec = OutputLines::WithoutCodec;
    if (quiet) return;
    lines_.emplace(*loaded.model, loaded.file.registry(),
                   loaded.file.has_section("io") ? WithoutCodec::leave_out : WithoutCodec::refuse);
}

void Printer::during(const std::function<void()>& run) {
    run_and_finally(run, [this](const std::exception_ptr&) { out_.close(); });
}

}  // namespace rt::cli
