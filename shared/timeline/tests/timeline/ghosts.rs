//! The same inputs in a changed level, and what many runs say together.

use ledge_format::{Cell, Game, Glyph, Level, Life, Replay};
use ledge_timeline::{Difference, Fate, Review, Script, Stamp, ghost, parting};

use crate::{level, replay};

const LEAP: &str = r#"(20, "R"), (30, "RJ"), (50, "R")"#;

fn gap() -> Level {
    let air = "................";
    level(&[air, air, air, air, "####....########"], r#""s": Start(at: (0, 3)), "e": Exit(at: (12, 3))"#)
}

fn trail(inputs: &str, level: &Level) -> Vec<Life> {
    ghost(&Script::of(&replay(inputs)), level, &Game::default(), || false).expect("the level has a start")
}

#[test]
fn a_ghost_tells_whether_a_jump_still_lands() {
    let (before, mut wider) = (trail(LEAP, &gap()), gap());
    assert!(matches!(Fate::of(&before), Fate { won: true, deaths: 0, .. }));
    assert_eq!(parting(&before, &trail(LEAP, &gap())), None);

    (8..12).for_each(|x| _ = wider.terrain.set(Cell::new(x, 4), Glyph::default()));
    let after = trail(LEAP, &wider);
    assert!(matches!(Fate::of(&after), Fate { won: false, deaths: 1, .. }));
    let (_, x, _) = parting(&before, &after).unwrap();
    assert!((7.5..11.0).contains(&x), "{x}");
}

#[test]
fn a_review_finds_the_deadly_place_and_where_time_went() {
    let trails = [LEAP, r#"(300, ""), (70, "R")"#, r#"(70, "R")"#].map(|inputs| trail(inputs, &gap()));
    let review = Review::of(trails.iter().map(Vec::as_slice));
    assert_eq!((review.runs, review.winning_ticks.len()), (3, 1));
    assert!(matches!(review.deaths[..], [([4.0..8.0, _], 2)]), "{:?}", review.deaths);
    assert!(matches!(review.time.hottest(), Some((Cell { x: 0, y: 3 }, 300..340))), "{:?}", review.time.hottest());
}

#[test]
fn a_run_of_other_tuning_or_rules_is_known_as_such() {
    let (mut game, mut run) = (Game::default(), Replay::default());
    Stamp::of(&gap(), &game).mark(&mut run);
    game.camera.look_ahead = 1.0;
    assert_eq!(Stamp::of(&gap(), &game).differences(&run), []);
    (game.player.run_speed, run.rules) = (5.0, Some(0));
    assert_eq!(Stamp::of(&gap(), &game).differences(&run), [Difference::Tuning, Difference::Rules]);
}
