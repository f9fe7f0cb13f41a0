//! Small pictures for the panels, painted in the background and kept as textures.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use egui::{ColorImage, Context, TextureFilter, TextureHandle, TextureOptions};
use image::RgbaImage;
use ledge_format::{Colour, Entity, Game, Level, Material, Point, schema::Value};
use ledge_project::{Assets, Picture};
use ledge_render::{Thumbnails, actors::Actors};

use crate::{
    document::Moment,
    session::{Derived, Editor, TabId},
    tools::handles::with_field,
};

/// Beyond this many pictures, those that the last frame did not show are dropped.
const KEPT: usize = 256;
/// The side of a palette's pictures, in points.
const ICON_SIDE: f32 = 40.0;

/// A multiple of the usual sizes of tiles in pixel art.
const SAMPLE_TILE_PIXELS: u32 = 48;

/// Smooth when small, and with hard pixels when large.
const AT_ANY_SIZE: TextureOptions = TextureOptions {
    magnification: TextureFilter::Nearest,
    mipmap_mode: Some(TextureFilter::Linear),
    ..TextureOptions::LINEAR
};

/// What paints the pictures of one game.
pub struct Painters {
    assets: Assets,
    thumbnails: Thumbnails,
    actors: Actors,
}

/// What a picture was painted from: the assets' revision, the pixels to a point, and its subject's revision.
type Version = (u64, f32, Moment);

#[derive(Default)]
pub struct Pictures {
    folder: Option<PathBuf>,
    painters: Option<Arc<Mutex<Painters>>>,
    /// The keys of the pictures that go when a tab is closed.
    of_tabs: HashMap<TabId, String>,
    /// Each with the frame that last asked for it.
    kept: HashMap<String, (u64, Derived<Version, Option<TextureHandle>>)>,
}

/// A texture of `image` that keeps hard pixels when it is enlarged.
pub fn texture(ctx: &Context, image: &RgbaImage) -> TextureHandle {
    upload(ctx, image, AT_ANY_SIZE)
}

fn upload(ctx: &Context, image: &RgbaImage, options: TextureOptions) -> TextureHandle {
    let pixels = ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], image);
    ctx.load_texture("picture", pixels, options)
}

