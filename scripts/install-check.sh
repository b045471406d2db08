#!/bin/sh
# Installs from the packaged crate and from git, and has each binary scan a photo elsewhere.
set -eu

project=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp samples/newspaper.jpg "$scratch/photo.jpg"

cargo package --locked --no-verify --allow-dirty --target-dir "$scratch"
cd "$scratch"
tar -xf package/sudolens-*.crate
# Sharing the project's build folder spares compiling the dependencies twice more.
export CARGO_TARGET_DIR="$project/target"
cargo install --locked --root packaged --path sudolens-*/
cargo install --locked --root cloned --git "file://$project" sudolens
rm -rf sudolens-*/

for root in packaged cloned; do
    "$root/bin/sudolens" scan photo.jpg --format line
done
