//! A game's rules, converted once from a designer's units to ticks and fixed-point numbers.

use ledge_format::{
    Game, Name, Pair,
    rules::{Attack, MonsterKind, Movement, PlayerRules, ProjectileRules},
};

use crate::{Fixed, TICKS_PER_SECOND, Vector, abilities::MoveTuning, gravity::Gravity};

/// The player's life is counted in millionths, so that five blows of 0.2 leave exactly nothing.
pub(crate) const FULL_LIFE: u32 = 1_000_000;

/// The damage of what kills at once.
pub(crate) const DEADLY: u32 = u32::MAX;

pub(crate) fn ticks(seconds: f64) -> u32 {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as u32
}

pub(crate) fn per_tick(per_second: f64) -> Fixed {
    Fixed::from_f64(per_second / f64::from(TICKS_PER_SECOND))
}

pub(crate) fn life(share: f64) -> u32 {
    // Rounding up makes three blows of a third kill.
    (share * f64::from(FULL_LIFE) - 1e-6).ceil() as u32
}

#[derive(Debug)]
pub(crate) struct Tuning {
    pub gravity: Gravity,
    pub corner_help: Fixed,
    pub player: PlayerTuning,
    pub moves: MoveTuning,
    pub has_spell: bool,
    pub spell: SpellTuning,
    pub has_decoy: bool,
    pub decoy_ticks: u32,
    pub decoy_blows: u32,
    pub lives: Option<u32>,
    /// In the order of their names.
    pub kinds: Vec<Kind>,
}

impl Tuning {
    pub fn new(game: &Game) -> Self {
        let rules = &game.player;
        let gravity = Gravity::new(rules);
        Self {
            gravity,
            moves: MoveTuning::new(rules, &gravity),
            has_spell: rules.spell.enabled,
            has_decoy: rules.decoy.enabled,
            corner_help: Fixed::from_f64(rules.corner_help),
            player: PlayerTuning::new(rules),
            spell: SpellTuning::new(rules),
            decoy_ticks: ticks(rules.decoy.time).max(1),
            decoy_blows: rules.decoy.blows,
            lives: (game.lives > 0).then_some(game.lives),
            kinds: game.monsters.iter().map(|(name, kind)| Kind::new(name, kind)).collect(),
        }
    }
}

/// How much a sideways speed can change in a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip {
    pub speeding_up: Fixed,
    pub stopping: Fixed,
}

#[derive(Debug)]
pub(crate) struct PlayerTuning {
    pub size: Vector,
    pub run_speed: Fixed,
    pub crawl_speed: Fixed,
    pub climb_speed: Fixed,
    pub ground_grip: Grip,
    pub air_grip: Grip,
    pub coyote_ticks: u32,
    pub buffer_ticks: u32,
    pub invulnerable_ticks: u32,
    pub knock_back_speed: Fixed,
    pub knock_back_height: Fixed,
    pub stun_ticks: u32,
    /// In millionths of a blow.
    pub duck_damage: u32,
    pub respawn_ticks: u32,
}

impl PlayerTuning {
    fn new(rules: &PlayerRules) -> Self {
        let rate = |speed: f64, time: f64| per_tick(speed / f64::from(ticks(time).max(1))) + Fixed::EPSILON;
        let grip = |share: f64| Grip {
            speeding_up: rate(rules.run_speed * share, rules.run_up_time),
            stopping: rate(rules.run_speed * share, rules.stop_time),
        };
        Self {
            size: body_size(rules.body),
            run_speed: per_tick(rules.run_speed),
            crawl_speed: per_tick(rules.crawl_speed.min(rules.run_speed)),
            climb_speed: per_tick(rules.climb_speed),
            ground_grip: grip(1.0),
            air_grip: grip(rules.air_control),
            coyote_ticks: ticks(rules.coyote_time),
            buffer_ticks: ticks(rules.jump_buffer),
            invulnerable_ticks: ticks(rules.invulnerable_time),
            knock_back_speed: per_tick(rules.knock_back_speed),
            knock_back_height: Fixed::from_f64(rules.knock_back_height),
            stun_ticks: ticks(rules.stun_time),
            duck_damage: life(rules.duck_damage),
            respawn_ticks: ticks(rules.respawn_time),
        }
    }
}

/// A size whose width halves exactly, so that a body's middle and its edges agree.
fn body_size(size: Pair) -> Vector {
    Vector::new(Fixed::from_f64(size.x / 2.0) * 2, Fixed::from_f64(size.y))
}

#[derive(Debug)]
pub(crate) struct SpellTuning {
    pub radius: Fixed,
    pub first_speed: Fixed,
    pub slowing: Fixed,
    pub ticks: u32,
    pub damage: u32,
    pub cooldown_ticks: u32,
}

