//! Writes the link's seeds into the folder that it is given, which is the fuzzer's corpus.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let corpus = PathBuf::from(env::args_os().nth(1).ok_or_else(|| io::Error::other("name a folder"))?);
    let mut seeds = ledge_fuzz::link_seeds().into_iter().enumerate();
    seeds.try_for_each(|(number, seed)| fs::write(corpus.join(format!("seed-{number}")), seed))
}
