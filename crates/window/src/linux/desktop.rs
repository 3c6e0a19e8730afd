//! The display with all that works it, and the pace at which it gives pictures.

use std::sync::Arc;
use std::task::Waker;
use std::time::{Duration, Instant};

use gifcast_kit::{Event as ViewersEvent, Key, KeyEvent};
use gifcast_port::{Appearance, Facts};
use gifcast_session::{GLANCE, Pace, Session};
use x11rb::connection::Connection as _;
use x11rb::protocol::Event;

use super::area::Area;
use super::camera::Camera;
use super::display::Display;
use super::doorbell::Doorbell;
use super::input::Input;
use super::manager::Manager;
use super::pointer_shape::{follow_pointer, pointer_shape};
use super::{Connection, Result};

/// A new window gets this long to find its size and to draw itself. The first picture sets the size
/// of a recording.
const TIME_TO_DRAW: Duration = Duration::from_millis(60);

/// For this long after a key or a click, each picture may hold the answer, and so waits for nothing.
const TIME_TO_ANSWER: Duration = Duration::from_millis(30);

/// Games put their frame rate into their title, which need not reach pages that often.
const TIME_BETWEEN_APPEARANCES: Duration = Duration::from_millis(100);

/// A program that floods the display with requests must not keep us from the rest of our work.
const MAX_EVENTS_AT_ONCE: usize = 1000;

pub struct Desktop {
    x11: Connection,
    pub manager: Manager,
    camera: Camera,
    input: Input,
    doorbell: Arc<Doorbell>,
    /// The earliest time for the next picture.
    next_picture: Instant,
    /// Until then, that time doesn't count.
    hurry_until: Instant,
    /// A picture is wanted, but has to wait for that time.
    is_picture_due: bool,
    appearance: Appearance,
    next_appearance: Instant,
    has_new_pointer: bool,
    /// A window has opened since this was last taken. It may have gone again.
    has_new_window: bool,
    /// When the last window went, while there is none.
    empty_since: Option<Instant>,
    /// It comes last, so that it ends after the connection.
    pub display: Display,
}

impl Desktop {
    pub fn start((width, height): (u16, u16)) -> Result<Desktop> {
        let display = Display::start((width, height))?;
        let x11 = display.connect()?;
        let root = x11.setup().roots.first().map_or(x11rb::NONE, |screen| screen.root);
        let screen = Area::new((0, 0), (width.into(), height.into()));
        follow_pointer(&x11, root)?;
        let mut manager = Manager::new(&x11, root, screen)?;
        Ok(Desktop {
            input: Input::new(&x11, &mut manager, root, screen)?,
            camera: Camera::new(&x11, root, screen)?,
            manager,
            x11,
            doorbell: Doorbell::new()?,
            next_picture: Instant::now(),
            hurry_until: Instant::now(),
            is_picture_due: false,
            appearance: Appearance::default(),
            next_appearance: Instant::now(),
            has_new_pointer: false,
            has_new_window: false,
            empty_since: None,
            display,
        })
    }

    /// It ends a [`wait`](Desktop::wait).
    pub fn waker(&self) -> Waker {
        self.doorbell.clone().into()
    }

    /// Sleeps until there is something to do, and deals with the display's news.
    pub fn wait(&mut self, session: &Session) -> Result<()> {
        self.x11.flush()?;
        if self.handle_news()? == 0 {
            let mut longest = GLANCE;
            if self.is_picture_due {
                longest = longest.min(self.next_picture.saturating_duration_since(Instant::now()));
            }
            if session.is_replaying() {
                longest = longest.min(time_of_tick(session));
            }
            self.doorbell.wait(self.x11.stream(), longest);
            self.handle_news()?;
        }
        self.manager.tidy(&self.x11)
    }

    /// Returns how much there was.
    fn handle_news(&mut self) -> Result<usize> {
        for count in 0..MAX_EVENTS_AT_ONCE {
            let had_windows = self.manager.has_windows();
            match self.x11.poll_for_event()? {
                None => return Ok(count),
                Some(Event::DamageNotify(news)) => self.camera.note_drawing(news.area.into()),
                Some(Event::XfixesCursorNotify(_)) => self.has_new_pointer = true,
                Some(Event::SelectionRequest(request)) => {
                    self.input.clipboard.answer(&self.x11, &request)?;
                }
                Some(event) => self.manager.handle(&self.x11, &event)?,
            }
            match (had_windows, self.manager.has_windows()) {
                (false, true) => {
                    self.has_new_window = true;
                    self.camera.start_afresh();
                    self.empty_since = None;
                    self.next_picture = Instant::now() + TIME_TO_DRAW;
                }
                (true, false) => self.empty_since = Some(Instant::now()),
                _ => {}
            }
        }
        Ok(MAX_EVENTS_AT_ONCE)
    }

