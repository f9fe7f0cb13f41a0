//! The true paths of jumps from one place, against the real walls.

use ledge_format::{Buttons, Cell};
use ledge_sim::{Motion, Rect, ThingKind, Vector, World};

/// No arc is followed for longer.
const LONGEST_TICKS: usize = 900;
/// How far below the pointer the floor to jump from is looked for.
const LONGEST_DROP_TICKS: usize = 600;

/// How an arc starts.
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
}

/// The path of one jump with left or right held throughout.
#[derive(Clone, Debug, PartialEq)]
pub struct JumpArc {
    /// How it starts.
    pub kind: ArcKind,
    /// The player's feet at the takeoff and after each tick.
    pub points: Vec<[f32; 2]>,
    /// Whether it ends standing, rather than on spikes or off the bottom.
    pub lands: bool,
}

/// The arcs to both sides from the floor under `pointer`, or from the spring there. Monsters and movers are left out.
pub fn jump_arcs(world: &World, pointer: Vector) -> Vec<JumpArc> {
    let cell = Cell::new(pointer.x.floor(), pointer.y.floor());
    let feet = Vector::new(pointer.x, Vector::standing_in(cell).y);
    let mut motion = world.motion_at(feet);
    let mut things = world.things_in(Rect::of_cell(cell)).into_iter();
    let mut is_on_spring = things.any(|thing| matches!(thing.kind, ThingKind::Spring { .. }));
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
    let kinds: &[_] =
        if is_on_spring { &[ArcKind::Spring] } else { &[ArcKind::Standing, ArcKind::Running, ArcKind::Tapped] };
    let sides = [(Buttons::LEFT, -1), (Buttons::RIGHT, 1)];
    let arcs = kinds.iter().flat_map(|kind| sides.map(|side| (*kind, side)));
    arcs.map(|(kind, (steering, sign))| {
        let speed = world.abilities().run_speed * if kind == ArcKind::Standing { 0 } else { sign };
        follow(world, motion.running(speed), kind, steering)
    })
    .collect()
}

fn follow(world: &World, mut motion: Motion, kind: ArcKind, steering: Buttons) -> JumpArc {
    let mut arc = JumpArc { kind, points: vec![motion.body().feet.to_f32()], lands: false };
    for tick in 0..LONGEST_TICKS {
        let jumps = kind != ArcKind::Spring && (kind != ArcKind::Tapped || tick == 0);
        let is_unhurt =
            world.step_among_things(&mut motion, if jumps { steering | Buttons::JUMP } else { steering }).is_some();
        arc.points.push(motion.body().feet.to_f32());
        arc.lands = is_unhurt && motion.body().grounded;
        if arc.lands || !is_unhurt {
            break;
        }
    }
    arc
}
