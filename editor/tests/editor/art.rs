//! Bringing in tilesets, themes and props, and keeping stamps.

use ledge_editor::{
    commands::Command,
    session::{Dialog, Editor, Purpose},
};
use ledge_format::{Size, art::Tileset};
use ledge_render::theme::Layout;

use crate::fixture::{PATIENCE, Scratch, click, rows, tiles};

/// Drops new images of these names and sizes on the editor, and adds them as it offers to.
fn bring_in(editor: &mut Editor, scratch: &Scratch, images: &[(&str, u32, u32)], purpose: Purpose) {
    std::fs::create_dir_all(scratch.path("art")).expect("a scratch folder");
    let written = |&(name, width, height): &(&str, u32, u32)| {
        let file = scratch.path("art").join(name);
        image::RgbaImage::from_pixel(width, height, image::Rgba([200, 90, 40, 255])).save(&file).expect("a PNG");
        file
    };
    editor.take_dropped(images.iter().map(written).collect());
    editor.settle(PATIENCE);
    let Some(Dialog::Import(mut import)) = editor.dialogs.pop() else { panic!("nothing was asked") };
    import.purpose = purpose;
    assert_eq!(import.obstacle(&editor.game().assets), None);
    editor.import(*import);
    editor.settle(PATIENCE);
}

fn tileset(editor: &Editor, name: &str) -> Tileset {
    (*editor.game().assets.get::<Tileset>(&Tileset::asset_name(name)).expect("the tileset is there")).clone()
}

fn problems(editor: &Editor) -> Vec<String> {
    let (level, game) = (editor.tab().document.level(), editor.game());
    ledge_project::problems(level, &game.game, &game.assets).into_iter().map(|problem| problem.message).collect()
}

#[test]
fn a_sheet_becomes_a_tileset_that_paints_and_animates() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("");
    bring_in(&mut editor, &scratch, &[("Rock 32px extruded.png", 136, 68)], Purpose::Tileset);
    let cut = tileset(&editor, "rock-32px-extruded");
    assert_eq!((cut.tile_size, cut.margin, cut.spacing), (Size::new(32, 32), 1, 2));

    bring_in(&mut editor, &scratch, &[("set.png", 64, 32)], Purpose::Tileset);
    editor.pick_tiles(tiles("5 6 7"));
    editor.run(Command::AnimateTiles);
    editor.settle(PATIENCE);
    let animation = tileset(&editor, "set").animations.remove(0);
    assert_eq!((animation.tile, animation.frames.iter().map(|frame| frame.tile).collect()), (5, vec![5, 6, 7]));
    click(&mut editor, (1, 1));
    assert_eq!((editor.tab().document.level().layers[0].tile_count(), problems(&editor)), (1, Vec::new()));
}

#[test]
fn separate_images_become_one_tileset_and_undo_removes_their_copies() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("");
    bring_in(
        &mut editor,
        &scratch,
        &[("tree 10.png", 16, 48), ("tree 9.png", 16, 16), ("Tree_9.png", 16, 16)],
        Purpose::Tileset,
    );
    let images = tileset(&editor, "art").images;
    assert_eq!(&*images[2].image, "tilesets/art/tree-10.png");
    editor.run(Command::Undo);
    editor.settle(PATIENCE);
    assert!(editor.tilesets().is_empty() && !scratch.path("assets/tilesets/art/tree-10.png").exists());
}

#[test]
fn an_autotile_sheet_becomes_the_theme_of_the_level() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("");
    bring_in(&mut editor, &scratch, &[("brick.png", 112, 112)], Purpose::Theme);
    assert!(scratch.read("assets/themes/brick/theme.ron").contains(&format!("{:?}", Layout::Blob7x7)));
    assert_eq!((&*editor.tab().document.level().settings.theme, problems(&editor)), ("brick", Vec::new()));
}

#[test]
fn a_picked_block_of_a_sheet_with_gaps_becomes_a_theme() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("");
    bring_in(&mut editor, &scratch, &[("set.png", 84, 84)], Purpose::Tileset);
    assert_eq!(tileset(&editor, "set").spacing, 1);
    editor.pick_tiles(tiles("6 7 8 9 / 11 12 13 14 / 16 17 18 19 / 21 22 23 24"));
    editor.run(Command::ThemeFromTiles);
    editor.settle(PATIENCE);
    let Some(Dialog::Import(import)) = editor.dialogs.pop() else { panic!("nothing was asked") };
    let sheet = &import.sources[0].picture;
    assert_eq!((sheet.size(), import.layout), (Size::new(64, 64), Layout::Sides4x4));
    assert!(sheet.0.pixels().all(|pixel| pixel.0 == [200, 90, 40, 255]));
}

#[test]
fn an_image_becomes_a_prop_and_a_broken_one_is_named() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("");
    bring_in(&mut editor, &scratch, &[("lamp.png", 64, 128)], Purpose::Props);
    click(&mut editor, (8, 2));
    let text = editor.tab().document.level().to_text(&editor.game().game);
    assert!(text.contains(r#"Prop(image: "props/lamp.png", at: (8.0, 1.0), size: (1.0, 2.0))"#), "{text}");

    scratch.write("bad.png", "not a picture");
    editor.take_dropped(vec![scratch.path("bad.png")]);
    editor.settle(PATIENCE);
    assert!(matches!(editor.dialogs.pop(), Some(Dialog::Failure(_, why)) if why.contains("bad.png: this is not")));
}

#[test]
fn a_stamp_is_kept_in_the_game_and_laid_down_again_and_again() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("");
    editor.paste("=H".into());
    editor.settle(PATIENCE);
    click(&mut editor, (0, 0));
    editor.keep_stamp("Way up");
    editor.settle(PATIENCE);

    let mut other = scratch.editor("levels/b.ron");
    assert_eq!(other.stamps(), ["way-up"]);
    other.pick_stamp("way-up");
    other.settle(PATIENCE);
    click(&mut other, (2, 0));
    click(&mut other, (6, 0));
    assert!(rows(other.tab().document.level()).starts_with("..=H..=H...."));
}
