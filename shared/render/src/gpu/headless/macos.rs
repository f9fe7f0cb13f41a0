//! macOS: a context can be current with no view.

pub use glutin::api::cgl::context::PossiblyCurrentContext as Context;
use glutin::{api::cgl::display::Display, config::ConfigTemplateBuilder, prelude::GlDisplay};
use raw_window_handle::AppKitDisplayHandle;

use super::{Opened, core_3_3, device_on};

pub const NEEDS: &str = "OpenGL 3.3";

pub fn open() -> Opened {
    // SAFETY: AppKit's display handle holds nothing that could dangle.
    let display = unsafe { Display::new(AppKitDisplayHandle::new().into()) }?;
    // SAFETY: the template names no native window.
    let config = unsafe { display.find_configs(ConfigTemplateBuilder::new().build()) }?.next();
    let config = config.ok_or("there is no configuration")?;
    // SAFETY: the attributes name no native window.
    let context = unsafe { display.create_context(&config, &core_3_3().build(None)) }?.make_current_surfaceless()?;
    Ok((device_on(&display)?, context))
}
