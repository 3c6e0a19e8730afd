use std::collections::HashMap;

use super::Client;

/// How much of something is taken, in all and by each client.
#[derive(Default)]
pub(super) struct Tally {
    total: usize,
    by_client: HashMap<Client, usize>,
}

impl Tally {
    pub fn total(&self) -> usize {
        self.total
    }

    pub fn of(&self, client: Client) -> usize {
        self.by_client.get(&client).copied().unwrap_or(0)
    }

    pub fn add(&mut self, client: Client, amount: usize) {
        self.total += amount;
        *self.by_client.entry(client).or_default() += amount;
    }

    pub fn remove(&mut self, client: Client, amount: usize) {
        self.total -= amount;
        match self.of(client) - amount {
            0 => self.by_client.remove(&client),
            rest => self.by_client.insert(client, rest),
        };
    }
}
