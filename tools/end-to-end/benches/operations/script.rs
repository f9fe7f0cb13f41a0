//! The operations, as a designer would do them one after another.

use std::{collections::BTreeSet, fs, path::PathBuf, time::Instant};

use ledge_editor::{
    commands::Command::{self, *},
    session::Dialog,
};
use ledge_end_to_end::rig::{Recipe, Studio, usage};
use ledge_format::{Area, Cell, Edit, Glyph, Level, Point, Size};

/// A cell of air that is joined to most of the air there is.
pub const AIR: Cell = Cell::new(9, 5);

/// The groups of operations, in their order.
pub const PARTS: [&str; 11] = [
    "painting",
    "selecting",
    "reshaping",
    "panels",
    "overlays",
    "previewing",
    "saving",
    "playing",
    "game",
    "exchanging",
    "commands",
];

pub struct Script<'a> {
    pub studio: Studio,
    input: &'a str,
    /// The commands that have been timed.
    timed: BTreeSet<Command>,
}

pub fn run_all(studio: &mut Studio, commands: &[Command]) {
    commands.iter().for_each(|command| studio.act(|editor| editor.run(*command)));
}

impl Script<'_> {
    /// Times `act` and all that follows from it, and prints the figures.
    pub fn time(&mut self, name: &str, act: impl FnOnce(&mut Studio)) {
        self.studio.settle();
        self.studio.take_cost();
        usage::reset_peak();
        let start = Instant::now();
        act(&mut self.studio);
        self.studio.settle();
        let (total, cost) = (start.elapsed(), self.studio.take_cost());
        let [hold, busy, total] = [cost.hold, cost.busy, total].map(|time| time.as_secs_f64() * 1e3);
        println!("{}", serde_json::json!([name, [hold, busy, total, usage::peak_mebibytes("self")]]));
        self.studio.save_picture(&format!("{} {name}", self.input));
    }

    pub fn command(&mut self, name: &str, command: Command) {
        self.timed.insert(command);
        self.time(name, |studio| run_all(studio, &[command]));
    }

    /// Times an edit, its undo and its redo, and leaves the level as it was.
    pub fn edit(&mut self, name: &str, act: impl FnOnce(&mut Studio)) {
        let done = self.studio.editor().tab().document.history().done();
        self.time(name, act);
        assert_eq!(self.studio.editor().tab().document.history().done(), done + 1, "{name} made no step");
        self.command(&format!("{name}: undo"), Undo);
        self.command(&format!("{name}: redo"), Redo);
        self.prepare(&[Undo]);
    }

    pub fn edit_by(&mut self, name: &str, command: Command) {
        self.timed.insert(command);
        self.edit(name, |studio| run_all(studio, &[command]));
    }

    pub fn prepare(&mut self, commands: &[Command]) {
        run_all(&mut self.studio, commands);
        self.studio.settle();
    }

    pub fn look_at_the_start(&mut self) {
        self.studio.editor().tab_mut().camera.look_at(Point::new(12.0, 8.0));
        self.prepare(&[ZoomNormal]);
    }

    pub fn level(&mut self) -> &Level {
        self.studio.editor().tab().document.level()
    }

    /// Times each command that has not been timed, with half of the level selected, and takes back what it did.
    fn other_commands(&mut self) {
        self.timed.extend([Quit, CloseTab, Playtest, PlaytestHere, PlayPreview, WatchProof, WatchLastRun]);
        let size = self.level().size();
        let half = Area::new(Cell::default(), Size::new(size.width / 2, size.height / 2));
        let document = self.studio.editor().document();
        let selection = document.selection_over(&half.into());
        for command in Command::all().filter(|command| !self.timed.contains(command)).collect::<Vec<_>>() {
            let editor = self.studio.editor();
            editor.document().select(selection.clone());
            let (tab, view, camera) = (editor.tab().id, editor.settings.view.clone(), editor.tab().camera);
            let done = [editor.tab().document.history().done(), editor.game().history.done()];
            if !editor.can(command) {
                continue;
            }
            self.command(&format!("“{}”", command.about().label), command);
            let editor = self.studio.editor();
            (editor.settings.view, editor.looks) = (view, None);
            editor.dialogs.clear();
            editor.activate(editor.tabs().iter().position(|other| other.id == tab).expect("the tab is still open"));
            editor.tab_mut().camera = camera;
            editor.travel_to(done[0]);
            editor.travel_in_files(done[1]);
            self.prepare(match command {
                GameSettings | Moves | MonsterKinds | EntityTypes => &[GameSettings],
                LockLayer => &[LockLayer],
                ActiveLayerOnly => &[ActiveLayerOnly],
                StandIn => &[StandIn],
                LargerInterface => &[SmallerInterface],
                SmallerInterface => &[LargerInterface],
                _ => &[Brush],
            });
        }
        self.studio.editor().pick_terrain(Glyph::SOLID);
        self.prepare(&[Deselect, ResetPreview]);
    }
}

/// Prints the figures of each operation on the game of `recipe`, as a line of JSON. Without `parts` it does all.
pub fn run(input: &str, recipe: &Recipe, parts: &[&str]) {
    let scratch = tempfile::tempdir().expect("a temporary folder can be made");
    let [game, home]: [PathBuf; 2] = ["game", "home"].map(|name| scratch.path().join(name));
    let files = recipe.write(&game);
    let start = || Script { studio: Studio::start(&game, &home), input, timed: BTreeSet::new() };
    let mut script = start();
    script.time("open", |studio| studio.act(|editor| editor.open(&files[0])));
    script.look_at_the_start();
    for part in PARTS.into_iter().filter(|part| parts.is_empty() || parts.contains(part)) {
        match part {
            "painting" => script.painting(),
            "selecting" => script.selecting(),
            "reshaping" => script.reshaping(),
            "panels" => script.panels(&files[1]),
            "overlays" => script.overlays(),
            "previewing" => script.previewing(),
            "saving" => script.saving(&files[0]),
            "playing" => script.playing(),
            "game" => script.whole_game(),
            "exchanging" => script.exchanging(scratch.path()),
            _ => script.other_commands(),
        }
    }

    script.prepare(&[Save]);
    let journals =
        || fs::read_dir(home.join("recovery")).into_iter().flatten().flatten().filter_map(|file| file.metadata().ok());
    script.studio.settle_until(|_| journals().count() == 0);
    script.time("crash protection", |studio| {
        let edit = Edit::Terrain([(AIR, Glyph::LADDER)].into_iter().collect());
        studio.act(|editor| editor.document().apply("Paint", &edit));
        studio.settle_until(|_| journals().any(|journal| journal.len() > 0));
    });
    drop(script);
    let mut script = start();
    script.studio.settle();
    let Some(Dialog::Recover(orphans)) = script.studio.editor().dialogs.pop() else {
        panic!("no work is offered back")
    };
    script.time("recover", |studio| studio.act(|editor| editor.recover(orphans)));
    assert_eq!(script.studio.editor().tab().document.level().terrain.get(AIR), Some(Glyph::LADDER));
    script.time("close", |studio| studio.act(|editor| editor.close(editor.tab().id)));
}
