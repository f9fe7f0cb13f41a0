//! What each screen says and offers.

use ledge_format::Look;
use ledge_project::LevelEntry;
use ledge_stage::saves::{LevelRecord, Options, Progress};
use ledge_stage::{
    hud::clock_time,
    input::{Action, Device},
};

use super::{Choice, Destination, Detail, Figure, Page, Row, Screen, Setting};

/// What pages are made from.
pub(crate) struct Facts<'a> {
    pub game_title: &'a str,
    pub look: &'a Look,
    pub level_title: &'a str,
    /// The game's levels. A playtest has none: it is one level, with no title screen behind it.
    pub levels: &'a [LevelEntry],
    /// The index of the one being played.
    pub current: Option<usize>,
    /// How many crystals of the side rooms were gathered, and how many they have.
    pub side_crystals: [u32; 2],
    pub is_playtest: bool,
    /// Whether the saved game is at a doorway.
    pub can_resume: bool,
    pub progress: &'a Progress,
    pub player: &'a ledge_format::rules::PlayerRules,
    pub options: &'a Options,
}

fn row(label: &str, choice: Choice) -> Row {
    Row { label: label.into(), detail: Detail::Nothing, choice: Some(choice) }
}

fn page(heading: &str, note: &str, rows: impl IntoIterator<Item = Row>) -> Page {
    Page { heading: heading.into(), note: note.into(), figures: Vec::new(), rows: rows.into_iter().collect() }
}

