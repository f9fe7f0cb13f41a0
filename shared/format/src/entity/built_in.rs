//! The entity types that every game has. Each is described here and nowhere else.

use std::sync::Arc;

use super::Entity;
use crate::{
    Cell, Colour, Columns, Name, Pair, Point, Size, choice, record,
    schema::{Fields, Meaning, Properties, Record, Schema},
};

choice! {
    /// What a monster does when nothing disturbs it.
    pub enum Behaviour {
        /// Walks to and fro on its platform.
        Patrol,
        /// Roams, jumps and drops at random.
        Wander,
        /// Stands and watches.
        Guard,
    }

    /// Which way a body looks.
    pub enum Facing {
        /// Towards column 0.
        Left,
        /// Away from column 0.
        Right,
    }
}

macro_rules! entity_types {
    ($($(#[doc = $doc:literal])+ $name:ident { $($fields:tt)* })+) => {
        record! {$(
            $(#[doc = $doc])+
            pub struct $name {
                $($fields)*
                /// Free values for other tools and engines. Ledge only keeps them.
                properties: Properties = Properties::new(),
            }
        )+}

        /// An entity as a typed struct.
        #[derive(Clone, Debug, PartialEq)]
        pub enum View {
            $($(#[doc = $doc])+ $name($name),)+
            /// Of a type that the game declares. Its values are in [`Entity::fields`].
            Custom,
            /// Of a type that is not known, and kept as its text.
            Unknown,
        }

        impl View {
            pub(super) fn of(type_name: &str, fields: &Fields) -> Self {
                match type_name {
                    $(stringify!($name) => $name::from_fields(fields).map_or(Self::Unknown, Self::$name),)+
                    _ => Self::Custom,
                }
            }
        }

        $(impl From<$name> for Entity {
            fn from(entity: $name) -> Self {
                Self::new($name::schema().name.clone(), entity.to_fields())
            }
        })+

        pub(super) fn schemas() -> impl Iterator<Item = &'static Arc<Schema>> {
            [$($name::schema()),+].into_iter()
        }
    };
}

/// The built-in entity type of that name.
pub(crate) fn built_in_schema(name: &str) -> Option<&'static Arc<Schema>> {
    schemas().find(|schema| &*schema.name == name)
}

entity_types! {
    /// Where the player begins. A level has exactly one.
    Start {
        /// The cell that it stands in.
        at: Cell,
    }

    /// Touching it wins the level.
    Exit {
        /// The cell that it stands in.
        at: Cell,
    }

    /// Once touched, the place where the player returns after a death.
    Checkpoint {
        /// The cell that it stands in.
        at: Cell,
    }

    /// An optional pickup, which the game counts.
    Crystal {
        /// The cell that it floats in.
        at: Cell,
    }

    /// Launches any body that lands on it or walks onto it.
    Spring {
        /// The cell that it stands in.
        at: Cell,
        /// It lifts the player onto a floor this far above its own, and no further.
        height: i32 = 7 => within(3..=128, "tiles"),
    }

    /// Shows its text to a player who stands by it.
    Sign {
        /// The cell that it stands in.
        at: Cell,
        /// What it says. `{left}`, `{right}`, `{up}`, `{down}`, `{jump}`, `{fire}` and `{decoy}` become
        /// the player's current bindings.
        text: Name => meaning(Meaning::Paragraph),
    }

    /// A monster of one of the game's kinds.
    Monster {
        /// Its row in the game's table of monsters.
        kind: Name => meaning(Meaning::MonsterKind),
        /// The cell that it starts in.
        at: Cell,
        /// What it does when nothing disturbs it.
        behaviour: Behaviour = Behaviour::Patrol,
        /// Which way it looks at first.
        facing: Facing = Facing::Left,
        /// The first and last column that a patrol's centre may enter.
        range: Option<Columns> = None,
    }

    /// Opens every door of its colour.
    Key {
        /// The cell that it floats in.
        at: Cell,
        /// The colour of the doors that it opens.
        colour: Name = "gold".into() => meaning(Meaning::KeyColour),
    }

    /// Solid until a player who holds a key of its colour touches it.
    Door {
        /// Its top cell.
        at: Cell,
        /// How far it reaches down.
        height: i32 = 2 => within(1..=256, "tiles"),
        /// The colour of the key that opens it.
        colour: Name = "gold".into() => meaning(Meaning::KeyColour),
    }

    /// A solid box that travels its path and back. It carries, pushes and crushes.
    Mover {
        /// Its top-left cell at the start of its path.
        at: Cell,
        /// Its width and height.
        size: Size = Size::new(3, 1) => within(1..=256, "tiles"),
        /// The further places of its top-left cell.
        path: Vec<Cell> = Vec::new(),
        /// How fast it travels.
        speed: f64 = 3.0 => within(0.0..=60.0, "tiles/s"),
        /// Whether it goes from the last point straight to the first, instead of back along the path.
        looping: bool = false,
        /// How long it waits at each end of its path, or at each point of a loop.
        pause: f64 = 0.0 => within(0.0..=600.0, "s"),
        /// How much of its round trip it has made when the level starts.
        phase: f64 = 0.0 => within(0.0..=1.0, ""),
        /// Whether only its top holds, so that it carries but never pushes or crushes.
        one_way: bool = false,
    }

    /// A point of light.
    Light {
        /// The cell in whose centre it shines.
        at: Cell,
        /// How far it shines.
        radius: f64 = 6.0 => within(0.1..=128.0, "tiles"),
        /// Its colour.
        colour: Colour = Colour::rgb(0xff, 0xd9, 0xa0),
        /// How brightly it shines.
        intensity: f64 = 1.0 => within(0.0..=8.0, ""),
        /// How much it wavers, like a flame.
        flicker: f64 = 0.0 => within(0.0..=1.0, ""),
    }

    /// A free-standing picture, which bodies pass through.
    Prop {
        /// The picture, among the game's assets.
        image: Name => meaning(Meaning::Image),
        /// Its top-left corner, before it is turned.
        at: Point,
        /// Its width and height.
        size: Pair = Pair::new(1.0, 1.0) => within(0.001..=16_384.0, "tiles"),
        /// How far it is turned clockwise about its centre.
        rotation: f64 = 0.0 => within(-360.0..=360.0, "degrees"),
        /// Whether left and right are swapped.
        flip_x: bool = false,
        /// Whether top and bottom are swapped.
        flip_y: bool = false,
        /// Whether it is drawn in front of the terrain and of bodies.
        front: bool = false,
        /// Multiplies its colours and its opacity.
        tint: Colour = Colour::WHITE,
    }
}
