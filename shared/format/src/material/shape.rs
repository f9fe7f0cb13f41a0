//! The part of a cell that a material fills.

use crate::choice;

choice! {
    /// How a material meets a body.
    pub enum Shape {
        /// Bodies pass through.
        Empty,
        /// The whole cell is solid.
        Full,
        /// The cell's top holds a body that comes from above.
        OneWay,
        /// Bodies pass through and can climb. The top of a ladder holds like a one-way platform.
        Ladder,
        /// The lower 9/16 of the cell is solid.
        Spikes,
        /// The upper 9/16 is solid: spikes that hang from a ceiling.
        SpikesDown,
        /// The right 9/16 is solid: spikes that point left.
        SpikesLeft,
        /// The left 9/16 is solid: spikes that point right.
        SpikesRight,
        /// A floor that rises a whole tile towards the right.
        Rise,
        /// A floor that falls a whole tile towards the right.
        Fall,
        /// The lower cell of a floor that rises one tile in two.
        RiseLow,
        /// The upper cell of a floor that rises one tile in two.
        RiseHigh,
        /// The upper cell of a floor that falls one tile in two.
        FallHigh,
        /// The lower cell of a floor that falls one tile in two.
        FallLow,
    }
}

impl Shape {
    /// The other forms that a material of this shape can have, in the order of its `forms`.
    pub fn other_forms(self) -> &'static [Self] {
        match self {
            Self::Full => &[Self::Rise, Self::Fall, Self::RiseLow, Self::RiseHigh, Self::FallHigh, Self::FallLow],
            Self::Spikes => &[Self::SpikesDown, Self::SpikesLeft, Self::SpikesRight],
            _ => &[],
        }
    }

    /// How high a slope's floor is at the cell's left and right edges, in half tiles above the cell's bottom.
    #[inline]
    pub const fn slope(self) -> Option<[u8; 2]> {
        match self {
            Self::Rise => Some([0, 2]),
            Self::Fall => Some([2, 0]),
            Self::RiseLow => Some([0, 1]),
            Self::RiseHigh => Some([1, 2]),
            Self::FallHigh => Some([2, 1]),
            Self::FallLow => Some([1, 0]),
            _ => None,
        }
    }

    /// The step from a cell of spikes to the neighbour that they point at.
    #[inline]
    pub const fn points(self) -> Option<[i32; 2]> {
        match self {
            Self::Spikes => Some([0, -1]),
            Self::SpikesDown => Some([0, 1]),
            Self::SpikesLeft => Some([-1, 0]),
            Self::SpikesRight => Some([1, 0]),
            _ => None,
        }
    }

    /// Whether it is a whole block or a slope.
    #[inline]
    pub const fn is_ground(self) -> bool {
        matches!(self, Self::Full) || self.slope().is_some()
    }

    /// What follows a material's name in the name of this form of it.
    pub fn form_name(self) -> &'static str {
        match self {
            Self::SpikesDown => "pointing down",
            Self::SpikesLeft => "pointing left",
            Self::SpikesRight => "pointing right",
            Self::Rise => "rising",
            Self::Fall => "falling",
            Self::RiseLow => "rising gently (low)",
            Self::RiseHigh => "rising gently (high)",
            Self::FallHigh => "falling gently (high)",
            Self::FallLow => "falling gently (low)",
            Self::Empty | Self::Full | Self::OneWay | Self::Ladder | Self::Spikes => "",
        }
    }
}
