    /** The kind of the field (x, y). */
    static Kind kindOf(int x, int y) {
        int across = Math.abs(x - SIZE / 2);
        int down = Math.abs(y - SIZE / 2);
        if (across == down) {
            return across == 0 ? Kind.MIDDLE : Kind.DIAGONAL;
        }
        return Math.max(across, down) == SIZE / 2 ? Kind.EDGE : Kind.PLAIN;
    }

    /** Puts the player on a random field. */
    static void throwDice(Game game) {
        game.x = Dice.randomBelow(SIZE);
        game.y = Dice.randomBelow(SIZE);
    }

    /** Changes the balance by what the player's field pays or costs. */
    static void pay(Game game) {
        Kind kind = kindOf(game.x, game.y);
        if (kind == Kind.MIDDLE) {
            game.balance += 50000;
        } else if (kind == Kind.DIAGONAL) {
            game.balance += 2500;
        } else if (kind == Kind.EDGE) {
            game.balance -= 4000;
        }
    }

    /** Sets the ending if the game is over, and forgives any debt. */
    static void checkEnding(Game game) {
        if (kindOf(game.x, game.y) == Kind.MIDDLE) {
            game.ending = Ending.JACKPOT;
        } else if (game.balance < 0) {
            game.balance = 0;
            game.ending = Ending.BROKE;
        } else if (game.rounds == ROUNDS) {
            game.ending = Ending.TIME_UP;
        }
    }

    /** Keeps the newest jump in game.jumps. */
    static void remember(Game game) {
        game.jumps[game.rounds - 1] = new Jump(game.x, game.y, game.balance);
    }

    /** Prints x, y and the balance of each jump. */
    static void printJumps(Game game) {
        for (int i = 0; i < game.rounds; i++) {
            Jump jump = game.jumps[i];
            System.out.println((i + 1) + ". " + jump.x + "/" + jump.y + " -> $" + jump.balance);
        }
    }
