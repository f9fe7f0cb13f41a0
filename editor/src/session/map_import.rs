//! Importing a map: its plan and preview are worked out again, on a worker, whenever the designer changes a choice.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use image::RgbaImage;
use ledge_convert::{Choices, Destination, Disk, Guess, Import, Placement, Role, Sheet, Source};
use ledge_format::{Game, Level, Point};
use ledge_project::{FileError, Project, sample};
use ledge_render::Thumbnails;

use super::{
    Derived, Dialog, Editor,
    converting::{Converting, Job},
};
use crate::names;

/// The pixels along the longer side of a preview.
const PREVIEW_SIDE: u32 = 1024;
/// More entities than this would bury a preview.
const MOST_MARKED: usize = 2000;

/// All that the designer has said about an import.
#[derive(Clone, PartialEq)]
pub struct ImportOrder {
    /// Whether it makes a game, rather than joining the open one.
    pub is_new_game: bool,
    /// That game's folder, as typed.
    pub folder: String,
    /// Whether it replaces levels and assets of the same names.
    pub replace: bool,
    /// The image of a table of numbers, as typed.
    pub sheet: String,
    /// The pixels along one of its tiles.
    pub tile_pixels: u32,
    /// Each change to a guess, in order.
    pub changes: Vec<(Guess, Option<Role>)>,
    /// The place of the level that the preview shows.
    pub shown: usize,
}

/// What an order comes to.
pub struct Planned {
    /// What would be written.
    pub import: Arc<Import>,
    /// The shown level's art.
    pub art: RgbaImage,
    /// Its terrain's materials, in the same frame.
    pub marks: RgbaImage,
    /// Its entities that have a meaning: where each one's middle is, as shares of the picture, and its type.
    pub entities: Vec<(Point, ledge_format::Name)>,
}

/// The map as it was read for one image and one game.
type Read = (Option<Sheet>, bool, Arc<OnceLock<Result<Source, FileError>>>);

/// A map on its way into a game. Dropping it cancels the work.
pub struct MapImport {
    /// The map's file.
    pub file: PathBuf,
    /// What has been said so far.
    pub order: ImportOrder,
    /// The game that is open, if a map can join it.
    pub open_game: Option<Project>,
    /// How far the work has come.
    pub job: Job,
    /// Whether it is to be written as soon as its plan has caught up with the order.
    pub is_accepted: bool,
    /// The pictures of the plan that was last shown.
    pub textures: Option<(Arc<Planned>, [egui::TextureHandle; 2])>,
    read: Option<Read>,
    plan: Derived<ImportOrder, (ImportOrder, Result<Arc<Planned>, FileError>)>,
}

impl MapImport {
    /// Whether the map is a table of numbers, which names no image.
    pub fn is_table(&self) -> bool {
        ["csv", "tsv"].iter().any(|ending| names::has_ending(&self.file, ending))
    }

    /// The folder that it goes into.
    pub fn root(&self) -> PathBuf {
        let open = self.open_game.as_ref().filter(|_| !self.order.is_new_game);
        open.map_or_else(|| names::typed_path(&self.order.folder), |project| project.root().to_owned())
    }

    /// The latest plan, and whether it is that of the order as it stands.
    pub fn plan(&mut self, ctx: &egui::Context) -> Option<(Result<Arc<Planned>, FileError>, bool)> {
        let image = Some(names::typed_path(&self.order.sheet)).filter(|_| !self.order.sheet.trim().is_empty());
        let sheet = image.map(|image| Sheet { image, tile_pixels: self.order.tile_pixels });
        self.read.take_if(|(other, is_new_game, _)| *other != sheet || *is_new_game != self.order.is_new_game);
        let read = self.read.get_or_insert_with(|| (sheet.clone(), self.order.is_new_game, Arc::default())).2.clone();
        let prepare = {
            let (file, root, order, progress) = (self.file.clone(), self.root(), &self.order, self.job.progress());
            move || {
                let order = order.clone();
                move || {
                    let plan = || {
                        let destination = Destination::open(&root)?;
                        let source = read
                            .get_or_init(|| Source::read(&file, sheet.as_ref(), &destination.game, &Disk, &progress));
                        let mut choices: Choices = destination.choices()?;
                        order.changes.iter().for_each(|(guess, role)| choices.set(guess, *role));
                        let (source, placement) =
                            (source.as_ref().map_err(Clone::clone)?, Placement { replace: order.replace });
                        let mut import = Import::plan(source, &choices, &destination, &placement, &Disk, &progress)?;
                        import.keep_choices(&choices)?;
                        Ok(Arc::new(preview(import, order.shown)))
                    };
                    let planned = plan();
                    (order, planned)
                }
            }
        };
        self.plan.get(ctx, self.order.clone(), prepare).map(|(order, planned)| (planned.clone(), *order == self.order))
    }
}

