//! The notan window round a [`Session`].

use std::{
    cell::RefCell,
    io::{self, Write},
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow};
use glam::Vec2;
use ledge_project::{Assets, link::Link};
use ledge_render::{Rect, RenderError, Renderer, Sprites, Target};
use ledge_stage::input::{Control, Gamepads};
use notan::prelude::{App, AppState, ClearOptions, Color, CursorIcon, Event, Graphics, MouseButton, WindowConfig};

use crate::{event_log::Happening, icon, screens::Screen, session::Session};

/// The window at first fits a screen of 1280x720, with room for a title bar.
const FIRST_SIZE: Vec2 = Vec2::new(1200.0, 680.0);
/// Where the display does not pace frames, this keeps the game from taking a whole core.
const SHORTEST_FRAME: Duration = Duration::from_millis(3);

/// What the window does beyond showing the game.
pub struct Duties {
    /// Whether to print the session's events.
    pub log_events: bool,
    /// The editor to report to.
    pub link: Option<Link>,
    /// Set from another thread to close the window.
    pub closing: Arc<AtomicBool>,
}

/// How the window fared, which notan itself only logs.
type Fate = Rc<RefCell<anyhow::Result<()>>>;

struct Window {
    session: Session,
    duties: Duties,
    fate: Fate,
    renderer: Result<Renderer, RenderError>,
    /// What the renderer draws with.
    assets: Assets,
    sprites: Sprites,
    gamepads: Gamepads,
    /// Where the game is drawn, as shares of the window.
    viewport: Rect,
    last_key: Option<Control>,
    full_screen: bool,
    frames_drawn: u64,
    last_frame: Instant,
}

impl AppState for Window {}

/// Shows `session` until its window closes.
pub fn run(session: Session, duties: Duties) -> anyhow::Result<()> {
    let fate: Fate =
        Rc::new(RefCell::new(Err(anyhow!("cannot open a window with OpenGL 3.3: check the graphics driver"))));
    let size = session.projection(FIRST_SIZE).viewport.size();
    let full_screen = session.options().full_screen;
    let config =
        WindowConfig::new().set_title(&session.title()).set_app_id("ledge-play").set_size(size.x as u32, size.y as u32);
    let config = config.set_resizable(true).set_vsync(true).set_high_dpi(true).set_fullscreen(full_screen);
    // notan keeps the bytes for as long as the program runs.
    let config = config.set_window_icon_data(icon::png(session.assets()).map(|png| &*png.leak()));
    let shared_fate = fate.clone();
    let open = move |graphics: &mut Graphics| {
        *shared_fate.borrow_mut() = Ok(());
        Window {
            renderer: Renderer::new(&mut graphics.device, session.assets().clone()),
            assets: session.assets().clone(),
            session,
            duties,
            fate: shared_fate,
            sprites: Sprites::default(),
            gamepads: Gamepads::open(),
            viewport: Rect::new(Vec2::ZERO, Vec2::ONE),
            last_key: None,
            full_screen,
            frames_drawn: 0,
            last_frame: Instant::now(),
        }
    };
    let app = notan::init_with(open).add_config(config).event(take_event).update(update).draw(draw);
    // The library's own words name a line of its source, and mean nothing to a player.
    app.build().ok().context("cannot open a window: there is no display to show it on")?;
    fate.replace(Ok(()))
}

fn take_event(app: &mut App, window: &mut Window, event: Event) {
    let (width, height) = app.window().size();
    let in_viewport =
        |x: i32, y: i32| window.viewport.share_of(Vec2::new(x as f32 / width as f32, y as f32 / height as f32));
    match event {
        Event::KeyDown { key } => window.session.press(window.last_key.insert(Control::Key(format!("{key:?}")))),
        Event::KeyUp { key } => window.session.release(&Control::Key(format!("{key:?}"))),
        Event::ReceivedCharacter(character) => {
            if let Some(key) = window.last_key.take() {
                window.session.typed(&key, character);
            }
        }
        Event::Exit => window.session.stop_recording(),
        Event::MouseMove { x, y } => window.session.hover(in_viewport(x, y)),
        Event::MouseDown { button: MouseButton::Left, x, y } => window.session.click(in_viewport(x, y)),
        Event::MouseWheel { delta_y, .. } if delta_y.abs() >= 1.0 => window.session.scroll(delta_y > 0.0),
        _ => {}
    }
}

fn update(app: &mut App, window: &mut Window) {
    // The frame before has been swapped to the screen by now.
    if window.frames_drawn > 0 {
        let events = window.session.finish_frame();
        let shown = events.iter().find(|logged| matches!(logged.event, Happening::Ready | Happening::Reloaded));
        if let Some((link, shown)) = window.duties.link.as_ref().zip(shown) {
            link.report_shown(shown.frame);
        }
        for line in
            events.iter().filter(|_| window.duties.log_events).filter_map(|event| serde_json::to_string(event).ok())
        {
            let _ = writeln!(io::stdout(), "{line}");
        }
    }
    thread::sleep(SHORTEST_FRAME.saturating_sub(window.last_frame.elapsed()));
    let elapsed = std::mem::replace(&mut window.last_frame, Instant::now()).elapsed();

    let session = &mut window.session;
    for (control, is_down) in window.gamepads.changes() {
        if is_down { session.press(&control) } else { session.release(&control) }
    }
    session.set_focus(app.window().is_focused());
    let feet = session.player_feet();
    // The first frame shows the level's start, and takes long as it fills the renderer's caches.
    session.advance(if window.frames_drawn > 1 { elapsed.as_secs_f64() } else { 0.0 });
    if let Some((link, now)) = window
        .duties
        .link
        .as_ref()
        .zip(session.player_feet().filter(|_| !session.is_away()))
        .filter(|(_, now)| Some(*now) != feet || window.frames_drawn == 1)
    {
        link.report_player(now);
    }

    let title = session.title();
    if title != app.window().title() {
        app.window().set_title(&title);
    }
    if std::mem::replace(&mut window.full_screen, session.options().full_screen) != window.full_screen {
        app.window().set_fullscreen(window.full_screen);
    }
    app.window().set_cursor(if window.full_screen && session.top() == Screen::Play {
        CursorIcon::None
    } else {
        CursorIcon::Default
    });
    if session.wants_to_quit() || window.duties.closing.load(Ordering::Relaxed) || window.fate.borrow().is_err() {
        session.stop_recording();
        app.exit();
    }
}

fn draw(graphics: &mut Graphics, window: &mut Window) {
    let (width, height) = graphics.size();
    let size = (Vec2::new(width as f32, height as f32) * graphics.dpi() as f32).round().max(Vec2::ONE);
    let viewport = window.session.projection(size).viewport;
    window.viewport = viewport.scaled(size.recip());
    window.frames_drawn += 1;
    if viewport.size() != size {
        let mut bars = graphics.create_renderer();
        bars.begin(Some(ClearOptions::color(Color::BLACK)));
        bars.end();
        graphics.render(&bars);
    }

    let drawn = window.renderer.as_mut().map_err(|error| anyhow!("{error}")).and_then(|renderer| {
        if window.assets.folder() != window.session.assets().folder() {
            window.assets = window.session.assets().clone();
            renderer.set_assets(window.assets.clone());
        }
        let frame = window.session.compose(viewport.size(), &mut window.sprites);
        Ok(renderer.draw(&mut graphics.device, Target::Window { size: size.as_uvec2(), viewport }, &frame)?)
    });
    if drawn.is_err() {
        *window.fate.borrow_mut() = drawn.context("cannot draw the game");
    }
}