impl Pictures {
    /// The picture called `key`, once it is there. It is painted again when `revision` or the assets change.
    fn get<P: FnOnce(&mut Painters) -> Option<RgbaImage> + Send + 'static>(
        &mut self,
        editor: &Editor,
        key: String,
        (revision, options): (Moment, TextureOptions),
        prepare: impl FnOnce() -> P,
    ) -> Option<TextureHandle> {
        let (ctx, assets) = (&editor.ctx, &editor.game().assets);
        if self.folder.as_deref() != assets.folder() {
            *self = Self { folder: assets.folder().map(PathBuf::from), ..Self::default() };
        }
        let frame = ctx.cumulative_frame_nr();
        if self.kept.len() > KEPT && !self.kept.contains_key(&key) {
            self.kept.retain(|_, (asked, _)| *asked + 1 >= frame);
        }
        let painters = self.painters.get_or_insert_with(|| {
            let (thumbnails, actors) = (Thumbnails::new(assets.clone()), Actors::new(assets.clone()));
            Arc::new(Mutex::new(Painters { assets: assets.clone(), thumbnails, actors }))
        });
        let (asked, picture) = self.kept.entry(key).or_default();
        *asked = frame;
        let work = || {
            let (paint, painters, ctx) = (prepare(), painters.clone(), ctx.clone());
            move || {
                paint(&mut painters.lock().unwrap_or_else(PoisonError::into_inner))
                    .map(|image| upload(&ctx, &image, options))
            }
        };
        picture.get(ctx, (assets.revision(), ctx.pixels_per_point(), revision), work)?.clone()
    }

    /// A little of one material, in the theme of the level on the canvas.
    pub fn material(&mut self, editor: &Editor, material: &Material) -> Option<TextureHandle> {
        let document = &editor.tab().document;
        let side = (ICON_SIDE * editor.ctx.pixels_per_point()) as u32;
        let (glyph, look, theme) = (material.glyph, &document.game().look, &document.level().settings.theme);
        let key = format!("material {theme} {} {} {:?}", look.pixel_art, look.pixels_per_tile, material.kind);
        self.get(editor, key, (Moment::default(), AT_ANY_SIZE), || {
            let (level, game) = (document.level().clone(), document.game().clone());
            move |painters: &mut Painters| Some(painters.thumbnails.material(&level, &game, glyph, side))
        })
    }

    /// The terrain of the level that `sample` gives, at that time. It is painted again when `revision` changes.
    pub fn terrain(
        &mut self,
        editor: &Editor,
        painter: &Arc<Mutex<Thumbnails>>,
        revision: Moment,
        time: f64,
        sample: impl FnOnce() -> (Level, Game),
    ) -> Option<TextureHandle> {
        self.get(editor, "sample terrain".into(), (revision, AT_ANY_SIZE), || {
            let ((level, game), painter) = (sample(), painter.clone());
            move |_: &mut Painters| {
                let mut painter = painter.lock().unwrap_or_else(PoisonError::into_inner);
                Some(painter.terrain(&level, &game, level.terrain.area(), SAMPLE_TILE_PIXELS, time))
            }
        })
    }

    /// An entity of the palette, which `name` tells from the others.
    pub fn entity(&mut self, editor: &Editor, name: &str, entity: &Entity) -> Option<TextureHandle> {
        let (game, side) = (&editor.game().game, (ICON_SIDE * editor.ctx.pixels_per_point()) as u32);
        self.get(editor, format!("entity {name} {:p}", Arc::as_ptr(game)), (Moment::default(), AT_ANY_SIZE), || {
            // A mover's path would leave little of the picture for the mover.
            let is_mover = &**entity.type_name() == "Mover";
            let entity = if is_mover { with_field(entity, "path", Value::List(Vec::new())) } else { entity.clone() };
            let game = game.clone();
            move |painters: &mut Painters| Some(painters.actors.entity_picture(&entity, &game, side))
        })
    }

    /// One of the game's images.
    pub fn asset(&mut self, editor: &Editor, name: &str) -> Option<TextureHandle> {
        self.asset_without(editor, name, None)
    }

    /// The same, with a tileset's `transparent` colour made clear.
    pub fn asset_without(&mut self, editor: &Editor, name: &str, transparent: Option<Colour>) -> Option<TextureHandle> {
        self.get(editor, format!("asset {name} {transparent:?}"), (Moment::default(), AT_ANY_SIZE), || {
            let name = name.to_owned();
            move |painters: &mut Painters| Some(Picture::clone(&*painters.assets.get(&name)?).without(transparent).0)
        })
    }

    /// The level on the canvas, `side` points along its longer side.
    pub fn minimap(&mut self, editor: &Editor, side: f32) -> Option<TextureHandle> {
        let closed = self.of_tabs.extract_if(|id, _| editor.tabs().iter().all(|tab| tab.id != *id));
        closed.for_each(|(_, key)| _ = self.kept.remove(&key));
        let (tab, name) = (editor.tab(), format!("{:?}", editor.tab().id));
        self.of_tabs.insert(tab.id, level_key(&name, side));
        self.level(editor, (name, tab.document.history().state()), side, || {
            let level = tab.document.settled_level().clone();
            move |_: &Game, _: &Assets| Some(level)
        })
    }

    /// A whole level, `side` points along its longer side. `source` gives it, on the worker.
    pub fn level<S: FnOnce(&Game, &Assets) -> Option<Level> + Send + 'static>(
        &mut self,
        editor: &Editor,
        (key, revision): (String, Moment),
        side: f32,
        source: impl FnOnce() -> S,
    ) -> Option<TextureHandle> {
        let (key, side) = (level_key(&key, side), (side * editor.ctx.pixels_per_point()) as u32);
        // It is shown at about its own size, and making smaller copies would hold up the frame.
        self.get(editor, key, (revision, TextureOptions::LINEAR), || {
            let (source, game) = (source(), editor.game().game.clone());
            move |painters: &mut Painters| {
                let level = source(&game, &painters.assets)?;
                let mut image = painters.thumbnails.level(&level, &game, side);
                mark_entities(&mut image, &level);
                Some(image)
            }
        })
    }
}

fn level_key(name: &str, side: f32) -> String {
    format!("level {side} {name}")
}

/// Puts a dot on a level's picture for each entity that matters to play.
fn mark_entities(image: &mut RgbaImage, level: &Level) {
    let scale = f64::from(image.width()) / f64::from(level.size().width.max(1));
    let radius = (scale * 0.45).max(1.0);
    let dots = level.entities.len() as f64 * (2.0 * radius).powi(2);
    let is_crowded = dots > f64::from(image.width() * image.height()) / 8.0;
    for entity in level.entities.values() {
        let colour = match &**entity.type_name() {
            "Start" | "Exit" | "Checkpoint" => super::theme::GOOD,
            "Light" | "Prop" => continue,
            // So many dots would hide the terrain.
            _ if is_crowded => continue,
            "Monster" => super::theme::ERROR,
            "Crystal" => super::theme::PATH,
            _ => super::theme::WARNING,
        };
        let Some(Point { x, y }) = entity.position() else { continue };
        let span = |at: f64, side: u32| {
            let middle = (at + 0.5) * scale;
            (middle - radius).round() as u32..((middle + radius).round() as u32).min(side)
        };
        for y in span(y, image.height()) {
            span(x, image.width()).for_each(|x| image.put_pixel(x, y, image::Rgba(colour.to_array())));
        }
    }
}
