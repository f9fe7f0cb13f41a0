//! The yardstick: notan clears the screen and draws one smoothly filtered texture over it, with the usual blending.

use notan_graphics::prelude::*;

use crate::{Draw, HEIGHT, Outcome, WIDTH};

const VERTEX: &str = "#version 330
layout(location = 0) in vec2 corner;
out vec2 uv;
void main() { uv = corner; gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0); }";

const FRAGMENT: &str = "#version 330
uniform sampler2D picture;
in vec2 uv;
out vec4 result;
void main() { result = texture(picture, uv); }";

pub fn case(device: &mut Device) -> Outcome<Draw> {
    let layout = VertexInfo::new().attr(0, VertexFormat::Float32x2);
    let pipeline = device.create_pipeline().from_raw(VERTEX.as_bytes(), FRAGMENT.as_bytes()).with_vertex_info(&layout);
    let pipeline = pipeline.with_texture_location(0, "picture").with_color_blend(BlendMode::NORMAL).build()?;
    let corners = [0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0];
    let corners = device.create_vertex_buffer().with_info(&layout).with_data(&corners).build()?;
    let pixels: Vec<u8> = (0..WIDTH * HEIGHT).flat_map(|index| (index | 0xff << 24).to_le_bytes()).collect();
    let texture = device.create_texture().from_bytes(&pixels, WIDTH, HEIGHT);
    let texture = texture.with_filter(TextureFilter::Linear, TextureFilter::Linear).build()?;
    Ok(Box::new(move |device, screen| {
        let mut commands = device.create_renderer();
        commands.begin(Some(ClearOptions::color(Color::BLACK)));
        commands.set_pipeline(&pipeline);
        commands.bind_texture(0, &texture);
        commands.bind_buffer(&corners);
        commands.draw(0, 6);
        commands.end();
        device.render_to(screen, commands.commands());
        Ok(())
    }))
}
