//! The puzzles whose verdict is known by construction.

use std::{fs, path::Path};

use ledge_format::{Game, Level};

use crate::{findings, verdict};

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).expect("the file can be read")
}

#[test]
#[ignore = "needs LEDGE_CORPUS"]
fn every_puzzle_gets_its_verdict() {
    let folder = Path::new(&std::env::var_os("LEDGE_CORPUS").unwrap()).join("puzzles");
    let (expected, game) = (read(folder.join("expected.tsv")), Game::default());
    assert!(expected.lines().count() > 1);
    for line in expected.lines().skip(1) {
        let name = line.split('\t').next().unwrap();
        let level = Level::parse(&read(folder.join(name)), &game).unwrap();
        let (verdict, found) = (verdict(&level, &game), findings(&level));
        let also = match (&found.traps[..], &found.unreachable[..]) {
            ([_, ..], _) => "trap".to_owned(),
            (_, [id]) if verdict.proof().is_some() => format!("unreachable:{id}"),
            _ => "-".to_owned(),
        };
        assert_eq!(format!("{name}\t{}\t{also}", verdict.name()), line);
    }
}
