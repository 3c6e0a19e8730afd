//! Moves and clicks the display's mouse. Clicks on a title bar are ours, and the program gets none.

use gifcast_kit::Button;
use x11rb::protocol::xproto::{
    BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT, MOTION_NOTIFY_EVENT, Window,
};

use super::fake_input;
use crate::system::area::Point;
use crate::system::manager::{Manager, Target};
use crate::system::{Connection, Result};

/// To the display, each way of the wheel is a button.
pub const WHEEL_UP: u8 = 4;
pub const WHEEL_DOWN: u8 = 5;

/// What the left button is doing to a window's frame.
#[derive(Clone, Copy)]
enum Grip {
    /// The pointer is this far from the frame's corner.
    Dragging(Window, Point),
    Closing(Window),
}

#[derive(Default)]
pub struct Mouse {
    place: Point,
    /// The buttons that the display takes to be down.
    down: Vec<Button>,
    grip: Option<Grip>,
}

impl Mouse {
    pub fn move_to(&mut self, x11: &Connection, manager: &mut Manager, place: Point) -> Result<()> {
        self.place = place;
        match self.grip {
            Some(Grip::Dragging(window, (x, y))) => {
                manager.drag(x11, window, (place.0 - x, place.1 - y))
            }
            _ => fake_input(x11, MOTION_NOTIFY_EVENT, 0, place),
        }
    }

    pub fn press(&mut self, x11: &Connection, manager: &mut Manager, button: Button) -> Result<()> {
        // While a button is down, all further ones belong to the window where it went down.
        let target =
            if self.down.is_empty() { manager.target_at(self.place) } else { Target::Other };
        match target {
            Target::CloseButton(window) if button == Button::Left => {
                self.grip = Some(Grip::Closing(window));
                return Ok(());
            }
            Target::Frame(window, (left, top)) if button == Button::Left => {
                self.grip = Some(Grip::Dragging(window, (self.place.0 - left, self.place.1 - top)));
                return manager.activate_by_click(x11, window);
            }
            Target::Window(window) => manager.activate_by_click(x11, window)?,
            _ => {}
        }
        if self.down.contains(&button) {
            fake_input(x11, BUTTON_RELEASE_EVENT, number_of(button), self.place)?;
        } else {
            self.down.push(button);
        }
        fake_input(x11, BUTTON_PRESS_EVENT, number_of(button), self.place)
    }

    pub fn release(&mut self, x11: &Connection, manager: &Manager, button: Button) -> Result<()> {
        if let Some(Grip::Closing(window)) = self.grip.take_if(|_| button == Button::Left)
            && manager.target_at(self.place) == Target::CloseButton(window)
        {
            manager.close(x11, window)?;
        }
        self.let_go_of(x11, |other| other == button)
    }

    pub fn turn_wheel(&self, x11: &Connection, way: u8) -> Result<()> {
        fake_input(x11, BUTTON_PRESS_EVENT, way, self.place)?;
        fake_input(x11, BUTTON_RELEASE_EVENT, way, self.place)
    }

    pub fn release_all(&mut self, x11: &Connection) -> Result<()> {
        self.grip = None;
        self.let_go_of(x11, |_| true)
    }

    fn let_go_of(&mut self, x11: &Connection, is_meant: impl Fn(Button) -> bool) -> Result<()> {
        for button in self.down.extract_if(.., |button| is_meant(*button)) {
            fake_input(x11, BUTTON_RELEASE_EVENT, number_of(button), self.place)?;
        }
        Ok(())
    }
}

fn number_of(button: Button) -> u8 {
    match button {
        Button::Left => 1,
        Button::Middle => 2,
        Button::Right => 3,
    }
}
