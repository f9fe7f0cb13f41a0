//! Bringing the designer's own images into the game, as tilesets, themes or props.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::{ImageFormat, RgbaImage, imageops};
use ledge_format::{
    Edit, LevelSettings, Name, Size,
    art::{Stack, TileImage, Tileset},
    text::write_record,
};
use ledge_project::{Asset, Assets, FileError, Picture};
use ledge_render::theme::{Layout, Theme};

use super::{Dialog, Editor, FileKind, Shelf, dressing::OwnFile, file_edit::FileEdit};
use crate::{names, tools::Pattern};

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
    pub(super) file: OwnFile,
    /// What it shows.
    pub picture: Arc<Picture>,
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
    pub(super) fn read(path: PathBuf) -> Result<Self, FileError> {
        let file = OwnFile::read(path, FileKind::Image)?;
        let picture = Picture::decode(&file.bytes).map_err(|fault| FileError::new(&file.path, fault))?;
        Ok(Self { picture: Arc::new(picture), file })
    }

    /// Where it lies.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// A block of tiles as a sheet of its own, with no gaps.
    fn cut_out(block: &Pattern<Stack>, assets: &Assets) -> Option<Self> {
        let name = &block.cells().iter().flat_map(Stack::tiles).next()?.tileset;
        let tileset = assets.get::<Tileset>(&Tileset::asset_name(name))?;
        let sheet = assets.get::<Picture>(tileset.image.as_ref()?)?;
        let (width, height) = (tileset.tile_size.width as u32, tileset.tile_size.height as u32);
        let across = block.size().width as u32;
        let mut cut = RgbaImage::new(across * width, block.size().height as u32 * height);
        for (nth, stack) in (0..).zip(block.cells()) {
            for tile in stack.tiles() {
                let [x, y] = tileset.corner_on(sheet.size(), tile.index).filter(|_| tile.tileset == *name)?;
                let picture = imageops::crop_imm(&sheet.0, x, y, width, height);
                imageops::overlay(&mut cut, &*picture, (nth % across * width).into(), (nth / across * height).into());
            }
        }
        let Picture(cut) = Picture(cut).without(tileset.transparent);
        let mut bytes = Vec::new();
        cut.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png).ok()?;
        let file = OwnFile { path: format!("{name}.png").into(), ending: "png", bytes };
        Some(Self { file, picture: Arc::new(Picture(cut)) })
    }
}

/// A first guess at how a sheet is cut, from a size in its name or else from the sizes that divide it.
fn guess_cut(source: &Source) -> Tileset {
    let (sheet, name) = (source.picture.size(), names::stem(source.path()));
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
    fn plan(self, (assets, root): (&Assets, &Path), edit: &mut FileEdit) -> Result<Name, FileError> {
        let name = names::slug(&self.name);
        let mut place_all = |folder: &str| -> Result<Vec<_>, _> {
            self.sources.iter().map(|source| source.file.place(folder, (assets, root), edit)).collect()
        };
        match (self.purpose, &self.sources[..]) {
            (Purpose::Props, _) => return Ok(place_all("props")?.remove(0)),
            (Purpose::Tileset, sources) => {
                let mut tileset = self.tileset.clone();
                if let [sheet] = sources {
                    tileset.image = Some(sheet.file.place_as(&format!("tilesets/{name}"), (assets, root), edit)?);
                } else {
                    let images = place_all(&format!("tilesets/{name}"))?;
                    tileset.images = (0..).zip(images).map(|(tile, image)| TileImage { tile, image }).collect();
                }
                edit.create(root.join(Tileset::asset_name(&name)), write_record(&tileset, "").as_bytes())?;
            }
            (Purpose::Theme, sources) => {
                let sheet = format!("solid-sheet.{}", sources[0].file.ending);
                let text = Theme::from_sheet(sheet.as_str().into(), self.layout, self.pixelated).to_text("");
                edit.create(root.join(Theme::asset_name(&name, &sheet)), &sources[0].file.bytes)?;
                edit.create(root.join(Theme::asset_name(&name, "theme.ron")), text.as_bytes())?;
            }
        }
        Ok(name.into())
    }
}

