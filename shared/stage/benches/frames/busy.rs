//! A busy frame of the game: every kind of terrain, 30 monsters, 16 lamps, and an explosion four times a second.

use std::sync::Arc;

use glam::{Vec2, vec2};
use ledge_format::{Buttons, Game, Level};
use ledge_project::Assets;
use ledge_render::{Device, Frame, Options, Quality, Renderer, Sprites, Target, View};
use ledge_sim::{Cause, DEFAULT_SEED, Event, EventKind, Vector, Who, World};
use ledge_stage::Show;

use crate::{Draw, Outcome};

const TERRAIN: [&str; 17] = [
    "#########.............########",
    "######....................####",
    "###........................###",
    "##..........................##",
    "##..........######..........##",
    "##...........####....====H####",
    "##======.................H..##",
    "##.......................H..##",
    "##.......................H...#",
    "#.........========.......H...#",
    "#...................CC...H...#",
    "###....%%...........CC...H...#",
    "####...%%%..........CC...H..##",
    "###########...################",
    "###########^^^################",
    "##############################",
    "##############################",
];

/// Where monsters stand: a row, and the first and last columns.
const FLOORS: [(i32, i32, i32); 6] = [(3, 12, 16), (4, 21, 24), (5, 3, 7), (8, 11, 16), (12, 4, 9), (12, 15, 18)];
const TICKS_BETWEEN_EXPLOSIONS: u64 = 15;

fn level(game: &Game) -> Outcome<Level> {
    let places = FLOORS.into_iter().flat_map(|(y, first, last)| (first..=last).map(move |x| (x, y)));
    let monsters = places.enumerate().map(|(index, at)| {
        format!(r#""m{index}": Monster(kind: "{}", at: {at:?})"#, ["mouster", "hellcat"][index % 2])
    });
    let lights = (0..16).map(|index| {
        let (at, colour) =
            ((4 + index % 4 * 7 + index / 4 % 2, 2 + index / 4 * 3), ["#ffd9a0", "#50c8ff", "#e070ff"][index % 3]);
        format!(r#""l{index}": Light(at: {at:?}, colour: "{colour}", intensity: 0.6)"#)
    });
    let entities: Vec<_> = monsters.chain(lights).chain([r#""start": Start(at: (27, 12))"#.to_owned()]).collect();
    Ok(Level::parse(&format!("Level(version: 1, terrain: {TERRAIN:?}, entities: {{{}}})", entities.join(",")), game)?)
}

pub fn case(device: &mut Device, quality: Quality) -> Outcome<Draw> {
    let (game, assets) = (Game::default(), Assets::built_in());
    let level = level(&game)?;
    let world = World::new(&level, &game, DEFAULT_SEED)?;
    assert_eq!(world.monsters().count(), 30);
    let mut show = Show::new(level, Arc::new(game), world, &assets);
    let (mut renderer, mut sprites) = (Renderer::new(device, assets)?, Sprites::default());
    let view = View::new(Vec2::ZERO, vec2(30.0, 16.875));
    Ok(Box::new(move |device, screen| {
        show.step(|world| _ = world.step(Buttons::default()));
        let tick = show.world().tick();
        if tick.is_multiple_of(TICKS_BETWEEN_EXPLOSIONS) {
            let at = Vector::from_f64((5 + tick * 7 / 15 % 20) as f64, (4 + tick * 4 / 15 % 9) as f64);
            let death = Event { kind: EventKind::Died { who: Who::Monster(0), cause: Cause::Spell }, at };
            show.effects.tick(&show.world().clone(), &[death], view);
        }
        let (time, options) = (tick as f64 / 60.0, Options { quality, ..Options::default() });
        sprites.clear();
        show.draw(view, 0.5, time, &mut sprites);
        let frame = Frame { level: show.level(), game: show.game(), view, time, options, sprites: &sprites };
        Ok(renderer.draw(device, Target::Texture(screen), &frame)?)
    }))
}
