//! What the renderer puts on the pixels, on a device with no window.

mod economy;
mod frozen;
mod ground;
mod layers;
mod light;
mod reloading;
mod screen;
mod studio;
mod terrain;