    /// Deals with all that a program has done before it ended.
    pub fn catch_up(&mut self) -> Result<()> {
        x11rb::wrapper::ConnectionExt::sync(&self.x11)?;
        self.handle_news().map(drop)
    }

    /// Has a first window opened since the last call?
    pub fn take_news_of_window(&mut self) -> bool {
        std::mem::take(&mut self.has_new_window)
    }

    /// For how long there has been no window, since the last one went.
    pub fn time_without_windows(&self) -> Duration {
        self.empty_since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    pub fn is_busy_with_input(&self) -> bool {
        self.input.is_busy()
    }

    pub fn deliver(&mut self, events: Vec<ViewersEvent>) -> Result<()> {
        if events.iter().any(|event| event.release().is_some() && !event.is_release()) {
            self.hurry_until = Instant::now() + TIME_TO_ANSWER;
        }
        self.input.deliver(&self.x11, &mut self.manager, events)?;
        Ok(self.x11.flush()?)
    }

    /// Tkinter acts on Ctrl-C only with its next event, so this gives it a harmless one.
    pub fn nudge(&mut self) -> Result<()> {
        let tap = [KeyEvent::press(Key::SHIFT), KeyEvent::release(Key::SHIFT)];
        self.deliver(tap.map(ViewersEvent::from).into())
    }

    pub fn release_all(&mut self) -> Result<()> {
        self.input.release_all(&self.x11)
    }

    /// Shows a new picture, if there is one that anybody wants. Returns whether it did.
    pub fn show_news(&mut self, session: &mut Session) -> Result<bool> {
        // The status gives the picture's size, so that is kept right for anybody.
        let is_wanted = |view| self.camera.has_to_move_to(view) || session.wants_frame();
        let view = self.manager.view().filter(|&view| self.camera.has_news_in(view));
        self.is_picture_due = view.is_some_and(is_wanted);
        let is_too_soon = (self.hurry_until..self.next_picture).contains(&Instant::now());
        if !self.is_picture_due || is_too_soon {
            return Ok(false);
        }
        self.show_now(session)
    }

    /// Shows the present picture, unless that has been shown. Returns whether it did.
    pub fn show_now(&mut self, session: &mut Session) -> Result<bool> {
        let Some(view) = self.manager.view().filter(|&view| self.camera.has_news_in(view)) else {
            return Ok(false);
        };
        // A game that means 60 frames a second often waits 16 ms, and so makes 62. Some slack, and
        // half an interval of credit, let each of its frames pass undelayed.
        let interval = time_of_tick(session).mul_f64(0.93);
        let now = Instant::now();
        self.next_picture =
            (self.next_picture + interval).clamp(now + interval / 2, now + interval);
        self.is_picture_due = false;
        let Some(picture) = self.camera.take_picture(&self.x11, view)? else {
            session.confirm_frame();
            return Ok(false);
        };
        session.show(picture.into(), Facts::Null)?;
        Ok(true)
    }

    /// Tells viewers of a new title or pointer.
    pub fn show_appearance(&mut self, session: &Session, shows_title: bool) {
        let title = self.manager.title().filter(|_| shows_title);
        let has_new_title = title.is_some() && title != self.appearance.title.as_deref();
        if !(has_new_title || self.has_new_pointer) || Instant::now() < self.next_appearance {
            return;
        }
        if has_new_title {
            self.appearance.title = title.map(str::to_owned);
        }
        if std::mem::take(&mut self.has_new_pointer) {
            self.appearance.pointer = pointer_shape(&self.x11);
        }
        self.next_appearance = Instant::now() + TIME_BETWEEN_APPEARANCES;
        session.dress(&self.appearance);
    }
}

fn time_of_tick(session: &Session) -> Duration {
    match session.pace() {
        Pace::OwnClock(fps) => fps.time_of(1),
        _ => GLANCE,
    }
}
