#pragma once

#include <devs/params.hpp>
#include <rt/io/address.hpp>
#include <rt/io/link.hpp>

namespace rt {

/// Opens a link's socket or device, or throws `devs::RunError`.
using LinkOpener = std::function<std::unique_ptr<Link>()>;

/// What the "type" of a link in a model file names.
struct LinkType {
    std::string_view name;
    /// Asks for the keys of its own and reports their mistakes. It opens nothing.
    LinkOpener (*read)(const devs::Params& params, LinkSettings settings);
};

std::span<const LinkType> link_types();

/// A port such as 5000, or "host:5000" or "[::1]:5000". Nothing if the key is absent.
std::optional<Address> read_address(const devs::Params& params, std::string_view key);

}  // namespace rt
