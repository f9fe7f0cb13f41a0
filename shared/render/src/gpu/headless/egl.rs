//! Linux and its kin: EGL reaches a device with no display at all.

pub use glutin::api::egl::context::PossiblyCurrentContext as Context;
use glutin::{
    api::egl::{device::Device, display::Display},
    config::{ConfigSurfaceTypes, ConfigTemplateBuilder},
    prelude::GlDisplay,
};

use super::{Opened, core_3_3, device_on};

pub const NEEDS: &str = "OpenGL 3.3 through EGL (on Debian: libegl1 and libgl1-mesa-dri)";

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
    // SAFETY: the attributes name no native window.
    let context = unsafe { display.create_context(&config, &core_3_3().build(None)) }?.make_current_surfaceless()?;
    Ok((device_on(&display)?, context))
}
