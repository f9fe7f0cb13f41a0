//! Wires, entrances and zones: their faults, and how they fare in copies, merges and renames.

use ledge_format::{
    Cell, Edit, Entities, Game, Level, Named, Rename, Replay, Size, check,
    compare::{Side, diff, merge},
    edit::{Fragment, Region, Turn},
    limits::{self, Exceeded},
};

fn level(entities: &str) -> Level {
    let glyph = |shape| Game::default().all_materials().in_form(ledge_format::Glyph::SOLID, shape).expect("a slope");
    let (steep, gentle) = (glyph(ledge_format::Shape::Rise), glyph(ledge_format::Shape::RiseLow));
    let rows = ["........".to_owned(), format!("......{gentle}{steep}"), "########".into()];
    let ends = r#""start": Start(at: (0, 1)), "exit": Exit(at: (0, 0))"#;
    let text = format!("Level(version: 1, terrain: {rows:?}, entities: {{{ends}, {entities}}})");
    Level::parse(&text, &Game::default()).expect("the level is well formed")
}

fn wires(entities: &Entities, id: &str) -> Vec<String> {
    entities[id].wires().map(ToString::to_string).collect()
}

const DOORS: &str = r#""a": Door(at: (3, 0)), "b": Door(at: (4, 0)), "c": Door(at: (5, 0))"#;

