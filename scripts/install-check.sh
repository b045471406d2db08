#!/bin/sh
# Installs the crate and the Python package in each way, and has each scan a photo elsewhere.
set -eu

# Builds from git share the project's build folder, where cargo would take them for the working tree's.
git diff --quiet HEAD || { echo "Commit your changes first: this also installs from git." >&2; exit 1; }

project=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp samples/newspaper.jpg "$scratch/photo.jpg"

cargo package --locked --no-verify --target-dir "$scratch"
cd "$scratch"
tar -xf package/sudolens-*.crate
# Sharing the project's build folder spares compiling the dependencies each time.
export CARGO_TARGET_DIR="$project/target"
cargo install --locked --root packaged --path sudolens-*/
cargo install --locked --root cloned --git "file://$project" sudolens
rm -rf sudolens-*/

for root in packaged cloned; do
    "$root/bin/sudolens" scan photo.jpg --format line
done

for source in "$project"/target/wheels/sudolens-*.whl "$project" "git+file://$project"; do
    python3 -m venv --clear fresh
    fresh/bin/pip install --quiet "$source" pillow
    fresh/bin/python "$project/python/tests/installed.py" photo.jpg
done
