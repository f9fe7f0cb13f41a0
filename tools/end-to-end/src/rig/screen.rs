//! An OpenGL context with a screen of its own and no display.

#![allow(unsafe_code)]

use std::{
    error::Error,
    ffi::{CStr, c_void},
    num::NonZeroU32,
    sync::Arc,
};

use eframe::glow::{self, HasContext};
use glutin::{
    api::egl::{context::PossiblyCurrentContext, device::Device, display::Display, surface::Surface},
    config::{ConfigSurfaceTypes, ConfigTemplateBuilder},
    context::{ContextApi, ContextAttributesBuilder, GlProfile, Version},
    prelude::*,
    surface::{PbufferSurface, SurfaceAttributesBuilder},
};

/// A context that is current on the thread that made it.
pub struct Screen {
    /// Its functions.
    pub gl: Arc<glow::Context>,
    display: Display,
    _current: (PossiblyCurrentContext, Surface<PbufferSurface>),
}

impl Screen {
    /// Its width and height, in pixels.
    pub const SIZE: [u32; 2] = [1280, 720];

    /// Opens the first device that works.
    pub fn open() -> Self {
        let mut devices = Device::query_devices().expect("EGL is installed: `./dev test` sees to it");
        devices.find_map(|device| Self::on(&device).ok()).expect("some device has OpenGL 3.3")
    }

    fn on(device: &Device) -> Result<Self, Box<dyn Error>> {
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::PBUFFER).build();
        let api = ContextApi::OpenGl(Some(Version::new(3, 3)));
        let attributes =
            ContextAttributesBuilder::new().with_profile(GlProfile::Core).with_context_api(api).build(None);
        let size = SurfaceAttributesBuilder::<PbufferSurface>::new()
            .build(Self::SIZE[0].try_into()?, Self::SIZE[1].try_into()?);
        // SAFETY: no native display or window is passed, so no handle can dangle, and the context is current by the
        // time that its functions are loaded.
        unsafe {
            let display = Display::with_device(device, None)?;
            let config = display.find_configs(template)?.next().ok_or("there is no configuration")?;
            let surface = display.create_pbuffer_surface(&config, &size)?;
            let context = display.create_context(&config, &attributes)?.make_current(&surface)?;
            let gl = Arc::new(glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)));
            Ok(Self { gl, display, _current: (context, surface) })
        }
    }

    /// Finds a function by its name.
    pub fn address_of(&self, name: &CStr) -> *const c_void {
        self.display.get_proc_address(name)
    }

    /// Waits until all that was asked has been drawn.
    pub fn finish(&self) {
        // SAFETY: the context is current, and this takes no arguments.
        unsafe { self.gl.finish() }
    }

    /// How many textures, buffers, framebuffers, shaders and programs exist, as OpenGL itself has it.
    pub fn objects(&self) -> usize {
        /// Far more than a soak can name.
        const NAMES: u32 = 1 << 19;
        let gl = &self.gl;
        // SAFETY: the context is current, and these questions may be asked of any number.
        let exists = |name| unsafe {
            [
                gl.is_texture(glow::NativeTexture(name)),
                gl.is_buffer(glow::NativeBuffer(name)),
                gl.is_framebuffer(glow::NativeFramebuffer(name)),
                gl.is_shader(glow::NativeShader(name)),
                gl.is_program(glow::NativeProgram(name)),
            ]
        };
        (1..NAMES).filter_map(NonZeroU32::new).flat_map(exists).filter(|exists| *exists).count()
    }
}
