//! A material as `game.ron` declares it.

use super::{Glyph, MaterialLook, Shape};
use crate::{Name, record, schema::Table};

record! {
    /// One kind of terrain.
    pub struct MaterialKind {
        /// The one character that stands for it in a level's rows.
        glyph: Name = "".into(),
        /// How it meets a body.
        shape: Shape = Shape::Full,
        /// The glyphs of its other forms, if it has them. A `Full` material has six slopes, in the order of the
        /// built-in ones: rise, fall, then the low and high cells of a gentle rise and the high and low of a gentle
        /// fall. `Spikes` have three turns: down, left and right.
        forms: Name = "".into(),
        /// The share of the player's life that touching it takes.
        damage: f64 = 0.0 => within(0.0..=1.0, ""),
        /// Whether touching it kills at once, even just after a hit.
        deadly: bool = false,
        /// How quickly the player speeds up and stops on it, as a share of the usual. Ice is about 0.1.
        friction: f64 = 1.0 => within(0.01..=4.0, ""),
        /// How fast it carries what stands on it: to the right, or to the left if negative.
        conveyor: f64 = 0.0 => within(-30.0..=30.0, "tiles/s"),
        /// How long after the player stands on a cell it crumbles, if it does.
        crumble_time: Option<f64> = None => within(0.0..=60.0, "s"),
        /// Whether a spell breaks a cell of it.
        breakable: bool = false,
        /// How long a crumbled or broken cell takes to come back, if it does before the player next dies.
        regrow_time: Option<f64> = None => within(0.1..=600.0, "s"),
        /// Whether it is drawn in front of bodies and hides those wholly inside it.
        hides: bool = false,
        /// Whether it mirrors the sky and what is near it.
        reflects: bool = false,
        /// How it is drawn.
        look: MaterialLook = MaterialLook::default(),
    }
}

/// The built-in materials in the order of a palette: the name in `game.ron`, the name shown, and the glyph.
pub(super) const BUILT_IN: [(&str, &str, Glyph); 6] = [
    ("solid", "Solid", Glyph::SOLID),
    ("one_way", "One-way platform", Glyph::ONE_WAY),
    ("spikes", "Spikes", Glyph::SPIKES),
    ("crystal", "Crystal block", Glyph::CRYSTAL),
    ("cover", "Cover", Glyph::COVER),
    ("ladder", "Ladder", Glyph::LADDER),
];

impl MaterialKind {
    /// The materials that every game has.
    pub fn built_in() -> Table<Self> {
        let kind = |glyph: Glyph| {
            let plain = |shape| Self { glyph: glyph.to_string().into(), shape, ..Self::default() };
            match glyph {
                Glyph::SOLID => Self { forms: "/`([])".into(), ..plain(Shape::Full) },
                Glyph::ONE_WAY => plain(Shape::OneWay),
                Glyph::SPIKES => Self { forms: "v<>".into(), damage: 0.2, ..plain(Shape::Spikes) },
                Glyph::CRYSTAL => Self { reflects: true, ..plain(Shape::Full) },
                Glyph::COVER => Self { hides: true, ..plain(Shape::Empty) },
                _ => plain(Shape::Ladder),
            }
        };
        BUILT_IN.into_iter().map(|(name, _, glyph)| (name.into(), kind(glyph))).collect()
    }

    /// Whether its cells can crumble or be broken.
    pub fn is_fragile(&self) -> bool {
        self.breakable || self.crumble_time.is_some()
    }

    /// Whether touching it costs life.
    pub fn hurts(&self) -> bool {
        self.deadly || self.damage > 0.0
    }

    /// The glyph and shape of each of its forms, itself first, or why it has none.
    pub fn glyphs(&self) -> Result<Vec<(Glyph, Shape)>, String> {
        if self.glyph.chars().count() != 1 {
            return Err("its `glyph` must be one character, such as \"I\"".into());
        }
        let others = self.shape.other_forms();
        match self.forms.chars().count() {
            0 => {}
            _ if others.is_empty() => return Err("only the shapes `Full` and `Spikes` have `forms`".into()),
            count if count != others.len() => {
                return Err(format!("its `forms` must be {} characters, not {count}", others.len()));
            }
            _ => {}
        }
        let shapes = std::iter::once(&self.shape).chain(others);
        let form = |(character, shape): (char, &Shape)| match Glyph::try_from(character) {
            Ok(glyph) => Ok((glyph, *shape)),
            Err(error) => Err(format!("{error}: use a visible ASCII character other than `\"` and `\\`")),
        };
        self.glyph.chars().chain(self.forms.chars()).zip(shapes).map(form).collect()
    }
}
