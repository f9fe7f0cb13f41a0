//! The true paths of jumps from one place, against the real walls.

use ledge_format::{Buttons, Cell, entity::Facing, rules::PlayerRules};
use ledge_sim::{Motion, Rect, Vector, World};

use crate::{chart::is_launcher, search::only_if};

/// No arc is followed for longer.
const LONGEST_TICKS: usize = 900;
/// How far below the pointer the floor to jump from is looked for.
const LONGEST_DROP_TICKS: usize = 600;
/// More would only repeat the pattern.
const MOST_WALL_JUMPS: usize = 4;

/// How an arc starts, or which moves it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArcKind {
    /// A held jump from rest.
    Standing,
    /// A held jump at full speed.
    Running,
    /// The shortest press, at full speed.
    Tapped,
    /// A launch, after running onto the spring.
    Spring,
    /// Each jump in the air, at the top of the last.
    DoubleJump,
    /// Jumps off each wall that it meets, at the top of the last jump or else at once.
    WallJump,
    /// Each dash in the air at the top of the jump, or else one along the ground.
    Dash,
    /// The jumps in the air and then the dashes.
    Furthest,
}

impl ArcKind {
    /// Whether a player with these rules has such an arc.
    pub fn is_enabled(self, rules: &PlayerRules) -> bool {
        match self {
            Self::Standing | Self::Running | Self::Tapped | Self::Spring => true,
            Self::DoubleJump => rules.double_jump.enabled,
            Self::WallJump => rules.wall_jump.enabled,
            Self::Dash => rules.dash.enabled,
            Self::Furthest => rules.double_jump.enabled && rules.dash.enabled && rules.dash.in_air > 0,
        }
    }
}

/// The path of one jump with left or right held throughout, or away from the wall after a wall jump.
#[derive(Clone, Debug, PartialEq)]
pub struct JumpArc {
    /// What it shows.
    pub kind: ArcKind,
    /// The player's feet at the takeoff and after each tick. That of a move starts where it parts from a simpler arc.
    pub points: Vec<[f32; 2]>,
    /// The indices of the points at which it makes a move.
    pub presses: Vec<usize>,
    /// Whether it ends standing, rather than hurt or off the bottom.
    pub lands: bool,
}

/// The arcs to both sides from the floor under `pointer`, or from the spring there. Monsters and movers are left out.
pub fn jump_arcs(world: &World, rules: &PlayerRules, pointer: Vector) -> Vec<JumpArc> {
    let cell = Cell::new(pointer.x.floor(), pointer.y.floor());
    let feet = Vector::new(pointer.x, Vector::standing_in(cell).y);
    let mut motion = world.motion_at(feet);
    let mut is_on_spring = world.things_in(Rect::of_cell(cell)).iter().any(is_launcher);
    // From deep in a wall the nearest free place has nothing to do with the pointer.
    if (motion.body().feet - feet).to_f32().iter().any(|way| way.abs() > 1.0) {
        return Vec::new();
    }
    for _ in 0..LONGEST_DROP_TICKS {
        if is_on_spring || motion.body().grounded {
            break;
        }
        let before = motion;
        match world.step_among_things(&mut motion, Buttons::NONE) {
            Some(true) => (is_on_spring, motion) = (true, before),
            Some(false) => {}
            None => return Vec::new(),
        }
    }
    let jumps: &[_] =
        if is_on_spring { &[ArcKind::Spring] } else { &[ArcKind::Standing, ArcKind::Running, ArcKind::Tapped] };
    let moves = [ArcKind::DoubleJump, ArcKind::WallJump, ArcKind::Dash, ArcKind::Furthest];
    let kinds = jumps.iter().copied().chain(moves).filter(|kind| kind.is_enabled(rules));
    let arcs = kinds.flat_map(|kind| [(kind, -1), (kind, 1)]).filter_map(|(kind, side)| {
        let speed = world.abilities().run_speed * if kind == ArcKind::Standing { 0 } else { side };
        let stays_low = is_on_spring || kind == ArcKind::Dash && rules.dash.in_air == 0;
        follow(world, motion.running(speed), kind, side, !stays_low)
    });
    arcs.collect()
}

/// There is no arc of a move that finds no chance to be made.
fn follow(world: &World, mut motion: Motion, kind: ArcKind, mut side: i64, jumps: bool) -> Option<JumpArc> {
    let mut arc = JumpArc { kind, points: vec![motion.body().feet.to_f32()], presses: Vec::new(), lands: false };
    let (abilities, mut holds_jump, mut fork) = (world.abilities(), jumps, None);
    let air_jumps = abilities.air_jump.map_or(0, |jump| jump.jumps);
    let (mut dashes_left, mut next_dash) = (abilities.dash.map_or(0, |dash| dash.in_air.max(1)), 0);
    for tick in 0..LONGEST_TICKS {
        let [_, fall] = motion.body().velocity.to_f32();
        let is_at_top = fall >= 0.0 && !motion.is_dashing() && (tick > 0 || !jumps && motion.body().grounded);
        let wall = motion.wall().map(|side| if side == Facing::Left { -1 } else { 1 });
        let wall = wall.filter(|_| kind == ArcKind::WallJump && arc.presses.len() < MOST_WALL_JUMPS);
        let has_air_jump =
            matches!(kind, ArcKind::DoubleJump | ArcKind::Furthest) && motion.air_jumps_used() < air_jumps;
        let wants_jump = is_at_top && tick > 0 && (wall.is_some() || has_air_jump);
        let has_dash = matches!(kind, ArcKind::Dash | ArcKind::Furthest) && dashes_left > 0;
        let dashes = is_at_top && !wants_jump && has_dash && tick >= next_dash;
        if let Some(dash) = abilities.dash.filter(|_| dashes) {
            (dashes_left, next_dash) = (dashes_left - 1, tick + (dash.ticks + dash.cooldown_ticks) as usize + 1);
        }
        // A held button must be let go before it counts again.
        let jumps_again = wants_jump && !holds_jump;
        if jumps_again || dashes {
            fork = fork.or((dashes || kind != ArcKind::Furthest).then_some(tick));
            arc.presses.push(tick);
            side = wall.filter(|_| jumps_again).map_or(side, |wall| -wall);
        }
        holds_jump = if wants_jump { jumps_again } else { holds_jump && (kind != ArcKind::Tapped || tick == 0) };

        let steering = if side < 0 { Buttons::LEFT } else { Buttons::RIGHT };
        let buttons = steering | only_if(holds_jump, Buttons::JUMP) | only_if(dashes, Buttons::DASH);
        let is_unhurt = world.step_among_things(&mut motion, buttons).is_some();
        arc.points.push(motion.body().feet.to_f32());
        arc.lands = is_unhurt && motion.body().grounded && !motion.is_dashing();
        if arc.lands || !is_unhurt {
            break;
        }
    }
    if matches!(kind, ArcKind::DoubleJump | ArcKind::WallJump | ArcKind::Dash | ArcKind::Furthest) {
        let fork = fork?;
        arc.points.drain(..fork);
        arc.presses = arc.presses.iter().filter_map(|press| press.checked_sub(fork)).collect();
    }
    Some(arc)
}