#[test]
fn check_names_each_fault_once() {
    for (entities, fault) in [
        (r#""s": Switch(at: (1, 1))"#, "drives nothing"),
        (r#""s": Plate(at: (1, 1), wires: ["gone"])"#, r#"a wire to "gone", which the level does not have"#),
        (r#""s": Trigger(at: (1, 1), wires: ["exit"])"#, r#"a wire to the Exit "exit": only doors"#),
        (r#""s": Switch(at: (1, 1), wires: ["d", "d"]), "d": Door(at: (3, 0))"#, "a second wire"),
        (r#""s": Spawner(kind: "helcat", at: (1, 1))"#, "did you mean `hellcat`?"),
        (r#""a": Entrance(at: (1, 1)), "b": Entrance(at: (2, 1))"#, r#""b" at (2, 1) is called "door", and so is "a""#),
        (r#""s": Plate(at: (5, 1), width: 2, wires: ["l"]), "l": Light(at: (1, 0))"#, "buried in a slope"),
        (r#""low": Crystal(at: (6, 1)), "high": Crystal(at: (7, 1))"#, r#""high" at (7, 1) is buried"#),
        (r#""z": CameraZone(at: (0, 0), size: (40, 17), framing: Lock)"#, "can leave the screen"),
    ] {
        let problems = check(&level(entities), &Game::default());
        assert!(matches!(&problems[..], [only] if only.message.contains(fault)), "{entities}: {problems:?}");
    }
}

#[test]
fn a_wired_door_needs_no_key() {
    let level = level(r#""s": Switch(at: (1, 1), wires: ["d"]), "d": Door(at: (3, 0))"#);
    assert_eq!(check(&level, &Game::default()), []);
}

#[test]
fn copied_wires_follow_the_copies_and_keep_outer_targets_where_they_exist() {
    let from = level(&format!(r#""s": Switch(at: (1, 1), wires: ["a", "b"]), "e": Entrance(at: (2, 1)), {DOORS}"#));
    let ids = ["s", "a", "e"].map(Into::into);
    let fragment = Fragment::copy(&from, from.terrain.area(), &Region::default(), &[], &ids);
    let fragment = Fragment::parse(&fragment.to_text(&Game::default()), &Game::default()).unwrap();
    let paste = |onto: &Level| fragment.entities_for(onto, Cell::default(), &mut fastrand::Rng::with_seed(1));

    let beside = paste(&from);
    let id_of = |name: &str| beside.iter().find(|(_, entity)| &**entity.type_name() == name).unwrap().0.as_str();
    assert_ne!(id_of("Door"), "a");
    assert_eq!(wires(&beside, id_of("Switch")), [id_of("Door"), "b"]);
    assert_eq!(&**beside[id_of("Entrance")].entrance_name().unwrap(), "door-2");
    assert_eq!(wires(&paste(&level("")), "s"), ["a"]);
}

#[test]
fn wires_merge_one_by_one_and_conflict_with_a_deleted_target() {
    let game = Game::default();
    let wired = |to: &str, doors: &str| level(&format!(r#""s": Switch(at: (1, 1), wires: [{to}]), {doors}"#));
    let base = wired(r#""a""#, DOORS);
    let merged = merge(&base, &wired(r#""b""#, DOORS), &wired(r#""a", "c""#, DOORS), &game, |_| Side::Ours);
    assert_eq!((wires(&merged.value.entities, "s"), merged.conflicts), (vec!["b".into(), "c".into()], vec![]));
    assert_eq!(diff(&base, &merged.value, &game)[0].words, r#"changed Switch "s": wires from ["a"] to ["b", "c"]"#);

    let without_c = wired(r#""a""#, DOORS.rsplit_once(", \"c\"").unwrap().0);
    let all = wired(r#""a", "b", "c""#, DOORS);
    let [cut, kept] = [Side::Ours, Side::Theirs].map(|side| merge(&base, &without_c, &all, &game, |_| side));
    assert_eq!(cut.conflicts[0].to_string(), r#"Door "c" at (5, 0): ours is deleted, theirs has a new wire from "s""#);
    assert_eq!((wires(&cut.value.entities, "s"), kept.value), (vec!["a".into(), "b".into()], all));
}

#[test]
fn renaming_an_entrance_reaches_only_the_exits_that_lead_to_it() {
    let level = level(
        r#""named": Exit(at: (1, 1), level: "b", entrance: "door"), "next": Exit(at: (2, 1), entrance: "door"),
        "other": Exit(at: (3, 1), level: "c", entrance: "door"), "own": Entrance(at: (4, 1))"#,
    );
    let what = Named::Entrance { level: "b".into(), previous: Some("a".into()) };
    let rename = Rename { what, from: "door".into(), to: "gate".into() };
    let changed_in = |id: &str| -> Vec<_> {
        let changed = level.entities.iter().filter(|(_, entity)| rename.in_entity(Some(&id.into()), entity).is_some());
        changed.map(|(id, _)| id.as_str()).collect()
    };
    assert_eq!([changed_in("a"), changed_in("b")], [["named", "next"], ["named", "own"]]);
}

#[test]
fn a_replay_keeps_its_entrance_and_what_was_taken_before() {
    let replay = Replay { entrance: Some("a \"b\"".into()), kept: vec!["k".into(), "c".into()], ..Replay::default() };
    assert_eq!(Replay::parse(&replay.to_text()).unwrap(), replay);
}

#[test]
fn spawners_past_their_limit_are_refused_in_a_file_an_edit_and_a_merge() {
    let spawner = |id: &str| format!(r#""{id}": Spawner(kind: "hellcat", at: (1, 1), limit: 32),"#);
    let spawners: String = (1..limits::SPAWNED / 32).map(|id| spawner(&id.to_string())).collect();
    let text = |last: &[&str]| crate::with_entities(&last.iter().fold(spawners.clone(), |all, id| all + &spawner(id)));
    let [base, ours, theirs] = [&[][..], &["ours"], &["theirs"]].map(|last| crate::parse(&text(last)));

    let error = Level::parse(&text(&["a", "b"]), &Game::default()).unwrap_err();
    assert_eq!(error.cause, Exceeded::Spawned.to_string());

    let (mut edited, add) = (ours.clone(), Edit::between(&base, &theirs));
    assert_eq!((edited.apply(&add), &edited), (Err(Exceeded::Spawned.into()), &ours));
    edited.apply(&Edit::Batch(vec![add, Edit::remove("ours".into())])).unwrap();
    assert_eq!(edited, theirs);

    let merged = merge(&base, &ours, &theirs, &Game::default(), |_| Side::Ours);
    assert_eq!((merged.value, merged.conflicts.len()), (ours, 1));
}

#[test]
fn facings_and_areas_follow_a_turn() {
    let turned = |turn: Turn, entity: &str| {
        turn.entity(&level(&format!(r#""x": {entity}"#)).entities["x"], Size::new(8, 3), &Game::default())
    };
    for (turn, before, after) in [
        (Turn::FlipX, r#"Spawner(kind: "a", at: (1, 1))"#, r#"Spawner(kind: "a", at: (6, 1), facing: Right)"#),
        (Turn::FlipX, "Entrance(at: (1, 1))", "Entrance(at: (6, 1), facing: Left)"),
        (Turn::Right, "Trigger(at: (0, 0), size: (4, 1))", "Trigger(at: (2, 0), size: (1, 4))"),
        (Turn::Left, "CameraZone(at: (0, 0), size: (8, 3))", "CameraZone(at: (0, 0), size: (3, 8))"),
    ] {
        assert_eq!(turned(turn, before), level(&format!(r#""x": {after}"#)).entities["x"]);
    }
}
