//! Asset files as version 1 stored them. Every later version must open them whole.

use ledge_format::{Game, entity::Crystal, text::read_record};
use ledge_project::{Assets, read_text};
use ledge_render::{
    Sprites,
    actors::{Actors, Figure},
    theme::Theme,
};

#[test]
fn a_theme_a_figure_and_a_mesh_open_whole() {
    let folder = std::path::PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../format/tests/frozen/v1/assets"));
    let theme = read_text(&folder.join("themes/moss/theme.ron")).unwrap();
    assert_eq!(read_record::<Theme>(&theme).unwrap().to_text(&theme), theme);

    let (assets, mut sprites) = (Assets::over(folder), Sprites::default());
    assert!(["figures/hero.ron", "meshes/crystal.ron"].iter().all(|name| assets.is_own(name)));
    Actors::new(assets.clone()).draw_entity(&Crystal::default().into(), &Game::default(), 0.0, 1.0, &mut sprites);
    assert!(Figure::load(&assets, "figures/hero.ron").is_some() && sprites.triangles().count() > 0);
    assert_eq!(assets.problems(), []);
}
