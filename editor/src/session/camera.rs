//! Which part of a level the canvas shows.

use egui::{Pos2, Rect, Vec2, pos2};
use ledge_format::{Area, Cell, Level, Point, limits};
use serde::{Deserialize, Serialize};

/// The least and greatest zoom, in points to a tile.
const ZOOMS: (f64, f64) = (0.02, 256.0);

/// The canvas's view of a level.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Camera {
    centre: Point,
    /// Points to a tile, or nothing until the level is first shown.
    zoom: Option<f64>,
    #[serde(skip)]
    screen: Option<Rect>,
    /// In a pixel-art game, the zoom at which one of its pixels is one of the screen's.
    #[serde(skip)]
    pub(crate) pixel_zoom: Option<f64>,
}

impl Camera {
    /// The zoom that is called 100%.
    pub const NORMAL_ZOOM: f64 = 32.0;

    /// Points to a tile. Pixel art is enlarged by whole numbers only.
    pub fn zoom(&self) -> f64 {
        let wanted = self.wanted_zoom();
        self.pixel_zoom.filter(|&step| wanted >= step).map_or(wanted, |step| (wanted / step + 0.001).floor() * step)
    }

    fn wanted_zoom(&self) -> f64 {
        self.zoom.filter(|zoom| zoom.is_finite()).unwrap_or(Self::NORMAL_ZOOM).clamp(ZOOMS.0, ZOOMS.1)
    }

    /// Where the canvas lies in the window.
    pub fn screen(&self) -> Rect {
        self.screen.unwrap_or(Rect::ZERO)
    }

    /// Tells it where the canvas lies. The level stays where it is beside a panel that opens, but rises
    /// with one from below, as the ground is what must stay in view.
    pub(crate) fn set_screen(&mut self, screen: Rect) {
        if let Some(old) = self.screen {
            self.centre = self.level_from_screen(screen.center() + Vec2::Y * (old.bottom() - screen.bottom()));
        }
        self.screen = Some(screen);
    }

    /// Unless there is a view already, takes one that shows the level's height and its Start.
    pub(crate) fn frame_once(&mut self, level: &Level) {
        if self.zoom.is_some() {
            return;
        }
        let (size, screen) = (level.size(), self.screen().size());
        let zoom = (f64::from(screen.y) / f64::from(size.height + 2)).clamp(16.0, 40.0).floor();
        let start = level.entities.values().find(|entity| &**entity.type_name() == "Start");
        let start = start.and_then(ledge_format::Entity::position).unwrap_or_default();
        let along = |at: f64, tiles: i32, points: f32| {
            let (half, tiles) = (f64::from(points) / zoom / 2.0 - 1.0, f64::from(tiles));
            if half * 2.0 >= tiles { tiles / 2.0 } else { at.max(half).min(tiles - half) }
        };
        self.centre = Point::new(along(start.x, size.width, screen.x), along(start.y, size.height, screen.y));
        self.zoom = Some(zoom);
    }

    /// The point of the level that lies at a point of the window.
    pub fn level_from_screen(&self, at: Pos2) -> Point {
        let away = at - self.screen().center();
        let along = |centre: f64, away: f32| within_limits(centre + f64::from(away) / self.zoom());
        Point::new(along(self.centre.x, away.x), along(self.centre.y, away.y))
    }

    /// The point of the window at which a point of the level lies.
    pub fn screen_from_level(&self, at: Point) -> Pos2 {
        let away = pos2(((at.x - self.centre.x) * self.zoom()) as f32, ((at.y - self.centre.y) * self.zoom()) as f32);
        self.screen().center() + away.to_vec2()
    }

    /// The part of the level that shows, in tiles.
    pub fn view(&self) -> ledge_render::View {
        let centre = glam::vec2(self.centre.x as f32, self.centre.y as f32);
        let half = glam::vec2(self.screen().width(), self.screen().height()) / (2.0 * self.zoom() as f32);
        ledge_render::View { min: centre - half, max: centre + half }
    }

    /// The cells that show, wholly or in part.
    pub fn visible(&self) -> Area {
        Area::spanning(
            self.level_from_screen(self.screen().min).cell(),
            self.level_from_screen(self.screen().max).cell(),
        )
    }

    /// Puts a point of the level in the middle.
    pub fn look_at(&mut self, centre: Point) {
        self.centre = Point::new(within_limits(centre.x), within_limits(centre.y));
    }

    /// Drags the level across the screen, by points.
    pub fn pan(&mut self, by: Vec2) {
        self.look_at(self.level_from_screen(self.screen().center() - by));
    }

    /// Keeps the level still on screen when its top-left corner has moved by `shift`.
    pub(crate) fn follow_shift(&mut self, shift: Cell) {
        self.look_at(Point::new(self.centre.x - f64::from(shift.x), self.centre.y - f64::from(shift.y)));
    }

    /// Zooms about a point of the window, or else about the middle.
    pub fn zoom_by(&mut self, factor: f64, about: Option<Pos2>) {
        let about = about.unwrap_or(self.screen().center());
        let fixed = self.level_from_screen(about);
        let zoom = match self.pixel_zoom.filter(|&step| self.zoom() >= step) {
            // The small steps of a pinch add up, and any larger one must show.
            Some(_) if (factor - 1.0).abs() < 0.1 => self.wanted_zoom() * factor,
            Some(step) if factor > 1.0 => (self.zoom() * factor).max(self.zoom() + step),
            _ => self.zoom() * factor,
        };
        self.zoom = Some(zoom.clamp(ZOOMS.0, ZOOMS.1));
        self.pan(about - self.screen_from_level(fixed));
    }

    /// Shows all of `area`, as large as it fits.
    pub fn fit(&mut self, area: Area) {
        let (size, screen) = (area.size(), self.screen().shrink(24.0).size());
        let zoom = (f64::from(screen.x) / f64::from(size.width)).min(f64::from(screen.y) / f64::from(size.height));
        self.zoom = Some(zoom.clamp(ZOOMS.0, ZOOMS.1));
        self.look_at(Point::new(f64::from(area.min.x + area.end.x) / 2.0, f64::from(area.min.y + area.end.y) / 2.0));
    }

    /// Centres `area`, at a zoom at which it fits and can be made out.
    pub fn reveal(&mut self, area: Area) {
        let wanted = self.zoom().max(Self::NORMAL_ZOOM / 2.0);
        self.fit(area);
        self.zoom = Some(self.zoom().min(wanted));
    }
}

fn within_limits(coordinate: f64) -> f64 {
    coordinate.clamp((-limits::COORDINATE).into(), limits::COORDINATE.into())
}
