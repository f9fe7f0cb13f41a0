//! A first guess at a sprite from its files: how they are cut, where its feet are, and which shows which action.

use std::{io::Cursor, path::PathBuf};

use glam::{Vec2, vec2};
use image::{ImageFormat, RgbaImage, imageops};
use ledge_format::{
    Name, Pair, Size, limits,
    look::{Action, Clip, Sprite},
};
use ledge_project::{Aseprite, Asset, FileError, Picture};
use ledge_render::{
    Rect,
    actors::{filled_axes, floats, painted_bounds},
};

use super::own_file::{FileKind, OwnFile};
use crate::names;

/// No frame of a grid is taken to be smaller than this many pixels.
const LEAST_SIDE: u32 = 7;

/// One file of a sprite.
pub struct Sheet {
    file: OwnFile,
    /// All of a PNG, or an Aseprite file's first frame.
    picture: Picture,
    /// Whether the file itself says how it is cut.
    is_cut: bool,
}

impl Sheet {
    pub fn read(path: PathBuf) -> Result<Self, FileError> {
        let file = OwnFile::read(path, FileKind::Image)?;
        let fault = |fault| FileError::new(&file.path, fault);
        let frames = Aseprite::is_in(&file.bytes).then(|| Aseprite::decode(&file.bytes)).transpose().map_err(fault)?;
        let is_cut = frames.is_some_and(|frames| frames.frame_seconds.len() > 1);
        Ok(Self { picture: Picture::decode(&file.bytes).map_err(fault)?, is_cut, file })
    }

    /// The size of its frames, if it looks like a grid of several.
    fn frame_size(&self, role: &str) -> Option<Size> {
        let (image, name) = (&self.picture.0, names::stem(&self.file.path));
        let (width, height) = image.dimensions();
        let stated = name.split(|c: char| !c.is_ascii_digit() && c != 'x').find_map(|word| {
            let (across, down) = word.trim_matches('x').split_once('x')?;
            Some((across.parse::<u32>().ok()?, down.parse::<u32>().ok()?))
        });
        let is_painted = |x, y| image.get_pixel(x, y)[3] > 0;
        let gaps = (period(width, height, is_painted), period(height, width, |y, x| is_painted(x, y)));
        // One frame of these is often several tiles long.
        let is_long = filled_axes(role).is_some();
        let size = match stated.filter(|&(across, down)| width.is_multiple_of(across) && height.is_multiple_of(down)) {
            Some(stated) => stated,
            None if gaps == (width, height) && width.is_multiple_of(height) && !is_long => (height, height),
            None => gaps,
        };
        (!self.is_cut && size != (width, height)).then(|| Size::new(size.0 as i32, size.1 as i32))
    }

    /// The action that it is named most like, if any.
    fn action(&self, actions: &[Action]) -> Option<Action> {
        let name = names::stem(&self.file.path);
        actions.iter().filter_map(|&action| Some((action.misfit(&name)?, action))).min().map(|(_, action)| action)
    }

    /// Where the feet are in its first frame, unless that is the middle of the bottom edge.
    fn feet(&self, frame_size: Option<Size>) -> Option<Pair> {
        let size = frame_size.filter(|_| !self.is_cut).unwrap_or(self.picture.size());
        let size =
            vec2(size.width as f32, size.height as f32).min(glam::UVec2::from(self.picture.0.dimensions()).as_vec2());
        let painted = painted_bounds(&self.picture, Rect::new(Vec2::ZERO, size))?;
        let is_centred = (painted.centre().x - size.x / 2.0).abs() <= painted.size().x / 4.0;
        let feet = vec2(if is_centred { size.x / 2.0 } else { painted.centre().x.round() }, painted.max.y);
        (feet != size * vec2(0.5, 1.0)).then(|| Pair::new(feet.x.into(), feet.y.into()))
    }
}

