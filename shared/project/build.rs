//! Embedding follows changes to the files that it knows, but would miss a file added to the folder.

fn main() {
    println!("cargo::rerun-if-changed=../../assets");
    println!("cargo::rerun-if-changed=../../levels");
}
