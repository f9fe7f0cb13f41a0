//! Drawing the level with the game's own renderer, inside egui's frame.

use std::{
    cell::RefCell,
    ffi::{CStr, CString, c_void},
    sync::Arc,
    time::Duration,
};

use eframe::egui_glow::CallbackFn;
use egui::{PaintCallback, PaintCallbackInfo, Rect};
use ledge_format::{Game, Level};
use ledge_project::Assets;
use ledge_render::{Device, Frame, Options, Renderer, Sprites, Target, View, device_from_loader};

/// How long a frame may spend on waiting for pictures, and on painting the level as it looks from afar.
const PAINTING_TIME: Duration = Duration::from_millis(16);

struct Gpu {
    renderer: Renderer,
    device: Device,
    assets: Assets,
    fault: Option<String>,
    /// Whether the last frame showed all that it should.
    is_whole: bool,
}

thread_local! {
    // A paint callback must be `Send`, which the device is not. It runs on this thread all the same.
    static GPU: RefCell<Option<Gpu>> = const { RefCell::new(None) };
}

/// Sets the canvas's renderer up on this thread's OpenGL context, whose functions `address_of` finds.
pub fn install(address_of: &dyn Fn(&CStr) -> *const c_void, assets: Assets) -> Result<(), String> {
    let loader = |name: &str| CString::new(name).map_or(std::ptr::null(), |name| address_of(&name));
    let mut device = device_from_loader(loader).map_err(|error| error.to_string())?;
    let renderer = Renderer::new(&mut device, assets.clone()).map_err(|error| error.to_string())?;
    GPU.set(Some(Gpu { renderer, device, assets, fault: None, is_whole: true }));
    Ok(())
}

/// Frees the renderer while its context still exists.
pub fn release() {
    GPU.set(None);
}

/// Why the last frame could not be drawn.
pub fn fault() -> Option<String> {
    GPU.with_borrow(|gpu| gpu.as_ref()?.fault.clone())
}

/// Whether the last frame left something for the next to draw.
pub fn is_catching_up() -> bool {
    GPU.with_borrow(|gpu| gpu.as_ref().is_some_and(|gpu| !gpu.is_whole))
}

/// Starts to load the theme that a level is in, ahead of its first frame.
pub fn fetch_theme(level: &Level, game: &Game) {
    GPU.with_borrow_mut(|gpu| gpu.iter_mut().for_each(|gpu| _ = gpu.renderer.fetch_theme(level, game)));
}

/// All that one frame of the canvas is drawn from.
pub struct Scene {
    pub level: Level,
    pub game: Arc<Game>,
    pub assets: Assets,
    pub view: View,
    pub time: f64,
    pub options: Options,
    pub sprites: Sprites,
}

impl Scene {
    /// The shape that draws it in `rect`.
    pub fn into_shape(self, ctx: &egui::Context, rect: Rect) -> PaintCallback {
        let ctx = ctx.clone();
        let draw = move |info: PaintCallbackInfo, _: &_| {
            GPU.with_borrow_mut(|gpu| gpu.iter_mut().for_each(|gpu| self.draw(gpu, &info)));
            if is_catching_up() {
                ctx.request_repaint();
            }
        };
        PaintCallback { rect, callback: Arc::new(CallbackFn::new(draw)) }
    }

    fn draw(&self, gpu: &mut Gpu, info: &PaintCallbackInfo) {
        if gpu.assets.folder() != self.assets.folder() {
            gpu.assets = self.assets.clone();
            gpu.renderer.set_assets(self.assets.clone());
        }
        let pixels = info.viewport_in_pixels();
        let (corner, size) =
            (glam::ivec2(pixels.left_px, pixels.top_px), glam::ivec2(pixels.width_px, pixels.height_px));
        let target = Target::Window {
            size: info.screen_size_px.into(),
            viewport: ledge_render::Rect::new(corner.as_vec2(), size.as_vec2()),
        };
        let Self { level, game, view, time, options, sprites, .. } = self;
        let frame = Frame { level, game, view: *view, time: *time, options: *options, sprites };
        let drawn = gpu.renderer.draw_in_time(&mut gpu.device, target, &frame, PAINTING_TIME);
        gpu.is_whole = !matches!(drawn, Ok(false));
        gpu.fault = drawn.err().map(|error| error.to_string());
    }
}
