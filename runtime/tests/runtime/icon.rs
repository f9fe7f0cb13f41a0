//! The window's icon.

use ledge_project::Assets;
use ledge_runtime::icon;

use crate::Computer;

#[test]
fn a_games_own_icon_is_scaled_down_and_a_broken_one_gives_the_built_in() {
    let computer = Computer::with_levels(&[]);
    let shown = || icon::png(&Assets::over(computer.path("game/assets"))).unwrap();
    computer.write("game/assets/icon.png", "not a picture");
    assert_eq!(Some(shown()), icon::png(&Assets::built_in()));
    image::RgbaImage::new(512, 256).save(computer.path("game/assets/icon.png")).unwrap();
    assert_eq!(image::load_from_memory(&shown()).unwrap().into_rgba8().dimensions(), (256, 128));
}
