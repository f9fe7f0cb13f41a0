//! Playing the level in the separate runtime, which follows the editor.

use std::{
    collections::BTreeMap,
    env,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    sync::mpsc::{self, Receiver},
};

use ledge_format::{Point, text::printable};
use ledge_project::link::{Draft, Launch, Playtest};

use super::{Dialog, Editor, TabId};
use crate::document::Moment;

/// How the playtest stands.
#[derive(Default)]
pub enum Playtesting {
    #[default]
    Idle,
    /// The runtime is being built, in a checkout.
    Building { tab: TabId, launch: Launch, news: Receiver<String>, latest: String },
    Running {
        tab: TabId,
        link: Playtest,
        sent: Moment,
        player: Option<Point>,
        /// For each of the game's runs, the id of its recording and the version of the level that it began on.
        runs: BTreeMap<u64, (Moment, Moment)>,
    },
}

impl Playtesting {
    pub fn is_active(&self) -> bool {
        !matches!(self, Self::Idle)
    }

    pub fn stop(&mut self) {
        *self = Self::Idle;
    }

    /// What the build is doing.
    pub fn progress(&self) -> Option<&str> {
        if let Self::Building { latest, .. } = self { Some(latest) } else { None }
    }

    /// Where the player's feet are, if it is that tab's level that is played.
    pub fn player_in(&self, id: TabId) -> Option<Point> {
        match self {
            Self::Running { tab, player, .. } if *tab == id => *player,
            _ => None,
        }
    }
}

/// If cargo started this editor, the command that builds the runtime beside it in the same way.
/// `cargo run` builds one package only, so the runtime may be missing or stale.
fn build_command() -> Option<Command> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let cargo =
        env::var_os("CARGO").filter(|_| env::var_os("CARGO_MANIFEST_DIR").is_some_and(|folder| folder == package))?;
    let program = env::current_exe().ok()?;
    let profile = program.parent()?.file_name()?;
    let mut command = Command::new(cargo);
    command.args(["build", "--workspace", "--bin", "ledge-play", "--color", "never", "--profile"]);
    command.arg(if profile == "debug" { "dev".as_ref() } else { profile });
    command.arg("--target-dir").arg(program.ancestors().nth(2)?).current_dir(package);
    // Build scripts that watch the variables which describe this package would run again.
    let is_ours = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours)) {
        command.env_remove(name);
    }
    Some(command)
}

fn build(mut command: Command, report: impl Fn(String)) -> Result<(), String> {
    let cannot_run = |error| format!("cannot run cargo: {error}");
    let mut cargo = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn().map_err(cannot_run)?;
    let lines = cargo.stderr.take().into_iter().flat_map(|said| BufReader::new(said).lines().map_while(Result::ok));
    let said: Vec<_> =
        lines.inspect(|line| report(line.split(" (").next().unwrap_or_default().trim().into())).collect();
    let from_error = said.iter().skip_while(|line| !line.starts_with("error")).take(16).cloned();
    if cargo.wait().map_err(cannot_run)?.success() { Ok(()) } else { Err(from_error.collect::<Vec<_>>().join("\n")) }
}

impl Editor {
    fn draft(&self, id: TabId) -> Option<(Draft, Moment)> {
        let tab = self.tabs.iter().find(|tab| tab.id == id)?;
        let (level, game) = (tab.document.level().clone(), tab.document.game().clone());
        let folder = self.games[tab.game].project.root().to_owned();
        Some((Draft { level, game, file: tab.file.clone(), folder }, tab.document.revision()))
    }

    /// Whether the runtime's window is showing the level on the canvas.
    pub fn is_playtest_showing(&self) -> bool {
        self.playtest.player_in(self.tab().id).is_some()
    }

    /// Plays the level, saved or not, in the runtime's window, which is opened if need be.
    pub fn start_playtest(&mut self, launch: Launch) {
        let id = self.tab().id;
        self.stop_playing();
        if launch.start.is_none() && !self.tab().document.level().has_start() {
            let reason = "The level has no Start. Pick it in the palette, and click where the player begins.";
            return self.show(Dialog::Failure("The playtest cannot start", reason.into()));
        }
        match (&mut self.playtest, build_command()) {
            (Playtesting::Building { tab, launch: waiting, .. }, _) => (*tab, *waiting) = (id, launch),
            (Playtesting::Idle, Some(command)) => {
                let ((sender, news), ctx) = (mpsc::channel(), self.ctx.clone());
                self.playtest = Playtesting::Building { tab: id, launch, news, latest: "Checking the runtime".into() };
                let report = move |line| sender.send(line).iter().for_each(|()| ctx.request_repaint());
                self.workers.aside(
                    move || build(command, report),
                    |editor, built| {
                        let Playtesting::Building { tab, launch, .. } = editor.playtest else { return };
                        editor.playtest.stop();
                        match built {
                            Ok(()) => editor.launch(tab, launch),
                            Err(reason) => editor.show(Dialog::Failure("The runtime could not be built", reason)),
                        }
                    },
                );
            }
            _ => self.launch(id, launch),
        }
    }

    fn launch(&mut self, tab: TabId, launch: Launch) {
        let Some((draft, sent)) = self.draft(tab) else { return };
        let ctx = self.ctx.clone();
        let (link, runs) = match std::mem::take(&mut self.playtest) {
            Playtesting::Running { link, runs, .. } => {
                link.restart(draft, launch);
                (link, runs)
            }
            // The marker of the player need not be drawn as often as the game draws the player.
            _ => (Playtest::start(draft, launch, move || ctx.request_repaint_after_secs(0.1)), BTreeMap::new()),
        };
        self.playtest = Playtesting::Running { tab, link, sent, player: None, runs };
    }

    /// Sends the running game what has changed, and hears from it.
    pub(crate) fn follow_playtest(&mut self) {
        let draft = if let Playtesting::Running { tab, .. } = self.playtest { self.draft(tab) } else { None };
        let mut ended = None;
        match &mut self.playtest {
            Playtesting::Idle => {}
            Playtesting::Building { news, latest, .. } => {
                *latest = news.try_iter().last().map_or(latest.clone(), |line| printable(&line).to_string());
            }
            Playtesting::Running { tab, link, sent, player, runs } => {
                if let Some((draft, revision)) = draft.filter(|(_, revision)| revision != sent) {
                    link.sync(draft);
                    *sent = revision;
                }
                let report = link.report();
                (*player, ended) = (report.player.or(*player), report.ended);
                let Some(home) = self.tabs.iter().find(|open| open.id == *tab) else { return self.end_playtest(ended) };
                for (run, replay) in report.runs {
                    // A doorway may have led the player to another level of the game.
                    let mut levels = self.games[home.game].levels.iter().map(|level| &level.entry);
                    let played = levels.find(|level| {
                        replay.level.as_deref() == Some(&level.id) && home.level_id().as_ref() != Some(&level.id)
                    });
                    let tab = played.map_or(Some(home), |level| {
                        self.tabs.iter().find(|tab| tab.file.as_ref() == Some(&level.path))
                    });
                    let Some(tab) = tab else { continue };
                    let (id, version) = *runs.entry(run).or_insert((Moment::now(), tab.preview.version()));
                    self.runs.note_playtest(tab.id, id, version, replay);
                }
            }
        }
        self.end_playtest(ended);
    }

    fn end_playtest(&mut self, ended: Option<Result<(), impl ToString>>) {
        if let Some(result) = ended {
            self.playtest.stop();
            if let Err(error) = result {
                self.show(Dialog::Failure("The playtest failed", error.to_string()));
            }
        }
    }
}
