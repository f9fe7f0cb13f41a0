//! The live list of what is wrong with the level and with the game's files.

use egui::Ui;
use egui_extras::Column;
use ledge_format::{Area, Problem, Severity};
use ledge_project::{FileError, Rooms};
use lucide_icons::Icon;

use super::{cell, outliner::go_to, table};
use crate::{
    document::{Moment, Selection},
    session::{Derived, Editor, TabId, TabState},
    ui::{theme, widgets},
};

#[derive(Default)]
pub struct Problems {
    tab: TabId,
    /// By the revisions of the level and of the assets, and when each of the game's levels was read.
    of_level: Derived<(Moment, u64, Vec<Moment>), Vec<Problem>>,
    /// The revision of the level when no gesture was last under way.
    settled: Moment,
    /// Those of the game's files, and the prover's.
    others: Vec<Problem>,
}

/// A fault with its file's name but not its folder.
pub fn briefly(error: &FileError) -> String {
    FileError { path: error.path.file_name().unwrap_or_default().into(), ..error.clone() }.to_string()
}

impl Problems {
    /// Has the problems worked out again, in the background, if something has changed.
    pub fn refresh(&mut self, editor: &Editor) {
        let (tab, game) = (editor.tab(), editor.game());
        if self.tab != tab.id {
            *self = Self { tab: tab.id, ..Self::default() };
        }
        let unreadable = if let TabState::Unreadable(error) = &tab.state { Some(error.clone()) } else { None };
        let faults = unreadable.into_iter().chain(game.fault.clone()).chain(game.assets.problems());
        let within_game = |error: FileError| FileError {
            path: error.path.strip_prefix(game.project.root()).unwrap_or(&error.path).into(),
            ..error
        };
        self.others = faults.map(|error| Problem::of_level(Severity::Error, within_game(error).to_string())).collect();
        self.others.extend(tab.findings.iter().cloned());
        self.others.sort_by_key(|problem| problem.severity);
        if !editor.toolbox.is_busy() {
            self.settled = tab.document.revision();
        }
        if tab.is_open() {
            self.of_level.get(
                &editor.ctx,
                (self.settled, game.assets.revision(), game.levels.iter().map(|level| level.read).collect()),
                || {
                    let (level, assets, game) =
                        (tab.document.settled_level().clone(), game.assets.clone(), game.game.clone());
                    let (id, rooms) = (tab.level_id().unwrap_or_default(), editor.rooms_later());
                    move || {
                        let mut problems = ledge_project::problems(&level, &game, &assets);
                        if Rooms::matter_to(&level) {
                            problems.extend(Rooms(&rooms()).problems(&id, &level));
                            problems.sort_by_key(|problem| problem.severity);
                        }
                        problems
                    }
                },
            );
        }
    }

    pub fn of_level(&self) -> &[Problem] {
        self.of_level.latest().map_or(&[], Vec::as_slice)
    }

    /// How many errors and warnings there are.
    pub fn counts(&self) -> (usize, usize) {
        let errors = by_severity(self.of_level()).0.len() + by_severity(&self.others).0.len();
        (errors, self.of_level().len() + self.others.len() - errors)
    }

    /// The problem in that row of the list, which has the errors first.
    fn nth(&self, row: usize) -> Option<&Problem> {
        let (others, own) = (by_severity(&self.others), by_severity(self.of_level()));
        others.0.iter().chain(own.0).chain(others.1).chain(own.1).nth(row)
    }

    pub fn show(&self, ui: &mut Ui, editor: &mut Editor) {
        let count = self.others.len() + self.of_level().len();
        if count == 0 {
            return widgets::note(
                ui,
                "Nothing is wrong with this level. Problems show here as you work, and a click goes to the place.",
            );
        }
        table(ui, "problems").column(Column::exact(28.0)).column(Column::remainder().clip(true)).body(|body| {
            body.rows(theme::ROW - 2.0, count, |mut row| {
                let Some(problem) = self.nth(row.index()) else { return };
                let (icon, colour) = mark(problem.severity);
                row.col(|ui| _ = ui.label(theme::icon(icon).color(colour)));
                row.col(|ui| cell(ui, &problem.message));
                if row.response().clicked() {
                    match (&problem.entity, problem.cell) {
                        (Some(id), _) => go_to(editor, Selection::of([id.clone()])),
                        (None, Some(cell)) => editor.tab_mut().camera.reveal(Area::spanning(cell, cell)),
                        (None, None) => {}
                    }
                }
            });
        });
    }
}

/// The errors and the warnings of a sorted list.
fn by_severity(problems: &[Problem]) -> (&[Problem], &[Problem]) {
    problems.split_at(problems.partition_point(|problem| problem.severity == Severity::Error))
}

/// The sign of a problem, here and on the canvas.
pub fn mark(severity: Severity) -> (Icon, egui::Color32) {
    match severity {
        Severity::Error => (Icon::CircleAlert, theme::ERROR),
        Severity::Warning => (Icon::TriangleAlert, theme::WARNING),
    }
}
