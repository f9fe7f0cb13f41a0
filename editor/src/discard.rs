//! Freeing large things off the interface thread. Freeing 200,000 entities takes several frames.

use std::sync::{
    LazyLock,
    mpsc::{self, Sender},
};

/// Drops `value` on another thread.
pub fn discard(value: impl Send + 'static) {
    static BIN: LazyLock<Sender<Box<dyn Send>>> = LazyLock::new(|| {
        let (bin, discarded) = mpsc::channel();
        ledge_project::background::spawn(move || discarded.into_iter().for_each(drop));
        bin
    });
    let _ = BIN.send(Box::new(value));
}
