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
