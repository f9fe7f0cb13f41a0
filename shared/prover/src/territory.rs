//! Whether a monster could ever come near enough to hurt a player who is shut in. It errs towards yes.

use ledge_format::{Area, Cell, Game, rules::MonsterKind};
use ledge_sim::{Abilities, MonsterState, Rect, World};
use rustc_hash::FxHashSet;

use crate::{
    Reach, Stop,
    chart::{Bounds, Chart, Role},
};

/// How far sideways a monster is taken to get in a fall that it did not plan.
const STRAY_COLUMNS: i32 = 16;

/// Whether a living monster of `world` may get to hurt a player within `reach`.
pub(crate) fn is_threatened(chart: &Chart, game: &Game, world: &World, reach: &Reach, stop: Stop<'_>) -> bool {
    let player: Vec<_> = reach.boxes(chart).collect();
    game.monsters.iter().filter(|(_, kind)| kind.damage > 0.0 || kind.contact_damage > 0.0).any(|(name, kind)| {
        let mut territory = Territory { chart, kind, floors: FxHashSet::default(), new: Vec::new(), rides: Vec::new() };
        for monster in world.monsters().filter(|monster| monster.kind == name && monster.state != MonsterState::Dead) {
            // It may overhang an edge.
            let (row, covered) = (monster.body.feet.cell_above().y, monster.body.bounds.cells());
            let mut under = (covered.min.x..covered.end.x).flat_map(|x| [Cell::new(x, row), Cell::new(x, row - 1)]);
            if monster.body.grounded && under.any(|cell| chart.is_footing(cell)) {
                territory.add(Area { min: Cell::new(covered.min.x, row - 1), end: covered.end });
            } else {
                territory.fall_from(monster.body.bounds.into());
            }
        }
        territory.comes_near(&player, stop)
    })
}

/// The floors that monsters of one kind can get to, if walls are left out of account.
struct Territory<'a> {
    chart: &'a Chart,
    kind: &'a MonsterKind,
    floors: FxHashSet<Cell>,
    /// The floors that have not been leapt from yet.
    new: Vec<Cell>,
    /// The places off the floor that they can be in: on movers and doors, or falling.
    rides: Vec<Bounds>,
}

impl Territory<'_> {
    fn add(&mut self, area: Area) {
        let level = Area { min: Cell::new(0, -1), end: Cell::new(self.chart.width, self.chart.height) };
        for cell in area.intersection(level).cells().filter(|cell| self.chart.is_footing(*cell)) {
            if self.floors.insert(cell) {
                self.new.push(cell);
            }
        }
    }

    fn fall_from(&mut self, place: Bounds) {
        let min = Cell::new(place.left as i32 - STRAY_COLUMNS, place.top as i32 - 1 - self.kind.jump_height as i32);
        self.add(Area::spanning(min, Cell::new(place.right as i32 + STRAY_COLUMNS, self.chart.height)));
        self.rides.push(place);
    }

    fn comes_near(&mut self, player: &[Bounds], stop: Stop<'_>) -> bool {
        let (chart, kind, columns) = (self.chart, self.kind, Abilities::MONSTER_LEAP_COLUMNS + 1);
        let (jump_rows, drop_rows) = (kind.jump_height as i32, kind.drop_height as i32);
        // From a box that its feet are in, to all that it can hurt. Only a touch hurts in the middle of a leap.
        let harm = |feet: Bounds| {
            let in_leap = if kind.contact_damage > 0.0 { [columns, jump_rows + 1].map(f64::from) } else { [0.0; 2] };
            let sideways =
                (kind.body.x / 2.0).max(kind.attack_offset.x.abs() + kind.attack_box.x / 2.0) + kind.body.x / 2.0;
            let up = kind.body.y.max(kind.attack_offset.y + kind.attack_box.y) + in_leap[1];
            let down = (-kind.attack_offset.y).max(0.0) + Abilities::SPIKES_TOP.to_f64();
            Bounds { top: feet.top - up, bottom: feet.bottom + down, ..feet.grown(sideways + in_leap[0], 0.0) }
        };
        let hurts = |feet: Bounds| player.iter().any(|body| body.overlaps(harm(feet)));
        let mut movers: Vec<_> = chart.movers.iter().map(|mover| mover.swept).collect();

        while let Some(cell) = self.new.pop() {
            let place = Bounds::from(Rect::of_cell(cell));
            if hurts(Bounds { top: place.bottom, ..place }) || stop() {
                return true;
            }
            let springs = chart.things_in(cell.x - 2, 5).filter_map(|(_, thing)| match thing.role {
                Role::Spring { height } if (thing.cell.y - cell.y).abs() <= 1 => Some(height as i32),
                _ => None,
            });
            let up = springs.fold(jump_rows, i32::max) + 1;
            self.add(Area::spanning(cell.offset(-columns, -up), cell.offset(columns, drop_rows)));
            let in_leap = place.grown(columns.into(), (up.max(drop_rows) + 1).into());
            for swept in movers.extract_if(.., |swept| swept.overlaps(in_leap)) {
                self.fall_from(swept);
            }
        }
        self.rides.iter().any(|ride| hurts(*ride))
    }
}
