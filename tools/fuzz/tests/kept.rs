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
    assert!(inputs("map").iter().filter(|bytes| ledge_fuzz::map(bytes)).count() >= 5, "each format's seed is accepted");
    inputs("link").iter().for_each(|bytes| _ = ledge_fuzz::link(bytes));
}

#[test]
fn each_seed_of_the_link_gets_past_its_reader() {
    let understood: Vec<_> = ledge_fuzz::link_seeds().iter().map(|bytes| ledge_fuzz::link(bytes)).collect();
    assert_eq!(understood, [2; 4], "the link's messages have changed, and the fuzzer's framing must follow");
}
