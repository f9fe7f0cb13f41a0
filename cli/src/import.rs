//! `ledge import`.

use std::path::PathBuf;

use ledge_convert::{Choices, Destination, Disk, Import, Placement, Progress, Sheet, Source};
use serde::Serialize;

use crate::output::{Answer, Output, counted, say};

#[derive(clap::Args)]
pub struct Arguments {
    /// A Tiled map (.tmx, .tmj, .json), an LDtk project, a CSV grid, a drawing in glyphs or a sectioned text
    file: PathBuf,
    /// The game's folder, which is made if it is missing
    #[arg(short, long, value_name = "GAME")]
    out: PathBuf,
    /// What things mean, in place of the guesses [default: the game's import.ron]
    #[arg(long, value_name = "FILE")]
    choices: Option<PathBuf>,
    /// Write every guess into the game's import.ron, to change there
    #[arg(long)]
    save_choices: bool,
    /// Replace levels and assets of the same names, rather than choosing other names
    #[arg(long)]
    replace: bool,
    /// Report the guesses, and write nothing
    #[arg(long, conflicts_with = "save_choices")]
    dry_run: bool,
    /// The image whose tiles a CSV grid numbers
    #[arg(long, value_name = "IMAGE")]
    tileset: Option<PathBuf>,
    /// Pixels along one tile of that image
    #[arg(long, value_name = "PX", default_value_t = 16, requires = "tileset", value_parser = clap::value_parser!(u32).range(1..=8192))]
    tile_size: u32,
}

#[derive(Serialize)]
struct Report<'a> {
    level: String,
    source_level: &'a str,
    objects: usize,
    guesses: &'a [GuessReport<'a>],
    notes: &'a [String],
}

#[derive(Serialize)]
struct GuessReport<'a> {
    about: &'static str,
    name: &'a str,
    role: String,
    reason: &'a str,
    chosen: bool,
    count: u64,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Answer> {
    let (destination, progress) = (Destination::open(&arguments.out)?, Progress::default());
    let choices = match &arguments.choices {
        Some(file) => ledge_project::load(file, Choices::parse)?,
        None => destination.choices()?,
    };
    let sheet = arguments.tileset.clone().map(|image| Sheet { image, tile_pixels: arguments.tile_size });
    let source = Source::read(&arguments.file, sheet.as_ref(), &destination.game, &Disk, &progress)?;
    let placement = Placement { replace: arguments.replace };
    let mut import = Import::plan(&source, &choices, &destination, &placement, &Disk, &progress)?;
    drop(source);
    if arguments.save_choices {
        let mut kept = destination.choices()?;
        import.guesses.iter().for_each(|guess| kept.set(guess, Some(guess.role())));
        import.keep_choices(&kept)?;
    }
    if !arguments.dry_run {
        import.install(&progress)?;
    }

    import.guesses.iter().for_each(|guess| say(format_args!("guess: {guess}")));
    import.notes.iter().for_each(|note| say(format_args!("note: {note}")));
    let guesses = import.guesses.iter().map(|guess| GuessReport {
        about: guess.subject.field_name(),
        name: &guess.name,
        role: format!("{:?}", guess.role()),
        reason: &guess.reason,
        chosen: guess.chosen.is_some(),
        count: guess.count,
    });
    let (guesses, done) = (guesses.collect::<Vec<_>>(), if arguments.dry_run { "would write" } else { "wrote" });
    for level in &import.levels {
        let (path, source_level, objects) = (level.path.display().to_string(), &level.source_level, level.objects);
        say(format_args!("{done} {path}, from {source_level:?} with {}", counted(objects, "object")));
        output.result_if_json(&Report {
            level: path,
            source_level,
            objects,
            guesses: &guesses,
            notes: &import.notes,
        })?;
    }
    Ok(Answer::Yes)
}
