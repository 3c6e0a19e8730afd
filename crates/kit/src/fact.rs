/// Named values that a game reports about itself.
///
/// ```
/// let facts: gifcast_kit::Facts = vec![("score", 3.into()), ("food", [4, 9].into())];
/// ```
pub type Facts = Vec<(&'static str, Fact)>;

/// One value in a game's [`Facts`]. The status shows it as JSON.
#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// No value: `null`.
    Nothing,
    /// Yes or no.
    Flag(bool),
    /// A whole number.
    Number(i64),
    /// A piece of text.
    Text(String),
    /// Several values in order.
    List(Vec<Fact>),
}

impl From<bool> for Fact {
    fn from(flag: bool) -> Fact {
        Fact::Flag(flag)
    }
}

impl From<i64> for Fact {
    fn from(number: i64) -> Fact {
        Fact::Number(number)
    }
}

impl From<i32> for Fact {
    fn from(number: i32) -> Fact {
        Fact::Number(number.into())
    }
}

impl From<u32> for Fact {
    fn from(number: u32) -> Fact {
        Fact::Number(number.into())
    }
}

impl From<u64> for Fact {
    fn from(number: u64) -> Fact {
        Fact::Number(number.try_into().unwrap_or(i64::MAX))
    }
}

impl From<usize> for Fact {
    fn from(number: usize) -> Fact {
        (number as u64).into()
    }
}

impl From<String> for Fact {
    fn from(text: String) -> Fact {
        Fact::Text(text)
    }
}

impl From<&str> for Fact {
    fn from(text: &str) -> Fact {
        Fact::Text(text.to_owned())
    }
}

impl<T: Into<Fact>> From<Option<T>> for Fact {
    fn from(value: Option<T>) -> Fact {
        value.map_or(Fact::Nothing, Into::into)
    }
}

impl<T: Into<Fact>, const N: usize> From<[T; N]> for Fact {
    fn from(items: [T; N]) -> Fact {
        items.into_iter().collect()
    }
}

impl<T: Into<Fact>> FromIterator<T> for Fact {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Fact {
        Fact::List(items.into_iter().map(Into::into).collect())
    }
}
