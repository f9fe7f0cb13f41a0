//! What the tests share: a document with tools, and an editor on a scratch game.

use std::{
    fs,
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use egui::Modifiers;
use ledge_editor::{
    document::Document,
    session::{Editor, Settings},
    tools::{Button, Input, Pattern, Pointer, ToolKind, Toolbox, placeables},
};
use ledge_format::{Area, Cell, Game, Level, Name, Point, Size, art::Stack};

/// Far longer than anything here takes.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// A level's text, from rows separated by spaces and what follows `terrain`.
pub fn level_text(rows: &str, rest: &str) -> String {
    format!("Level(version: 1, terrain: {:?}, {rest})", rows.split_whitespace().collect::<Vec<_>>())
}

/// A level's terrain, as rows separated by spaces.
pub fn rows(level: &Level) -> String {
    let row = |y| level.terrain.row(y).flatten().map(ToString::to_string).collect::<String>();
    (0..level.size().height).map(row).collect::<Vec<_>>().join(" ")
}

/// A brush of tiles from the tileset `set`, from rows separated by `/`.
pub fn tiles(rows: &str) -> Pattern<Stack> {
    let rows: Vec<Vec<_>> = rows.split('/').map(|row| row.split_whitespace().collect()).collect();
    let area = Area::new(Cell::default(), Size::new(rows[0].len() as i32, rows.len() as i32));
    Pattern::of(area, |cell| Stack::parse(rows[cell.y as usize][cell.x as usize], Some(&"set".into())).expect("a tile"))
}

/// The middle of a cell, with no keys held.
pub fn pointer_in((x, y): (i32, i32)) -> Pointer {
    Pointer { at: Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5), grab: 0.25, ..Pointer::default() }
}

/// A document and the tools, with no editor round them.
pub struct Bench {
    pub document: Document,
    pub toolbox: Toolbox,
    pub held: Modifiers,
}

impl Bench {
    pub fn new(rows: &str, rest: &str) -> Self {
        Self::in_game(Game::default(), &level_text(rows, rest))
    }

    pub fn in_game(game: Game, text: &str) -> Self {
        let level = Level::parse(text, &game).expect("the test's level is well formed");
        Self { document: Document::new(level, Arc::new(game)), toolbox: Toolbox::default(), held: Modifiers::NONE }
    }

    pub fn with(&mut self, tool: ToolKind) -> &mut Self {
        self.toolbox.kit.tool = tool;
        self
    }

    pub fn placing(&mut self, label: &str) -> &mut Self {
        let offer = placeables(self.document.game()).into_iter().find(|offer| offer.label == label);
        self.toolbox.kit.placing = Some(offer.expect("the palette has it").entity);
        self.with(ToolKind::Place)
    }

    pub fn input(&mut self, input: Input) {
        self.toolbox.handle(input, &mut self.document);
    }

    pub fn point(&mut self, x: f64, y: f64) {
        self.input(Input::Move(Pointer { at: Point::new(x, y), modifiers: self.held, ..pointer_in((0, 0)) }));
    }

    /// Presses at the first point, and moves through the others before releasing.
    pub fn drag_between(&mut self, button: Button, points: &[(f64, f64)]) {
        self.point(points[0].0, points[0].1);
        self.input(Input::Press(button));
        points[1..].iter().for_each(|&(x, y)| self.point(x, y));
        self.input(Input::Release(button));
    }

    /// The same through the middles of cells.
    pub fn drag_with(&mut self, button: Button, cells: &[(i32, i32)]) {
        let middles: Vec<_> = cells.iter().map(|cell| pointer_in(*cell).at).map(|at| (at.x, at.y)).collect();
        self.drag_between(button, &middles);
    }

    pub fn drag(&mut self, cells: &[(i32, i32)]) {
        self.drag_with(Button::Primary, cells);
    }

    pub fn rows(&self) -> String {
        rows(self.document.level())
    }

    /// A layer's rows, separated by `/`.
    pub fn layer(&self, index: usize) -> String {
        let (layer, set) = (&self.document.level().layers[index], Name::from("set"));
        let word = |x, y| layer.get(Cell::new(x, y)).expect("within the layer").to_word(Some(&set));
        let Size { width, height } = layer.grid().size();
        let row = |y| (0..width).map(|x| word(x, y)).collect::<Vec<_>>().join(" ");
        (0..height).map(row).collect::<Vec<_>>().join(" / ")
    }

    pub fn text(&self) -> String {
        self.document.level().to_text(self.document.game())
    }

    /// Each entity as its file writes it, without its id, in alphabetical order.
    pub fn entities(&self) -> Vec<String> {
        let text = self.text();
        let lines = text.split("entities: {").nth(1).expect("a level has entities").lines();
        let mut found: Vec<_> =
            lines.filter_map(|line| line.split_once("\": ")?.1.strip_suffix(',')).map(String::from).collect();
        found.sort();
        found
    }

    pub fn steps(&self) -> usize {
        self.document.history().done()
    }
}

/// A game in a scratch folder, with the levels `a`, `b` and `c`.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub const ROWS: &str = "............ ............ ............ ............ ............ ############";

    pub fn new() -> Self {
        let scratch = Self(tempfile::tempdir().expect("a scratch folder"));
        scratch.write("game.ron", "// The game's own words.\nGame(version: 1, title: \"Scratch\")");
        let entities = r#"entities: {"start": Start(at: (0, 4)), "exit": Exit(at: (11, 4)),
            "low": Spring(at: (3, 4), height: 4), "high": Spring(at: (6, 4), height: 9)}"#;
        for name in ["a", "b", "c"] {
            scratch.write(&format!("levels/{name}.ron"), &level_text(Self::ROWS, entities));
        }
        scratch
    }

    /// One whose level `a` also has so many of the game's own `Coin`s that work on them all goes to a worker.
    pub fn crowded() -> Self {
        let (scratch, coins) = (Self::new(), (0..4000).map(|id| format!(r#""{id}": Coin(at: (5, 0)),"#)));
        scratch.write("game.ron", r#"Game(version: 1, entity_types: {"Coin": (effect: Collect)})"#);
        let entities = format!(r#"entities: {{{} "start": Start(at: (0, 4))}}"#, String::from_iter(coins));
        scratch.write("levels/a.ron", &level_text(Self::ROWS, &entities));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        ledge_project::resolved(self.0.path()).join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        ledge_project::save(&self.path(name), text.as_bytes()).expect("the scratch folder can be written");
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect("the file is there")
    }

    pub fn editor_in(&self, ctx: egui::Context, settings: Settings, name: &str) -> Editor {
        let mut editor = Editor::new(ctx, settings, Editor::project_of(&self.path(name)));
        editor.open(&self.path(name));
        editor.settle(PATIENCE);
        editor
    }

    pub fn editor(&self, name: &str) -> Editor {
        self.editor_in(egui::Context::default(), Settings::default(), name)
    }
}

/// Clicks a cell with the tool in hand.
pub fn click(editor: &mut Editor, cell: (i32, i32)) {
    for input in [Input::Move(pointer_in(cell)), Input::Press(Button::Primary), Input::Release(Button::Primary)] {
        editor.input(input);
    }
}

/// Lets the editor hear from its watcher until `holds`.
pub fn wait_until(editor: &mut Editor, holds: impl Fn(&Editor) -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds(editor) {
        assert!(Instant::now() < deadline, "the editor never noticed");
        std::thread::sleep(Duration::from_millis(5));
        editor.settle(PATIENCE);
    }
}
