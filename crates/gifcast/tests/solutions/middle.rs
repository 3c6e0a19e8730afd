/// The kind of the field (x, y).
fn kind_of(x: i32, y: i32) -> Kind {
    let middle = SIZE / 2;
    match ((x - middle).abs(), (y - middle).abs()) {
        (0, 0) => Kind::Middle,
        (across, down) if across == down => Kind::Diagonal,
        (across, down) if across.max(down) == middle => Kind::Edge,
        _ => Kind::Plain,
    }
}

/// Puts the player on a random field.
fn throw_dice(game: &mut Game) {
    game.x = random_below(SIZE);
    game.y = random_below(SIZE);
}

/// Changes the balance by what the player's field pays or costs.
fn pay(game: &mut Game) {
    game.balance += match kind_of(game.x, game.y) {
        Kind::Middle => 50000,
        Kind::Diagonal => 2500,
        Kind::Edge => -4000,
        Kind::Plain => 0,
    };
}

/// Sets the ending if the game is over, and forgives any debt.
fn check_ending(game: &mut Game) {
    if kind_of(game.x, game.y) == Kind::Middle {
        game.ending = Ending::Jackpot;
    } else if game.balance < 0 {
        game.balance = 0;
        game.ending = Ending::Broke;
    } else if game.rounds == ROUNDS {
        game.ending = Ending::TimeUp;
    }
}

/// Keeps the newest jump in `game.jumps`.
fn remember(game: &mut Game) {
    game.jumps.push(Jump { x: game.x, y: game.y, balance: game.balance });
}

/// Prints x, y and the balance of each jump.
fn print_jumps(game: &Game) {
    for Jump { x, y, balance } in &game.jumps {
        println!("({x}, {y}) {:?}: ${balance}", kind_of(*x, *y));
    }
}
