//! Levels from files: the sample game's, and the puzzles whose verdict is known by construction.

use std::{fs, path::Path};

use ledge_format::{Game, Level};

use crate::{findings, proof, prover, verdict};

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).expect("the file can be read")
}

#[test]
fn every_sample_level_is_proven_unhurt_with_no_trap_or_unreachable_item() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let game = Game::parse(&read(sample.join("game.ron"))).unwrap();
    let paths = fs::read_dir(sample.join("levels")).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron")).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let level = Level::parse(&read(&path), &game).unwrap();
        assert_eq!(proof(&level, &game).hits, 0, "{}", path.display());
        assert_eq!(prover(&level, &game).findings(&|| false).problems(&level), [], "{}", path.display());
    }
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
