//! The whole editor, panels and canvas, run frame by frame as its window would run it.

use std::{
    path::Path,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use eframe::{App as _, egui_glow::Painter};
use egui::{Context, Event, Modifiers, OutputCommand, PointerButton, Pos2, RawInput, Rect, vec2};
use ledge_editor::{
    App,
    session::{Editor, Settings},
};
use ledge_format::{Cell, Point};

use super::{Screen, usage};

/// The longest wait for the editor to ask for a frame, before looking whether it is done.
const LOOK_INTERVAL: Duration = Duration::from_millis(2);
const PATIENCE: Duration = Duration::from_secs(300);

/// What some frames cost the interface thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The longest of them, by the clock.
    pub hold: Duration,
    /// The most processor time that one of them took.
    pub busy: Duration,
    /// All of them, by the clock.
    pub all: Duration,
}

/// An editor on a [`Screen`].
pub struct Studio {
    app: App,
    ctx: Context,
    painter: Painter,
    /// When the editor wants its next frames.
    wishes: Receiver<Instant>,
    next_frame: Option<Instant>,
    started: Instant,
    cost: Cost,
    /// What was last copied.
    pub clipboard: String,
    /// What it draws on.
    pub screen: Screen,
}

impl Studio {
    /// An editor with a new level of the game in `folder`, which keeps its unsaved work in `home`.
    pub fn start(folder: &Path, home: &Path) -> Self {
        let (screen, ctx, (wish, wishes)) = (Screen::open(), Context::default(), mpsc::channel());
        ctx.set_request_repaint_callback(move |asked| {
            _ = Instant::now().checked_add(asked.delay).map(|at| wish.send(at))
        });
        let mut editor = Editor::new(ctx.clone(), Settings::default(), Editor::project_of(folder));
        editor.keep_work_in(home);
        ledge_editor::install_renderer(&|name| screen.address_of(name), editor.game().assets.clone())
            .expect("the renderer starts");
        let painter = Painter::new(screen.gl.clone(), "", None, true).expect("egui's painter starts");
        let (app, started) = (App::new(editor), Instant::now());
        Self {
            app,
            ctx,
            painter,
            wishes,
            next_frame: None,
            started,
            cost: Cost::default(),
            clipboard: String::new(),
            screen,
        }
    }

    /// The editor. What is done to it here is not timed.
    pub fn editor(&mut self) -> &mut Editor {
        &mut self.app.editor
    }

    /// What the frames since the last call have cost.
    pub fn take_cost(&mut self) -> Cost {
        std::mem::take(&mut self.cost)
    }

    /// Runs a frame that has these events, and in which `act` is done.
    pub fn frame(&mut self, events: Vec<Event>, act: impl FnOnce(&mut Editor)) {
        let (start, time_before, [width, height]) = (Instant::now(), usage::thread_time(), Screen::SIZE);
        self.wishes.try_iter().for_each(drop);
        self.next_frame = None;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32))),
            max_texture_side: Some(self.painter.max_texture_side()),
            time: Some(self.started.elapsed().as_secs_f64()),
            events,
            ..RawInput::default()
        };
        self.app.raw_input_hook(&self.ctx, &mut input);
        let (mut window, mut act) = (eframe::Frame::_new_kittest(), Some(act));
        let mut output = self.ctx.run_ui(input, |ui| {
            self.app.logic(ui.ctx(), &mut window);
            act.take().into_iter().for_each(|act| act(&mut self.app.editor));
            self.app.ui(ui, &mut window);
        });
        let shapes = self.ctx.tessellate(output.shapes, output.pixels_per_point);
        self.painter.clear(Screen::SIZE, [0.0, 0.0, 0.0, 1.0]);
        self.painter.paint_and_update_textures(
            Screen::SIZE,
            output.pixels_per_point,
            &shapes,
            &mut output.textures_delta,
        );
        self.screen.finish();
        let Cost { hold, busy, all } = self.cost;
        let (spent, time) = (start.elapsed(), usage::thread_time() - time_before);
        self.cost = Cost { hold: hold.max(spent), busy: busy.max(time), all: all + spent };
        for command in output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
    }

    /// Runs a frame in which `act` is done.
    pub fn act(&mut self, act: impl FnOnce(&mut Editor)) {
        self.frame(Vec::new(), act);
    }

    /// Runs a frame that has one event.
    pub fn send(&mut self, event: Event) {
        self.frame(vec![event], |_| {});
    }

    /// Runs frames as the editor asks for them, until `is_done` and the editor has nothing more to show.
    pub fn settle_until(&mut self, mut is_done: impl FnMut(&Editor) -> bool) {
        let start = Instant::now();
        loop {
            // What has ended by now is taken in by the next frame, which may start more.
            let was_done = !self.app.editor.is_at_work() && is_done(&self.app.editor);
            self.next_frame = self.wishes.try_iter().chain(self.next_frame).min();
            if was_done || self.next_frame.is_some_and(|at| at <= Instant::now()) {
                self.act(|_| {});
            } else {
                self.next_frame = self.wishes.recv_timeout(LOOK_INTERVAL).into_iter().chain(self.next_frame).min();
            }
            if was_done && !self.app.editor.is_at_work() {
                return;
            }
            assert!(start.elapsed() < PATIENCE, "the editor never came to rest");
        }
    }

    /// Runs frames until the editor has nothing more to show.
    pub fn settle(&mut self) {
        self.settle_until(|_| true);
    }

    /// Moves the pointer to the first cell, presses, moves through the others, and releases.
    pub fn drag(&mut self, cells: &[Cell]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let mut at = Pos2::ZERO;
        for (index, cell) in cells.iter().enumerate() {
            at = self.point_at(*cell);
            if index == 0 {
                self.send(button(at, true));
            }
        }
        self.send(button(at, false));
    }

    /// Moves the pointer to the middle of a cell, and returns where that is on screen.
    pub fn point_at(&mut self, cell: Cell) -> Pos2 {
        let camera = self.app.editor.tab().camera;
        let at = camera.screen_from_level(Point::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5));
        assert!(camera.screen().contains(at), "{cell} is out of view");
        self.send(Event::PointerMoved(at));
        at
    }

    /// Saves the screen as `name`.png in the folder that `LEDGE_BENCH_PICTURES` names, if it names one.
    pub fn save_picture(&self, name: &str) {
        let Some(folder) = std::env::var_os("LEDGE_BENCH_PICTURES") else { return };
        let (pixels, [width, height]) = (self.painter.read_screen_rgba(Screen::SIZE), Screen::SIZE);
        let colour = |x, y| image::Rgb(std::array::from_fn(|part| pixels[(x as usize, y as usize)][part]));
        image::RgbImage::from_fn(width, height, colour)
            .save(Path::new(&folder).join(format!("{name}.png")))
            .expect("the folder is writable");
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.app.on_exit(None);
        self.painter.destroy();
    }
}
