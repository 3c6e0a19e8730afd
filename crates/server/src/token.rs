//! Secrets.

use std::str::FromStr;
use std::{fmt, io};

use subtle::ConstantTimeEq;

const MAX_TOKEN_LENGTH: usize = 256;

/// A secret that allows steering or watching. `Debug` does not show it.
#[derive(Clone)]
pub struct Token(String);

/// A token is empty or too long.
#[derive(Debug, thiserror::Error)]
#[error("a token has 1 to {MAX_TOKEN_LENGTH} bytes; leave it out to get a random one")]
pub struct TokenError;

impl Token {
    /// A new one.
    pub fn random() -> io::Result<Token> {
        random_word().map(Token)
    }

    /// A token for this `purpose` that is the same whenever this one is, so that its link outlives
    /// a restart too. It doesn't tell what this one is.
    pub fn derive(&self, purpose: &str) -> Token {
        let code = hmac_sha256::HMAC::mac(purpose, &self.0);
        Token(code.iter().take(12).map(|byte| format!("{byte:02x}")).collect())
    }

    /// Takes the same time however much of `guess` is right.
    pub fn is(&self, guess: &str) -> bool {
        self.0.as_bytes().ct_eq(guess.as_bytes()).into()
    }

    /// The secret itself.
    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// `token=…`, for a URL's query.
    pub fn query(&self) -> String {
        url::form_urlencoded::Serializer::new(String::new()).append_pair("token", &self.0).finish()
    }
}

impl FromStr for Token {
    type Err = TokenError;

    fn from_str(text: &str) -> Result<Token, TokenError> {
        (1..=MAX_TOKEN_LENGTH).contains(&text.len()).then(|| Token(text.into())).ok_or(TokenError)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Token(…)")
    }
}

/// 96 random bits in hexadecimal.
pub fn random_word() -> io::Result<String> {
    Ok(format!("{:016x}{:08x}", getrandom::u64()?, getrandom::u32()?))
}