impl Facts<'_> {
    /// The page of `screen`. Play has none.
    pub fn page(&self, screen: Screen) -> Option<Page> {
        Some(match screen {
            Screen::Play => return None,
            Screen::Title => self.title(),
            Screen::LevelSelect => self.level_select(),
            Screen::Pause => {
                let rows = [
                    row("Resume", Choice::Back),
                    row("Restart from checkpoint", Choice::FromCheckpoint),
                    row("Restart level", Choice::Travel(Destination::Again)),
                    row("Options", Choice::Open(Screen::Options)),
                    self.way_out(),
                ];
                page("Paused", self.level_title, rows)
            }
            Screen::Options => self.options(),
            Screen::Controls => self.controls(),
            Screen::Rebind(action) => page(action.label(), "Press a key or a gamepad button", []),
            Screen::LevelComplete { run, best_before } => self.level_complete(run, best_before),
            Screen::GameOver => page(
                "Game over",
                self.level_title,
                [row("Try again", Choice::Travel(Destination::Again)), self.way_out()],
            ),
            Screen::Ending => self.ending(),
        })
    }

    fn way_out(&self) -> Row {
        if self.is_playtest {
            row("Quit", Choice::Quit)
        } else {
            row("Back to the title", Choice::Travel(Destination::Title))
        }
    }

    fn records(&self) -> impl Iterator<Item = LevelRecord> {
        self.levels.iter().filter_map(|level| self.progress.best(&level.id))
    }

    fn title(&self) -> Page {
        let next = self.progress.first_unwon(self.levels);
        let label = if next.is_some() && self.records().next().is_some() { "Continue" } else { "Play" };
        let (label, destination) = if self.can_resume {
            ("Continue", Destination::Resume)
        } else {
            (label, Destination::Level(next.unwrap_or(0)))
        };
        let rows = [
            row(label, Choice::Travel(destination)),
            row("Levels", Choice::Open(Screen::LevelSelect)),
            row("Options", Choice::Open(Screen::Options)),
            row("Quit", Choice::Quit),
        ];
        page(self.game_title, "", rows)
    }

    fn level_select(&self) -> Page {
        let open = self.progress.open_count(self.levels);
        let levels = self.levels.iter().enumerate().map(|(index, level)| {
            let state = if level.settings.is_err() {
                "Cannot be read"
            } else if index < open {
                "New"
            } else {
                "Locked"
            };
            Row {
                label: format!("{}.  {}", index + 1, level.title()),
                detail: self
                    .progress
                    .best(&level.id)
                    .map_or(Detail::Columns([String::new(), state.into()]), Detail::Record),
                choice: (index < open).then_some(Choice::Travel(Destination::Level(index))),
            }
        });
        let note = format!("{} of {} complete", self.records().count(), self.levels.len());
        page("Levels", &note, levels.chain([row("Back", Choice::Back)]))
    }

    fn options(&self) -> Page {
        let options = self.options;
        let settings = [
            ("Full screen", Setting::FullScreen, Detail::Switch(options.full_screen)),
            ("High-quality lighting", Setting::HighQuality, Detail::Switch(options.high_quality)),
            ("Screen shake", Setting::Shake, Detail::Switch(options.shake)),
            ("Flashing", Setting::Flashing, Detail::Switch(options.flashing)),
            ("Volume", Setting::MasterVolume, Detail::Slider(options.master_volume)),
            ("Music", Setting::MusicVolume, Detail::Slider(options.music_volume)),
            ("Effects", Setting::EffectsVolume, Detail::Slider(options.effects_volume)),
        ];
        let settings =
            settings.into_iter().filter(|(_, setting, _)| self.look.lighting || *setting != Setting::HighQuality);
        let settings = settings.map(|(label, setting, detail)| Row { detail, ..row(label, Choice::Change(setting)) });
        page(
            "Options",
            "",
            settings.chain([row("Controls", Choice::Open(Screen::Controls)), row("Back", Choice::Back)]),
        )
    }

    fn controls(&self) -> Page {
        let actions = Action::all().filter(|action| action.is_enabled(self.player)).map(|action| {
            let labels = [Device::Keyboard, Device::Gamepad]
                .map(|device| self.options.bindings.labels(action, device).join(", "));
            Row { detail: Detail::Columns(labels), ..row(action.label(), Choice::Open(Screen::Rebind(action))) }
        });
        page(
            "Controls",
            "Keyboard and gamepad",
            actions.chain([row("Reset to defaults", Choice::ResetControls), row("Back", Choice::Back)]),
        )
    }

    fn level_complete(&self, run: LevelRecord, best_before: Option<LevelRecord>) -> Page {
        let onwards = self.current.map(|current| {
            match (current + 1..self.levels.len()).find(|&next| self.levels[next].settings.is_ok()) {
                Some(next) => row("Next level", Choice::Travel(Destination::Level(next))),
                None => row("Finish", Choice::Travel(Destination::Ending)),
            }
        });
        let rows = onwards.into_iter().chain([row("Play again", Choice::Travel(Destination::Again)), self.way_out()]);
        let is_new_best = best_before.is_some_and(|best| run.ticks < best.ticks);
        let best_ticks = best_before.map_or(run.ticks, |best| best.ticks.min(run.ticks));
        let figures = vec![
            Figure { label: "Time".into(), value: clock_time(run.ticks), shines: false },
            self.crystals_figure(run.crystals, run.of_crystals),
            Figure {
                label: if is_new_best { "New best!" } else { "Best" }.into(),
                value: clock_time(best_ticks),
                shines: is_new_best,
            },
        ];
        Page { figures, ..page("Level complete", self.level_title, rows) }
    }

    fn ending(&self) -> Page {
        let figures = vec![
            Figure {
                label: "Levels".into(),
                value: format!("{} / {}", self.records().count(), self.levels.len()),
                shines: false,
            },
            self.crystals_figure(
                self.records().map(|best| best.crystals).fold(self.side_crystals[0], u32::saturating_add),
                self.records().map(|best| best.of_crystals).fold(self.side_crystals[1], u32::saturating_add),
            ),
            Figure {
                label: "Best times".into(),
                value: clock_time(self.records().map(|best| best.ticks).sum()),
                shines: false,
            },
        ];
        Page { figures, ..page("The end", &format!("Thank you for playing {}", self.game_title), [self.way_out()]) }
    }

    fn crystals_figure(&self, gathered: u32, of: u32) -> Figure {
        Figure {
            label: self.look.hud.collected_name.to_string(),
            value: format!("{gathered} / {of}"),
            shines: of > 0 && gathered == of,
        }
    }
}