impl SpellTuning {
    fn new(PlayerRules { spell, .. }: &PlayerRules) -> Self {
        let flight_ticks = ticks(spell.time).max(2);
        // It slows evenly from one and a half times its mean speed to half of it.
        let mean_speed = Fixed::from_f64(spell.range) / i64::from(flight_ticks);
        Self {
            radius: Fixed::from_f64(spell.size / 2.0),
            first_speed: mean_speed * 3 / 2,
            slowing: mean_speed / i64::from(flight_ticks - 1),
            ticks: flight_ticks,
            damage: spell.damage,
            cooldown_ticks: ticks(spell.cooldown),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ProjectileTuning {
    pub radius: Fixed,
    pub speed: Fixed,
    pub range: Fixed,
    pub ticks: u32,
    pub aimed: bool,
}

impl ProjectileTuning {
    fn new(rules: &ProjectileRules) -> Self {
        Self {
            radius: Fixed::from_f64(rules.size / 2.0),
            speed: per_tick(rules.speed),
            range: Fixed::from_f64(rules.range),
            ticks: ticks(rules.range / rules.speed).max(1),
            aimed: rules.aimed,
        }
    }
}

/// A kind of monster.
#[derive(Debug)]
pub(crate) struct Kind {
    pub name: Name,
    pub figure: Name,
    pub sounds: Name,
    pub movement: Movement,
    /// What it shoots in place of a blow.
    pub projectile: Option<ProjectileTuning>,
    pub relentless: bool,
    pub stompable: bool,
    pub size: Vector,
    pub life: u32,
    pub walk_speed: Fixed,
    pub wander_speed: [Fixed; 2],
    pub wander_ticks: [u32; 2],
    pub chase_speed: Fixed,
    pub leap_speed: Fixed,
    pub jump_rows: i32,
    pub drop_rows: i32,
    pub sight_ahead: Fixed,
    pub sight_behind: Fixed,
    /// The greater of those two.
    pub sight_reach: Fixed,
    pub sight_height: Fixed,
    pub search_ticks: u32,
    pub attack_size: Vector,
    pub attack_offset: Vector,
    pub wind_up_ticks: u32,
    pub strike_ticks: u32,
    pub recover_ticks: u32,
    pub damage: u32,
    pub contact_damage: u32,
    pub invulnerable_ticks: u32,
}

impl Kind {
    fn new(name: &Name, kind: &MonsterKind) -> Self {
        let least_first = |pair: Pair| [pair.x.min(pair.y), pair.x.max(pair.y)];
        let or_own_name = |stated: &Option<Name>| stated.as_ref().unwrap_or(name).clone();
        let (damage, contact_damage) = match (kind.attack, life(kind.contact_damage)) {
            (Attack::Contact, 0) => (0, life(kind.damage)),
            (Attack::Contact, contact_damage) => (0, contact_damage),
            (_, contact_damage) => (life(kind.damage), contact_damage),
        };
        Self {
            name: name.clone(),
            movement: kind.movement,
            projectile: (kind.attack == Attack::Projectile).then(|| ProjectileTuning::new(&kind.projectile)),
            relentless: kind.relentless && damage > 0,
            stompable: kind.stompable,
            figure: or_own_name(&kind.figure),
            sounds: or_own_name(&kind.sounds),
            size: body_size(kind.body),
            life: kind.life,
            walk_speed: per_tick(kind.walk_speed),
            wander_speed: least_first(kind.wander_speed).map(per_tick),
            wander_ticks: least_first(kind.wander_time).map(ticks),
            chase_speed: per_tick(kind.chase_speed),
            leap_speed: per_tick(kind.leap_speed),
            jump_rows: kind.jump_height as i32,
            drop_rows: kind.drop_height as i32,
            sight_ahead: Fixed::from_f64(kind.sight_ahead),
            sight_behind: Fixed::from_f64(kind.sight_behind),
            sight_reach: Fixed::from_f64(kind.sight_ahead.max(kind.sight_behind)),
            sight_height: Fixed::from_f64(kind.sight_height),
            search_ticks: ticks(kind.search_time),
            attack_size: Vector::from_pair(kind.attack_box),
            attack_offset: Vector::from_pair(kind.attack_offset),
            wind_up_ticks: ticks(kind.wind_up),
            strike_ticks: ticks(kind.strike_time).max(1),
            recover_ticks: ticks(kind.recover_time),
            damage,
            contact_damage,
            invulnerable_ticks: ticks(kind.invulnerable_time),
        }
    }
}
