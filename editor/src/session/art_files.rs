//! Bringing the designer's own art and types into the game: tilesets, themes, props, stamps and entity types.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use ledge_format::{
    Edit, LevelSettings, Name, Size,
    art::{Animation, Frame, Stack, Tile, TileImage, Tileset},
    entity::CustomType,
    limits,
    schema::Table,
    text::{read_record, write_record},
};
use ledge_project::{Asset, Assets, FileError, Picture, read_text};
use ledge_render::theme::{Layout, Theme};

use super::{Dialog, Editor, Shelf, file_edit::FileEdit};
use crate::{names, tools::Pattern};

/// Not `.ron`, so that a stamp beside levels is never taken for one.
pub(super) const STAMP_ENDING: &str = ".stamp";

pub(crate) fn stamp_asset(name: &str) -> String {
    format!("stamps/{name}{STAMP_ENDING}")
}

/// What images are to become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A tileset: one sheet, or a tile from each image.
    Tileset,
    /// A terrain theme, from an autotile sheet.
    Theme,
    /// Free-standing pictures.
    Props,
}

/// An image that is to be brought in.
pub struct Source {
    /// Where it lies.
    pub path: PathBuf,
    /// What it shows.
    pub picture: Arc<Picture>,
    bytes: Vec<u8>,
}

/// Images on their way into the game, and the designer's choices about them.
pub struct Import {
    /// At least one.
    pub sources: Vec<Source>,
    /// What they become.
    pub purpose: Purpose,
    /// The name of the tileset or theme.
    pub name: String,
    /// How a sheet is cut.
    pub tileset: Tileset,
    /// Which tile lies where on an autotile sheet.
    pub layout: Layout,
    /// Whether a theme's pixels stay hard squares.
    pub pixelated: bool,
}

impl Source {
    fn read(path: PathBuf) -> Result<Self, FileError> {
        let cannot_read = |error| FileError::new(&path, format!("cannot read it: {error}"));
        let file = fs::metadata(&path).map_err(cannot_read)?;
        if !file.is_file() || file.len() > limits::FILE_BYTES {
            return Err(FileError::new(&path, "this is not a PNG image that Ledge can take"));
        }
        let bytes = fs::read(&path).map_err(cannot_read)?;
        let picture = Picture::decode(&bytes).map_err(|fault| FileError::new(&path, fault))?;
        Ok(Self { picture: Arc::new(picture), bytes, path })
    }

    /// Gives it a name among the assets, copying it to `wanted` unless it lies among them already.
    fn place(&self, wanted: &str, assets: &Path, edit: &mut FileEdit) -> Result<Name, FileError> {
        if let Ok(own) = super::loading::spelled_out(&self.path).strip_prefix(assets) {
            return Ok(own.to_string_lossy().replace('\\', "/").into());
        }
        let file = |stem: &str| assets.join(format!("{stem}.png"));
        let stem = names::unused(wanted, "-", |stem| file(stem).exists() || edit.touches(&file(stem)));
        edit.create(file(&stem), &self.bytes).map(|()| format!("{stem}.png").into())
    }
}

/// A first guess at how a sheet is cut, from a size in its name or else from the sizes that divide it.
fn guess_cut(source: &Source) -> Tileset {
    let (sheet, name) = (source.picture.size(), names::stem(&source.path));
    let named = name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    let named = named.filter(|side| (8..=256).contains(side) && side % 8 == 0).collect::<Vec<i32>>();
    let usual = if sheet.width.max(sheet.height) >= 640 { [64, 32, 16, 8] } else { [16, 32, 24, 8] };
    let fits = |(side, margin, spacing): &(i32, i32, i32)| {
        [sheet.width, sheet.height].iter().all(|length| (length - 2 * margin + spacing) % (side + spacing) == 0)
    };
    let cuts = |sides: Vec<i32>| {
        [(0, 0), (1, 2), (0, 1), (1, 1), (0, 2)]
            .into_iter()
            .flat_map(move |(margin, spacing)| sides.clone().into_iter().map(move |side| (side, margin, spacing)))
    };
    let (side, margin, spacing) = cuts(named).chain(cuts(usual.into())).find(fits).unwrap_or((16, 0, 0));
    Tileset { tile_size: Size::new(side, side), margin: margin as u32, spacing: spacing as u32, ..Tileset::default() }
}

