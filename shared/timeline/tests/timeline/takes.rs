//! Recording and rewinding a run while it is played.

use std::sync::Arc;

use ledge_format::{Buttons, Cell, Edit, Game, Glyph, Level, Replay, entity::Light};
use ledge_sim::{Outcome, World, plays_alike};
use ledge_timeline::{Cue, Difference, Past, SNAPSHOT_BYTES, Script, Stamp, Take, ghost};

use crate::{arena, level, mashing};

struct Playing {
    level: Level,
    game: Arc<Game>,
    world: World,
    take: Take,
}

impl Playing {
    fn new(level: Level, heading: &Replay) -> Self {
        let game = Arc::new(Game::default());
        let world = Script::of(heading).world(&level, &game).expect("the level has a start");
        let mut take = Take::new(&world, &level, &game, heading);
        take.allow_rewind(&world);
        Self { level, game, world, take }
    }

    fn play(&mut self, cue: Cue) {
        cue.play(&mut self.world);
        self.take.played(cue, &self.world);
    }

    fn hold(&mut self, buttons: Buttons, ticks: u32) {
        (0..ticks).for_each(|_| self.play(Cue { restarts: false, buttons }));
    }

    fn rewind(&mut self, ticks: u64) {
        match self.take.rewind(ticks) {
            Some(Past::Current(world)) => self.world = world,
            Some(Past::Outdated(world)) => {
                self.world = world;
                self.world.reload(&self.level, &self.game);
                self.take.caught_up(&self.world);
            }
            None => {}
        }
    }

    fn edit(&mut self, edit: Edit) {
        let before = self.level.clone();
        self.level.apply(&edit).expect("the edit fits");
        self.world.reload(&self.level, &self.game);
        self.take.reloaded(&self.world, &self.level, !plays_alike((&before, &self.game), (&self.level, &self.game)));
    }

    fn replay(&self) -> Replay {
        Replay::parse(&self.take.recording(&self.world).stamped().to_text()).expect("a recording reads back")
    }
}

#[test]
fn a_recording_repeats_a_run_with_restarts_and_rewinds_exactly() {
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let heading =
            Replay { seed: Some(seed), start: random.bool().then(|| (random.f64() * 29.0, 1.7)), ..Replay::default() };
        let mut playing = Playing::new(arena(), &heading);
        let mut hashes = vec![playing.world.hash()];
        for buttons in mashing(1500, &mut random).ticks() {
            playing.play(Cue { restarts: random.u32(..200) == 0, buttons });
            hashes.push(playing.world.hash());
            for _ in 0..if random.u32(..100) == 0 { random.u32(..20) } else { 0 } {
                playing.rewind(random.u64(1..6));
                hashes.truncate(playing.world.tick() as usize + 1);
                assert_eq!(hashes.last(), Some(&playing.world.hash()));
            }
        }
        let replay = playing.replay();
        assert_eq!(Stamp::of(&playing.level, &playing.game).differences(&replay), []);
        let script = Script::of(&replay);
        let mut again = script.world(&playing.level, &playing.game).unwrap();
        (0..script.tick_count()).for_each(|_| script.advance(&mut again));
        assert_eq!(again.hash(), playing.world.hash());
        assert_eq!(ghost(&script, &playing.level, &playing.game, || false).unwrap(), replay.lives);
    }
}

fn gap() -> Level {
    level(&["............", "####....####"], r#""s": Start(at: (0, 0)), "e": Exit(at: (11, 0))"#)
}

fn bridge() -> Edit {
    Edit::Terrain((4..8).map(|x| (Cell::new(x, 1), Glyph::SOLID)).collect())
}

#[test]
fn after_a_fall_one_rewinds_builds_a_bridge_and_goes_on() {
    let mut playing = Playing::new(gap(), &Replay::default());
    playing.hold(Buttons::RIGHT, 60);
    assert_eq!(playing.world.outcome(), Outcome::Dead);
    playing.rewind(45);
    playing.edit(bridge());
    playing.hold(Buttons::RIGHT, 90);
    assert_eq!((playing.world.outcome(), playing.world.deaths()), (Outcome::Won, 0));
    let differences = Stamp::of(&playing.level, &playing.game).differences(&playing.replay());
    assert_eq!(differences, [Difference::Level, Difference::Edited]);
}

#[test]
fn a_rewind_past_an_edit_retraces_the_run_and_keeps_the_edit() {
    let mut playing = Playing::new(gap(), &Replay::default());
    let mut places = Vec::new();
    for tick in 0..50 {
        places.push(playing.world.player().unwrap().body.feet);
        if tick == 10 {
            playing.edit(bridge());
        }
        playing.hold(Buttons::RIGHT, 1);
    }
    while let Some(feet) = places.pop() {
        playing.rewind(1);
        assert_eq!(playing.world.player().unwrap().body.feet, feet);
    }
    assert!(playing.take.rewind(1).is_none());
    playing.hold(Buttons::RIGHT, 100);
    assert_eq!(playing.world.outcome(), Outcome::Won);
    playing.rewind(30);
    assert_eq!(playing.world.player().unwrap().body.feet.y.to_f64(), 1.0);
}

#[test]
fn a_light_is_no_edit_to_a_run() {
    let mut playing = Playing::new(gap(), &Replay::default());
    playing.hold(Buttons::RIGHT, 5);
    playing.edit(Edit::place("lamp".into(), Light::default().into()));
    assert_eq!(Stamp::of(&playing.level, &playing.game).differences(&playing.replay()), []);
}

#[test]
fn the_history_of_a_crowd_forgets_its_oldest_part() {
    let crowd: String = (0..10_000).map(|id| format!(r#""{id}": Monster(kind: "mouster", at: (5, 1)),"#)).collect();
    let mut playing =
        Playing::new(level(&["..........", "#"], &format!(r#"{crowd}"s": Start(at: (0, 0))"#)), &Replay::default());
    playing.hold(Buttons::NONE, 3000);
    assert!(playing.take.snapshot_bytes() <= SNAPSHOT_BYTES);
    // From its last snapshot, a crowd is played to the tick before over several calls.
    let mut before = playing.world.clone();
    playing.hold(Buttons::NONE, 19);
    (0..18).for_each(|_| _ = before.step(Buttons::NONE));
    let calls = (1..20).find(|_| {
        playing.rewind(1);
        playing.world.tick() < 3019
    });
    assert!(calls.is_some_and(|calls| calls > 1) && playing.world.hash() == before.hash(), "{calls:?}");
    playing.rewind(u64::MAX);
    assert!((1..2700).contains(&playing.world.tick()), "{}", playing.world.tick());
}
