//! The player's trail: tracing it during a run, and again from a replay's inputs, as a ghost.

use ledge_format::{Footprint, Game, Level, Life, LifeEnd, limits};
use ledge_sim::{Fixed, Outcome, World};

use crate::Script;

/// How often a moving player leaves a footprint.
const FOOTPRINT_TICKS: u64 = 3;

/// To a hundredth of a tile, which keeps files short.
fn footprint(world: &World) -> Option<Footprint> {
    let (feet, far) = (world.player()?.body.feet, f64::from(limits::COORDINATE));
    let round = |number: Fixed| ((number.to_f64().clamp(-far, far) * 100.0).round() / 100.0) as f32;
    Some((world.tick() as u32, round(feet.x), round(feet.y)))
}

/// Adds the tick that `world` has just played, which began at a checkpoint if `restarted`.
pub(crate) fn trace(lives: &mut Vec<Life>, world: &World, restarted: bool) {
    let Some(here) = footprint(world) else { return };
    let is_open = lives.last().is_some_and(|life| life.end == LifeEnd::Stopped);
    if restarted || !is_open && world.outcome() == Outcome::Playing {
        lives.push(Life { end: LifeEnd::Stopped, path: vec![here] });
    }
    let Some(life) = lives.last_mut().filter(|life| life.end == LifeEnd::Stopped) else { return };
    let has_moved = life.path.last().is_some_and(|(_, x, y)| (*x, *y) != (here.1, here.2));
    life.end = match world.outcome() {
        Outcome::Playing => LifeEnd::Stopped,
        Outcome::Won => LifeEnd::Won,
        Outcome::Dead => LifeEnd::Died,
    };
    if life.end != LifeEnd::Stopped || has_moved && world.tick().is_multiple_of(FOOTPRINT_TICKS) {
        life.path.push(here);
    }
}

/// Ends a trail at where the player of `world` stands.
pub(crate) fn close(lives: &mut [Life], world: &World) {
    if let Some(life) = lives.last_mut().filter(|life| life.end == LifeEnd::Stopped) {
        life.path.extend(footprint(world).filter(|here| life.path.last() != Some(here)));
    }
}

/// Forgets all that came after `tick`.
pub(crate) fn cut(lives: &mut Vec<Life>, tick: u64) {
    let is_later = |footprint: &mut Footprint| u64::from(footprint.0) > tick;
    while lives.pop_if(|life| life.path.first_mut().is_none_or(is_later)).is_some() {}
    if let Some(life) = lives.last_mut() {
        while life.path.pop_if(is_later).is_some() {
            life.end = LifeEnd::Stopped;
        }
    }
}

/// Where the inputs of `script` take the player in this level, up to their end or a win.
/// Once `is_cancelled` says so it stops, with the trail so far.
pub fn ghost(
    script: &Script,
    level: &Level,
    game: &Game,
    is_cancelled: impl Fn() -> bool,
) -> Result<Vec<Life>, crate::NoWayIn> {
    let (mut world, mut lives) = (script.world(level, game)?, Vec::new());
    trace(&mut lives, &world, false);
    while let Some(cue) = script.cue(world.tick()).filter(|_| world.outcome() != Outcome::Won && !is_cancelled()) {
        script.advance(&mut world);
        trace(&mut lives, &world, cue.restarts);
    }
    close(&mut lives, &world);
    Ok(lives)
}

/// The last footprint that two trails share, if they go different ways after it.
pub fn parting(one: &[Life], other: &[Life]) -> Option<Footprint> {
    let footprints = |lives| <[Life]>::iter(lives).flat_map(|life| &life.path).map(Some).chain([None]);
    let shared = footprints(one).zip(footprints(other)).position(|(one, other)| one != other)?;
    footprints(one).nth(shared.saturating_sub(1))?.copied()
}

/// How a run went, in short.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fate {
    /// How often the player died.
    pub deaths: usize,
    /// Whether it ended at an exit.
    pub won: bool,
    /// The tick of its last footprint.
    pub ticks: u64,
}

impl Fate {
    /// That of a trail.
    pub fn of(lives: &[Life]) -> Self {
        Self {
            deaths: lives.iter().filter(|life| life.end == LifeEnd::Died).count(),
            won: lives.last().is_some_and(|life| life.end == LifeEnd::Won),
            ticks: lives.last().and_then(|life| life.path.last()).map_or(0, |(tick, ..)| u64::from(*tick)),
        }
    }
}
