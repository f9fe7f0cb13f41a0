//! The tuning of the player and of monster kinds, in tiles and seconds.
//!
//! The defaults here are part of format version 1: levels are built against them, so they never
//! change once released.

use crate::{Name, Pair, choice, record, schema::Table};

choice! {
    /// How a kind of monster gets about.
    pub enum Movement {
        /// On its feet, under gravity.
        Walk,
        /// Through the air, along its `path`.
        Fly,
        /// Not at all, and it needs no floor.
        Fixed,
    }

    /// What a kind of monster does once it has wound up. Any kind can also hurt by contact.
    pub enum Attack {
        /// Strikes within its attack box.
        Blow,
        /// Shoots its `projectile`.
        Projectile,
        /// It never winds up, and hurts only by contact.
        Contact,
    }
}

record! {
    /// How the player moves and fights. The jump also sets gravity, for monsters too.
    pub struct PlayerRules {
        /// The width and height of the player's body. Ducking halves the height.
        body: Pair = Pair::new(0.6, 0.9) => within(0.25..=8.0, "tiles"),
        /// The top speed of a run.
        run_speed: f64 = 9.0 => within(0.5..=60.0, "tiles/s"),
        /// How long it takes to reach that speed from standing.
        run_up_time: f64 = 0.1 => within(0.0..=5.0, "s"),
        /// How long it takes to stop from that speed.
        stop_time: f64 = 0.07 => within(0.0..=5.0, "s"),
        /// How quickly the player speeds up and stops in the air, as a share of the same on the ground.
        air_control: f64 = 0.8 => within(0.05..=1.0, ""),
        /// The top speed while ducking.
        crawl_speed: f64 = 3.0 => within(0.5..=60.0, "tiles/s"),
        /// The speed on a ladder.
        climb_speed: f64 = 5.5 => within(0.5..=60.0, "tiles/s"),
        /// How high a held jump rises.
        jump_height: f64 = 3.3 => within(0.5..=32.0, "tiles"),
        /// How long a held jump takes to reach its top.
        jump_time: f64 = 0.36 => within(0.1..=3.0, "s"),
        /// How high the shortest tap of the button jumps.
        tap_height: f64 = 0.9 => within(0.1..=32.0, "tiles"),
        /// The share of a held jump's rise that it spends hanging at half gravity.
        hang: f64 = 0.2 => within(0.0..=1.0, ""),
        /// How many times stronger gravity is on the way down.
        fall_gravity: f64 = 1.5 => within(0.25..=8.0, ""),
        /// The top speed of a fall.
        fall_speed: f64 = 26.0 => within(1.0..=240.0, "tiles/s"),
        /// How long a jump still works after leaving an edge.
        coyote_time: f64 = 0.1 => within(0.0..=1.0, "s"),
        /// How long before landing a press of jump still counts.
        jump_buffer: f64 = 0.1 => within(0.0..=1.0, "s"),
        /// How far a body slides to get round a corner that its head clips, or out from under a crusher.
        corner_help: f64 = 0.25 => within(0.0..=0.5, "tiles"),
        /// How long the player flashes and cannot be hurt after a hit.
        invulnerable_time: f64 = 1.67 => within(0.0..=60.0, "s"),
        /// How fast a hit throws the player back.
        knock_back_speed: f64 = 6.0 => within(0.0..=60.0, "tiles/s"),
        /// How high a hit throws the player.
        knock_back_height: f64 = 0.5 => within(0.0..=32.0, "tiles"),
        /// How long a hit takes the steering away.
        stun_time: f64 = 0.15 => within(0.0..=5.0, "s"),
        /// The share of a blow's damage that a ducking player takes.
        duck_damage: f64 = 0.5 => within(0.0..=1.0, ""),
        /// How long after a death the player is back at the checkpoint.
        respawn_time: f64 = 0.75 => within(0.0..=10.0, "s"),
        /// What the fire button casts.
        spell: SpellRules = SpellRules::default(),
        /// What the decoy button drops.
        decoy: DecoyRules = DecoyRules::default(),
        /// Jumping again in the air.
        double_jump: DoubleJumpRules = DoubleJumpRules::default(),
        /// Sliding down walls and jumping off them.
        wall_jump: WallJumpRules = WallJumpRules::default(),
        /// What the dash button does.
        dash: DashRules = DashRules::default(),
        /// Hurting monsters by landing on them.
        stomp: StompRules = StompRules::default(),
    }

