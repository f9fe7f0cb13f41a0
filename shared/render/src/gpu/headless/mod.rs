//! OpenGL with no window to show: each system has its own way to it.

#![allow(unsafe_code)]

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "egl.rs")]
mod system;

use std::{error::Error, ffi::CString};

use glutin::{
    context::{ContextApi, ContextAttributesBuilder, GlProfile, Version},
    prelude::GlDisplay,
};
use notan_graphics::Device;

use crate::RenderError;

type Opened = Result<(Device, system::Context), Box<dyn Error>>;

/// A device that needs no window or display. It belongs to the thread that made it, which can have one at a time.
pub struct Headless {
    /// The device.
    pub device: Device,
    _context: system::Context,
}

impl Headless {
    /// Finds a graphics card or a software rasteriser. The system's OpenGL is loaded only now.
    pub fn new() -> Result<Self, RenderError> {
        let needs = |cause| RenderError(format!("drawing without a window needs {}: {cause}", system::NEEDS));
        let (device, context) = system::open().map_err(needs)?;
        Ok(Self { device, _context: context })
    }
}

fn core_3_3() -> ContextAttributesBuilder {
    let api = ContextApi::OpenGl(Some(Version::new(3, 3)));
    ContextAttributesBuilder::new().with_profile(GlProfile::Core).with_context_api(api)
}

/// A device on the context of `display` that is current.
fn device_on(display: &impl GlDisplay) -> Result<Device, RenderError> {
    super::device_from_loader(|name| {
        CString::new(name).map_or(std::ptr::null(), |name| display.get_proc_address(&name))
    })
}
