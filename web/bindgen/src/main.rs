//! Writes the engine's JavaScript bindings. This is the one call that we need of wasm-bindgen's
//! command line, which takes several times as long to compile.

use anyhow::{Result, bail};
use walrus::{FunctionKind, Module};
use wasm_bindgen_cli_support::Bindgen;

/// tract registers every ONNX operator, so the linker keeps its Fourier transforms. No model of
/// ours has one, the app loads no other, and they are 4% of the download.
const UNUSED_CRATE: &str = "rustfft::";
/// In instructions. A shorter function may have been merged with its twin from another crate.
const SHORTEST_REMOVED: u64 = 100;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: sudolens-bindgen MODULE FOLDER") };
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    remove_unused(output.wasm_mut());
    output.emit(folder)
}

/// Leaves a trap in place of each function of the unused crate.
fn remove_unused(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let name = function.name.as_deref().unwrap_or_default();
        if let FunctionKind::Local(code) = &mut function.kind
            && name.trim_start_matches('<').starts_with(UNUSED_CRATE)
            && code.size() >= SHORTEST_REMOVED
        {
            let mut body = code.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    walrus::passes::gc::run(module);
}
