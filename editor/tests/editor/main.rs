//! The editor's tests: tools and documents with no window, files in a scratch game, and panels by their labels.

mod art;
mod commands;
mod converting;
mod files;
mod fixture;
mod forms;
mod game_settings;
mod history;
mod long_work;
mod looks;
mod machines;
mod materials;
mod panels;
mod proving;
mod reshaping;
mod safety;
mod selection;
mod timeline;
mod tools;
