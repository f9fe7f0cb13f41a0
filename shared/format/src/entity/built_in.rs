//! The entity types that every game has. Each is described here and nowhere else.

use std::sync::Arc;

use super::Entity;
use crate::{
    Cell, Colour, Columns, EntityId, Name, Pair, Point, Size, choice, record,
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

    /// When something that wires lead to is on. With no wire it works as it would alone.
    pub enum Needs {
        /// While any wire is on.
        Any,
        /// While every wire is on.
        All,
        /// While no wire is on.
        Off,
    }

    /// What a camera zone does to the view of a player who is inside it.
    pub enum Framing {
        /// The view follows the player but stays within the zone.
        Bound,
        /// The view rests on the zone's middle.
        Lock,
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

    /// Touching it wins the level. One that names a level or an entrance leads there, as a door does.
    Exit {
        /// The cell that it stands in.
        at: Cell,
        /// The id of the level that it leads to, if not the next.
        level: Option<Name> = None => meaning(Meaning::Level),
        /// The name of the entrance there at which the player arrives, if not its Start.
        entrance: Option<Name> = None => meaning(Meaning::Entrance),
    }

    /// Where the player arrives from an exit that names it.
    Entrance {
        /// The cell that it stands in.
        at: Cell,
        /// What exits call it.
        name: Name = "door".into() => meaning(Meaning::Entrance),
        /// Which way the player looks on arriving.
        facing: Facing = Facing::Right,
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
        /// A picture to draw in that cell, in place of the usual one.
        image: Option<Name> = None => meaning(Meaning::Image),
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
        /// What it says. `{left}`, `{right}`, `{up}`, `{down}`, `{jump}`, `{fire}`, `{decoy}` and `{dash}`
        /// become the player's current bindings.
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
        /// The further cells that a flying kind patrols through.
        path: Vec<Cell> = Vec::new(),
        /// Whether it flies from the last of them straight to its start, instead of back along the path.
        looping: bool = false,
    }

    /// Releases monsters at an interval.
    Spawner {
        /// Their row in the game's table of monsters.
        kind: Name => meaning(Meaning::MonsterKind),
        /// The cell that they start in.
        at: Cell,
        /// The time between two of them.
        interval: f64 = 3.0 => within(0.1..=600.0, "s"),
        /// The most that are alive at once.
        limit: u32 = 3 => within(1..=32, ""),
        /// How many it releases in all, if it ever runs out.
        total: Option<u32> = None => within(1..=9999, ""),
        /// What they do when nothing disturbs them.
        behaviour: Behaviour = Behaviour::Patrol,
        /// Which way they look at first.
        facing: Facing = Facing::Left,
        /// The further cells that a flying kind patrols through.
        path: Vec<Cell> = Vec::new(),
        /// When it works, if wires lead to it.
        needs: Needs = Needs::Any,
    }

    /// Opens every door of its colour.
    Key {
        /// The cell that it floats in.
        at: Cell,
        /// The colour of the doors that it opens.
        colour: Name = "gold".into() => meaning(Meaning::KeyColour),
    }

    /// Solid until a player who holds a key of its colour touches it. If wires lead to it, they alone open and shut it.
    Door {
        /// Its top cell.
        at: Cell,
        /// How far it reaches down.
        height: i32 = 2 => within(1..=256, "tiles"),
        /// The colour of the key that opens it.
        colour: Name = "gold".into() => meaning(Meaning::KeyColour),
        /// When it is open, if wires lead to it.
        needs: Needs = Needs::Any,
    }

    /// A lever that the player flips by walking into it, or with a spell.
    Switch {
        /// The cell that it stands in.
        at: Cell,
        /// The doors, movers, lights and spawners that it drives.
        wires: Vec<EntityId> = Vec::new(),
        /// Whether it is on at first.
        on: bool = false,
        /// Whether it can be flipped only once.
        once: bool = false,
        /// How long after being flipped it flips back, if it does.
        time: Option<f64> = None => within(0.1..=600.0, "s"),
    }

    /// A pressure plate, which is on while the player, a monster or the decoy stands on it.
    Plate {
        /// Its leftmost cell.
        at: Cell,
        /// How far it reaches to the right.
        width: i32 = 1 => within(1..=256, "tiles"),
        /// The doors, movers, lights and spawners that it drives.
        wires: Vec<EntityId> = Vec::new(),
        /// How long it stays on after they leave.
        hold: f64 = 0.0 => within(0.0..=600.0, "s"),
    }

    /// An unseen area, which is on while the player is in it.
    Trigger {
        /// Its top-left cell.
        at: Cell,
        /// Its width and height.
        size: Size = Size::new(3, 3) => within(1..=16_384, "tiles"),
        /// The doors, movers, lights and spawners that it drives.
        wires: Vec<EntityId> = Vec::new(),
        /// Whether it stays on once the player has been in it.
        stays_on: bool = false,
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
        /// When it travels, if wires lead to it.
        needs: Needs = Needs::Any,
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
        /// When it shines, if wires lead to it.
        needs: Needs = Needs::Any,
    }

    /// An area that bounds or locks the view while the player is in it. The smallest of several counts.
    CameraZone {
        /// Its top-left cell.
        at: Cell,
        /// Its width and height.
        size: Size = Size::new(30, 17) => within(1..=16_384, "tiles"),
        /// What it does to the view.
        framing: Framing = Framing::Bound,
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
        /// The name of an art layer that it is drawn just behind.
        behind: Option<Name> = None,
        /// How fast it scrolls with the camera: 1 with the terrain, less when further away.
        parallax: Pair = Pair::new(1.0, 1.0) => within(-16.0..=16.0, ""),
        /// Whether it repeats to the left and right without end.
        repeat_x: bool = false,
        /// Whether it repeats upwards and downwards without end.
        repeat_y: bool = false,
    }
}

impl Prop {
    /// Whether it is drawn with the art layers, and unlit as they are.
    pub fn is_among_layers(&self) -> bool {
        self.behind.is_some() || self.parallax != Pair::new(1.0, 1.0) || self.repeat_x || self.repeat_y
    }
}
