//! `ledge simulate`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    path::PathBuf,
};

use ledge_format::{Replay, text::printable};
use ledge_project::{FileError, WorldReport, load, replay_differences};
use ledge_sim::{Outcome, TICKS_PER_SECOND, World};
use ledge_timeline::Script;
use serde::Serialize;

use crate::{
    levels,
    output::{Answer, Output, say},
};

const DEFAULT_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;

#[derive(clap::Args)]
pub struct Arguments {
    /// The level's file
    level: PathBuf,
    /// The buttons to hold. Without it the player stands still
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Stop after this many ticks, of which there are 60 a second [default: the replay's length, or 600]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// The seed of the monsters' wandering [default: the replay's, or the same as everywhere]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the state after every tick, as JSON
    #[arg(long)]
    trace: bool,
    /// Go on after a death, with no limit on lives, as a recorded run did
    #[arg(long)]
    past_deaths: bool,
}

#[derive(Serialize)]
struct State<'a> {
    #[serde(flatten)]
    world: WorldReport,
    outcome: &'static str,
    monsters: Vec<MonsterState<'a>>,
    /// The middle of each.
    projectiles: Vec<[f64; 2]>,
    /// Whether the entity at each end of a wire is on.
    machines: BTreeMap<&'a str, bool>,
    /// The cells that have crumbled or broken.
    gone: Vec<[i32; 2]>,
    exit: Option<ExitTaken<'a>>,
}

#[derive(Serialize)]
struct ExitTaken<'a> {
    id: &'a str,
    level: Option<&'a str>,
    entrance: Option<&'a str>,
}

#[derive(Serialize)]
struct MonsterState<'a> {
    id: &'a str,
    x: f64,
    y: f64,
    state: &'static str,
    life: u32,
}

impl<'a> State<'a> {
    fn of(world: &'a World) -> Self {
        // A monster that has exploded is no longer in the level.
        let alive = world.monsters().filter(|monster| monster.state != ledge_sim::MonsterState::Dead);
        let monsters = alive.map(|monster| {
            let (x, y) = (monster.body.feet.x.to_f64(), monster.body.feet.y.to_f64());
            MonsterState { id: monster.id.as_str(), x, y, state: monster.state.name(), life: monster.life }
        });
        let wired = world
            .wires()
            .flat_map(|(source, end)| world.thing(source).map(|source| source.id).into_iter().chain([end]));
        let wired: BTreeSet<_> = wired.collect();
        Self {
            world: WorldReport::of(world),
            outcome: world.outcome().name(),
            monsters: monsters.collect(),
            projectiles: world.projectiles().map(|shot| [shot.centre.x.to_f64(), shot.centre.y.to_f64()]).collect(),
            machines: wired.into_iter().map(|id| (id.as_str(), world.is_on(id))).collect(),
            gone: world.worn_cells().filter(|worn| worn.gone).map(|worn| [worn.cell.x, worn.cell.y]).collect(),
            exit: world.exit().map(|exit| ExitTaken {
                id: exit.id.as_str(),
                level: exit.level.map(|level| &**level),
                entrance: exit.entrance.map(|entrance| &**entrance),
            }),
        }
    }
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Answer> {
    let (level, game, _) = levels::open(&arguments.level)?;
    let replay = arguments.replay.as_ref().map(|path| load(path, Replay::parse)).transpose()?;

    let has_own_start = replay.as_ref().is_some_and(|replay| replay.start.is_some() || replay.entrance.is_some());
    for fault in levels::playable(&arguments.level, &level, &game, has_own_start)? {
        say(format_args!("warning: {}", FileError::new(&arguments.level, fault)));
    }
    if let Some(differences) = replay.as_ref().and_then(|replay| replay_differences(replay, &level, &game)) {
        say(format_args!("warning: {differences}"));
    }

    let mut script = Script::of(replay.as_ref().unwrap_or(&Replay::default()));
    script.seed = arguments.seed.unwrap_or(script.seed);
    let mut world = script.world(&level, &game).map_err(|error| FileError::new(&arguments.level, error))?;
    let last_tick =
        [replay.as_ref().map(Replay::tick_count), arguments.ticks].into_iter().flatten().min().unwrap_or(DEFAULT_TICKS);
    let goes_on = |outcome| outcome == Outcome::Playing || outcome == Outcome::Dead && arguments.past_deaths;
    while world.tick() < last_tick && goes_on(world.outcome()) {
        script.advance(&mut world);
        if arguments.trace {
            output.json_line(&State::of(&world))?;
        }
    }
    if !arguments.trace {
        output.result(&State::of(&world))?;
    }
    Ok(Answer::Yes)
}

impl fmt::Display for State<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at tick {}, hash {}", self.outcome, self.world.tick, self.world.hash)?;
        if let Some(player) = self.world.player {
            write!(
                f,
                "\nplayer at ({:.2}, {:.2}), life {:.2}, crystals {}",
                player.x, player.y, player.life, player.crystals
            )?;
        }
        for monster in &self.monsters {
            write!(f, "\n{} at ({:.2}, {:.2}), {}", printable(monster.id), monster.x, monster.y, monster.state)?;
        }
        for (id, is_on) in &self.machines {
            write!(f, "\n{} is {}", printable(id), if *is_on { "on" } else { "off" })?;
        }
        if let Some(ExitTaken { id, level, entrance }) = self.exit {
            write!(f, "\nleft by {}", printable(id))?;
            level.iter().try_for_each(|level| write!(f, ", to the level {}", printable(level)))?;
            entrance.iter().try_for_each(|entrance| write!(f, ", at the entrance {}", printable(entrance)))?;
        }
        Ok(())
    }
}
