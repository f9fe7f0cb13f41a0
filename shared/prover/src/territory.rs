//! Where monsters could ever get, and whether that is near enough to hurt a player who is shut in. It errs towards yes.

use ledge_format::{
    Area, Cell, Game,
    entity::{Behaviour, View},
    rules::{Attack, MonsterKind, Movement},
};
use ledge_sim::{Abilities, MonsterState, MonsterView, Rect, World};
use rustc_hash::FxHashSet;

use crate::{
    Reach, Stop,
    chart::{Bounds, ByColumn, Chart, Role},
};

/// How far sideways a monster is taken to get in a fall that it did not plan.
const STRAY_COLUMNS: i32 = 16;
/// How far from its home a flying wanderer roams.
const WANDER_TILES: f64 = 4.0;
/// A kind that gets to more floors than this is taken to get anywhere.
const MOST_FLOORS: usize = 100_000;

/// Whether a monster of `world` may get to hurt a player within `reach`.
pub(crate) fn is_threatened(chart: &Chart, game: &Game, world: &World, reach: &Reach, stop: Stop<'_>) -> bool {
    let player: Vec<_> = reach.boxes(chart).collect();
    let Some(all) = player.iter().copied().reduce(Bounds::union) else { return true };
    let meets = |harm: Bounds| all.overlaps(harm) && player.iter().any(|body| body.overlaps(harm));
    let mut harmful = game.monsters.iter().filter(|(_, kind)| kind.damage > 0.0 || kind.contact_damage > 0.0);
    world.projectiles().any(|shot| meets(Bounds::from(shot.bounds).grown(LONGEST_SHOT, LONGEST_SHOT)))
        || harmful.any(|(name, kind)| {
            let Some(territory) = Territory::of(chart, game, world, name, stop) else { return true };
            // Only a touch hurts in the middle of a leap.
            let stings = kind.contact_damage > 0.0 || kind.attack == Attack::Contact;
            territory.stands.iter().any(|feet| meets(harm_from(*feet, kind)))
                || stings && territory.passes.iter().any(|feet| meets(body_from(*feet, kind)))
        })
}

/// The greatest range that a game can give a projectile.
const LONGEST_SHOT: f64 = 64.0;

/// From a box that its feet are in, to all that its body covers.
pub(crate) fn body_from(feet: Bounds, kind: &MonsterKind) -> Bounds {
    Bounds { top: feet.top - kind.body.y, ..feet.grown(kind.body.x / 2.0, 0.0) }
}

/// From a box that its feet are in, to all that it can hurt.
fn harm_from(feet: Bounds, kind: &MonsterKind) -> Bounds {
    let body = body_from(feet, kind);
    match kind.attack {
        Attack::Contact => body,
        Attack::Projectile => {
            let (range, size) = (kind.projectile.range, kind.projectile.size);
            body.grown(range + size, size + if kind.projectile.aimed { range } else { 0.0 })
        }
        Attack::Blow => {
            let blow = feet.grown(kind.attack_offset.x.abs() + kind.attack_box.x / 2.0, 0.0);
            let (top, bottom) =
                (feet.top - kind.attack_offset.y - kind.attack_box.y, feet.bottom - kind.attack_offset.y);
            body.union(Bounds { top, bottom, ..blow })
        }
    }
}

/// All that the bodies of some monsters can cover.
#[derive(Default)]
pub(crate) struct Haunts {
    is_everywhere: bool,
    bodies: Vec<Bounds>,
    by_column: ByColumn,
}

impl Haunts {
    /// Those of the kinds that `counts`.
    pub fn of(chart: &Chart, game: &Game, counts: impl Fn(&MonsterKind) -> bool, stop: Stop<'_>) -> Self {
        let mut bodies = Vec::new();
        for (name, kind) in game.monsters.iter().filter(|(_, kind)| counts(kind)) {
            let Some(Territory { stands, passes }) = Territory::of(chart, game, &chart.world, name, stop) else {
                return Self { is_everywhere: true, ..Self::default() };
            };
            bodies.extend(stands.into_iter().chain(passes).map(|feet| body_from(feet, kind)));
        }
        Self { is_everywhere: false, by_column: ByColumn::new(bodies.iter().copied(), chart.width), bodies }
    }

