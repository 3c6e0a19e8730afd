use gifcast_kit::Key;

/// What a game tells its players on the page, beyond its fixed controls. It may change with any
/// tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Guide {
    /// The buttons that do something else just now, such as Resume in place of Pause.
    pub labels: Vec<(Key, &'static str)>,
    /// A sentence or two for the first and the second player of a game for two, or nothing.
    pub for_seats: [&'static str; 2],
}
