//! Three views of kasanari, in a window or in a browser.

mod pair;
mod platformer;
mod swarm;
mod ui;

use kasanari::Error;
use macroquad::prelude::*;
use ui::{Column, PANEL, STAGE, Ui, WINDOW, theme};

/// What a tab shows.
trait View {
    /// Takes this frame's input, and draws the stage.
    fn stage(&mut self, ui: &Ui) -> Result<(), Error>;

    /// Draws the controls beside the stage, and acts on them.
    fn panel(&mut self, column: &mut Column) -> Result<(), Error>;
}

fn window() -> Conf {
    let (window_width, window_height) = (WINDOW.x as i32, WINDOW.y as i32);
    let window_title = "kasanari playground".to_owned();
    Conf { window_title, window_width, window_height, high_dpi: true, sample_count: 4, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut ui = Ui::new()?;
    let mut tabs: [(&str, KeyCode, Box<dyn View>); 3] = [
        ("1  Two shapes", KeyCode::Key1, Box::new(pair::Pair::new())),
        ("2  Platformer", KeyCode::Key2, Box::new(platformer::Platformer::new()?)),
        ("3  Swarm", KeyCode::Key3, Box::new(swarm::Swarm::new()?)),
    ];
    let mut shown = 0;
    loop {
        ui.begin_frame();
        let (_, _, view) = &mut tabs[shown];
        view.stage(&ui)?;
        ui.cover_all_but_stage();
        view.panel(&mut Column::new(&ui, PANEL))?;

        ui.text("kasanari", vec2(20.0, STAGE.y / 2.0), 26.0, theme::TEXT);
        for (index, (title, key, _)) in tabs.iter().enumerate() {
            let area = Rect::new(152.0 + 148.0 * index as f32, 12.0, 140.0, 32.0);
            if ui.button(area, title, (index == shown).then_some(theme::BLUE)) || is_key_pressed(*key) {
                shown = index;
            }
        }
        next_frame().await;
    }
}
