//! Turns the window's raw events into the tools' input, and into panning and zooming.

use egui::{Context, Event, Key, Modifiers, MouseWheelUnit, Order, PointerButton, Popup, Pos2, Vec2, vec2};
use ledge_format::Pair;

use crate::{
    session::Editor,
    tools::{Button, Input, Pointer},
};

/// How near the pointer must come to a handle, in points.
const GRAB_POINTS: f64 = 8.0;
/// The strip along the canvas's sides that belongs to the panels' own handles, in points.
const PANEL_HANDLE: f32 = 4.0;
const POINTS_PER_WHEEL_LINE: f32 = 48.0;
const ZOOM_PER_WHEEL_LINE: f64 = 1.2;
/// How fast the view follows a drag beyond its edge: so many times the overshoot each second.
const FOLLOW_RATE: f32 = 6.0;

/// Whether no menu, dialog or card lies over a point of the window.
pub fn is_uncovered(ctx: &Context, at: Pos2) -> bool {
    ctx.layer_id_at(at).is_none_or(|layer| layer.order == Order::Background) && !Popup::is_any_open(ctx)
}

#[derive(Default)]
pub struct Mouse {
    at: Option<Pos2>,
    modifiers: Modifiers,
    /// The button that drags the view.
    panning: Option<PointerButton>,
    /// Whether the last right click was left for the menu, as no tool took it.
    pub wants_menu: bool,
    /// Whether a left drag would pan.
    pub holds_space: bool,
}

impl Mouse {
    pub fn is_panning(&self) -> bool {
        self.panning.is_some()
    }

    /// Where the pointer is, if a press there would go to the canvas or a gesture is under way.
    pub fn over_canvas(&self, ctx: &Context, editor: &Editor) -> Option<Pos2> {
        let is_inside =
            |at: &Pos2| editor.tab().camera.screen().shrink(PANEL_HANDLE).contains(*at) && is_uncovered(ctx, *at);
        self.at.filter(|at| editor.toolbox.is_busy() || (editor.dialogs.is_empty() && is_inside(at)))
    }

    /// Takes every event of the frame in order, so that no part of a fast drag is lost.
    pub fn take_events(&mut self, ctx: &Context, editor: &mut Editor, keyboard_is_taken: bool) {
        self.holds_space = !keyboard_is_taken && ctx.input(|input| input.key_down(Key::Space));
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(at) => self.move_to(at, editor),
                Event::PointerGone if !editor.toolbox.is_busy() => self.at = None,
                Event::ModifiersChanged(modifiers) => self.modifiers = modifiers,
                Event::PointerButton { pos, button, pressed, modifiers } => {
                    self.modifiers = modifiers;
                    self.move_to(pos, editor);
                    self.point(ctx, editor);
                    self.button(ctx, editor, button, pressed);
                }
                Event::MouseWheel { unit, delta, modifiers, .. } if self.over_canvas(ctx, editor).is_some() => {
                    self.scroll(editor, unit, delta, modifiers);
                }
                Event::Zoom(factor) if self.over_canvas(ctx, editor).is_some() => {
                    editor.tab_mut().camera.zoom_by(factor.into(), self.at)
                }
                _ => continue,
            }
            self.point(ctx, editor);
        }
        self.follow_drag(ctx, editor);
        // Keys may have moved the view under a pointer that is at rest.
        self.point(ctx, editor);
    }

    fn move_to(&mut self, at: Pos2, editor: &mut Editor) {
        if let Some(from) = self.at.replace(at).filter(|_| self.is_panning()) {
            editor.tab_mut().camera.pan(at - from);
        }
    }

    /// Tells the tools where the pointer is in the level, if that has changed.
    fn point(&self, ctx: &Context, editor: &mut Editor) {
        let camera = &editor.tab().camera;
        let pointer = Pointer {
            at: self.over_canvas(ctx, editor).map_or(editor.toolbox.pointer().at, |at| camera.level_from_screen(at)),
            modifiers: self.modifiers,
            grab: GRAB_POINTS / camera.zoom(),
            parallax: parallax(editor),
        };
        if pointer != editor.toolbox.pointer() {
            editor.input(Input::Move(pointer));
        }
    }

    fn button(&mut self, ctx: &Context, editor: &mut Editor, button: PointerButton, pressed: bool) {
        let for_tools = match button {
            PointerButton::Primary => Some(Button::Primary),
            PointerButton::Secondary => Some(Button::Secondary),
            _ => None,
        };
        if !pressed {
            self.panning.take_if(|held| *held == button);
            for_tools.into_iter().for_each(|button| editor.input(Input::Release(button)));
        } else if self.over_canvas(ctx, editor).is_some() {
            match for_tools.filter(|_| !self.holds_space) {
                Some(button) => {
                    let was_busy = editor.toolbox.is_busy();
                    editor.input(Input::Press(button));
                    self.wants_menu = !was_busy && !editor.toolbox.is_busy() && editor.toolbox.kit.tool.selects();
                }
                None => self.panning = Some(button),
            }
        }
    }

    /// A wheel zooms, and two fingers on a trackpad pan. With Ctrl both zoom.
    fn scroll(&self, editor: &mut Editor, unit: MouseWheelUnit, delta: Vec2, modifiers: Modifiers) {
        // X11 and Windows report a trackpad as a wheel that turns by parts of a line, or sideways.
        let is_wheel = unit != MouseWheelUnit::Point && delta.x == 0.0 && delta.y.fract() == 0.0;
        let points = if unit == MouseWheelUnit::Point { delta } else { delta * POINTS_PER_WHEEL_LINE };
        let zooms =
            modifiers.command || (is_wheel && editor.settings.view.wheel_zooms && !modifiers.shift && !modifiers.alt);
        let camera = &mut editor.tab_mut().camera;
        if zooms {
            camera.zoom_by(ZOOM_PER_WHEEL_LINE.powf((points.y / POINTS_PER_WHEEL_LINE).into()), self.at);
        } else {
            camera.pan(if modifiers.shift { vec2(points.x + points.y, 0.0) } else { points });
        }
    }

    /// Moves the view after a drag that has left it.
    fn follow_drag(&self, ctx: &Context, editor: &mut Editor) {
        let Some(at) = self.at.filter(|_| editor.toolbox.is_busy() && !self.is_panning()) else { return };
        let camera = &mut editor.tab_mut().camera;
        let overshoot = (at - camera.screen().clamp(at)).clamp(Vec2::splat(-160.0), Vec2::splat(160.0));
        if overshoot != Vec2::ZERO {
            camera.pan(-overshoot * FOLLOW_RATE * ctx.input(|input| input.stable_dt).min(0.1));
            ctx.request_repaint();
        }
    }
}

/// How far parallax shifts the active layer in the present view, in tiles.
pub fn parallax(editor: &Editor) -> Pair {
    let camera = &editor.tab().camera;
    let centre = camera.level_from_screen(camera.screen().center());
    editor.tab().document.active_layer().map_or(Pair::default(), |(_, layer)| {
        let parallax = layer.settings.parallax;
        let origin = editor.tab().document.level().settings.parallax_origin;
        Pair::new((centre.x - origin.x) * (1.0 - parallax.x), (centre.y - origin.y) * (1.0 - parallax.y))
    })
}
