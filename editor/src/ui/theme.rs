//! The editor's one theme: every colour, font and size that it uses.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, IconData, Margin, RichText,
    Shadow, Stroke, TextStyle, Theme,
    epaint::text::{FontTweak, VariationCoords},
    vec2,
};
use lucide_icons::Icon;

/// Behind the level, and the gaps between panels.
pub const BACKDROP: Color32 = Color32::from_rgb(0x0d, 0x0e, 0x14);
/// Bars: menus, tabs and status.
pub const BAR: Color32 = Color32::from_rgb(0x13, 0x14, 0x1c);
pub const PANEL: Color32 = Color32::from_rgb(0x19, 0x1b, 0x25);
/// Menus, dialogs and cards.
pub const RAISED: Color32 = Color32::from_rgb(0x20, 0x23, 0x30);
/// Fields and buttons.
pub const CONTROL: Color32 = Color32::from_rgb(0x2a, 0x2d, 0x3d);
pub const HOVER: Color32 = Color32::from_rgb(0x35, 0x39, 0x4d);
pub const LINE: Color32 = Color32::from_rgb(0x2b, 0x2e, 0x3e);
pub const TEXT: Color32 = Color32::from_rgb(0xd3, 0xd6, 0xe4);
pub const BRIGHT: Color32 = Color32::WHITE;
pub const QUIET: Color32 = Color32::from_rgb(0x8d, 0x92, 0xab);
pub const ACCENT: Color32 = Color32::from_rgb(0x7c, 0x9c, 0xff);
/// Behind what is chosen.
pub const CHOSEN: Color32 = Color32::from_rgb(0x33, 0x44, 0x86);
/// Behind the chief button.
pub const PRIMARY: Color32 = Color32::from_rgb(0x44, 0x63, 0xdd);
pub const GOOD: Color32 = Color32::from_rgb(0x5c, 0xd6, 0x9c);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0xc4, 0x5c);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x70, 0x7a);
/// Behind a button that destroys something.
pub const DANGER: Color32 = Color32::from_rgb(0xb0, 0x35, 0x48);
/// Dims what lies behind a dialog, and outlines marks on the canvas.
pub const SHADE: Color32 = Color32::from_black_alpha(150);
/// The selection and its handles, on the canvas.
pub const SELECTION: Color32 = Color32::from_rgb(0xff, 0xd8, 0x6b);
/// Movers' paths.
pub const PATH: Color32 = Color32::from_rgb(0x8f, 0xd0, 0xff);
/// Wires that are off, and triggers.
pub const WIRE: Color32 = Color32::from_rgb(0xff, 0xa6, 0x4d);
/// Camera zones.
pub const ZONE: Color32 = Color32::from_rgb(0xc4, 0xa8, 0xff);
/// What monsters see.
pub const SIGHT: Color32 = Color32::from_rgb(0xff, 0xf0, 0xb8);
/// The trails of the designer's own runs, and of testers'.
pub const GHOST: Color32 = Color32::from_rgb(0xf4, 0xf1, 0xe6);
pub const TESTER: Color32 = Color32::from_rgb(0x7f, 0xe7, 0xff);
/// A heat map, from seldom to often.
pub const HEAT: [Color32; 3] =
    [Color32::from_rgb(0x6a, 0x4d, 0xff), Color32::from_rgb(0xff, 0x5c, 0xa8), Color32::from_rgb(0xff, 0xd8, 0x6b)];
/// Jumps with less slack than a good one, the ground within reach, and a tapped jump's arc.
pub const FAIR: Color32 = Color32::from_rgb(0xe9, 0xe2, 0x6a);
pub const TIGHT: Color32 = Color32::from_rgb(0xff, 0x9f, 0x4a);
pub const REACH: Color32 = Color32::from_rgb(0x9d, 0xb4, 0xff);
pub const TAP: Color32 = Color32::from_rgb(0xf0, 0x8c, 0xff);
pub const GRID: Color32 = Color32::from_rgba_premultiplied(14, 15, 20, 20);

