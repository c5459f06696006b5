# shellcheck shell=sh
# What tools/demo and tools/test share: installing Debian packages that are missing.

# What building and drawing need. Mesa's packages hold both its hardware and its software drivers.
DRAWING_PACKAGES="gcc libc6-dev libvulkan1 mesa-vulkan-drivers libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri"
# What a window loads at run time.
X11_PACKAGES="libx11-6 libx11-xcb1 libxcb1 libxcursor1 libxi6 libxkbcommon-x11-0"
WAYLAND_PACKAGES="libwayland-client0 libwayland-egl1 libxkbcommon0 xkb-data"
export DRAWING_PACKAGES X11_PACKAGES WAYLAND_PACKAGES

has() {
    command -v "$1" >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Each argument is a list of packages, separated by spaces.
install_packages() {
    if ! has dpkg-query || ! has apt-get; then
        echo "This is not Debian, so nothing was installed. You need the equivalents of: $*" >&2
        return
    fi
    missing=
    # shellcheck disable=SC2048
    for package in $*; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing:$missing" >&2
    as_root apt-get update -qq
    # shellcheck disable=SC2086
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $missing
}
