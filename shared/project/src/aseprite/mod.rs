//! Aseprite files as assets: their frames with the visible layers flattened, their timing and their tags.

mod blend;
mod document;
mod flatten;

use aseprite_loader::binary::chunks::tags::AnimationDirection;
use document::Document;
use flatten::Flattener;
use image::{RgbaImage, imageops};
use ledge_format::{Name, Size, limits};

use crate::{Asset, AssetFault, Picture};

/// The most frames that one tag plays, with its repeats.
const MOST_TAG_FRAMES: usize = 4096;

/// Every frame of an Aseprite file. As a [`Picture`], the same file is its first frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Aseprite {
    /// The frames in a grid, row by row.
    pub sheet: Picture,
    /// The width and height of each.
    pub frame_size: Size,
    /// How long each shows. There is at least one.
    pub frame_seconds: Vec<f64>,
    /// Its named animations.
    pub tags: Vec<Tag>,
}

/// A named animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    /// What the artist called it.
    pub name: Name,
    /// Its frames in the order of play, as its direction and its repeats have it. There is at least one.
    pub frames: Vec<u32>,
    /// Whether it ends after them, and does not loop.
    pub once: bool,
}

impl Aseprite {
    /// The endings of its files.
    pub const ENDINGS: [&str; 2] = ["aseprite", "ase"];

    /// Whether a file of that name is one.
    pub fn is_named(name: &str) -> bool {
        name.rsplit_once('.')
            .is_some_and(|(_, ending)| Self::ENDINGS.iter().any(|own| ending.eq_ignore_ascii_case(own)))
    }

    /// Whether these bytes begin as such a file does.
    pub fn is_in(bytes: &[u8]) -> bool {
        bytes.get(4..6) == Some(&[0xe0, 0xa5])
    }

    /// The pixel of the sheet at a frame's top left.
    pub fn corner(&self, frame: u32) -> [u32; 2] {
        let (width, height) = (self.frame_size.width as u32, self.frame_size.height as u32);
        let columns = self.sheet.0.width() / width;
        [frame % columns * width, frame / columns * height]
    }

    /// The frame that shows after `seconds`, if all of them play in turn for ever.
    pub fn frame_at(&self, seconds: f64) -> u32 {
        let mut left = seconds.rem_euclid(self.frame_seconds.iter().sum());
        let shows = |length: &f64| {
            left -= length;
            left < 0.0
        };
        self.frame_seconds.iter().position(shows).unwrap_or(0) as u32
    }

    pub(crate) fn first_frame(bytes: &[u8]) -> Result<RgbaImage, AssetFault> {
        Flattener::new(&Document::read(bytes)?).frame(0)
    }
}

impl Asset for Aseprite {
    fn decode(bytes: &[u8]) -> Result<Self, AssetFault> {
        let document = Document::read(bytes)?;
        let (width, height) = (u32::from(document.header.width), u32::from(document.header.height));
        let (count, limit) = (document.frames.len() as u32, limits::IMAGE_SIDE);
        // About twice as wide as high, which suits a panel, unless only a wider grid fits.
        let pleasant = (f64::from(2 * count * height) / f64::from(width)).sqrt().ceil() as u32;
        let columns = pleasant.max(count.div_ceil(limit / height)).min(count).min(limit / width);
        if count.div_ceil(columns) * height > limit {
            let cause = format!("{count} frames of {width}x{height} do not fit on a sheet of {limit} pixels a side");
            return Err(AssetFault::new(format!("too large: {cause}")));
        }
        let tags = document.tags.iter().filter(|tag| u32::from(*tag.frames.start()) < count).map(|tag| {
            let span = u32::from(*tag.frames.start())..=u32::from(*tag.frames.end()).min(count - 1);
            let frames = played(span.collect(), tag.animation_direction, tag.animation_repeat.into());
            Tag { name: tag.name.into(), frames, once: tag.animation_repeat > 0 }
        });
        let mut all = Self {
            sheet: Picture(RgbaImage::new(columns * width, count.div_ceil(columns) * height)),
            frame_size: Size::new(width as i32, height as i32),
            frame_seconds: document.frames.iter().map(|frame| f64::from(frame.milliseconds.max(1)) / 1e3).collect(),
            tags: tags.collect(),
        };
        let mut flattener = Flattener::new(&document);
        for frame in 0..count {
            let [x, y] = all.corner(frame);
            imageops::replace(&mut all.sheet.0, &flattener.frame(frame as usize)?, x.into(), y.into());
        }
        Ok(all)
    }
}

/// One loop of a tag, or all of one that is played `repeats` times. Each way of a ping-pong counts as a time.
fn played(mut pass: Vec<u32>, direction: AnimationDirection, repeats: usize) -> Vec<u32> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    if matches!(direction, Reverse | PingPongReverse) {
        pass.reverse();
    }
    let (length, turns) = (pass.len(), matches!(direction, PingPong | PingPongReverse) && pass.len() > 1);
    let back = pass.iter().rev().skip(1).take(if turns { length - 2 } else { 0 });
    let cycle = pass.iter().chain(back).copied();
    match repeats {
        0 => cycle.take(MOST_TAG_FRAMES).collect(),
        _ => cycle
            .cycle()
            .take(if turns { repeats * (length - 1) + 1 } else { repeats * length }.min(MOST_TAG_FRAMES))
            .collect(),
    }
}
