use std::sync::Arc;

use tokio::runtime::Handle;

use crate::ServerOptions;
use crate::budget::Budget;
use crate::channel::Predecessors;
use crate::metrics::Metrics;
use crate::workshop::Workshop;

/// What all screens of one server share.
pub(crate) struct Shared {
    pub metrics: Arc<Metrics>,
    pub name_of_option: fn(&str) -> String,
    pub predecessors: Predecessors,
    pub budget: Arc<Budget>,
    pub workshop: Arc<Workshop>,
}

impl Shared {
    /// The workers of the `runtime` do the encoding.
    pub fn new(options: &ServerOptions, runtime: Handle) -> Shared {
        let metrics = Arc::new(Metrics::new(options.max_viewers));
        let budget = Arc::new(Budget::new(options, metrics.clone()));
        Shared {
            name_of_option: options.name_of_option,
            predecessors: Predecessors::default(),
            workshop: Workshop::new(runtime, budget.part, metrics.clone()),
            budget,
            metrics,
        }
    }

    /// The bytes of the budget that are in use.
    pub fn memory_in_use(&self) -> usize {
        self.budget.in_use() + self.workshop.in_use()
    }
}