fn preview(import: Import, shown: usize) -> Planned {
    let (level, game) = (&import.levels[shown.min(import.levels.len() - 1)].level, &import.game);
    let art = Thumbnails::new(import.assets()).level(level, game, PREVIEW_SIDE);
    let size = level.size();
    let meant = level.entities.values().filter(|entity| &**entity.type_name() != "Prop");
    let marked = meant.filter_map(|entity| {
        let (at, extent) = (entity.position()?, entity.extent(game));
        let middle = Point::new(
            (at.x + extent.x / 2.0) / f64::from(size.width),
            (at.y + extent.y / 2.0) / f64::from(size.height),
        );
        Some((middle, entity.type_name().clone()))
    });
    let (marks, entities) = (terrain_marks(level, game, art.dimensions()), marked.take(MOST_MARKED).collect());
    Planned { import: Arc::new(import), art, marks, entities }
}

fn terrain_marks(level: &Level, game: &Game, (width, height): (u32, u32)) -> RgbaImage {
    const SIDE: u32 = 16;
    let mut marks = vec![RgbaImage::new(SIDE, SIDE); 128];
    for material in game.all_materials().iter().filter(|material| material.family.is_some()) {
        marks[usize::from(material.glyph.byte())] = ledge_convert::material_mark(material, SIDE);
    }
    let along = |pixel: u32, pixels: u32, tiles: i32| (f64::from(pixel) + 0.5) / f64::from(pixels) * f64::from(tiles);
    RgbaImage::from_fn(width, height, |x, y| {
        let at = Point::new(along(x, width, level.size().width), along(y, height, level.size().height));
        let within = |tiles: f64| (tiles.fract() * f64::from(SIDE)) as u32;
        marks[usize::from(level.terrain.get(at.cell()).unwrap_or_default().byte())][(within(at.x), within(at.y))]
    })
}

impl Editor {
    /// Shows what importing a map would give, and asks whether to.
    pub fn ask_to_import(&mut self, file: &Path) {
        self.save_tuning();
        let open = self.game();
        // The sample's look would not suit the map, and is seldom where a designer wants it.
        let is_sample = Game::parse(sample::GAME_TEXT).is_ok_and(|sample| sample == *open.game);
        let home = std::env::home_dir().unwrap_or_default();
        let folder = names::unused(&names::slug(&names::stem(file)), "-", |name| home.join(name).exists());
        let order = ImportOrder {
            is_new_game: is_sample || !open.project.is_game(),
            folder: home.join(folder).display().to_string(),
            replace: false,
            sheet: String::new(),
            tile_pixels: 16,
            changes: Vec::new(),
            shown: 0,
        };
        let open_game = Some(open.project.clone()).filter(Project::is_game);
        let import = MapImport {
            file: file.to_owned(),
            order,
            open_game,
            job: Job::default(),
            is_accepted: false,
            textures: None,
            read: None,
            plan: Derived::default(),
        };
        self.show(Dialog::Converting(Converting::Import(Box::new(import))));
    }

    /// The import whose dialog is in front.
    pub fn map_import(&mut self) -> Option<&mut MapImport> {
        match self.dialogs.last_mut()? {
            Dialog::Converting(Converting::Import(import)) => Some(import),
            _ => None,
        }
    }

    /// Writes an import, and opens the level at that place in it.
    pub fn install(&mut self, import: Arc<Import>, shown: usize) {
        let progress = self.show_job("Importing");
        let (written, awaited) = (import.clone(), progress.clone());
        self.workers.on_disk(
            move || written.install(&progress),
            move |editor, outcome| match (editor.end_job(&awaited), outcome) {
                (_, Ok(())) => editor.open_import(&import, shown),
                (true, Err(error)) => editor.show(Dialog::Failure("The map was not imported", error.to_string())),
                (false, Err(_)) => {}
            },
        );
    }

    fn open_import(&mut self, import: &Import, shown: usize) {
        let Some(level) = import.levels.get(shown).or(import.levels.first()) else { return };
        let file = super::loading::spelled_out(&level.path);
        let index = self.open_game(Self::project_of(&file));
        let written = import.files.iter().map(|(path, _)| path).chain(import.levels.iter().map(|level| &level.path));
        let changes: Vec<_> = written.map(|path| super::loading::spelled_out(path)).collect();
        // The level may use materials and types that the game has only just gained.
        self.adopt_game(index, Ok(import.game.clone()));
        self.files_changed(index, &changes);
        self.open(&file);
        self.tell(format!("Imported {}", ledge_format::text::counted(import.levels.len(), "level")));
    }
}
