#!/bin/sh
# Builds the engine and its bindings into web/engine/pkg. LTO=off links sooner, and larger.
set -eu
cd "$(dirname "$0")/../.."

wasm=wasm32-unknown-unknown
target=${CARGO_TARGET_DIR:-target}
conda=$PWD/target/conda-rust

has_wasm() {
    [ -d "$(rustc --print target-libdir --target $wasm)" ]
}

if ! has_wasm; then
    [ -x "$conda/bin/cargo" ] || rustup target add $wasm ||
        sh scripts/install-from-conda.sh "$conda" "Rust's $wasm target" rust=1.96 rust-std-$wasm
    has_wasm || PATH=$conda/bin:$PATH
fi

# With bitcode beside the code, the same dependencies serve a link with LTO and one without.
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128 -C embed-bitcode=yes"
cargo rustc --locked --package sudolens-engine --profile web --target $wasm -- -C lto="${LTO:-fat}"

# Optimising this tool would take longer than it runs.
module=$target/$wasm/web/sudolens_engine.wasm
if [ -z "$(find web/engine/pkg/engine_bg.wasm -newer "$module" 2>/dev/null)" ]; then
    CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false \
        cargo run --locked --package sudolens-bindgen -- "$module" web/engine/pkg
fi