impl Import {
    /// Why it cannot be done as it stands, if it cannot.
    pub fn obstacle(&self, assets: &Assets) -> Option<String> {
        let (sheet, name) = (self.sources[0].picture.size(), names::slug(&self.name));
        match self.purpose {
            Purpose::Tileset if assets.exists(&Tileset::asset_name(&name)) => {
                Some(format!("There is a tileset “{name}” already."))
            }
            Purpose::Tileset if self.sources.len() == 1 && self.tileset.tiles_on(sheet).cells() == 0 => {
                Some("No tile of that size fits on the sheet.".into())
            }
            Purpose::Theme if assets.exists(&Theme::asset_name(&name, "theme.ron")) => {
                Some(format!("There is a theme “{name}” already."))
            }
            Purpose::Theme if !self.layout.fits(sheet) => {
                let Size { width, height } = self.layout.tiles();
                Some(format!(
                    "{} × {} pixels do not divide into {width} × {height} square tiles.",
                    sheet.width, sheet.height
                ))
            }
            _ => None,
        }
    }

    /// Plans its files, and returns the name of the tileset, the theme or the first prop.
    fn plan(self, assets: &Path, edit: &mut FileEdit) -> Result<Name, FileError> {
        let name = names::slug(&self.name);
        let mut place_all = |folder: &str| -> Result<Vec<_>, _> {
            let wanted = |source: &Source| format!("{folder}/{}", names::slug(&names::stem(&source.path)));
            self.sources.iter().map(|source| source.place(&wanted(source), assets, edit)).collect()
        };
        match (self.purpose, &self.sources[..]) {
            (Purpose::Props, _) => return Ok(place_all("props")?.remove(0)),
            (Purpose::Tileset, sources) => {
                let mut tileset = self.tileset.clone();
                if let [sheet] = sources {
                    tileset.image = Some(sheet.place(&format!("tilesets/{name}"), assets, edit)?);
                } else {
                    let images = place_all(&format!("tilesets/{name}"))?;
                    tileset.images = (0..).zip(images).map(|(tile, image)| TileImage { tile, image }).collect();
                }
                edit.create(assets.join(Tileset::asset_name(&name)), write_record(&tileset, "").as_bytes())?;
            }
            (Purpose::Theme, sources) => {
                let text = Theme::from_sheet("solid-sheet.png".into(), self.layout, self.pixelated).to_text("");
                edit.create(assets.join(Theme::asset_name(&name, "solid-sheet.png")), &sources[0].bytes)?;
                edit.create(assets.join(Theme::asset_name(&name, "theme.ron")), text.as_bytes())?;
            }
        }
        Ok(name.into())
    }
}

impl Editor {
    fn assets_folder(&self) -> PathBuf {
        self.game().assets.folder().map_or_else(|| self.game().project.assets_folder(), Path::to_owned)
    }

    /// Reads images, and asks what to make of them.
    pub(super) fn read_images(&mut self, mut files: Vec<PathBuf>, purpose: Purpose) {
        files.sort_by(|a, b| alphanumeric_sort::compare_str(a.to_string_lossy(), b.to_string_lossy()));
        let read = move || files.into_iter().map(Source::read).collect::<Result<Vec<_>, _>>();
        self.workers.on_disk(read, move |editor, sources| {
            let sources = match sources {
                Ok(sources) => sources,
                Err(error) => return editor.show(Dialog::Failure("The image cannot be read", error.to_string())),
            };
            let (first, sheet) = (&sources[0], sources[0].picture.size());
            let layout = Layout::ALL.into_iter().find(|layout| layout.fits(sheet)).unwrap_or(Layout::ALL[0]);
            let (named_after, tileset) = if sources.len() == 1 {
                (first.path.as_path(), guess_cut(first))
            } else {
                let sides = sources.iter().map(|source| source.picture.size()).map(|size| size.width.min(size.height));
                let side = sides.min().unwrap_or(16).max(8);
                (
                    first.path.parent().unwrap_or(&first.path),
                    Tileset { tile_size: Size::new(side, side), ..Tileset::default() },
                )
            };
            let (name, pixelated) = (names::slug(&names::stem(named_after)), sheet.width / layout.tiles().width < 48);
            editor.show(Dialog::Import(Box::new(Import { sources, purpose, name, tileset, layout, pixelated })));
        });
    }

