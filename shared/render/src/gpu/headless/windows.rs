//! Windows: OpenGL needs a window, so one is made and never shown.

use std::{
    io,
    num::{NonZeroIsize, NonZeroU32},
    ptr::{null, null_mut},
};

use glutin::{
    api::wgl::{context::PossiblyCurrentContext, display::Display, surface::Surface},
    config::ConfigTemplateBuilder,
    prelude::{GlDisplay, NotCurrentGlContext},
    surface::{SurfaceAttributesBuilder, WindowSurface},
};
use raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};
use windows_sys::{
    Win32::{
        System::LibraryLoader::GetModuleHandleW,
        UI::WindowsAndMessaging::{CreateWindowExW, DestroyWindow, WS_POPUP},
    },
    w,
};

use super::{Opened, core_3_3, device_on};

pub const NEEDS: &str = "a graphics driver with OpenGL 3.3";

/// Its parts are dropped in this order.
pub struct Context {
    _context: PossiblyCurrentContext,
    _surface: Surface<WindowSurface>,
    _window: HiddenWindow,
}

struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    fn new() -> io::Result<Self> {
        // SAFETY: null asks for this program's own module.
        let module = unsafe { GetModuleHandleW(null()) };
        // SAFETY: the class is one of the system's, and the other pointers may be null.
        let window = unsafe {
            CreateWindowExW(0, w!("STATIC"), null(), WS_POPUP, 0, 0, 1, 1, null_mut(), null_mut(), module, null())
        };
        let mut handle =
            Win32WindowHandle::new(NonZeroIsize::new(window as isize).ok_or_else(io::Error::last_os_error)?);
        handle.hinstance = NonZeroIsize::new(module as isize);
        Ok(Self(handle))
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: the window is this value's own, and whatever drew to it is gone.
        unsafe { DestroyWindow(self.0.hwnd.get() as _) };
    }
}

pub fn open() -> Opened {
    let window = HiddenWindow::new()?;
    let handle = RawWindowHandle::Win32(window.0);
    let template = ConfigTemplateBuilder::new().compatible_with_native_window(handle).build();
    let one_pixel = SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, NonZeroU32::MIN, NonZeroU32::MIN);
    // SAFETY: each call is given the handle of a live window, which outlives the context and the surface.
    let (display, context, surface) = unsafe {
        let display = Display::new(WindowsDisplayHandle::new().into(), Some(handle))?;
        let config = display.find_configs(template)?.next().ok_or("there is no configuration")?;
        let context = display.create_context(&config, &core_3_3().build(Some(handle)))?;
        let surface = display.create_window_surface(&config, &one_pixel)?;
        (display, context, surface)
    };
    let context = context.make_current(&surface)?;
    Ok((device_on(&display)?, Context { _context: context, _surface: surface, _window: window }))
}