    /// The heights that they cover in `count` columns from `first` on, downwards and each as its top and bottom.
    pub fn heights(&self, first: i32, count: i32) -> Vec<[f64; 2]> {
        if self.is_everywhere {
            return vec![[-1e6, 1e6]];
        }
        let bodies = self.by_column.within(first, count).map(|index| self.bodies[index]);
        let mut heights: Vec<_> = bodies.map(|body| [body.top, body.bottom]).collect();
        heights.sort_by(|a, b| a[0].total_cmp(&b[0]));
        heights.dedup_by(|next, last| {
            let joins = next[0] <= last[1];
            last[1] = if joins { last[1].max(next[1]) } else { last[1] };
            joins
        });
        heights
    }
}

/// Boxes that the feet of the monsters of one kind can be in, if walls are left out of account.
#[derive(Default)]
struct Territory {
    /// Where they can strike from.
    stands: Vec<Bounds>,
    /// Where they leap or fall through.
    passes: Vec<Bounds>,
}

impl Territory {
    /// There is none if they may get anywhere.
    fn of(chart: &Chart, game: &Game, world: &World, name: &str, stop: Stop<'_>) -> Option<Self> {
        let kind = game.monsters.get(name)?;
        let mut walker = Walker { chart, kind, territory: Self::default(), seen: Default::default(), new: Vec::new() };
        for (count, monster) in world.monsters().enumerate().filter(|(_, monster)| &**monster.kind == name) {
            if count.is_multiple_of(256) && stop() {
                return None;
            }
            let home = monster.spawner.map(|spawner| chart.things[spawner].cell);
            let here = Some(&monster).filter(|monster| monster.state != MonsterState::Dead);
            if kind.movement == Movement::Walk {
                home.into_iter().for_each(|cell| walker.fall_from(Rect::of_cell(cell).into()));
                here.into_iter().for_each(|monster| walker.set_down(monster));
            } else if here.is_some() || home.is_some() {
                walker.territory.stands.push(airspace(chart, game, kind, &monster, home)?);
            }
        }
        walker.roam(stop)
    }
}

/// The box that the feet of a flying or fixed monster keep to, if there is one.
fn airspace(
    chart: &Chart,
    game: &Game,
    kind: &MonsterKind,
    monster: &MonsterView<'_>,
    home: Option<Cell>,
) -> Option<Bounds> {
    let feet = monster.body.feet;
    let mut space = home.iter().fold(Bounds::at(feet.x.to_f64(), feet.y.to_f64()), |space, cell| {
        space.union(Bounds::from(Rect::of_cell(*cell)).grown(kind.body.x, kind.body.y))
    });
    if kind.movement == Movement::Fly {
        let can_chase = !kind.relentless && (kind.sight_ahead > 0.0 || kind.sight_behind > 0.0);
        let rules = &game.player;
        let blows = [(rules.spell.enabled, rules.spell.damage), (rules.stomp.enabled, rules.stomp.damage)];
        let can_flee = blows.iter().any(|(is_enabled, damage)| *is_enabled && *damage < kind.life);
        if can_chase || can_flee {
            return None;
        }
        let beat = beat(chart, monster)?;
        space = space.union(Bounds { bottom: beat.bottom + kind.body.y / 2.0, ..beat });
    }
    let body = body_from(space, kind);
    let mut movers = chart.movers_between(body.left, body.right);
    movers.all(|(_, mover)| !mover.swept.overlaps(body.grown(0.1, 0.1))).then_some(space)
}

/// The box that the centre of a flying monster keeps to while nothing disturbs it.
fn beat(chart: &Chart, monster: &MonsterView<'_>) -> Option<Bounds> {
    let id = monster.spawner.and_then(|spawner| chart.world.thing(spawner)).map_or(monster.id, |spawner| spawner.id);
    let (at, behaviour, path, range) = match chart.entities.get(id)?.view() {
        View::Monster(monster) => (monster.at, monster.behaviour, monster.path, monster.range),
        View::Spawner(spawner) => (spawner.at, spawner.behaviour, spawner.path, None),
        _ => return None,
    };
    // One that does not fit in its cell is at home wherever it was put instead.
    let first = chart.world.monster(monster.index).filter(|first| first.state != MonsterState::Dead);
    let home = first.iter().fold(Rect::of_cell(at), |home, first| home.union(Rect::at(first.body.bounds.centre())));
    let home = Bounds::from(home);
    Some(match behaviour {
        Behaviour::Wander => home.grown(WANDER_TILES, WANDER_TILES),
        Behaviour::Guard => home,
        Behaviour::Patrol if path.iter().all(|cell| *cell == at) => {
            let [first, last] = range.map_or([0, chart.width], |range| [range.first, range.last]);
            [first, last].iter().fold(home, |beat, x| beat.union(Rect::of_cell(Cell::new(*x, at.y)).into()))
        }
        Behaviour::Patrol => path.iter().fold(home, |beat, cell| beat.union(Rect::of_cell(*cell).into())),
    })
}

