//! Every colour and size. Widgets ask for them by role.

use std::sync::Arc;

use egui::epaint::text::{FontTweak, VariationCoords};
use egui::style::{ScrollStyle, Selection, WidgetVisuals, Widgets};
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Shadow, Stroke,
    Style, TextStyle, Theme, Ui, Visuals, vec2,
};

use crate::editor::ThemeChoice;
use crate::model::Color;

pub const ROW: f32 = 24.0;
pub const GAP_SMALL: f32 = 4.0;
pub const GAP: f32 = 8.0;
pub const GAP_LARGE: f32 = 12.0;
pub const CORNER: u8 = 4;
pub const CORNER_LARGE: u8 = 6;
pub const TEXT: f32 = 13.0;
pub const TEXT_SMALL: f32 = 12.0;
pub const TEXT_HEADING: f32 = 15.0;
pub const TEXT_TITLE: f32 = 26.0;
pub const ICON: f32 = 15.0;
pub const TOOL_ICON: f32 = 17.0;
pub const TOOL_BUTTON: f32 = 30.0;
/// The column of labels in a form.
pub const LABEL_WIDTH: f32 = 84.0;
pub const HANDLE: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
pub struct Colors {
    /// The bars at the top and the bottom.
    pub bar: Color32,
    pub panel: Color32,
    /// Menus, dialogs and cards.
    pub raised: Color32,
    /// Behind text fields and pictures.
    pub sunken: Color32,
    pub control: Color32,
    pub control_hovered: Color32,
    /// Checkboxes, rails and scroll handles, which have no text to be found by.
    pub groove: Color32,
    pub line: Color32,
    pub text: Color32,
    pub text_quiet: Color32,
    /// As faint as text can be and keep a contrast of 4.5 to 1 on panels and dialogs.
    pub text_faint: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    /// Behind what is selected.
    pub accent_wash: Color32,
    pub success: Color32,
    pub warning: Color32,
    pub danger: Color32,
    /// The canvas beyond the level's edge.
    pub void: Color32,
    /// The canvas within a level that has no background.
    pub paper: Color32,
}

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const DARK: Colors = Colors {
    bar: hex(0x1a1b1e),
    panel: hex(0x212226),
    raised: hex(0x292a2f),
    sunken: hex(0x17181b),
    control: hex(0x37393f),
    control_hovered: hex(0x43464e),
    groove: hex(0x53565f),
    line: hex(0x34363c),
    text: hex(0xe6e7ea),
    text_quiet: hex(0xb3b6be),
    text_faint: hex(0x8f929b),
    accent: hex(0x4a8cf7),
    on_accent: hex(0xffffff),
    accent_wash: hex(0x2a4069),
    success: hex(0x4cc38a),
    warning: hex(0xf0b44c),
    danger: hex(0xf4696b),
    void: hex(0x131416),
    paper: hex(0x2b2d32),
};

const LIGHT: Colors = Colors {
    bar: hex(0xebecef),
    panel: hex(0xf6f6f8),
    raised: hex(0xfbfbfc),
    sunken: hex(0xe9eaed),
    control: hex(0xe3e4e8),
    control_hovered: hex(0xd6d8de),
    groove: hex(0xc6c9d1),
    line: hex(0xd5d7dc),
    text: hex(0x1d1f24),
    text_quiet: hex(0x4b4f58),
    text_faint: hex(0x6b6f78),
    accent: hex(0x2469e0),
    on_accent: hex(0xffffff),
    accent_wash: hex(0xd2e1fb),
    success: hex(0x18794e),
    warning: hex(0xa86a00),
    danger: hex(0xcf3338),
    void: hex(0xc9cbd1),
    paper: hex(0xe7e8eb),
};

// Over the art, which is the same in both themes.
pub const OVER_ART: Color32 = Color32::WHITE;
pub const UNDER_LINES: Color32 = Color32::from_black_alpha(130);
pub const LABEL_BACKING: Color32 = Color32::from_black_alpha(170);
/// A middle grey, which shows on a sky and in a dungeon.
pub const GRID_LINE: Color32 = Color32::from_rgba_premultiplied(22, 22, 25, 52);
pub const MARKER: Color32 = hex(0xc8ccd6);
// What things do in play.
pub const BLOCKING: Color32 = hex(0x52a9ff);
pub const HARMFUL: Color32 = hex(0xff6369);
pub const HELPFUL: Color32 = hex(0x4cc38a);
pub const PRECIOUS: Color32 = hex(0xf5d90a);
pub const TRIGGER: Color32 = hex(0xbf7af0);
/// Over where the player can get to. Neither grass nor sky nor water is this colour.
pub const REACH: Color32 = Color32::from_rgba_premultiplied(72, 30, 80, 80);
/// Ground that nobody walks on, and water that a bridge makes walkable.
pub const BLOCKED: Color32 = Color32::from_rgba_premultiplied(120, 14, 24, 125);
pub const BRIDGE: Color32 = Color32::from_rgba_premultiplied(16, 96, 125, 125);
/// The shapes on a tile.
pub const SOLID: Color32 = hex(0xff5d6c);
pub const ONE_WAY: Color32 = hex(0xffc247);
pub const ATTACHED: Color32 = hex(0xc792ff);
pub const ON_MARKER: Color32 = hex(0x17181b);
pub const BACKDROP: Color32 = Color32::from_black_alpha(110);
/// The tint that leaves a picture as it is.
pub const UNTINTED: Color32 = Color32::WHITE;

