/* The kind of the field (x, y). */
Kind kind_of(int x, int y) {
    int across = abs(x - SIZE / 2);
    int down = abs(y - SIZE / 2);
    if (across == 0 && down == 0) return MIDDLE;
    if (across == down) return DIAGONAL;
    if (across == SIZE / 2 || down == SIZE / 2) return EDGE;
    return PLAIN;
}

/* Puts the player on a random field. */
void throw_dice(Game *game) {
    game->x = rand() % SIZE;
    game->y = rand() % SIZE;
}

/* Changes the balance by what the player's field pays or costs. */
void pay(Game *game) {
    const int gains[] = {[MIDDLE] = 50000, [DIAGONAL] = 2500, [EDGE] = -4000, [PLAIN] = 0};
    game->balance += gains[kind_of(game->x, game->y)];
}

/* Sets the ending if the game is over, and forgives any debt. */
void check_ending(Game *game) {
    if (kind_of(game->x, game->y) == MIDDLE) {
        game->ending = JACKPOT;
    } else if (game->balance < 0) {
        game->balance = 0;
        game->ending = BROKE;
    } else if (game->rounds == ROUNDS) {
        game->ending = TIME_UP;
    }
}

/* Keeps the newest jump in game->jumps. */
void remember(Game *game) {
    game->jumps[game->rounds - 1] = (Jump){game->x, game->y, game->balance};
}

/* Prints x, y and the balance of each jump. */
void print_jumps(const Game *game) {
    puts("Round  x  y  Balance");
    for (int i = 0; i < game->rounds; i++) {
        Jump kept = game->jumps[i];
        printf("%5d %2d %2d %8d\n", i + 1, kept.x, kept.y, kept.balance);
    }
}