    /// Jumps in the air, which come back on landing.
    pub struct DoubleJumpRules {
        /// Whether the player can do it.
        enabled: bool = false,
        /// How many jumps there are in the air.
        jumps: u32 = 1 => within(1..=8, ""),
        /// How high one rises when held.
        height: f64 = 2.5 => within(0.5..=32.0, "tiles"),
    }

    /// Sliding down a wall that the player pushes against, and jumping off it.
    pub struct WallJumpRules {
        /// Whether the player can do it.
        enabled: bool = false,
        /// The top speed of the slide.
        slide_speed: f64 = 4.0 => within(0.1..=240.0, "tiles/s"),
        /// How high the jump rises when held.
        height: f64 = 2.8 => within(0.5..=32.0, "tiles"),
        /// How fast the jump leaves the wall.
        push_speed: f64 = 9.0 => within(0.5..=60.0, "tiles/s"),
        /// How long the player cannot steer back towards the wall.
        push_time: f64 = 0.15 => within(0.0..=2.0, "s"),
    }

    /// A burst straight ahead, with no gravity.
    pub struct DashRules {
        /// Whether the player can do it.
        enabled: bool = false,
        /// How far it goes.
        distance: f64 = 4.0 => within(0.5..=32.0, "tiles"),
        /// How long that takes.
        time: f64 = 0.18 => within(0.05..=2.0, "s"),
        /// The least time from the end of one dash to the next.
        cooldown: f64 = 0.35 => within(0.0..=60.0, "s"),
        /// How many dashes there are in the air, which come back on landing.
        in_air: u32 = 1 => within(0..=8, ""),
    }

    /// Landing on a monster, which hurts it and bounces the player.
    pub struct StompRules {
        /// Whether the player can do it.
        enabled: bool = false,
        /// How much life it takes from a monster.
        damage: u32 = 1 => within(1..=999, "hits"),
        /// How high the player bounces.
        bounce_height: f64 = 1.5 => within(0.1..=32.0, "tiles"),
        /// How high the player bounces with jump held.
        held_height: f64 = 3.8 => within(0.1..=32.0, "tiles"),
    }

    /// A ball that slows as it flies, and stops where its centre meets a wall.
    pub struct SpellRules {
        /// Whether the player can cast it.
        enabled: bool = true,
        /// How far across it is.
        size: f64 = 1.0 => within(0.1..=8.0, "tiles"),
        /// How far it flies.
        range: f64 = 9.0 => within(1.0..=64.0, "tiles"),
        /// How long that takes.
        time: f64 = 0.65 => within(0.1..=10.0, "s"),
        /// How much life it takes from a monster.
        damage: u32 = 1 => within(1..=999, "hits"),
        /// The least time between two casts.
        cooldown: f64 = 0.4 => within(0.05..=60.0, "s"),
    }

    /// A dummy that monsters cannot tell from the player.
    pub struct DecoyRules {
        /// Whether the player can drop it.
        enabled: bool = true,
        /// How long it lasts.
        time: f64 = 8.0 => within(0.1..=600.0, "s"),
        /// How many blows end it.
        blows: u32 = 3 => within(1..=999, ""),
    }

    /// What a monster shoots. It flies straight, takes the kind's `damage`, and stops at a wall.
    pub struct ProjectileRules {
        /// How far across it is.
        size: f64 = 0.4 => within(0.1..=8.0, "tiles"),
        /// How fast it flies.
        speed: f64 = 8.0 => within(0.5..=60.0, "tiles/s"),
        /// How far it flies.
        range: f64 = 12.0 => within(1.0..=64.0, "tiles"),
        /// Whether it flies at the target, and not straight ahead.
        aimed: bool = false,
    }