pub const RADIUS: u8 = 5;
/// The height of a row, a field and a small button.
pub const ROW: f32 = 24.0;
/// The side of a toolbar's button.
pub const TOOL: f32 = 28.0;

fn icon_family() -> FontFamily {
    FontFamily::Name("icons".into())
}

pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, icon_family())
}

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(icon_font(14.0))
}

pub fn small_font() -> FontId {
    FontId::proportional(11.0)
}

pub fn body_font() -> FontId {
    FontId::proportional(12.5)
}

pub fn panel(fill: Color32, margin_x: i8, margin_y: i8) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(margin_x, margin_y))
}

/// What floats over the canvas.
pub fn card() -> Frame {
    panel(RAISED.gamma_multiply(0.94), 8, 6).corner_radius(RADIUS + 1).stroke(Stroke::new(1.0, HOVER))
}

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let medium = FontTweak { coords: VariationCoords::new([(b"wght", 480.0)]), ..FontTweak::default() };
    fonts.font_data.extend([
        ("inter".into(), Arc::new(FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(medium))),
        ("lucide".into(), Arc::new(FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES))),
    ]);
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "inter".into());
    fonts.families.insert(icon_family(), vec!["lucide".into(), "inter".into()]);
    ctx.set_fonts(fonts);

    ctx.set_theme(Theme::Dark);
    // Ctrl with plus and minus zooms the level, not the interface.
    ctx.options_mut(|options| (options.zoom_with_keyboard, options.quit_shortcuts) = (false, Vec::new()));
    ctx.style_mut_of(Theme::Dark, |style| {
        style.text_styles.extend([
            (TextStyle::Small, small_font()),
            (TextStyle::Body, body_font()),
            (TextStyle::Button, body_font()),
            (TextStyle::Heading, FontId::proportional(16.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]);
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;

        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 4.0), vec2(8.0, 3.0));
        (spacing.interact_size, spacing.indent) = (vec2(28.0, ROW - 2.0), 12.0);
        (spacing.menu_margin, spacing.window_margin) = (Margin::same(5), Margin::same(18));
        (spacing.icon_width, spacing.combo_height, spacing.tooltip_width) = (15.0, 320.0, 320.0);
        (spacing.scroll.bar_width, spacing.scroll.dormant_handle_opacity) = (7.0, 0.35);

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.faint_bg_color) = (PANEL, RAISED, RAISED);
        (visuals.extreme_bg_color, visuals.text_edit_bg_color) = (BACKDROP, Some(BAR));
        (visuals.weak_text_color, visuals.hyperlink_color) = (Some(QUIET), ACCENT);
        (visuals.warn_fg_color, visuals.error_fg_color) = (WARNING, ERROR);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (CHOSEN, Stroke::new(1.0, BRIGHT));
        (visuals.window_stroke, visuals.slider_trailing_fill) = (Stroke::new(1.0, HOVER), true);
        (visuals.window_corner_radius, visuals.menu_corner_radius) = (10.into(), 7.into());
        visuals.popup_shadow = Shadow { offset: [0, 6], blur: 18, spread: 0, color: SHADE };
        visuals.window_shadow = visuals.popup_shadow;
        // A blinking cursor would wake an idle editor twice a second.
        (visuals.text_cursor.blink, visuals.text_cursor.stroke) = (false, Stroke::new(1.5, ACCENT));
        (visuals.table.header_fill, visuals.table.outer_stroke) = (PANEL, Stroke::NONE);
        (visuals.table.row_stroke, visuals.table.column_stroke) = (Stroke::NONE, Stroke::NONE);
        let widgets = &mut visuals.widgets;
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, CONTROL, TEXT),
            (&mut widgets.hovered, HOVER, BRIGHT),
            (&mut widgets.active, CHOSEN, BRIGHT),
            (&mut widgets.open, HOVER, BRIGHT),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::NONE);
            (widget.fg_stroke, widget.expansion) = (Stroke::new(1.4, text), 0.0);
            widget.corner_radius = CornerRadius::same(RADIUS - 1);
        }
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    });
}

/// The window's icon.
pub fn window_icon() -> IconData {
    eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon.png")).unwrap_or_default()
}
