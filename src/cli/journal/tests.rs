use super::*;

fn record(number: usize, message_length: usize) -> Record {
    Record::new(format!("{number}.jpg"), None).with_error("code", "é".repeat(message_length))
}

fn open(path: &Path) -> Journal {
    Journal::open(path, |_| Ok(())).unwrap()
}

fn stored(path: &Path) -> Vec<Record> {
    std::fs::read_to_string(path).unwrap().lines().map(|line| parse(line).unwrap()).collect()
}

#[test]
fn a_second_run_is_refused_even_after_the_file_was_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("records.jsonl");
    std::fs::write(&path, OPENING).unwrap();
    let mut first = open(&path);
    first.append(&record(0, 0)).unwrap();
    assert_eq!(first.records().unwrap().count(), 1);
    assert!(Journal::open(&path, |_| Ok(())).is_err_and(|it| it.message.contains("another run")));
}

#[test]
fn a_last_line_is_dropped_only_if_it_is_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("records.jsonl");
    let first = json_line(&record(0, 3));
    let second = json_line(&record(1, 3)).replace("[]", r#"[],"more":-1.5e-3"#);
    let held = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        let count = Journal::open(&path, |_| Ok(())).map(|it| it.records().unwrap().count());
        assert!(count.is_ok() || std::fs::read(&path).unwrap() == bytes);
        count.ok()
    };
    let both = first.clone() + &second;
    for length in first.len()..both.len() - 1 {
        assert_eq!(held(&[&both.as_bytes()[..length], &[0; 3][..length % 3]].concat()), Some(1));
    }
    assert_eq!(held(both.replace('\n', "\r").as_bytes()), Some(2));
    for edited in [second.replace("null", "nil"), second.replace("\"schema\":1", "\"schema\":2")] {
        assert_eq!(held((first.clone() + edited.trim()).as_bytes()), None);
    }
}

#[test]
fn records_grow_and_shrink_in_place_and_stay_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("records.jsonl");
    let mut records: Vec<Record> = (0..30).map(|number| record(number, 50)).collect();
    std::fs::write(&path, records.iter().map(json_line).collect::<String>()).unwrap();
    let (mut journal, mut rng) = (open(&path), fastrand::Rng::with_seed(1));
    journal.set_room(ROOM).unwrap();

    let length = journal.length();
    records[3] = record(3, 2 * ROOM);
    journal.replace_at(3, &records[3]).unwrap();
    assert_eq!(path.metadata().unwrap().len(), length, "it took room from its neighbours");
    for _ in 0..40 {
        let index = rng.usize(..records.len());
        records[index] = record(index, rng.usize(..2 * ROOM));
        journal.replace_at(index, &records[index]).unwrap();
        assert_eq!(stored(&path), records);
        assert!((0..records.len()).all(|at| journal.record(at).unwrap() == records[at]));
    }
    journal.compact().unwrap();
    assert_eq!(
        std::fs::read_to_string(&path).unwrap(),
        records.iter().map(json_line).collect::<String>()
    );
}

#[test]
fn a_change_that_was_cut_short_is_finished_unless_the_file_was_edited() {
    let folder = tempfile::tempdir().unwrap();
    let (path, note) = (folder.path().join("r.jsonl"), folder.path().join("r.jsonl.pending"));
    let new = json_line(&record(1, 30));
    let old = format!("{:1$}\n", json_line(&Record::new("1.jpg", None)).trim(), new.len() - 1);
    let torn = [&new.as_bytes()[..100], &old.as_bytes()[100..]].concat();
    let patch = serde_json::to_vec(&Patch { start: 0, old, new }).unwrap();
    for (found, expected) in
        [(torn, record(1, 30)), (json_line(&record(2, 99)).into(), record(2, 99))]
    {
        std::fs::write(&path, found).unwrap();
        std::fs::write(&note, &patch).unwrap();
        assert_eq!(open(&path).record(0).unwrap(), expected);
        assert!(!note.exists());
    }
}