    /// One kind of monster.
    pub struct MonsterKind {
        /// How it gets about.
        movement: Movement = Movement::Walk,
        /// What it does once it has wound up.
        attack: Attack = Attack::Blow,
        /// The width and height of its body.
        body: Pair = Pair::new(0.9, 0.9) => within(0.25..=8.0, "tiles"),
        /// How many hits kill it.
        life: u32 = 2 => within(1..=999, "hits"),
        /// Its speed on patrol and on the way home.
        walk_speed: f64 = 2.5 => within(0.1..=60.0, "tiles/s"),
        /// The least and greatest speed at which it wanders.
        wander_speed: Pair = Pair::new(1.2, 3.2) => within(0.1..=60.0, "tiles/s"),
        /// The least and greatest time for which a wanderer keeps to one speed and direction.
        wander_time: Pair = Pair::new(1.5, 2.7) => within(0.1..=60.0, "s"),
        /// Its speed when it chases, searches or flees.
        chase_speed: f64 = 4.5 => within(0.1..=60.0, "tiles/s"),
        /// Its sideways speed in a jump.
        leap_speed: f64 = 7.0 => within(0.1..=60.0, "tiles/s"),
        /// The highest obstacle that it jumps onto. With 0 it never jumps.
        jump_height: u32 = 3 => within(0..=12, "tiles"),
        /// The lowest floor that it drops to.
        drop_height: u32 = 5 => within(0..=24, "tiles"),
        /// How far ahead it sees. With 0 it notices nothing.
        sight_ahead: f64 = 6.0 => within(0.0..=32.0, "tiles"),
        /// How far behind it notices a target.
        sight_behind: f64 = 1.5 => within(0.0..=32.0, "tiles"),
        /// How far up and down it sees.
        sight_height: f64 = 2.5 => within(0.0..=32.0, "tiles"),
        /// How long it looks about where it last saw a target.
        search_time: f64 = 1.5 => within(0.0..=60.0, "s"),
        /// The width and height of its attack box.
        attack_box: Pair = Pair::new(1.0, 0.9) => within(0.1..=16.0, "tiles"),
        /// How far the middle of that box is ahead of its own middle, and the bottom above its feet.
        attack_offset: Pair = Pair::new(0.5, 0.0) => within(-8.0..=8.0, "tiles"),
        /// What it shoots, if that is its attack.
        projectile: ProjectileRules = ProjectileRules::default(),
        /// Whether it attacks over and over, with no target in sight, as a cannon does.
        relentless: bool = false,
        /// How long it warns before it strikes.
        wind_up: f64 = 0.35 => within(0.0..=10.0, "s"),
        /// How long the attack box is live.
        strike_time: f64 = 0.2 => within(0.02..=10.0, "s"),
        /// How long it rests after a strike.
        recover_time: f64 = 0.5 => within(0.0..=10.0, "s"),
        /// The share of the player's life that a blow takes. With 0 it never attacks.
        damage: f64 = 0.2 => within(0.0..=1.0, ""),
        /// The share of the player's life that merely touching it takes.
        contact_damage: f64 = 0.0 => within(0.0..=1.0, ""),
        /// Whether landing on it is a stomp, in a game that has them.
        stompable: bool = true,
        /// How long it flees, flashes and cannot be hurt after a hit.
        invulnerable_time: f64 = 1.67 => within(0.0..=60.0, "s"),
        /// The figure that it is drawn as, with its clips, if not the one named like the kind.
        figure: Option<Name> = None,
        /// The set of sounds that it makes, if not the one named like the kind.
        sounds: Option<Name> = None,
    }
}

impl MonsterKind {
    /// The kinds that every game has.
    pub fn built_in() -> Table<Self> {
        let mouster = Self {
            body: Pair::new(1.4, 0.95),
            life: 3,
            attack_box: Pair::new(1.3, 0.9),
            attack_offset: Pair::new(0.65, 0.0),
            wind_up: 0.25,
            ..Self::default()
        };
        let hellcat = Self {
            body: Pair::new(0.75, 0.8),
            life: 2,
            chase_speed: 5.5,
            attack_box: Pair::new(1.8, 0.8),
            attack_offset: Pair::new(0.0, 0.0),
            wind_up: 0.5,
            strike_time: 0.3,
            ..Self::default()
        };
        Table::from([("mouster".into(), mouster), ("hellcat".into(), hellcat)])
    }
}
