//! `ledge import` and `ledge export`.

use crate::{Folder, LEVEL};

#[test]
fn an_import_makes_a_game_that_passes_check_and_follows_its_choices() {
    let folder = Folder::with(&[("cave.csv", "0,0,0,0\n0,0,0,2\n1,1,1,1\n")]);
    assert_eq!(folder.ledge("import cave.csv -o game --dry-run").code, 0);
    assert!(!folder.path("game").exists());

    let run = folder.ledge("import cave.csv -o game --json --save-choices");
    let report = &run.json()[0];
    assert_eq!(folder.path(report["level"].as_str().unwrap()), folder.path("game/levels/cave.ron"));
    assert_eq!((report["source_level"].as_str(), report["objects"].as_u64()), (Some("cave"), Some(0)));
    assert!(run.stderr.contains("guess: values \"cave/2\" (1): Solid"), "{}", run.stderr);
    assert_eq!(folder.ledge("check game").code, 0);

    let choices = folder.read("game/import.ron").replace("\"cave/2\": Solid", "\"cave/2\": Ladder");
    std::fs::write(folder.path("game/import.ron"), &choices).unwrap();
    assert_eq!(folder.ledge("import cave.csv -o game --replace").code, 0);
    assert!(folder.read("game/levels/cave.ron").contains("\"...H\""));
    std::fs::write(folder.path("game/import.ron"), choices.replace("Ladder", "Lader")).unwrap();
    folder.ledge("import cave.csv -o game").fails_with("did you mean `Ladder`?");
}

#[test]
fn an_exported_level_comes_back_the_same() {
    let folder = Folder::with(&[("wall.ron", LEVEL)]);
    folder.ledge("export wall.ron -o wall.ron").fails_with("must end in");
    assert_eq!(folder.ledge("export wall.ron -o out/wall.tmx").code, 0);
    assert!(folder.path("out/wall-files/made/terrain-art.png").is_file());
    assert_eq!(folder.ledge("import out/wall.tmx -o game").code, 0);
    assert_eq!(folder.read("game/levels/wall.ron"), LEVEL);
}
