#!/bin/sh
# Installs those of the named Debian packages that are missing, saying so first.
set -eu

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so make sure yourself of the equivalents of: $*"
    exit 0
fi

# Under `make -j` several targets ask at once, and apt serves one.
exec 9<"$0"
flock 9

missing=
for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing missing system packages:$missing"
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# Newer releases keep the HEVC encoder, which the HEIC test needs, in a package of its own.
case "$missing" in *libheif-examples*)
    ! apt-cache show libheif-plugin-x265 2>/dev/null | grep -q . || missing="$missing libheif-plugin-x265"
esac
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing 9<&-
