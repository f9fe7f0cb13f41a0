//! Loading the tools from the palette and the clipboard, and what the side panels then show.

use ledge_format::{
    Entity, Glyph, Name, Pair,
    art::{Stack, Tile},
    edit::Surface,
    entity::Prop,
};
use ledge_project::Picture;

use super::{Editor, Task};
use crate::{
    document::Progress,
    tools::{Held, Input, Pattern, ToolKind},
};

/// A page of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    /// Terrain, entities and props.
    Build,
    /// Tilesets.
    Tiles,
    /// Stamps.
    Stamps,
}

/// A page of the inspector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inspected {
    /// The selected entities.
    Selection,
    /// The active layer.
    Layer,
    /// The level.
    Level,
}

/// The built-in props have this many pixels to a tile. In a game that states no other number, a small image has 16.
const PROP_PIXELS: f64 = 64.0;

impl Editor {
    fn take_painting_tool(&mut self) {
        self.input(Input::Abort);
        if !self.toolbox.kit.tool.paints() {
            self.toolbox.kit.tool = ToolKind::Brush;
        }
    }

    /// Makes a grid the active one, and turns the side panels to it.
    pub fn activate_surface(&mut self, surface: Surface) {
        self.document().activate(surface);
        (self.shelf, self.inspected) = match surface {
            Surface::Terrain => (Shelf::Build, Inspected::Level),
            Surface::Layer(_) => (Shelf::Tiles, Inspected::Layer),
        };
        let own = self.tab().document.active_layer().and_then(|(_, layer)| layer.settings.tileset.clone());
        self.tileset = own.or(self.tileset.take());
    }

    /// Gets ready to paint terrain.
    pub fn pick_terrain(&mut self, glyph: Glyph) {
        self.take_painting_tool();
        self.toolbox.kit.ink.terrain = Pattern::single(glyph);
        (self.toolbox.kit.ink.scatters, self.toolbox.kit.ink.keeps_form) = (false, false);
        self.document().activate(Surface::Terrain);
    }

    /// Gets ready to paint tiles, on an art layer, which is added if the level has none.
    pub fn pick_tiles(&mut self, tiles: Pattern<Stack>) {
        self.take_painting_tool();
        self.toolbox.kit.ink.tiles = tiles;
        let document = self.document();
        if document.level().layers.is_empty() {
            document.add_layer();
        } else if document.active_layer().is_none() {
            let open = document.open_surfaces().into_iter().rfind(|surface| *surface != Surface::Terrain);
            document.activate(open.unwrap_or(Surface::Layer(0)));
        }
    }

    /// The distinct tiles that the brush holds, row by row.
    pub fn picked_tiles(&self) -> Vec<&Tile> {
        let mut tiles: Vec<_> = self.toolbox.kit.ink.tiles.cells().iter().flat_map(Stack::tiles).collect();
        tiles.dedup();
        tiles
    }

    /// The names of the game's tilesets.
    pub fn tilesets(&self) -> Vec<String> {
        self.game().files_in("tilesets", ".ron")
    }

    /// The tileset that the palette shows.
    pub fn tileset(&self) -> Option<Name> {
        let all = self.tilesets();
        self.tileset
            .clone()
            .filter(|name| all.iter().any(|other| **other == **name))
            .or(all.first().map(|name| name.as_str().into()))
    }

    /// Gets ready to place an entity.
    pub fn pick_entity(&mut self, entity: Entity) {
        self.input(Input::Abort);
        (self.toolbox.kit.tool, self.toolbox.kit.placing) = (ToolKind::Place, Some(entity));
    }

    /// Gets ready to place an image of the game's as a prop.
    pub fn pick_prop(&mut self, image: Name) {
        let assets = self.game().assets.clone();
        self.workers.on_disk(
            move || (assets.get::<Picture>(&image).map(|picture| picture.size()), assets.is_own(&image), image),
            |editor, (pixels, is_own, image)| {
                let stated = f64::from(editor.game().game.look.pixels_per_tile);
                let size = pixels.map_or(Pair::new(1.0, 1.0), |pixels| {
                    let guessed = if pixels.width.max(pixels.height) < 48 { 16.0 } else { PROP_PIXELS };
                    let to_a_tile = if is_own && stated != PROP_PIXELS { stated } else { guessed };
                    Pair::new(f64::from(pixels.width) / to_a_tile, f64::from(pixels.height) / to_a_tile)
                });
                editor.pick_entity(Prop { image, size, ..Prop::default() }.into());
            },
        );
    }

    /// Takes text from the clipboard in hand, to lay it down with a click.
    pub fn paste(&mut self, text: String) {
        self.hold(None, move || Some(text));
    }

    /// The names of the game's stamps.
    pub fn stamps(&self) -> Vec<String> {
        self.game().files_in("stamps", super::art_files::STAMP_ENDING)
    }

    /// Takes a stamp in hand.
    pub fn pick_stamp(&mut self, name: &str) {
        let (assets, asset) = (self.game().assets.clone(), super::art_files::stamp_asset(name));
        self.hold(Some(name.to_owned()), move || assets.get::<String>(&asset).map(|text| text.to_string()));
    }

    fn hold(&mut self, name: Option<String>, text: impl FnOnce() -> Option<String> + Send + 'static) {
        let game = self.game().game.clone();
        self.workers.chore(
            Task::new(if name.is_some() { "Reading the stamp" } else { "Reading the clipboard" }, Progress::default()),
            move |_| crate::materials::read_pasted(&text().unwrap_or_default(), &game),
            move |editor, read| match read {
                Ok((fragment, lacking)) => {
                    if !lacking.is_empty() {
                        let names = Vec::from_iter(lacking).join("”, “");
                        editor
                            .warn(format!("This game has no material “{names}”, so built-in terrain stands in for it"));
                    }
                    editor.input(Input::Abort);
                    (editor.toolbox.kit.tool, editor.toolbox.kit.held) =
                        (ToolKind::Stamp, Some(Held { fragment, name }));
                }
                Err(error) => {
                    let source = name.map_or("The clipboard".into(), |name| format!("The stamp “{name}”"));
                    editor.warn(format!("{source} is not a piece of a level: {error}"));
                }
            },
        );
    }
}
