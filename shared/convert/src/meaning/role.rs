//! What a thing in a map can become.

use ledge_format::{
    choice,
    schema::{FieldType, Kind, Value},
};

choice! {
    /// What something in a map becomes.
    pub enum Role {
        /// Only looked at.
        Scenery,
        /// For a layer: each tile says for itself.
        ByTile,
        /// Solid ground, sloped where its shape or its picture is.
        Solid,
        /// A platform that holds from above.
        OneWay,
        /// A ladder.
        Ladder,
        /// Spikes, which hurt.
        Spikes,
        /// Something that kills at a touch.
        Deadly,
        /// Slippery ground.
        Ice,
        /// Cover to hide in.
        Cover,
        /// Where the player begins.
        Start,
        /// What wins the level.
        Exit,
        /// A checkpoint.
        Checkpoint,
        /// A crystal, with the map's own picture.
        Pickup,
        /// A key.
        Key,
        /// A door that a key opens.
        Door,
        /// A spring.
        Spring,
        /// A monster.
        Monster,
        /// A moving platform.
        Mover,
        /// A sign.
        Sign,
        /// An entity type or a material of the game's own, with no effect.
        Custom,
    }
}

impl Role {
    /// All of them, in the order of a menu.
    pub fn all() -> Vec<Self> {
        let Kind::Choice(names) = Self::kind() else { return Vec::new() };
        names.into_iter().filter_map(|name| Self::from_value(&Value::Choice(name))).collect()
    }

    /// What designers call it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Scenery => "scenery",
            Self::ByTile => "as each tile says",
            Self::Solid => "solid",
            Self::OneWay => "one-way",
            Self::Ladder => "ladder",
            Self::Spikes => "spikes",
            Self::Deadly => "deadly",
            Self::Ice => "ice",
            Self::Cover => "cover",
            Self::Start => "start",
            Self::Exit => "exit",
            Self::Checkpoint => "checkpoint",
            Self::Pickup => "pickup",
            Self::Key => "key",
            Self::Door => "door",
            Self::Spring => "spring",
            Self::Monster => "monster",
            Self::Mover => "mover",
            Self::Sign => "sign",
            Self::Custom => "custom",
        }
    }

    /// Whether it fills cells of the terrain.
    pub fn is_terrain(self) -> bool {
        matches!(
            self,
            Self::Solid | Self::OneWay | Self::Ladder | Self::Spikes | Self::Deadly | Self::Ice | Self::Cover
        )
    }

    /// Whether it is one of the built-in entities.
    pub fn is_entity(self) -> bool {
        !self.is_terrain() && !matches!(self, Self::Scenery | Self::ByTile | Self::Custom)
    }
}