/// Works out the territory of a kind that walks.
struct Walker<'a> {
    chart: &'a Chart,
    kind: &'a MonsterKind,
    territory: Territory,
    seen: Seen,
    /// The floors that have not been leapt from yet.
    new: Vec<Cell>,
}

#[derive(Default)]
struct Seen {
    floors: FxHashSet<Cell>,
    movers: FxHashSet<usize>,
}

impl Walker<'_> {
    fn set_down(&mut self, monster: &MonsterView<'_>) {
        // It may overhang an edge.
        let (row, covered) = (monster.body.feet.cell_above().y, monster.body.bounds.cells());
        let mut under = (covered.min.x..covered.end.x).flat_map(|x| [Cell::new(x, row), Cell::new(x, row - 1)]);
        if monster.body.grounded && under.any(|cell| self.chart.is_footing(cell)) {
            self.add(Area { min: Cell::new(covered.min.x, row - 1), end: covered.end });
        } else {
            self.fall_from(monster.body.bounds.into());
        }
    }

    fn add(&mut self, area: Area) {
        let level = Area { min: Cell::new(0, -1), end: Cell::new(self.chart.width, self.chart.height) };
        for cell in area.intersection(level).cells() {
            if self.seen.floors.len() > MOST_FLOORS {
                return;
            }
            if self.chart.is_footing(cell) && self.seen.floors.insert(cell) {
                self.new.push(cell);
            }
        }
    }

    fn fall_from(&mut self, place: Bounds) {
        let min = Cell::new(place.left as i32 - STRAY_COLUMNS, place.top as i32 - 1 - self.kind.jump_height as i32);
        let area = Area::spanning(min, Cell::new(place.right as i32 + STRAY_COLUMNS, self.chart.height));
        self.add(area);
        self.territory.stands.push(place.grown(self.kind.body.x / 2.0, 0.0));
        self.territory.passes.push(Bounds::from(Rect::of_area(area)).grown(0.0, self.kind.body.y));
    }

    fn roam(mut self, stop: Stop<'_>) -> Option<Territory> {
        let (chart, kind, columns) = (self.chart, self.kind, Abilities::MONSTER_LEAP_COLUMNS + 1);
        let (jump_rows, drop_rows) = (kind.jump_height as i32, (kind.drop_height as i32).max(1));
        while let Some(cell) = self.new.pop() {
            if self.seen.floors.len() > MOST_FLOORS || stop() {
                return None;
            }
            let (place, under) = (Bounds::from(Rect::of_cell(cell)), chart.tile(cell.x, cell.y + 1));
            let feet = Bounds { top: place.bottom, bottom: place.bottom + under.surface(0.0, 1.0)[1], ..place };
            let feet = feet.grown(kind.body.x / 2.0, 0.0);
            let near = || chart.things_at(feet.grown(2.0, 2.0));
            let springs = near().filter_map(|thing| match thing.role {
                Role::Spring { height } => Some(height as i32),
                _ => None,
            });
            let up = springs.fold(jump_rows, i32::max) + 1;
            self.add(Area::spanning(cell.offset(-columns, -up), cell.offset(columns, drop_rows)));
            let leaps = Bounds { top: feet.top - f64::from(up), bottom: feet.bottom + f64::from(drop_rows), ..feet };
            let leaps = leaps.grown(columns.into(), 0.0);
            self.territory.stands.push(feet);
            self.territory.passes.push(leaps);

            let is_at_door = near().any(|thing| matches!(thing.role, Role::Door(_)) && thing.bounds.top >= place.top);
            if under.is_fragile() || under.conveyor != 0.0 || is_at_door {
                self.fall_from(place);
            }
            let met = body_from(leaps, kind).grown(0.0, 1.0);
            for (index, mover) in chart.movers_between(met.left, met.right) {
                if mover.swept.overlaps(met) && self.seen.movers.insert(index) {
                    self.fall_from(mover.swept);
                }
            }
        }
        Some(self.territory)
    }
}
