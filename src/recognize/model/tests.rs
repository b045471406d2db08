use std::collections::HashMap;

use ndarray::ArrayView3;

use super::*;

#[test]
fn gives_the_numbers_that_the_training_code_gave() {
    let model = Model::embedded().unwrap();
    let mut compared = Vec::new();
    for line in include_str!("../../../models/parity.jsonl").lines() {
        let record: HashMap<String, Vec<f32>> = serde_json::from_str(line).unwrap();
        let crop =
            |name, channels| ArrayView3::from_shape((channels, SIDE, SIDE), &record[name]).unwrap();
        let (outputs, names) = if record.contains_key("pixels") {
            let outputs =
                model.quick.run([vec![inputs::grey(&crop("pixels", 1))]]).unwrap().remove(0);
            (outputs, model.contract.quick_outputs())
        } else if record.contains_key("colour") {
            let outputs = model.careful_outputs(&[crop("colour", 3)]).unwrap().remove(0);
            (outputs, model.contract.careful_outputs())
        } else {
            let (values, cells) = (record["embeddings"].clone(), record["role"].len() / 5);
            let embeddings = Array2::from_shape_vec((cells, values.len() / cells), values).unwrap();
            (model.grid_outputs(embeddings).unwrap(), GRID_OUTPUTS)
        };
        for (ours, &name) in outputs.iter().zip(names) {
            let worst = ours.rows.iter().zip_eq(&record[name]).map(|(a, b)| (a - b).abs());
            assert!(worst.fold(0.0, f32::max) < 2e-3, "{name}");
            compared.push(name);
        }
    }
    assert_eq!(compared.iter().unique().count(), 8);
}
