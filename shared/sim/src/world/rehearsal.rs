//! Trying out the player's moves while the world stands still, for those who reason about a level.

use ledge_format::Buttons;

use super::World;
use crate::{Abilities, Motion, Vector, space::Space};

impl World {
    /// What the tuning lets the player do.
    pub fn abilities(&self) -> Abilities {
        Abilities::new(&self.shared.tuning)
    }

    /// Like [`World::step_alone`], but among the doors and springs too. Returns whether a spring launched it, and
    /// nothing if spikes touched it or it fell off the bottom.
    pub fn step_among_things(&self, motion: &mut Motion, buttons: Buttons) -> Option<bool> {
        let (terrain, tuning) = (self.ground(), &self.shared.tuning);
        let contacts = self.with_space(|space| motion.step(buttons, tuning, space.without_movers(), |_, _| {}));
        (contacts.sting.is_none() && !motion.body.has_fallen(terrain)).then_some(contacts.spring.is_some())
    }

    /// The player's motion, if there is a player, for [`World::step_alone`].
    pub fn player_motion(&self) -> Option<Motion> {
        self.state.player.map(|player| player.motion)
    }

    /// The motion of a player at rest at `feet`, or as near as the terrain lets it be.
    pub fn motion_at(&self, feet: Vector) -> Motion {
        Motion::placed(feet, Buttons::NONE, &self.shared.tuning, Space::of_terrain(self.ground()))
    }

    /// Moves `motion` by one tick against the terrain alone, as [`World::step`] would with no entity near.
    /// Returns false if spikes touched it or it fell off the bottom. It allocates nothing.
    pub fn step_alone(&self, motion: &mut Motion, buttons: Buttons) -> bool {
        let (terrain, tuning) = (self.ground(), &self.shared.tuning);
        let contacts = motion.step(buttons, tuning, Space::of_terrain(terrain), |_, _| {});
        contacts.sting.is_none() && !motion.body.has_fallen(terrain)
    }
}
