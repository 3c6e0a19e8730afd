//! Memory that is lent for a short while, and is taken back from those who keep it too long.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;
use tokio::sync::Notify;

use super::Client;
use super::tally::Tally;

/// After this long, a loan ends as soon as somebody else needs the memory. It goes by age and not
/// by progress, or a viewer could keep a large picture for ever by reading a byte now and then.
const LOAN_TIME: Duration = Duration::from_secs(3);

/// Tells one piece of memory from another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Key {
    /// Many may hold these bytes, and they count once.
    Shared { address: usize, size: usize },
    /// Only the loan with this number has it.
    Own(u64),
}

pub(super) struct Ledger {
    capacity: usize,
    books: Mutex<Books>,
    /// Counts those who were cut off.
    cut_off: Counter,
}

#[derive(Default)]
struct Books {
    items: HashMap<Key, Item>,
    oldest_first: BTreeSet<(Instant, Key)>,
    lent: Tally,
    loans_made: u64,
}

struct Item {
    size: usize,
    /// Whoever borrowed it first.
    payer: Client,
    last_lent: Instant,
    /// How to cut off each of those who hold it, by the numbers of their loans.
    holders: HashMap<u64, Arc<Notify>>,
}

/// Memory that counts against the budget until this is dropped.
pub struct Loan {
    ledger: Arc<Ledger>,
    key: Key,
    number: u64,
}

impl Ledger {
    pub fn new(capacity: usize, cut_off: Counter) -> Arc<Ledger> {
        Arc::new(Ledger { capacity, books: Mutex::default(), cut_off })
    }

    pub fn lent(&self) -> usize {
        self.books.lock().lent.total()
    }

    /// Lends `size` bytes, which are shared with all who name the same `address`. The ledger rings
    /// `recall` when it wants them back.
    pub fn lend(
        self: &Arc<Self>,
        address: Option<usize>,
        size: usize,
        client: Client,
        recall: &Arc<Notify>,
    ) -> Option<Loan> {
        let mut books = self.books.lock();
        books.loans_made += 1;
        let number = books.loans_made;
        let key = address.map_or(Key::Own(number), |address| Key::Shared { address, size });
        if !books.items.contains_key(&key) {
            // What is larger than the whole goes alone. Otherwise nobody could ever see it.
            let size = size.min(self.capacity);
            self.make_room(&mut books, size, client)?;
            books.lent.add(client, size);
            let (last_lent, holders) = (Instant::now(), HashMap::new());
            books.items.insert(key, Item { size, payer: client, last_lent, holders });
        }
        books.renew(key)?.holders.insert(number, recall.clone());
        Some(Loan { ledger: self.clone(), key, number })
    }

    fn make_room(&self, books: &mut Books, size: usize, client: Client) -> Option<()> {
        // A client that asks without pause would otherwise get all that comes free.
        while client.keeps_to_a_share() && books.lent.of(client) > self.capacity / 2 {
            self.recall_oldest(books, |item| item.payer == client)?;
        }
        while books.lent.total() + size > self.capacity {
            self.recall_oldest(books, |_| true)?;
        }
        Some(())
    }

    /// `None` if no item that `would_help` is overdue.
    fn recall_oldest(&self, books: &mut Books, would_help: impl Fn(&Item) -> bool) -> Option<()> {
        let now = Instant::now();
        let mut overdue = books.oldest_first.iter().take_while(|(time, _)| now - *time > LOAN_TIME);
        let &(_, key) = overdue.find(|(_, key)| books.items.get(key).is_some_and(&would_help))?;
        for recall in books.remove(key)?.holders.values() {
            recall.notify_one();
            self.cut_off.inc();
        }
        Some(())
    }
}

impl Books {
    fn renew(&mut self, key: Key) -> Option<&mut Item> {
        let item = self.items.get_mut(&key)?;
        self.oldest_first.remove(&(item.last_lent, key));
        item.last_lent = Instant::now();
        self.oldest_first.insert((item.last_lent, key));
        Some(item)
    }

    fn remove(&mut self, key: Key) -> Option<Item> {
        let item = self.items.remove(&key)?;
        self.oldest_first.remove(&(item.last_lent, key));
        self.lent.remove(item.payer, item.size);
        Some(item)
    }
}

impl Loan {
    /// Lets it count as made just now.
    pub(crate) fn renew(&self) {
        self.ledger.books.lock().renew(self.key);
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        let mut books = self.ledger.books.lock();
        // A loan that was recalled is in the books no more.
        let Some(item) = books.items.get_mut(&self.key) else { return };
        item.holders.remove(&self.number);
        if item.holders.is_empty() {
            books.remove(self.key);
        }
    }
}
