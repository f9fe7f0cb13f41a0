//! Levels from drawings, and runs from strings of inputs.

use ledge_format::{Buttons, Game, Level};
use ledge_sim::{ColliderKind, DEFAULT_SEED, EventKind, MonsterState, MonsterView, Outcome, PlayerView, World};

/// A game that differs from the default by `fields`.
pub fn game(fields: &str) -> Game {
    Game::parse(&format!("Game(version: 1, {fields})")).expect("a valid game")
}

/// Rows of terrain with `S` for the start, `E` an exit, `*` a crystal and `P` a checkpoint, and further `entities`.
pub fn level(drawing: &str, entities: &str) -> Level {
    level_in(drawing, entities, &Game::default())
}

/// The same with a game's own materials and types.
pub fn level_in(drawing: &str, entities: &str, game: &Game) -> Level {
    let (mut rows, mut marked) = (String::new(), String::new());
    for (y, row) in drawing.split_whitespace().enumerate() {
        for (x, mark) in row.char_indices() {
            let types = [('S', "Start"), ('E', "Exit"), ('*', "Crystal"), ('P', "Checkpoint")];
            if let Some((_, name)) = types.iter().find(|(letter, _)| *letter == mark) {
                marked += &format!(r#""{name}-{x}-{y}": {name}(at: ({x}, {y})),"#);
            }
        }
        rows += &format!("{:?},", row.replace(['S', 'E', '*', 'P'], "."));
    }
    let text = format!("Level(version: 1, terrain: [{rows}], entities: {{{marked} {entities}}})");
    Level::parse(&text, game).expect("a valid level")
}

/// A floor of `width` cells at y = 8, with the start in column `start`.
pub fn hall(width: usize, start: usize) -> String {
    let air = ".".repeat(width) + " ";
    format!("{}{}S{} {}", air.repeat(7), ".".repeat(start), ".".repeat(width - start - 1), "#".repeat(width))
}

/// The monster `"m"`.
pub fn monster(kind: &str, at: (i32, i32), fields: &str) -> String {
    format!(r#""m": Monster(kind: "{kind}", at: {at:?}, {fields}),"#)
}

/// The buttons of each tick of `"30R 20RJ 60"`.
pub fn ticks(inputs: &str) -> impl Iterator<Item = Buttons> {
    inputs.split_whitespace().flat_map(|run| {
        let (count, letters) = run.split_at(run.find(char::is_alphabetic).unwrap_or(run.len()));
        std::iter::repeat_n(letters.parse().expect("buttons"), count.parse().expect("a count"))
    })
}

/// Fails if a living body overlaps a solid.
#[track_caller]
pub fn assert_no_body_in_a_solid(world: &World) {
    let player = world.player().filter(|_| world.outcome() == Outcome::Playing).map(|player| player.body);
    let monsters = world.monsters().filter(|monster| monster.state != MonsterState::Dead).map(|monster| monster.body);
    for body in player.into_iter().chain(world.decoy().map(|decoy| decoy.body)).chain(monsters) {
        let mut near = world.colliders(body.bounds.cells()).into_iter();
        let solid = near
            .find(|near| matches!(near.kind, ColliderKind::Solid | ColliderKind::Spikes) && near.overlaps(body.bounds));
        assert_eq!(solid, None, "{body:?} on tick {}", world.tick());
    }
}

/// A world and all that has happened in it.
pub struct Run {
    pub world: World,
    /// The world after each tick.
    pub trace: Vec<World>,
}

impl Run {
    pub fn new(drawing: &str, entities: &str) -> Self {
        Self::tuned(drawing, entities, "")
    }

    /// With a player if the drawing has a start.
    pub fn tuned(drawing: &str, entities: &str, fields: &str) -> Self {
        let game = game(fields);
        let level = level_in(drawing, entities, &game);
        let world = World::new(&level, &game, DEFAULT_SEED)
            .unwrap_or_else(|_| World::without_player(&level, &game, DEFAULT_SEED));
        Self { world, trace: Vec::new() }
    }

    /// Plays until the inputs end or the player wins or dies, as `ledge simulate` does.
    #[track_caller]
    pub fn play(mut self, inputs: &str) -> Self {
        for buttons in ticks(inputs) {
            let was_playing = self.world.outcome() == Outcome::Playing;
            self.world.step(buttons);
            assert_no_body_in_a_solid(&self.world);
            self.trace.push(self.world.clone());
            if was_playing && self.world.outcome() != Outcome::Playing {
                break;
            }
        }
        self
    }

    pub fn player(&self) -> PlayerView {
        self.world.player().expect("a player")
    }

    pub fn feet(&self) -> (f64, f64) {
        feet(&self.world)
    }

    pub fn monster(&self) -> MonsterView<'_> {
        the_monster(&self.world)
    }

    /// The player's feet after each tick.
    pub fn path(&self) -> Vec<(f64, f64)> {
        self.trace.iter().map(feet).collect()
    }

    /// The feet of the monster `"m"` after each tick.
    pub fn monster_path(&self) -> Vec<(f64, f64)> {
        let feet = self.trace.iter().map(|world| the_monster(world).body.feet);
        feet.map(|feet| (feet.x.to_f64(), feet.y.to_f64())).collect()
    }

    /// The states that the monster `"m"` went through.
    pub fn states(&self) -> Vec<&'static str> {
        let mut states: Vec<_> = self.trace.iter().map(|world| the_monster(world).state.name()).collect();
        states.dedup();
        states
    }

    /// The least y of the player's feet, and the first tick on which they were there.
    pub fn peak(&self) -> (f64, u64) {
        self.path()
            .into_iter()
            .zip(1..)
            .fold((f64::MAX, 0), |top, ((_, y), tick)| if y < top.0 { (y, tick) } else { top })
    }

    /// The tick of each event that is `wanted`.
    pub fn ticks_of(&self, wanted: impl Fn(EventKind) -> bool) -> Vec<u64> {
        let events = self.trace.iter().flat_map(|world| world.events().iter().map(|event| (world.tick(), event.kind)));
        events.filter(|(_, kind)| wanted(*kind)).map(|(tick, _)| tick).collect()
    }

    pub fn jumps(&self) -> Vec<u64> {
        self.ticks_of(|kind| matches!(kind, EventKind::Jumped { who: ledge_sim::Who::Player }))
    }
}

pub fn feet(world: &World) -> (f64, f64) {
    let feet = world.player().expect("a player").body.feet;
    (feet.x.to_f64(), feet.y.to_f64())
}

pub fn the_monster(world: &World) -> MonsterView<'_> {
    world.monster_by_id(&"m".into()).expect("the monster \"m\"")
}

/// Plays `inputs` on a drawing and expects `outcome`.
#[track_caller]
pub fn check(drawing: &str, entities: &str, inputs: &str, outcome: Outcome) -> Run {
    let run = Run::new(drawing, entities).play(inputs);
    assert_eq!(run.world.outcome(), outcome, "at {:?} on tick {}", run.feet(), run.world.tick());
    run
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// The least and greatest x of a path.
pub fn x_span(path: &[(f64, f64)]) -> (f64, f64) {
    path.iter().fold((f64::MAX, f64::MIN), |(least, greatest), (x, _)| (least.min(*x), greatest.max(*x)))
}