impl Editor {
    /// Reads images, and asks what to make of them. With no `purpose`, the likeliest one is offered.
    pub(super) fn read_images(&mut self, mut files: Vec<PathBuf>, purpose: Option<Purpose>) {
        names::sort_naturally(&mut files);
        self.offer_import(purpose, move || files.into_iter().map(Source::read).collect());
    }

    /// Asks what theme to make of the picked block of tiles, wherever on its sheet it lies.
    pub fn theme_from_picked_tiles(&mut self) {
        let (block, assets) = (self.toolbox.kit.ink.tiles.clone(), self.game().assets.clone());
        self.offer_import(Some(Purpose::Theme), move || {
            let fault = || FileError::new(Path::new("tilesets"), "the picked tiles are not all from one sheet");
            Source::cut_out(&block, &assets).map(|source| vec![source]).ok_or_else(fault)
        });
    }

    fn offer_import(
        &mut self,
        purpose: Option<Purpose>,
        read: impl FnOnce() -> Result<Vec<Source>, FileError> + Send + 'static,
    ) {
        self.workers.on_disk(read, move |editor, sources| {
            let sources = match sources {
                Ok(sources) => sources,
                Err(error) => return editor.show(Dialog::Failure("The image cannot be read", error.to_string())),
            };
            let (first, sheet) = (&sources[0], sources[0].picture.size());
            let layout = Layout::ALL.into_iter().filter(|layout| layout.fits(sheet)).min_by_key(|layout| {
                // A square sheet may fit two layouts. Tiles tend to be a power of two wide.
                !(sheet.width / layout.tiles().width).cast_unsigned().is_power_of_two()
            });
            let layout = layout.unwrap_or(Layout::ALL[0]);
            let (named_after, tileset) = if sources.len() == 1 {
                (first.path(), guess_cut(first))
            } else {
                let sides = sources.iter().map(|source| source.picture.size()).map(|size| size.width.min(size.height));
                let mut sides: Vec<_> = sides.collect();
                sides.sort_unstable();
                // Images of one size are tiles of that size. Others were drawn for a grid that most of them fit.
                let usual = sides[sides.len() / 2];
                let side = if sides.first() == sides.last() {
                    usual
                } else {
                    usual.cast_unsigned().next_power_of_two().cast_signed()
                };
                (
                    first.path().parent().unwrap_or(first.path()),
                    Tileset { tile_size: Size::new(side, side), ..Tileset::default() },
                )
            };
            let (name, pixelated) = (names::slug(&names::stem(named_after)), sheet.width / layout.tiles().width < 48);
            let (tiles, tile) = (tileset.tiles_on(sheet), tileset.tile_size);
            let is_sheet = tiles.cells() > 3
                && (tileset.spacing > 0 || (sheet.width % tile.width, sheet.height % tile.height) == (0, 0));
            let purpose =
                purpose.unwrap_or(if is_sheet || sources.len() > 1 { Purpose::Tileset } else { Purpose::Props });
            editor.show(Dialog::Import(Box::new(Import { sources, purpose, name, tileset, layout, pixelated })));
        });
    }

    /// Copies images into the game, and gets ready to use them.
    pub fn import(&mut self, import: Import) {
        let (assets, root) = (self.game().assets.clone(), self.assets_folder());
        let (purpose, id) = (import.purpose, self.tab().id);
        let label = match purpose {
            Purpose::Tileset => format!("Add tileset “{}”", import.name),
            Purpose::Theme => format!("Make theme “{}”", import.name),
            Purpose::Props => "Add props".into(),
        };
        self.change_files(
            label,
            move |edit| import.plan((&assets, &root), edit),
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
}
