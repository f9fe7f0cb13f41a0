//! Whole runs: the levels of the sample game and of the example, and one run whose hash is pinned.

use std::{fs, path::Path};

use ledge_format::{Buttons, Game, Level, Replay};
use ledge_sim::{DEFAULT_SEED, EventKind, Outcome, RULES_REVISION, World};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{fixture::*, generate::furnished_game};

#[test]
fn each_sample_level_has_no_problem_and_is_won_unhurt_with_every_crystal_by_its_proof() {
    for folder in [".", "examples/penguin-post"] {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
        let game = Game::parse(&fs::read_to_string(root.join("game.ron")).unwrap()).unwrap();
        let files = fs::read_dir(root.join("levels")).unwrap().map(|entry| entry.unwrap().path());
        let levels: Vec<_> =
            files.filter(|path| path.extension().is_some_and(|extension| extension == "ron")).collect();
        assert!(!levels.is_empty());
        for path in levels {
            let level = Level::parse(&fs::read_to_string(&path).unwrap(), &game).unwrap();
            assert_eq!([ledge_format::check(&level, &game), ledge_sim::check(&level, &game)], [[], []], "{path:?}");

            let proof = root.join("levels/proofs").join(path.file_name().unwrap()).with_extension("replay");
            let replay = Replay::parse(&fs::read_to_string(proof).unwrap()).unwrap();
            let mut world = World::new(&level, &game, replay.seed.unwrap_or(DEFAULT_SEED)).unwrap();
            replay.ticks().for_each(|buttons| _ = world.step(buttons));
            assert_eq!(
                (world.outcome(), world.deaths(), world.player().unwrap().life),
                (Outcome::Won, 0, 1.0),
                "{path:?}"
            );
            assert_eq!(world.crystals(), world.crystal_total(), "{path:?}");
        }
    }
}

#[test]
fn a_run_through_every_feature_keeps_its_hash() {
    let drawing = "
        ..............................
        ..............................
        ...H==...*.............====...
        ...H..........................
        S*.H.P......%%......^.......C.
        ##############################";
    let entities = r#"
        "k": Key(at: (2, 4)), "d": Door(at: (7, 3)), "s": Spring(at: (9, 4), height: 3),
        "v": Mover(at: (12, 1), path: [(17, 0), (16, 2)], looping: true, pause: 0.3, phase: 0.2),
        "m": Monster(kind: "mouster", at: (17, 4), range: (14, 18)),
        "w": Monster(kind: "hellcat", at: (25, 4), behaviour: Wander)"#;
    let run = Run::new(drawing, entities).play("20R 20U 10RJ 60R 1Y 30F 20RJ 60D 50R 30LJ 400");
    let happened = |wanted: fn(EventKind) -> bool| !run.ticks_of(wanted).is_empty();
    assert!(happened(|kind| matches!(kind, EventKind::GrabbedLadder)));
    assert!(happened(|kind| matches!(kind, EventKind::KeyTaken { .. })));
    assert!(happened(|kind| matches!(kind, EventKind::Bounced { .. })));
    assert!(happened(|kind| matches!(kind, EventKind::Struck { .. })));
    assert!(happened(|kind| matches!(kind, EventKind::Hurt { .. })));
    // If old replays now play out differently, raise the revision together with the hash.
    assert_eq!((RULES_REVISION, run.world.hash()), (1, 10_841_321_939_280_581_190));
}

#[test]
fn a_run_through_own_ground_moves_monsters_and_machines_keeps_its_hash() {
    let drawing = "
        ..........................................#..
        ..........................................#..
        .......................vv.................#..
        ..........................................#..
        S...([`..P...X............................#..
        ########IIBB##MM###########A#################";
    let entities = r#"
        "switch": Switch(at: (2, 4), wires: ["door", "lift"], time: 9), "door": Door(at: (11, 3)),
        "lift": Mover(at: (14, 0), path: [(19, 1)]), "coin": Coin(at: (8, 4)), "saw": Saw(at: (25, 1)),
        "plate": Plate(at: (17, 4), width: 2, wires: ["nest"], hold: 3), "nest": Spawner(kind: "hellcat", at: (22, 4)),
        "heart": Heart(at: (38, 4)), "drum": Drum(at: (33, 4)), "bat": Monster(kind: "bat", at: (28, 1), path: [(34, 0)]),
        "cannon": Monster(kind: "cannon", at: (41, 4))"#;
    let game = furnished_game();
    let level = level_in(drawing, entities, &game);
    let (mut world, mut happened) = (World::new(&level, &game, DEFAULT_SEED).unwrap(), String::new());
    for turn in 0..600u64 {
        // Buttons at random, with right more often than left and no ducking.
        let [any, other, ..] = xxh3_64_with_seed(&turn.to_le_bytes(), 10).to_le_bytes();
        for _ in 0..9 {
            let buttons =
                Buttons::from_bits(any & (other | (Buttons::RIGHT | Buttons::JUMP).bits())).without(Buttons::DOWN);
            world.step(buttons).iter().for_each(|event| happened += &format!("{:?}", event.kind));
        }
    }
    let expected = "Switched DoorOpened CheckpointReached CrystalTaken Broke Crumbled Regrew Released Shot Dashed \
        AirJumped WallJumped Stomped Bounced Hazard Healed Respawned";
    assert_eq!(expected.split_whitespace().filter(|name| !happened.contains(name)).collect::<Vec<_>>(), [""; 0]);
    assert_eq!((RULES_REVISION, world.hash()), (1, 9_811_882_398_839_941_111));
}
