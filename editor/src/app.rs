//! The editor's window: starting it, and what happens in each frame.

use std::{path::PathBuf, time::Duration};

use eframe::{CreationContext, NativeOptions, Storage};
use egui::{Context, RawInput, Ui, ViewportBuilder, ViewportCommand};
use ledge_project::{installation, keeping, sample};

use crate::{
    canvas,
    session::Editor,
    ui::{Interface, theme},
};

const WINDOW_SIZE: [f32; 2] = [1280.0, 720.0];
const LEAST_WINDOW_SIZE: [f32; 2] = [640.0, 360.0];
/// About what a title bar and a task bar take of the screen, in points.
const FRAME_HEIGHT: f64 = 64.0;
/// A level that loads within this time is in the first frame.
const FIRST_FRAME_PATIENCE: Duration = Duration::from_millis(200);
/// How long closing the window waits for a file that is still being written.
const LAST_SAVE_PATIENCE: Duration = Duration::from_secs(60);

/// An editor with its interface.
pub struct App {
    /// What it shows.
    pub editor: Editor,
    interface: Interface,
    title: String,
}

impl App {
    /// Gives `editor` an interface. Until a renderer is [installed](crate::install_renderer), its canvas shows no art.
    pub fn new(editor: Editor) -> Self {
        theme::install(&editor.ctx);
        Self { editor, interface: Interface::default(), title: String::new() }
    }

    /// What the window is called: the level, with a star while it has unsaved changes.
    pub fn title(&self) -> String {
        let tab = self.editor.tab();
        format!("{}{} - Ledge", tab.title(), if tab.is_unsaved() { "*" } else { "" })
    }
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        self.editor.take_game_keys(input);
        self.interface.pace(ctx, input, &self.editor);
    }

    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.editor.poll();
        if ctx.input(|input| input.viewport().close_requested()) && !self.editor.is_quitting {
            self.editor.ask_to_quit();
            if !self.editor.is_quitting {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.interface.show(ui, &mut self.editor);
        self.editor.keep_work();
        self.editor.follow_playtest();
        self.editor.follow_proofs();
        let title = self.title();
        if title != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn save(&mut self, storage: &mut dyn Storage) {
        eframe::set_value(storage, eframe::APP_KEY, self.editor.settings_to_keep());
    }

    fn auto_save_interval(&self) -> Duration {
        Duration::from_secs(5)
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.editor.save_tuning();
        self.editor.settle(LAST_SAVE_PATIENCE);
        canvas::gpu::release();
    }
}

fn start(creation: &CreationContext<'_>, path: Option<PathBuf>) -> Result<App, String> {
    let is_welcomed = path.is_none() && installation::checkout().is_none();
    let path = path.or_else(|| Some(sample::open().ok()?.root().to_owned())).unwrap_or(".".into());
    // On a small screen the title bar would push the status bar off the bottom.
    if let Some(window) = creation.winit_window()
        && window.current_monitor().is_some_and(|screen| {
            f64::from(screen.size().height)
                < f64::from(window.inner_size().height) + FRAME_HEIGHT * window.scale_factor()
        })
    {
        window.set_maximized(true);
    }
    let settings = creation.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
    let mut editor = Editor::new(creation.egui_ctx.clone(), settings.unwrap_or_default(), Editor::project_of(&path));
    editor.open(&path);
    editor.has_window = true;
    if is_welcomed {
        editor.welcome();
    }
    let address_of = creation.get_proc_address.as_ref().ok_or("the window has no OpenGL context")?;
    canvas::gpu::install(&**address_of, editor.game().assets.clone())?;
    canvas::gpu::fetch_theme(editor.tab().document.level(), &editor.game().game);
    keeping::user_folder().inspect(|folder| editor.keep_work_in(folder));
    editor.settle(FIRST_FRAME_PATIENCE);
    Ok(App::new(editor))
}

/// Opens the editor on a level, a game or else the sample game with a welcome, until its window is closed.
/// The error says why there can be no window.
pub fn run(path: Option<PathBuf>) -> Result<(), String> {
    path.iter().cloned().for_each(crate::session::read_ahead);
    let viewport = ViewportBuilder::default()
        .with_title("Ledge")
        .with_app_id("ledge-editor")
        .with_inner_size(WINDOW_SIZE)
        .with_min_inner_size(LEAST_WINDOW_SIZE)
        .with_icon(theme::window_icon());
    let options = NativeOptions { viewport, ..NativeOptions::default() };
    let create = Box::new(|creation: &CreationContext<'_>| Ok(Box::new(start(creation, path)?) as _));
    eframe::run_native("ledge-editor", options, create).map_err(|error| {
        // winit puts the place in its own source before what it has to say.
        let detail = error.to_string();
        let detail = detail.rsplit(": ").next().unwrap_or_default();
        match error {
            eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
                format!("cannot open a window, as there is no display ({detail})")
            }
            _ => format!("cannot draw, as OpenGL 3.3 is not available ({detail})"),
        }
    })
}
