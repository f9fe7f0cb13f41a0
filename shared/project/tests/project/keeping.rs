//! Journals of unsaved work, and the archive of earlier versions.

use std::{fs, path::Path, sync::mpsc, thread::sleep, time::Duration};

use ledge_format::{Cell, Glyph, Level, Size};
use ledge_project::keeping::{Archive, Keeper, Orphan, Reason, Work};

use crate::Folder;

fn work(solid_cells: i32) -> Work {
    let base = Level::new(Size::new(8, 1));
    let mut level = base.clone();
    (0..solid_cells).for_each(|x| _ = level.terrain.set(Cell::new(x, 0), Glyph::SOLID));
    Work { level, base, game: Default::default(), base_game: Default::default(), file: None, folder: "game".into() }
}

fn journal_in(folder: &Path) -> Option<(std::path::PathBuf, Vec<u8>)> {
    let path = fs::read_dir(folder).ok()?.next()?.ok()?.path();
    Some((path.clone(), fs::read(path).ok()?))
}

#[test]
fn a_journal_that_was_cut_short_anywhere_gives_a_whole_earlier_state() {
    let folder = Folder::with(&[]);
    let (journals, keeper) = (folder.path("r"), Keeper::start(folder.path("r"), |_| {}));
    for cells in 1..=3 {
        let length = || journal_in(&journals).map_or(0, |(_, bytes)| bytes.len());
        let before = length();
        keeper.keep([(7, work(cells))].into());
        assert!((0..2000).any(|_| length() > before || (sleep(Duration::from_millis(5)), false).1));
    }
    drop(keeper);

    let (path, bytes) = journal_in(&journals).unwrap();
    // After a power cut, the part that never reached the disk may read as zeros.
    for pads_with_zeros in [false, true] {
        let mut states: Vec<_> = (0..=bytes.len())
            .map(|length| {
                fs::write(
                    &path,
                    [
                        &bytes[..length],
                        &vec![0; if pads_with_zeros && length >= 16 { bytes.len() - length } else { 0 }],
                    ]
                    .concat(),
                )
                .unwrap();
                let (mut orphans, faults) = Orphan::find(&journals);
                assert_eq!(faults, []);
                orphans.pop().map(|orphan| orphan.work)
            })
            .collect();
        states.dedup();
        assert_eq!(states, [None, Some(work(1)), Some(work(2)), Some(work(3))]);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_tried_again() {
    let folder = Folder::with(&[("r", "a file in the way")]);
    let (report, reports) = mpsc::channel();
    let keeper = Keeper::start(folder.path("r"), move |fault| report.send(fault).unwrap());
    keeper.keep([(1, work(1))].into());
    assert!(reports.recv().unwrap().unwrap().cause.contains("cannot keep unsaved work"));
    fs::remove_file(folder.path("r")).unwrap();
    assert_eq!(reports.recv().unwrap(), None);
    drop(keeper);
    assert_eq!(Orphan::find(&folder.path("r")).0[0].work, work(1));
}

#[test]
fn the_archive_keeps_the_newest_within_its_limits() {
    let folder = Folder::with(&[]);
    let archive = Archive { most_bytes: 40, most_versions: 3, ..Archive::new(folder.path("h")) };
    let kept = |level: &str| {
        archive.versions(Path::new(level)).iter().map(|version| fs::read(&version.copy).unwrap()[0]).collect::<Vec<_>>()
    };
    let keep = |level: &str, contents: &[u8]| {
        sleep(Duration::from_millis(3));
        archive.keep(Path::new(level), contents, Reason::Saved).map(|()| archive.prune()).unwrap();
    };
    [1, 2, 3, 4, 4].into_iter().for_each(|number| keep("/a.ron", &[number; 10]));
    assert_eq!(kept("/a.ron"), [4, 3, 2]);
    keep("/other/a.ron", &[5; 20]);
    assert_eq!((kept("/a.ron"), kept("/other/a.ron")), (vec![4, 3], vec![5]));
    keep("/huge.ron", &[6; 100]);
    assert_eq!((kept("/a.ron"), kept("/huge.ron")), (vec![], vec![6]));
}
