//! The Ledge level editor.
//!
//! A [`document::Document`] is a level with its selection and history, [`tools`] turn pointer events
//! into its edits, and a [`session::Editor`] holds the open levels and runs [`commands`]. None of
//! them needs a window. [`App`] shows an editor, and passes input on to it.

mod app;
mod canvas;
pub mod commands;
mod discard;
pub mod document;
pub mod materials;
mod names;
pub mod proof;
mod relevance;
pub mod session;
pub mod timeline;
pub mod tools;
mod ui;

pub use app::{App, run};
pub use canvas::gpu::install as install_renderer;
