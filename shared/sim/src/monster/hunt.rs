//! Seeing a target, chasing it, searching for it and going home.

use ledge_format::rules::Movement;
use serde::Serialize;

use super::{
    Home, Mind, Monster, Scene,
    route::{Way, plan, stroll_towards, walk_towards},
};
use crate::{
    EventKind, Fixed, Rect, TICKS_PER_SECOND, Vector,
    body::Body,
    event::Events,
    geometry::{Axis, Side},
    space::Space,
    tuning::Kind,
};

/// How often a chaser that cannot run straight at its target looks for another way.
pub(super) const REPLAN_TICKS: u32 = 30;
/// After this long on the way to a place, a monster makes do with where it is.
pub(super) const PATIENCE_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// How often a searcher turns its head.
const GLANCE_TICKS: u32 = 30;
/// A chaser does not turn for a target that is nearer to its middle than this.
pub(super) const CLOSE_ENOUGH: Fixed = Fixed::ratio(1, 8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Stage {
    Going { to: Vector },
    Looking,
    Returning,
}

impl Mind {
    pub(super) fn search(stage: Stage) -> Self {
        Self::Search { stage, ticks: 0 }
    }
}

impl Monster {
    #[inline]
    pub(crate) fn sight(&self, kind: &Kind) -> Rect {
        let (eye, sign) = (self.body.centre(), self.body.facing.sign());
        let reach = |distance: Fixed| Rect::at(eye + Axis::X.vector(distance * sign));
        reach(kind.sight_ahead).union(reach(-kind.sight_behind)).grown(Fixed::ZERO, kind.sight_height)
    }

    /// Whether it sees `target`, which is not in cover.
    #[inline]
    pub(crate) fn sees(&self, target: &Body, kind: &Kind, space: Space<'_>) -> bool {
        self.sight(kind).contains(target.centre())
            && kind.sight_ahead > Fixed::ZERO
            && space.is_in_view(self.body.centre(), target.centre())
    }

    /// The nearest target that it sees.
    #[inline]
    pub(super) fn look<'a>(&self, scene: &Scene<'a>) -> Option<&'a Body> {
        let eye = self.body.centre();
        let is_seen = |target: &&Body| self.sees(target, scene.kind, scene.space);
        scene.targets.iter().flatten().filter(is_seen).min_by_key(|target| (target.centre() - eye).length_squared())
    }

    /// Starts or ends a chase by what it sees, and returns that.
    #[inline]
    pub(super) fn watch<'a>(&mut self, scene: &Scene<'a>, events: &mut Events) -> Option<&'a Body> {
        let (seen, monster) = (self.look(scene), scene.index);
        match (seen, self.mind) {
            (Some(target), Mind::Chase { wait_ticks, .. }) => self.mind = Mind::Chase { seen: target.feet, wait_ticks },
            (Some(target), before) => {
                if !matches!(before, Mind::Search { stage: Stage::Going { .. }, .. }) {
                    events.emit(EventKind::Noticed { monster }, self.body.feet);
                    self.stop_walking();
                } else if matches!(self.way, Way::Walk { then: None, .. } | Way::Fly { .. }) {
                    self.stop_walking();
                }
                self.mind = Mind::Chase { seen: target.feet, wait_ticks: 0 };
            }
            (None, Mind::Chase { seen, .. }) => {
                events.emit(EventKind::LostSight { monster }, self.body.feet);
                // A target last seen in the air is looked for on the floor below.
                let probe = Rect::standing_on(seen, Vector::new(CLOSE_ENOUGH, CLOSE_ENOUGH));
                let depth = if scene.kind.movement == Movement::Walk { scene.kind.drop_rows + 3 } else { 0 };
                let below = scene.space.clearance(probe, Axis::Y, Fixed::whole(depth));
                self.mind = Mind::Search { stage: Stage::Going { to: seen + Axis::Y.vector(below) }, ticks: 0 };
            }
            (None, _) => {}
        }
        seen
    }

    fn stop_walking(&mut self) {
        if matches!(self.way, Way::Walk { .. } | Way::Fly { .. }) {
            self.way = Way::Nowhere;
        }
    }

    /// On the way out it takes no drop that it could not climb back from.
    fn plan_outwards(&self, goal: Vector, scene: &Scene<'_>) -> Way {
        let Kind { drop_rows, jump_rows, .. } = *scene.kind;
        plan(&self.body, goal, if self.home == Home::Anywhere { drop_rows } else { drop_rows.min(jump_rows) }, scene)
    }

    pub(super) fn chase(&mut self, target: &Body, wait_ticks: u32, scene: &Scene<'_>) {
        let (x, offset) = (self.body.feet.x, target.feet - self.body.feet);
        let is_apart = offset.x.abs() > CLOSE_ENOUGH;
        if is_apart {
            self.body.facing = Side::of(offset.x).unwrap_or(self.body.facing);
            self.body.velocity.x =
                walk_towards(&self.body, x.towards(target.feet.x, scene.kind.chase_speed), scene) - x;
        }
        let needs_a_way = is_apart && self.body.velocity.x == Fixed::ZERO || offset.y.abs() >= Fixed::ONE;
        let plans = needs_a_way && wait_ticks == 0 && target.is_grounded();
        if plans && let way @ Way::Walk { then: Some(_), .. } = self.plan_outwards(target.feet, scene) {
            (self.way, self.body.velocity.x) = (way, Fixed::ZERO);
        }
        let wait_ticks = if plans { REPLAN_TICKS } else { wait_ticks.saturating_sub(1) };
        self.mind = Mind::Chase { seen: target.feet, wait_ticks };
    }

    /// Decides what comes next in a search, whenever it stands with no way to follow.
    pub(super) fn search(&mut self, stage: Stage, ticks: u32, scene: &Scene<'_>) {
        let next = Mind::search;
        match stage {
            Stage::Going { to } => {
                self.way = if ticks < PATIENCE_TICKS { self.plan_outwards(to, scene) } else { Way::Nowhere };
                if self.way == Way::Nowhere {
                    self.mind = next(Stage::Looking);
                }
            }
            Stage::Looking if ticks >= scene.kind.search_ticks => self.mind = next(Stage::Returning),
            Stage::Looking if ticks.is_multiple_of(GLANCE_TICKS) => self.body.facing = self.body.facing.opposite(),
            Stage::Looking => {}
            Stage::Returning => {
                let goal = self.way_home(scene).filter(|_| ticks < PATIENCE_TICKS);
                self.way = goal.map_or(Way::Nowhere, |goal| plan(&self.body, goal, scene.kind.drop_rows, scene));
                if self.way == Way::Nowhere {
                    self.mind = Mind::routine(scene.spawn.behaviour);
                }
            }
        }
    }

    /// Where it must go to take up its routine: a guard to its post, and a patrol anywhere on its beat.
    fn way_home(&self, scene: &Scene<'_>) -> Option<Vector> {
        let Home::At(home) = self.home else { return None };
        let is_patrol = Mind::routine(scene.spawn.behaviour) != Mind::Guard;
        if is_patrol && stroll_towards(&self.body, home.x, scene) == home {
            let x =
                scene.spawn.range.map_or(self.body.feet.x, |[least, greatest]| self.body.feet.x.clamp(least, greatest));
            return Some(Vector::new(x, stroll_towards(&self.body, x, scene).y));
        }
        Some(home)
    }
}
