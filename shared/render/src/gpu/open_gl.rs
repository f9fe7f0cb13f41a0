//! Getting hold of OpenGL, and the little that notan does not ask it.

#![allow(unsafe_code)]

use std::ffi::c_void;

use glow::HasContext;
use notan_glow::GlowBackend;
use notan_graphics::Device;

use crate::RenderError;

/// A device on the OpenGL context that is current, such as eframe's. `loader` finds its functions by name.
pub fn device_from_loader(loader: impl FnMut(&str) -> *const c_void) -> Result<Device, RenderError> {
    Ok(Device::new(Box::new(GlowBackend::new(loader)?))?)
}

fn context(device: &mut Device) -> Option<&glow::Context> {
    device.downcast_backend::<GlowBackend>().ok().map(|backend| &backend.gl)
}

/// Waits until everything asked of the device has been drawn.
pub fn finish(device: &mut Device) {
    if let Some(gl) = context(device) {
        // SAFETY: a device is only used while its context is current, and this takes no arguments.
        unsafe { gl.finish() }
    }
}

/// Whether the program in use has an active uniform of that name.
pub(super) fn current_program_has(device: &mut Device, uniform: &str) -> bool {
    // SAFETY: the context is current, and the only handle passed to it is one that it has just given.
    context(device).is_some_and(|gl| unsafe {
        let program = gl.get_parameter_program(glow::CURRENT_PROGRAM);
        program.is_some_and(|program| gl.get_uniform_location(program, uniform).is_some())
    })
}

/// A device that needs no window or display. It belongs to the thread that made it, which can have one at a time.
pub struct Headless {
    /// The device.
    pub device: Device,
    _context: egl::Context,
}

impl Headless {
    /// Finds a graphics card or a software rasteriser through EGL, which is loaded only now.
    pub fn new() -> Result<Self, RenderError> {
        let advice = "drawing without a window needs OpenGL 3.3 through EGL (on Debian: libegl1 and libgl1-mesa-dri)";
        let (device, context) = egl::open().map_err(|cause| RenderError(format!("{advice}: {cause}")))?;
        Ok(Self { device, _context: context })
    }
}

#[cfg(not(target_vendor = "apple"))]
mod egl {
    use std::{error::Error, ffi::CString};

    pub use glutin::api::egl::context::PossiblyCurrentContext as Context;
    use glutin::{
        api::egl::{device::Device, display::Display},
        config::{ConfigSurfaceTypes, ConfigTemplateBuilder},
        context::{ContextApi, ContextAttributesBuilder, GlProfile, Version},
        prelude::GlDisplay,
    };

    type Opened = Result<(super::Device, Context), Box<dyn Error>>;

    /// The first device that works.
    pub fn open() -> Opened {
        let mut opened = Err("there is no device".into());
        for device in Device::query_devices()? {
            opened = opened.or_else(|_| open_on(&device));
        }
        opened
    }

    fn open_on(device: &Device) -> Opened {
        // SAFETY: no native display is passed, so there is no handle that could dangle.
        let display = unsafe { Display::with_device(device, None) }?;
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
        // SAFETY: the template names no native window.
        let config = unsafe { display.find_configs(template) }?.next().ok_or("there is no configuration")?;
        let api = ContextApi::OpenGl(Some(Version::new(3, 3)));
        let attributes =
            ContextAttributesBuilder::new().with_profile(GlProfile::Core).with_context_api(api).build(None);
        // SAFETY: the attributes name no native window.
        let context = unsafe { display.create_context(&config, &attributes) }?.make_current_surfaceless()?;
        let find = |name: &str| CString::new(name).map_or(std::ptr::null(), |name| display.get_proc_address(&name));
        Ok((super::device_from_loader(find)?, context))
    }
}

#[cfg(target_vendor = "apple")]
mod egl {
    pub struct Context;

    pub fn open() -> Result<(super::Device, Context), &'static str> {
        Err("macOS has no EGL")
    }
}