    /// Copies images into the game, and gets ready to use them.
    pub fn import(&mut self, import: Import) {
        let (assets, purpose, id) = (self.assets_folder(), import.purpose, self.tab().id);
        let label = match purpose {
            Purpose::Tileset => format!("Add tileset “{}”", import.name),
            Purpose::Theme => format!("Make theme “{}”", import.name),
            Purpose::Props => "Add props".into(),
        };
        self.change_files(
            label,
            move |edit| import.plan(&assets, edit),
            move |editor, name| match purpose {
                Purpose::Tileset => {
                    editor.toolbox.kit.ink.tiles = Pattern::single(Stack::default());
                    (editor.tileset, editor.shelf) = (Some(name), Shelf::Tiles);
                }
                Purpose::Props => {
                    editor.shelf = Shelf::Build;
                    editor.pick_prop(name);
                }
                Purpose::Theme => {
                    editor.input(crate::tools::Input::Abort);
                    let Some(tab) = editor.find_tab(id).filter(|tab| tab.is_open()) else { return };
                    let settings = LevelSettings { theme: name, ..tab.document.level().settings.clone() };
                    tab.document.apply("Change theme", &Edit::Settings(settings));
                }
            },
        );
    }

    /// Asks for new settings for the tileset that the palette shows.
    pub fn edit_tileset(&mut self) {
        let Some(name) = self.tileset() else { return };
        match self.game().assets.get::<Tileset>(&Tileset::asset_name(&name)) {
            Some(tileset) => self.show(Dialog::Tileset(name, Box::new((*tileset).clone()))),
            None => self.warn(format!("The tileset “{name}” cannot be read: see the problems")),
        }
    }

    /// Changes a tileset's file, keeping its comments.
    pub fn change_tileset(&mut self, label: String, name: &str, change: impl FnOnce(&mut Tileset) + Send + 'static) {
        let file = self.assets_folder().join(Tileset::asset_name(name));
        let plan = move |edit: &mut FileEdit| {
            let old = read_text(&file)?;
            let mut tileset = read_record(&old).map_err(|error| FileError::in_text(&file, error))?;
            change(&mut tileset);
            edit.write(file, write_record(&tileset, &old).as_bytes())
        };
        self.change_files(label, plan, |_, ()| {});
    }

    /// Makes the first picked tile show all the picked tiles in turn, and picks it.
    pub fn animate_picked_tiles(&mut self) {
        let picked: Vec<Tile> = self.picked_tiles().into_iter().cloned().collect();
        let Some(first) = picked.first().cloned() else { return };
        let of_its_set = picked.iter().filter(|tile| tile.tileset == first.tileset);
        let frames = of_its_set.map(|tile| Frame { tile: tile.index, ..Frame::default() }).collect();
        let animation = Animation { tile: first.index, frames };
        self.change_tileset(format!("Animate tile {}", first.index), &first.tileset, move |tileset| {
            tileset.animations.retain(|other| other.tile != animation.tile);
            tileset.animations.push(animation);
        });
        self.tell("The first tile is now animated. It moves while the preview plays");
        self.pick_tiles(Pattern::single(first.into()));
    }

    /// Keeps the selection as a stamp of the game's.
    pub fn keep_stamp(&mut self, name: &str) {
        let Some((fragment, _)) = self.tab().document.copy() else { return };
        let (name, game) = (names::slug(name), self.game().game.clone());
        let file = self.assets_folder().join(stamp_asset(&name));
        let plan = move |edit: &mut FileEdit| edit.create(file, fragment.to_text(&game).as_bytes());
        self.change_files(format!("Keep stamp “{name}”"), plan, |editor, ()| editor.shelf = Shelf::Stamps);
    }

    /// Deletes a stamp's file.
    pub fn delete_stamp(&mut self, name: &str) {
        let file = self.assets_folder().join(stamp_asset(name));
        self.change_files(format!("Delete stamp “{name}”"), move |edit| edit.delete(file), |_, ()| {});
    }

    /// Gives the game other entity types, in its `game.ron`.
    pub fn declare_entity_types(&mut self, types: Table<CustomType>) {
        let project = self.game().project.clone();
        let plan = move |edit: &mut FileEdit| edit.change_game(&project, |game| game.entity_types = types);
        self.change_files("Change entity types".into(), plan, |editor, ()| editor.shelf = Shelf::Build);
    }
}