pub fn colors_of(theme: ThemeChoice) -> &'static Colors {
    if theme == ThemeChoice::Dark { &DARK } else { &LIGHT }
}

pub fn colors(context: &Context) -> &'static Colors {
    if context.theme() == Theme::Dark { &DARK } else { &LIGHT }
}

/// A colour that a document holds.
pub fn color32(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("strong".into()))
}

/// The icons have a family of their own, since the text face uses the same private code points.
pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn bar_frame(ui: &Ui) -> Frame {
    Frame::new().fill(colors(ui.ctx()).bar).inner_margin(Margin::symmetric(GAP as i8, GAP_SMALL as i8))
}

pub fn panel_frame(ui: &Ui, padding: f32) -> Frame {
    Frame::new().fill(colors(ui.ctx()).panel).inner_margin(padding)
}

pub fn choose(context: &Context, theme: ThemeChoice) {
    context.set_theme(if theme == ThemeChoice::Dark { Theme::Dark } else { Theme::Light });
    context.request_repaint();
}

pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    context.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
}

fn fonts() -> FontDefinitions {
    let inter = |weight| {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)
    };
    let mut fonts = FontDefinitions::empty();
    for (name, family, data) in [
        ("regular", FontFamily::Proportional, inter(430.0)),
        ("strong", strong(TEXT).family, inter(600.0)),
        ("icons", icons(ICON).family, FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES)),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(data));
        fonts.families.insert(family, vec![name.into()]);
    }
    fonts.families.insert(FontFamily::Monospace, vec!["regular".into()]);
    fonts
}

fn restyle(style: &mut Style, colors: &Colors) {
    style.text_styles = [
        (TextStyle::Small, regular(TEXT_SMALL)),
        (TextStyle::Body, regular(TEXT)),
        (TextStyle::Button, regular(TEXT)),
        (TextStyle::Monospace, regular(TEXT)),
        (TextStyle::Heading, strong(TEXT_HEADING)),
    ]
    .into();
    // Fades would keep the window repainting after every hover.
    style.animation_time = 0.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();
    style.interaction.selectable_labels = false;
    style.interaction.resize_grab_radius_side = 3.0;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding) = (vec2(GAP_SMALL, GAP_SMALL), vec2(GAP, 3.0));
    (spacing.interact_size, spacing.slider_rail_height, spacing.indent) = (vec2(40.0, ROW), GAP_SMALL, GAP_LARGE);
    (spacing.menu_margin, spacing.window_margin) = (Margin::same(GAP_SMALL as i8), Margin::same(16));
    (spacing.icon_width, spacing.icon_width_inner, spacing.icon_spacing) = (16.0, 9.0, 6.0);
    spacing.combo_height = 320.0;
    spacing.scroll = ScrollStyle { bar_width: 6.0, floating_allocated_width: 6.0, ..ScrollStyle::thin() };
    recolor(&mut style.visuals, colors);
}

fn recolor(visuals: &mut Visuals, colors: &Colors) {
    let widget = |fill, bg_stroke| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke,
        corner_radius: CornerRadius::same(CORNER),
        fg_stroke: Stroke::new(1.5, colors.text),
        expansion: 0.0,
    };
    visuals.widgets = Widgets {
        noninteractive: widget(colors.panel, Stroke::new(1.0, colors.line)),
        inactive: WidgetVisuals { bg_fill: colors.groove, ..widget(colors.control, Stroke::NONE) },
        hovered: WidgetVisuals { bg_fill: colors.text_faint, ..widget(colors.control_hovered, Stroke::NONE) },
        active: WidgetVisuals {
            bg_fill: colors.text_faint,
            ..widget(colors.control_hovered, Stroke::new(1.0, colors.accent))
        },
        open: widget(colors.control_hovered, Stroke::NONE),
    };
    visuals.selection = Selection { bg_fill: colors.accent_wash, stroke: Stroke::new(1.0, colors.text) };
    visuals.weak_text_color = Some(colors.text_faint);
    (visuals.panel_fill, visuals.window_fill) = (colors.panel, colors.raised);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (colors.sunken, colors.raised);
    (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) =
        (colors.warning, colors.danger, colors.accent);
    visuals.window_stroke = Stroke::new(1.0, colors.line);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CORNER_LARGE.into(), CORNER_LARGE.into());
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: Color32::from_black_alpha(60) };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.text_cursor.stroke = Stroke::new(1.5, colors.accent);
    visuals.text_cursor.blink = false;
    (visuals.slider_trailing_fill, visuals.indent_has_left_vline) = (true, false);
    visuals.handle_shape = egui::style::HandleShape::Circle;
}

pub fn menu_style(style: &mut Style) {
    egui::containers::menu::menu_style(style);
    style.spacing.button_padding = vec2(GAP, 3.0);
    style.spacing.item_spacing.y = 0.0;
}
