//! `ledge check`.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

use ledge_format::{Problem, Severity};
use ledge_project::{FileError, LevelEntry, load_checked};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    levels::{self, LevelFile},
    output::{Answer, Output, counted, say},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Levels, folders of levels, or games
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Report {
    level: String,
    problems: Vec<Finding>,
}

#[derive(Serialize)]
struct Finding {
    severity: Severity,
    /// With the file and the place in front.
    message: String,
    line: Option<usize>,
    column: Option<usize>,
    entity: Option<String>,
    cell: Option<[i32; 2]>,
}

impl Finding {
    fn of_file(severity: Severity, error: &FileError) -> Self {
        let (line, column) = error.place.map(|place| (place.line, place.column)).unzip();
        Self { severity, message: error.to_string(), line, column, entity: None, cell: None }
    }

    fn of_design(problem: Problem, located: &FileError) -> Self {
        let (entity, cell) = (problem.entity.map(|id| id.to_string()), problem.cell.map(|cell| [cell.x, cell.y]));
        Self { entity, cell, ..Self::of_file(problem.severity, located) }
    }
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Answer> {
    let files = levels::find(&arguments.paths)?;
    let checked: Vec<_> = files.par_iter().map(check_file).collect();

    let mut files_by_id = HashMap::new();
    let mut said = HashSet::new();
    let (mut errors, mut warnings) = (0, 0);
    for (file, checked) in files.iter().zip(checked) {
        let (entry, mut problems) = checked.map_or_else(
            |error| (None, vec![Finding::of_file(Severity::Error, &error)]),
            |(entry, problems)| (Some(entry), problems),
        );
        let project = &file.home.project;
        if let Some(entry) = entry.filter(|_| project.is_game() && project.has_level(&file.path))
            && let Some(other) = files_by_id.insert((project.root(), entry.id.clone()), &file.path)
        {
            problems.push(Finding::of_file(Severity::Error, &entry.clash_with(other)));
        }
        // A broken `game.ron` is a problem of each of its levels, but once is enough to read.
        for problem in problems.iter().filter(|problem| said.insert(problem.message.clone())) {
            say(format_args!("{}: {}", problem.severity, problem.message));
            *(if problem.severity == Severity::Error { &mut errors } else { &mut warnings }) += 1;
        }
        output.result_if_json(&Report { level: file.path.display().to_string(), problems })?;
    }
    say(format_args!(
        "checked {}: {}, {}",
        counted(files.len(), "level"),
        counted(errors, "error"),
        counted(warnings, "warning")
    ));
    Ok((errors == 0).into())
}

fn check_file(file: &LevelFile) -> Result<(LevelEntry, Vec<Finding>), FileError> {
    let (level, problems) = load_checked(&file.path, file.game()?, &file.home.assets, || file.home.levels())?;
    let findings = problems.into_iter().map(|(problem, located)| Finding::of_design(problem, &located));
    Ok((LevelEntry::new(file.path.clone(), Ok(&level)), findings.collect()))
}
