//! Other people's models, as exporters really write them.

use crate::release::model::onnx::{Graph, bytes, number};
use crate::support::Folder;

/// A float value whose first dimension is named and not fixed.
fn with_dynamic_batch(name: &str, rest: &[usize]) -> Vec<u8> {
    let sizes = rest.iter().flat_map(|&size| bytes(1, number(1, size)));
    let shape: Vec<u8> = bytes(1, bytes(2, "batch")).into_iter().chain(sizes).collect();
    [bytes(1, name), bytes(2, bytes(1, [number(1, 1), bytes(2, shape)].concat()))].concat()
}

/// A matrix of floats that is stored in the file of its name.
fn external(name: &str, columns: usize) -> Vec<u8> {
    let location = bytes(13, [bytes(1, "location"), bytes(2, name)].concat());
    [number(1, 1024), number(1, columns), number(2, 1), bytes(8, name), location, number(14, 1)]
        .concat()
}

#[test]
fn a_model_may_have_a_dynamic_batch_and_weights_in_other_files() {
    let folder = Folder::with_photo();
    let mut graph = Graph(bytes(11, with_dynamic_batch("cell", &[1, 32, 32])));
    graph.node("Flatten", &["cell"], "pixels");
    graph.0.extend(bytes(13, with_dynamic_batch("pixels", &[1024])));
    for (output, classes) in [("digit", 9), ("kind", 5), ("turn", 8)] {
        let weights = format!("{output}.bin");
        folder.write(format!("mine/{weights}"), vec![0; 4 * 1024 * classes]);
        graph.constant(external(&weights, classes));
        graph.node("MatMul", &["pixels", &weights], output);
        graph.0.extend(bytes(12, with_dynamic_batch(output, &[classes])));
    }
    folder.write("mine/model.onnx", graph.into_model(None));
    // With weights of zero it runs, and sees no digits.
    let scan = || folder.run("scan photo.jpg --model mine/model.onnx --format json");
    assert_eq!(scan().exits(1).record()["status"], "no_grid");

    std::fs::remove_file(folder.path("mine/kind.bin")).unwrap();
    scan().exits(2).complains("model.onnx");
}