/// The shortest stride along one axis whose cuts hardly cross anything painted, and whose first part is not empty.
fn period(length: u32, breadth: u32, is_painted: impl Fn(u32, u32) -> bool) -> u32 {
    let count = |test: &dyn Fn(u32) -> bool| (0..breadth).filter(|&across| test(across)).count();
    let crossings: Vec<_> =
        (0..length).map(|at| count(&|across| at > 0 && is_painted(at - 1, across) && is_painted(at, across))).collect();
    let mean = crossings.iter().sum::<usize>() as f64 / f64::from(length);
    let fits = |&stride: &u32| {
        let parts = || crossings.chunks(stride as usize);
        let empty = parts().filter(|part| part.iter().all(|&crossing| crossing == 0)).count();
        let cut = parts().map(|part| part[0]).sum::<usize>() as f64 / f64::from(length / stride - 1);
        let starts_painted = crossings[..stride as usize].iter().any(|&crossing| crossing > 0);
        starts_painted && empty * 4 <= parts().len() && cut <= mean * 0.15
    };
    (LEAST_SIDE..=length / 2).filter(|&stride| length.is_multiple_of(stride)).find(fits).unwrap_or(length)
}

/// The sprite that at least one file makes for a role with those actions. `place` gives a file its name in the game.
pub fn sprite(
    sheets: Vec<Sheet>,
    (role, actions): (&str, &[Action]),
    mut place: impl FnMut(&OwnFile) -> Result<Name, FileError>,
) -> Result<Sprite, FileError> {
    let chief = sheets.iter().find(|sheet| sheet.action(actions) == Some(Action::Idle)).unwrap_or(&sheets[0]);
    let frame_size = [chief].into_iter().chain(&sheets).find_map(|sheet| sheet.frame_size(role));
    let mut sprite =
        Sprite { frame_size, pivot: chief.feet(frame_size).filter(|_| !floats(role)), ..Sprite::default() };
    let are_single_frames = frame_size.is_none()
        && sheets.iter().all(|sheet| !sheet.is_cut && sheet.picture.size() == chief.picture.size());
    if sheets.len() > 1 && are_single_frames {
        (sprite.image, sprite.frame_size) = (Some(place(&packed(&sheets, role)?)?), Some(chief.picture.size()));
        for &action in actions {
            let frames = (0..).zip(&sheets).filter(|(_, sheet)| sheet.action(actions) == Some(action));
            let clip = Clip { action, frames: frames.map(|(frame, _)| frame).collect(), ..Clip::default() };
            sprite.clips.extend((!clip.frames.is_empty()).then_some(clip));
        }
        return Ok(sprite);
    }
    for sheet in &sheets {
        let (image, action) = (Some(place(&sheet.file)?), sheet.action(actions));
        match action.filter(|&action| sprite.clip(action).is_none()) {
            _ if std::ptr::eq(sheet, chief) && sheets.len() == 1 => sprite.image = image,
            Some(action) => sprite.set_clip(Clip { action, image, ..Clip::default() }),
            None if std::ptr::eq(sheet, chief) => sprite.image = image,
            None => {}
        }
    }
    Ok(sprite)
}

/// Separate frames of one size as a grid in a new file.
fn packed(frames: &[Sheet], role: &str) -> Result<OwnFile, FileError> {
    let ((width, height), count) = (frames[0].picture.0.dimensions(), frames.len() as u32);
    let (columns, path) =
        (count.min(8).min(limits::IMAGE_SIDE / width), PathBuf::from(format!("{}.png", names::slug(role))));
    if count.div_ceil(columns) * height > limits::IMAGE_SIDE {
        return Err(FileError::new(
            &frames[0].file.path,
            format!("{count} frames of this size do not fit on one sheet"),
        ));
    }
    let (mut sheet, mut bytes) = (RgbaImage::new(columns * width, count.div_ceil(columns) * height), Vec::new());
    for (nth, frame) in (0..).zip(frames) {
        imageops::replace(
            &mut sheet,
            &frame.picture.0,
            (nth % columns * width).into(),
            (nth / columns * height).into(),
        );
    }
    sheet.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png).map_err(|error| FileError::new(&path, error))?;
    Ok(OwnFile { path, ending: "png", bytes })
}
