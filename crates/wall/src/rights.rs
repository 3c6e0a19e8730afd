//! Who may see and do what on a wall.

use gifcast_server::Token;

/// Each allows all that those before it do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Right {
    /// To see the tiles.
    Viewer,
    /// To see the code.
    Projector,
    /// To post frames, and to say who is on the wall.
    Host,
}

/// All follow from the host's, so they outlive a restart if that does.
pub(crate) struct Tokens {
    pub host: Token,
    pub projector: Token,
    /// A private wall has one for its viewers.
    pub viewer: Option<Token>,
    /// The links to a hidden screen hold this, so that none holds the host's.
    for_hidden_screens: Token,
}

impl Tokens {
    pub fn new(host: Token, is_private: bool) -> Tokens {
        Tokens {
            projector: host.derive("projector"),
            viewer: is_private.then(|| host.derive("watch")),
            for_hidden_screens: host.derive("hidden"),
            host,
        }
    }

    pub fn right_of(&self, guess: Option<&str>) -> Option<Right> {
        let has = |token: &Token| guess.is_some_and(|guess| token.is(guess));
        let rights = [Right::Host, Right::Projector, Right::Viewer];
        rights.into_iter().find(|&right| self.needed_for(right).is_none_or(has))
    }

    pub fn needed_for(&self, right: Right) -> Option<&Token> {
        match right {
            Right::Viewer => self.viewer.as_ref(),
            Right::Projector => Some(&self.projector),
            Right::Host => Some(&self.host),
        }
    }

    /// Those that let one watch a screen, with the least of them first. None means anybody may.
    pub fn watchers(&self, is_hidden: bool) -> Vec<Token> {
        match &self.viewer {
            _ if is_hidden => vec![self.for_hidden_screens.clone(), self.host.clone()],
            Some(viewer) => vec![viewer.clone(), self.projector.clone(), self.host.clone()],
            None => Vec::new(),
        }
    }
}
