//! The frames that one action plays, with their timing.

use ledge_format::{
    Name,
    look::{Action, Clip},
    text::nearest_hint,
};

use super::Cells;
use crate::Rect;

/// The most frames that a whole sheet plays when none are picked.
const MOST_UNPICKED: u32 = 256;

/// Which frame of a strip to show.
#[derive(Clone, Copy, Debug)]
pub enum Moment {
    /// The one that shows so long after its start.
    Seconds(f32),
    /// The one that lies this share of the way through it.
    Share(f32),
}

/// One animation, ready to play. It has at least one frame.
pub struct Strip {
    /// What its frames are cut from.
    pub cells: Cells,
    /// The tag that it plays.
    pub tag: Option<Name>,
    /// Its frames, in the order of play.
    pub frames: Vec<u32>,
    /// Whether it holds its last frame.
    pub once: bool,
    /// When each frame ends.
    ends: Vec<f32>,
}

impl Strip {
    /// What `clip` plays of `cells`, or else why it cannot.
    pub(super) fn new(cells: Cells, clip: &Clip) -> Result<Self, String> {
        let (image, tags) = (&cells.image, cells.tags());
        let (frames, once) = match &clip.tag {
            Some(name) => {
                let hint = || nearest_hint(name, tags.iter().map(|tag| &tag.name));
                let tag = tags.iter().find(|tag| tag.name == *name);
                let tag = tag.ok_or_else(|| format!("{image} has no tag {name:?}{}", hint()))?;
                (tag.frames.clone(), tag.once)
            }
            None if clip.frames.is_empty() => {
                // The last row of a grid is seldom full.
                let count = cells.count().min(MOST_UNPICKED);
                let last = (0..count).rfind(|&frame| cells.is_cut_by_file() || cells.painted(frame).is_some());
                ((0..=last.unwrap_or(0)).collect(), false)
            }
            None => (clip.frames.clone(), false),
        };
        if let Some(beyond) = frames.iter().find(|&&frame| frame >= cells.count()) {
            let size = cells.frame_size();
            return Err(format!(
                "there is no frame {beyond}: {image} holds {} of {}x{}",
                cells.count(),
                size.x,
                size.y
            ));
        }
        let ends = frames.iter().scan(0.0, |end, &frame| {
            *end += clip.seconds.unwrap_or(cells.seconds(frame));
            Some(*end as f32)
        });
        let once = clip.once.unwrap_or(once || clip.action.plays_once());
        Ok(Self { ends: ends.collect(), tag: clip.tag.clone(), frames, once, cells })
    }

    /// The clip of the tag that is named most like `action`.
    pub(super) fn guess(cells: &Cells, action: Action) -> Option<Clip> {
        let fitting = cells.tags().iter().filter_map(|tag| Some((action.misfit(&tag.name)?, tag)));
        let (_, tag) = fitting.min_by_key(|(misfit, _)| *misfit)?;
        Some(Clip { action, tag: Some(tag.name.clone()), ..Clip::default() })
    }

    /// How long it takes to play through.
    pub fn seconds(&self) -> f32 {
        self.ends[self.ends.len() - 1]
    }

    /// The place in [`Self::frames`] of what shows at that moment.
    pub fn place_at(&self, moment: Moment) -> usize {
        let seconds = match moment {
            Moment::Seconds(seconds) if self.once => seconds,
            Moment::Seconds(seconds) => seconds.rem_euclid(self.seconds()),
            Moment::Share(share) => share * self.seconds(),
        };
        // A frame that lasts a whole number of ticks must not gain one by rounding.
        self.ends.partition_point(|&end| end <= seconds + 1e-4).min(self.ends.len() - 1)
    }

    /// Where that frame lies on the sheet.
    pub fn source_at(&self, moment: Moment) -> Rect {
        self.cells.bounds(self.frames[self.place_at(moment)]).unwrap_or_default()
    }
}
