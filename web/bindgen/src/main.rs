//! Writes the engine's JavaScript bindings. This is the one call that we need of wasm-bindgen's
//! command line, which takes several times as long to compile.

mod prune;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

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
    prune::unused_operators(output.wasm_mut())?;
    output.emit(folder)
}
