//! Each input that once made a reader fail, and the seeds that the fuzzer starts from.

use std::{fs, path::Path};

fn inputs(target: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("kept").join(target);
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files.map(|file| fs::read(file.path()).expect("a kept input can be read")).collect()
}

#[test]
fn no_kept_input_fails_again() {
    inputs("level").iter().for_each(|bytes| ledge_fuzz::level(bytes));
    inputs("game").iter().for_each(|bytes| ledge_fuzz::game(bytes));
    inputs("replay").iter().for_each(|bytes| ledge_fuzz::replay(bytes));
    let understood = inputs("link").iter().map(|bytes| ledge_fuzz::link(bytes)).max();
    assert_eq!(
        understood,
        Some(2),
        "the link's messages have changed, and the fuzzer no longer gets past their reader"
    );
}
