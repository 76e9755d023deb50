# shellcheck shell=bash
# Sourced by the scripts that set a Debian machine up.

build_packages=(g++ cmake ninja-build libasio-dev libfmt-dev nlohmann-json3-dev libcli11-dev)

# Installs those of the named packages that are missing, and says so.
install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing the missing packages: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
