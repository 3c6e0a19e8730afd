/// What a window shows besides its pixels. It may change at any time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Appearance {
    /// It takes the place of [`About::title`](crate::About::title).
    pub title: Option<String>,
    /// What the pointer looks like over the picture, unless it is the usual arrow.
    pub pointer: Option<PointerShape>,
}

/// The image of a pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PointerShape {
    /// A PNG file.
    pub png: Vec<u8>,
    /// The pixel of it that points.
    pub tip: (u16, u16),
}
