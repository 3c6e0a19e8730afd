use crate::{Event, Key, KeyEvent, Player, Pointer};

/// What the players did since the last tick, and which keys they hold.
#[derive(Clone, Debug, Default)]
pub struct Input {
    all_events: Vec<Event>,
    /// Those among them that are keys.
    events: Vec<KeyEvent>,
    /// The keys that are down, in the order in which they went down.
    held: Vec<HeldKey>,
    pointer: Pointer,
    text: String,
}

#[derive(Clone, Copy, Debug)]
struct HeldKey {
    player: Player,
    key: Key,
    ticks_since_press: u32,
}

impl Input {
    /// Starts a new tick with `events`. A key or a button stays held until its release.
    pub fn begin_tick(&mut self, events: &[Event]) {
        self.pointer.advance(events);
        self.events.clear();
        self.text.clear();
        for event in events {
            match event {
                Event::Key(event) => self.events.push(*event),
                Event::Text(text) => self.text.push_str(text),
                _ => {}
            }
        }
        events.clone_into(&mut self.all_events);
        for held in &mut self.held {
            held.ticks_since_press = held.ticks_since_press.saturating_add(1);
        }
        for &KeyEvent { player, key, pressed } in &self.events {
            self.held.retain(|held| held.player != player || held.key != key);
            if pressed {
                self.held.push(HeldKey { player, key, ticks_since_press: 0 });
            }
        }
    }

    /// Starts a new tick in which only keys were used, as a test of a game might.
    pub fn advance(&mut self, events: &[KeyEvent]) {
        self.begin_tick(&Vec::from_iter(events.iter().copied().map(Event::Key)));
    }

    /// The mouse, a pen or a finger.
    pub fn pointer(&self) -> &Pointer {
        &self.pointer
    }

    /// What was typed or pasted since the last tick. It is empty unless the screen has
    /// [`Senses::keyboard`](crate::Senses::keyboard).
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Keys, text and the pointer since the last tick, for when the order among them matters, as
    /// it does for text and Backspace.
    pub fn all_events(&self) -> &[Event] {
        &self.all_events
    }

    /// All presses and releases of keys since the last tick, in their order.
    pub fn events(&self) -> &[KeyEvent] {
        &self.events
    }

    /// The keys that the first player pressed since the last tick, in their order.
    pub fn presses(&self) -> impl Iterator<Item = Key> {
        let first_players = self.events.iter().filter(|event| event.player == Player::One);
        first_players.filter(|event| event.pressed).map(|event| event.key)
    }

    /// Did the first player press `key` since the last tick?
    pub fn pressed(&self, key: Key) -> bool {
        self.events.contains(&KeyEvent::press(key))
    }

    /// Auto-repeat: of the first player's `keys`, the one that went down last comes again once it
    /// has been held for `delay` ticks, and then every `interval` ticks.
    pub fn repeated(&self, keys: &[Key], delay: u32, interval: u32) -> Option<Key> {
        let is_wanted = |held: &&HeldKey| held.player == Player::One && keys.contains(&held.key);
        let newest = self.held.iter().rfind(is_wanted)?;
        let ticks = newest.ticks_since_press;
        // The press itself is no repeat, even without a delay.
        let is_due = ticks > 0 && ticks >= delay && (ticks - delay).is_multiple_of(interval);
        is_due.then_some(newest.key)
    }

    /// The presses of `keys`, and the one that is [`repeated`](Input::repeated).
    pub fn repeating(&self, keys: &[Key], delay: u32, interval: u32) -> Vec<Key> {
        let presses = self.presses().filter(|key| keys.contains(key));
        presses.chain(self.repeated(keys, delay, interval)).collect()
    }

    /// Does the first player hold `key`? See [`held_by`](Input::held_by).
    pub fn held(&self, key: Key) -> bool {
        self.held_by(Player::One, key)
    }

    /// Does `player` hold `key`? A tap that began and ended since the last tick counts, so that
    /// no press is too short to be noticed.
    pub fn held_by(&self, player: Player, key: Key) -> bool {
        self.held.iter().any(|held| held.player == player && held.key == key)
            || self.events.contains(&KeyEvent { player, key, pressed: true })
    }
}
