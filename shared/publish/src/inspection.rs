//! Whether a game is fit for players.

use std::{
    cell::LazyCell,
    collections::HashMap,
    path::PathBuf,
    time::{Duration, Instant},
};

use ledge_format::{Game, Level, Severity, text::counted};
use ledge_project::{FileError, LevelEntry, Project, load_checked};
use ledge_prover::{Prover, Verdict};

/// How long each level's proof is looked for. `ledge prove` can look for longer.
const PROOF_BUDGET: Duration = Duration::from_secs(2);

/// What a look at every level of a game found.
#[derive(Debug, Default)]
pub struct Inspection {
    /// The levels that players get.
    pub levels: Vec<PathBuf>,
    /// How many drafts are left out.
    pub drafts: usize,
    /// What must be mended first.
    pub errors: Vec<FileError>,
    /// What the designer should know.
    pub warnings: Vec<FileError>,
}

impl Inspection {
    /// Checks and proves each level that is not a draft. `go_on` is told how many of how many are done.
    pub(crate) fn of(project: &Project, go_on: &dyn Fn(usize, usize) -> bool) -> Result<Option<Self>, FileError> {
        let (game, assets) = (project.load_game()?, project.assets());
        let files = ledge_project::Target::Game(project.clone()).level_files()?;
        let levels = LazyCell::new(|| project.levels(&game).unwrap_or_default());
        let (mut found, mut files_by_id) = (Self::default(), HashMap::new());
        for (done, file) in files.iter().enumerate() {
            if !go_on(done, files.len()) {
                return Ok(None);
            }
            match load_checked(file, &game, &assets, || &levels) {
                Err(error) => found.errors.push(error),
                Ok((level, _)) if level.settings.draft => found.drafts += 1,
                Ok((level, problems)) => {
                    let entry = LevelEntry::new(file.clone(), Ok(&level));
                    found
                        .errors
                        .extend(files_by_id.insert(entry.id.clone(), file).map(|other| entry.clash_with(other)));
                    for (problem, located) in problems {
                        let is_error = problem.severity == Severity::Error;
                        if is_error { &mut found.errors } else { &mut found.warnings }.push(located);
                    }
                    found.warnings.extend(doubt(&level, &game).map(|cause| FileError::new(file, cause)));
                    found.levels.push(file.clone());
                }
            }
        }
        if found.levels.is_empty() && found.errors.is_empty() {
            let cause = if found.drafts > 0 { "every level here is a draft" } else { "there is no level here" };
            found.errors.push(FileError::new(&project.levels_folder(), cause));
        }
        Ok(Some(found))
    }

    /// How many levels players get, and how many they do not.
    pub fn summary(&self) -> String {
        let levels = counted(self.levels.len(), "level");
        if self.drafts == 0 { levels } else { format!("{levels}, without {}", counted(self.drafts, "draft")) }
    }
}

/// Why players may not be able to finish `level`.
fn doubt(level: &Level, game: &Game) -> Option<String> {
    let deadline = Instant::now() + PROOF_BUDGET;
    match Prover::new(level, game).ok()?.verdict(None, &|| Instant::now() >= deadline) {
        verdict if verdict.satisfies(game) => None,
        Verdict::Impossible(reason) => Some(format!("it cannot be finished: {reason}")),
        verdict => Some(format!("it is not proven as the game requires ({verdict})")),
    }
}
