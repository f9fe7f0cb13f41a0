//! What is just within the player's reach is proven, and what is a little beyond it is ruled out, under any tuning.

use ledge_format::Game;

use crate::{
    levels::{Measure, Sketch, TUNINGS, game_with},
    verdict,
};

/// A floor, a gap, and a second floor `rise` higher with the exit.
fn name_of_verdict(game: &Game, gap: i32, rise: i32, spring: Option<i32>, has_monster: bool) -> &'static str {
    let mut sketch = Sketch::new(40 + gap, 40, b'.');
    sketch.ground(0, 36, 20);
    sketch.ground(20 + gap, 36 - rise, 20);
    sketch.put("Start", 8, 35, "");
    sketch.put("Exit", 38 + gap, 35 - rise, "");
    if let Some(height) = spring {
        sketch.put("Spring", 18, 35, &format!(", height: {height}"));
    }
    if has_monster {
        sketch.put("Monster", 1, 35, ", kind: \"mouster\", range: (0, 2)");
    }
    verdict(&sketch.level(game), game).name()
}

#[test]
fn the_default_promises_are_proven_and_their_limits_ruled_out() {
    let game = Game::default();
    for has_monster in [false, true] {
        let name = |gap, rise, spring| name_of_verdict(&game, gap, rise, spring, has_monster);
        assert_eq!([name(7, 0, None), name(0, 3, None), name(0, 9, Some(9))], ["proven"; 3]);
        assert_eq!([name(12, 0, None), name(0, 4, None), name(0, 10, Some(9))], ["impossible"; 3]);
    }
    assert_eq!(name_of_verdict(&game, 9, 0, None, false), "impossible");
}

#[test]
fn the_limits_follow_the_tuning() {
    for (tuning, player) in TUNINGS {
        let game = game_with(player);
        let Measure { gap, step, .. } = Measure::of(&game);
        for has_monster in [false, true] {
            let name = |gap, rise, spring| name_of_verdict(&game, gap, rise, spring, has_monster);
            assert_eq!([name(gap, 0, None), name(0, step, None), name(0, 12, Some(12))], ["proven"; 3], "{tuning}");
            let beyond = [name(gap * 7 / 4 + 2, 0, None), name(0, step + 2, None), name(0, 14, Some(12))];
            assert_eq!(beyond, ["impossible"; 3], "{tuning}");
        }
    }
}
