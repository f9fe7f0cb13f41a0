//! What happened during a tick, for sound, effects, the HUD and screens to react to.

use ledge_format::{Cell, entity::Facing};

use crate::{Fixed, Vector};

/// One thing that happened, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Where: a body's feet, or the middle of a spell, a projectile, a cell or a [thing](crate::ThingView).
    pub at: Vector,
}

/// A body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    /// The player.
    Player,
    /// The decoy.
    Decoy,
    /// The monster of this index: see [`World::monster`](crate::World::monster).
    Monster(usize),
}

/// What hurt or killed a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A monster's attack.
    Blow,
    /// The touch of a monster with contact damage.
    Contact,
    /// Spikes, or other terrain that hurts.
    Spikes,
    /// The player's spell.
    Spell,
    /// A mover pushed it into a solid.
    Crushed,
    /// It fell off the bottom of the level.
    Fell,
    /// The decoy ran out of time or was replaced.
    Expired,
    /// A monster's shot.
    Projectile,
    /// The player landed on it.
    Stomp,
    /// An entity of the game's own that hurts.
    Hazard,
}

/// What stopped a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpellEnd {
    /// A wall, a door or a mover.
    Wall,
    /// A monster.
    Monster,
    /// It flew its whole range.
    Faded,
    /// A switch, which it flipped.
    Switch,
}

/// What happened. A `thing` is an index for [`World::thing`](crate::World::thing), and a `monster` for
/// [`World::monster`](crate::World::monster). Both hold until the next reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each case's line describes its fields")]
pub enum EventKind {
    /// A body jumped.
    Jumped { who: Who },
    /// A body landed, at `speed` tiles a tick.
    Landed { who: Who, speed: Fixed },
    /// A spring launched a body.
    Bounced { who: Who, thing: usize },
    /// A body was hurt and lives on.
    Hurt { who: Who, cause: Cause },
    /// The player died, a monster exploded or the decoy vanished.
    Died { who: Who, cause: Cause },
    /// The player's head met a ceiling.
    BumpedHead,
    /// The player dropped through a platform.
    DroppedThrough,
    /// The player took hold of a ladder.
    GrabbedLadder,
    /// The player cast a spell.
    SpellCast,
    /// A spell is gone.
    SpellEnded { end: SpellEnd },
    /// The player dropped the decoy.
    DecoyDropped,
    /// The player took a crystal, or an entity that the game counts with them.
    CrystalTaken { thing: usize },
    /// The player took a key.
    KeyTaken { thing: usize },
    /// A door opened.
    DoorOpened { thing: usize },
    /// The player came up against a door without its key.
    DoorLocked { thing: usize },
    /// The player touched a checkpoint other than the current one.
    CheckpointReached { thing: usize },
    /// The player came to stand by a sign.
    SignShown { thing: usize },
    /// A monster caught sight of a target.
    Noticed { monster: usize },
    /// A monster lost sight of its target.
    LostSight { monster: usize },
    /// A monster began to wind up.
    WoundUp { monster: usize },
    /// A monster's attack box went live, or it shot.
    Struck { monster: usize },
    /// The player is back at the last checkpoint.
    Respawned,
    /// The player touched an exit.
    Won,
    /// The last life is lost. This follows the death on the same tick.
    GameOver,
    /// The player jumped in the air.
    AirJumped,
    /// The player jumped off a wall on that side.
    WallJumped { wall: Facing },
    /// The player began a dash.
    Dashed,
    /// The player bounced off a monster's head.
    Stomped { monster: usize },
    /// A cell began to crumble under the player.
    Crumbling { cell: Cell },
    /// A cell crumbled away.
    Crumbled { cell: Cell },
    /// A spell broke a cell.
    Broke { cell: Cell },
    /// A cell came back by itself.
    Regrew { cell: Cell },
    /// A monster shot a projectile.
    Shot { monster: usize },
    /// A monster's projectile is gone, having `hit` the player or the decoy, or not.
    ProjectileEnded { monster: usize, hit: bool },
    /// A spawner released a monster.
    Released { monster: usize },
    /// A switch, plate, trigger or signal turned on or off.
    Switched { thing: usize, on: bool },
    /// A wired door shut.
    DoorClosed { thing: usize },
    /// The player used up something that heals.
    Healed { thing: usize },
}

/// The events of the tick so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Events(pub Vec<Event>);

impl Events {
    #[inline]
    pub fn emit(&mut self, kind: EventKind, at: Vector) {
        self.0.push(Event { kind, at });
    }
}
