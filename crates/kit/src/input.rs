use crate::{Key, KeyEvent, Player};

/// What the players did since the last tick, and which keys they hold.
#[derive(Clone, Debug, Default)]
pub struct Input {
    events: Vec<KeyEvent>,
    /// Each held key, and for how many ticks it has been down since its last press.
    held: Vec<((Player, Key), u32)>,
}

impl Input {
    /// Starts a new tick with `events`. A key stays held until its release.
    pub fn advance(&mut self, events: &[KeyEvent]) {
        events.clone_into(&mut self.events);
        self.held.iter_mut().for_each(|(_, ticks)| *ticks = ticks.saturating_add(1));
        for event in events {
            let key = (event.player, event.key);
            self.held.retain(|&(held, _)| held != key);
            if event.pressed {
                self.held.push((key, 0));
            }
        }
    }

    /// All presses and releases since the last tick, in their order.
    pub fn events(&self) -> &[KeyEvent] {
        &self.events
    }

    /// The keys that the first player pressed since the last tick, in their order.
    pub fn presses(&self) -> impl Iterator<Item = Key> {
        let presses = self.events.iter().filter(|&&event| event == KeyEvent::press(event.key));
        presses.map(|event| event.key)
    }

    /// Did the first player press `key` since the last tick?
    pub fn pressed(&self, key: Key) -> bool {
        self.events.contains(&KeyEvent::press(key))
    }

    /// Auto-repeat: of the first player's `keys`, the one that went down last comes again once it
    /// has been held for `delay` ticks, and then every `interval` ticks.
    pub fn repeated(&self, keys: &[Key], delay: u32, interval: u32) -> Option<Key> {
        let mut held = self.held.iter().rev();
        let &((_, key), ticks) =
            held.find(|((player, key), _)| *player == Player::One && keys.contains(key))?;
        (ticks >= delay.max(1) && (ticks - delay).is_multiple_of(interval)).then_some(key)
    }

    /// The presses of `keys`, and the one that is [`repeated`](Input::repeated).
    pub fn repeating(&self, keys: &[Key], delay: u32, interval: u32) -> Vec<Key> {
        self.presses()
            .filter(|key| keys.contains(key))
            .chain(self.repeated(keys, delay, interval))
            .collect()
    }

    /// Does the first player hold `key`? See [`held_by`](Input::held_by).
    pub fn held(&self, key: Key) -> bool {
        self.held_by(Player::One, key)
    }

    /// Does `player` hold `key`? A tap that began and ended since the last tick counts, so that
    /// no press is too short to be noticed.
    pub fn held_by(&self, player: Player, key: Key) -> bool {
        self.held.iter().any(|&(held, _)| held == (player, key))
            || self.events.contains(&KeyEvent { player, key, pressed: true })
    }
}
