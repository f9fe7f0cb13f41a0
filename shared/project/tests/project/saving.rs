//! A save is whole or leaves the file untouched.

use std::{fs, io::Read};

use ledge_project::save;

use crate::Folder;

#[test]
fn a_reader_never_sees_half_a_save() {
    let folder = Folder::with(&[("a.ron", "old")]);
    let mut opened_before = fs::File::open(folder.path("a.ron")).unwrap();
    save(&folder.path("a.ron"), b"new").unwrap();
    let mut seen = String::new();
    opened_before.read_to_string(&mut seen).unwrap();
    assert_eq!((seen.as_str(), fs::read_to_string(folder.path("a.ron")).unwrap().as_str()), ("old", "new"));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_refused_by_name() {
    let folder = Folder::with(&[("a.ron", "old")]);
    let mut permissions = fs::metadata(folder.path("a.ron")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("a.ron"), permissions).unwrap();
    assert!(
        save(&folder.path("a.ron"), b"new")
            .unwrap_err()
            .to_string()
            .ends_with("a.ron: cannot save it: the file is read-only")
    );
    assert_eq!(fs::read(folder.path("a.ron")).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive_and_the_same_bytes_are_not_rewritten() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    let folder = Folder::with(&[("real.ron", "old")]);
    let (real, link) = (folder.path("real.ron"), folder.path("link.ron"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.ron", &link).unwrap();
    save(&link, b"new").unwrap();
    let saved = fs::metadata(&real).unwrap();
    assert_eq!((link.is_symlink(), fs::read(&real).unwrap(), saved.mode() & 0o777), (true, b"new".into(), 0o640));
    save(&link, b"new").unwrap();
    assert_eq!(fs::metadata(&real).unwrap().ino(), saved.ino());
}
