use std::collections::HashMap;

use cpu_time::ThreadTime;

use super::network::Network;
use super::*;
use crate::rectify::grey_levels;

fn pattern(side: usize) -> Array3<f32> {
    Array3::from_shape_fn((3, side, side), |(c, y, x)| {
        (((x * x + 3 * y * y + x * y) / 16 + 40 * c) % 256) as f32
    })
}

#[test]
fn gives_the_numbers_that_the_training_code_gave() {
    let expected: HashMap<String, Vec<f32>> =
        serde_json::from_str(include_str!("../../../models/parity.json")).unwrap();
    let (model, size) = (Model::embedded().unwrap(), Size::new(4).unwrap());
    let [cell, close, page, sheet] =
        [SIDE, CLOSE, FlatGrid::side(Size::CLASSIC), View::sheet_side(size)].map(pattern);
    let one = |signature, input| model.graph.run(signature, [vec![input]]).unwrap().remove(0);
    let whole = |outputs, input: ArrayView3<f32>| {
        model.run_whole(outputs, input.shape(), inputs::flattened(input)).unwrap()
    };
    let careful = model.careful_outputs(&[cell.view()]).unwrap().remove(0);
    let embedding = &careful[2].rows;
    let embeddings = (0..16).flat_map(|cell| embedding * f32::from(cell % 3 == 0)).collect();
    let outputs = [
        model.run_whole(contract::ROLES, &[16, embedding.len()], embeddings).unwrap(),
        one(contract::QUICK, inputs::grey(&cell.view())),
        whole(contract::CLASSIC, grey_levels(page.view()).view()),
        whole(contract::MARKINGS, sheet.view()),
        one(contract::SUMS, inputs::grey(&close.view())),
        one(contract::MARKS, inputs::opponents(&close.view())),
        careful,
    ];
    for (output, _) in outputs.iter().flatten().zip_eq(&expected) {
        for (ours, theirs) in output.rows.iter().zip_eq(&expected[output.name]) {
            assert!((ours - theirs).abs() < 5e-3, "{}: {ours} against {theirs}", output.name);
        }
    }
}

#[test]
fn a_cell_reads_the_same_alone_and_in_a_batch() {
    let (model, cell, other) =
        (Model::embedded().unwrap(), pattern(SIDE), Array3::zeros((3, SIDE, SIDE)));
    let alone = model.careful_outputs(&[cell.view()]).unwrap().remove(0);
    let second = model.careful_outputs(&[other.view(), cell.view()]).unwrap().remove(1);
    for (alone, second) in alone.iter().zip_eq(&second) {
        assert!((&alone.rows - &second.rows).iter().all(|apart| apart.abs() < 1e-3));
    }
}

#[test]
#[ignore = "a benchmark, which `make bench` runs"]
fn time_each_network_with_our_convolution_and_with_tract_s() {
    let graph = Graph::parse(EMBEDDED, None).unwrap();
    let side = View::sheet_side(Size::CLASSIC);
    let sheet = Signature(&[&[1, 3, side, side]], contract::MARKINGS);
    for (signature, count) in [(contract::QUICK, 81), (contract::CAREFUL, 81), (sheet, 1)] {
        let inputs = signature.0.iter().map(|shape| vec![0.5; shape[1..].iter().product()]);
        let inputs = vec![inputs.collect_vec(); count];
        let [ours, tract_s] = [convolution::substitute, |model: &mut _| {
            tract_onnx::prelude::TypedModel::declutter(model)
        }]
        .map(|rewrite| {
            let shapes = signature.0.iter().map(|shape| shape.to_vec()).collect();
            let network = Network::new(&graph, shapes, signature.1, rewrite).unwrap();
            let time = |_| {
                let start = ThreadTime::now();
                network.run(inputs.clone()).unwrap();
                start.elapsed()
            };
            (0..30).map(time).min().unwrap()
        });
        println!("{} of a 9x9 grid: {ours:.1?}, or with tract's {tract_s:.1?}", signature.1[0]);
    }
}
