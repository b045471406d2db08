//! tract registers every ONNX operator for every type of number, so the linker keeps them all, and
//! they are a fifth of the download. The app loads no model but ours, and which of them that runs
//! depends on its graph and the size of the grid, not on the picture. So the engine runs each
//! network on each size, and what did not run is removed.

use std::collections::HashSet;
use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use walrus::ir::{Call, Const, Value, Visitor, dfs_in_order};
use walrus::{Function, FunctionId, FunctionKind, InstrSeqBuilder, Module, ValType};

const CRATES: [&str; 2] = ["tract_", "rustfft::"];
/// Whether these run can depend on the seed of a hash table.
const BY_CHANCE: [&str; 4] = ["core::cmp::", "core::hash::", "core::ptr::", "hashbrown::"];
/// In instructions. A shorter function is not worth removing.
const SHORTEST: u64 = 20;

/// Reads a module, runs its `rehearse`, and prints the numbers that it passes to `trace.ran`.
const REHEARSE: &str = r#"
const ran = new Set();
const others = new Proxy({}, { get: () => () => {} });
const imports = new Proxy({ trace: { ran: (number) => ran.add(number) } }, { get: (own, name) => own[name] ?? others });
const engine = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(0)), imports);
if (!engine.exports.rehearse()) throw new Error("a network failed");
console.log([...ran].join(" "));
"#;

/// Leaves a trap in place of each, so that a mistake here is a crash and never a wrong reading.
pub fn unused_operators(module: &mut Module) -> Result<()> {
    let shared = called_outside_the_model(module);
    let candidates = module.funcs.iter().filter(is_candidate).map(Function::id);
    let candidates: Vec<_> = candidates.filter(|function| !shared.contains(function)).collect();
    let signature = module.types.add(&[ValType::I32], &[]);
    let (trace, _) = module.add_import_func("trace", "ran", signature);
    for (number, &function) in (0..).zip(&candidates) {
        body(module, function)
            .instr_at(0, Const { value: Value::I32(number) })
            .instr_at(1, Call { func: trace });
    }
    let ran = rehearse(&module.emit_wasm())?;
    for (number, &function) in (0..).zip(&candidates) {
        let mut body = body(module, function);
        if ran.contains(&number) {
            body.instrs_mut().drain(..2);
        } else {
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    walrus::passes::gc::run(module);
    Ok(())
}

fn is_candidate(function: &&Function) -> bool {
    let name = function.name.as_deref().unwrap_or_default();
    let has_any = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let is_long = matches!(&function.kind, FunctionKind::Local(code) if code.size() >= SHORTEST);
    is_long && has_any(&CRATES) && !has_any(&BY_CHANCE) && !name.contains("sudolens")
}

/// The compiler merges functions that are alike, so one with tract's name may be ours as well.
fn called_outside_the_model(module: &Module) -> HashSet<FunctionId> {
    struct Callees(Vec<FunctionId>);
    impl Visitor<'_> for Callees {
        fn visit_function_id(&mut self, function: &FunctionId) {
            self.0.push(*function);
        }
    }

    let has =
        |function: &Function, part| function.name.as_ref().is_some_and(|it| it.contains(part));
    let ours = module.funcs.iter().filter(|function| has(function, "sudolens"));
    let (mut pending, mut called) = (Callees(ours.map(Function::id).collect()), HashSet::new());
    while let Some(id) = pending.0.pop() {
        let function = module.funcs.get(id);
        if let FunctionKind::Local(code) = &function.kind
            && !has(function, "sudolens::recognize::model")
            && called.insert(id)
        {
            dfs_in_order(&mut pending, code, code.entry_block());
        }
    }
    called
}

fn body(module: &mut Module, function: FunctionId) -> InstrSeqBuilder<'_> {
    module.funcs.get_mut(function).kind.unwrap_local_mut().builder_mut().func_body()
}

fn rehearse(module: &[u8]) -> Result<HashSet<i32>> {
    let mut node = Command::new("node");
    node.args(["--eval", REHEARSE]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut node = node.spawn().context("Node.js could not be started")?;
    node.stdin.take().context("Node.js takes no input")?.write_all(module)?;
    let output = node.wait_with_output()?;
    ensure!(output.status.success(), "the engine failed its rehearsal");
    String::from_utf8(output.stdout)?.split_whitespace().map(|number| Ok(number.parse()?)).collect()
}
