// Hit The Middle. README.md explains the five tasks; fill in the methods that are marked.

import java.io.PrintStream;

public class Middle {
    static final int SIZE = 7;
    static final int ROUNDS = 10;
    static final int START = 10000;

    enum Kind { MIDDLE, DIAGONAL, EDGE, PLAIN }

    /** A game that has no ending yet is PLAYING. */
    enum Ending { PLAYING, JACKPOT, BROKE, TIME_UP }

    static final class Jump {
        final int x;
        final int y;
        final int balance;

        Jump(int x, int y, int balance) {
            this.x = x;
            this.y = y;
            this.balance = balance;
        }
    }

    static final class Game {
        int balance;
        int x;
        int y;
        /** The jumps so far. The one that is being made is counted already. */
        int rounds;
        Ending ending = Ending.PLAYING;
        Jump[] jumps = new Jump[ROUNDS];

        Game(int balance) {
            this.balance = balance;
        }
    }

    // Your tasks start here.

    /** The kind of the field (x, y). */
    static Kind kindOf(int x, int y) {
        // Task 1: so far, all fields are plain.
        return Kind.PLAIN;
    }

    /** Puts the player on a random field. */
    static void throwDice(Game game) {
        // Task 2: Dice.randomBelow(SIZE) gives a random number from 0 to SIZE - 1.
        game.x = 0;
        game.y = 0;
    }

    /** Changes the balance by what the player's field pays or costs. */
    static void pay(Game game) {
        // Task 3: kindOf(game.x, game.y) says where the player stands.
    }

    /** Sets the ending if the game is over, and forgives any debt. */
    static void checkEnding(Game game) {
        // Task 4
        game.ending = Ending.PLAYING;
    }

    /** Keeps the newest jump in game.jumps. */
    static void remember(Game game) {
        // Task 5: new Jump(1, 2, 500) makes a record. The first jump belongs at index 0.
    }

    /** Prints x, y and the balance of each jump. */
    static void printJumps(Game game) {
        // Task 5: an ordinary System.out.println is right.
    }

    // The rest is finished. To look at a value, print it.

    static final Color BACKGROUND = new Color(0, 0, 0);
    static final Color WHITE = new Color(3, 3, 3);
    static final Color GOLD = new Color(3, 2, 0);
    static final Color GREEN = new Color(0, 2, 1);
    static final Color RED = new Color(2, 0, 0);
    static final Color BLUE = new Color(0, 0, 1);

    // In the order of Kind, and of Ending.
    static final Color[] FIELD_COLORS = {GOLD, GREEN, RED, BLUE};
    static final Color[] ENDING_COLORS = {WHITE, GOLD, RED, GREEN};

    static final String SIGNS = "0123456789-";
    static final String[] FONT = {
        "### .#. ### ### #.# ### ### ### ### ### ...",
        "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ...",
        "#.# .#. ### ### ### ### ### ..# ### ### ###",
        "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ...",
        "### ### ### ### ..# ### ### ..# ### ### ...",
    };

    static void drawBalance(Picture picture, Game game) {
        String text = Integer.toString(game.balance);
        for (int place = 0; place < text.length(); place++) {
            int left = 13 - 2 * text.length() + 4 * place;
            int start = 4 * SIGNS.indexOf(text.charAt(place));
            for (int y = 0; y < FONT.length; y++) {
                for (int x = 0; x < 3; x++) {
                    if (FONT[y].charAt(start + x) == '#') {
                        picture.paint(left + x, 9 + y, ENDING_COLORS[game.ending.ordinal()]);
                    }
                }
            }
        }
    }

    static Picture draw(Game game) {
        Picture picture = new Picture(25, 15, BACKGROUND);
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                picture.paint(x, y, FIELD_COLORS[kindOf(x, y).ordinal()]);
            }
        }
        if (game.rounds > 0) {
            picture.paint(game.x, game.y, WHITE);
        }
        for (int lamp = 0; lamp < ROUNDS; lamp++) {
            Color color = lamp < game.rounds ? WHITE : BLUE;
            picture.paintBox(10 + 3 * (lamp % 5), 1 + 3 * (lamp / 5), 2, 2, color);
        }
        drawBalance(picture, game);
        return picture;
    }

    static boolean isOver(Game game) {
        return game.ending != Ending.PLAYING || game.rounds >= ROUNDS;
    }

    static void jump(Game game) {
        game.rounds++;
        throwDice(game);
        pay(game);
        checkEnding(game);
        remember(game);
    }

    static Game afterKey(Game game, String key) {
        if (key.length() == 1 && Character.isDigit(key.charAt(0))) {
            return new Game(1000 * Integer.parseInt(key));
        }
        if (key.equals("r") || (key.equals("space") && isOver(game))) {
            return new Game(START);
        }
        if (key.equals("space")) {
            jump(game);
            if (isOver(game)) {
                printJumps(game);
            }
        }
        return game;
    }

    public static void main(String[] arguments) {
        PrintStream frames = System.out;
        Game game = new Game(START);
        List<String> keys = List.of();
        while (true) {
            // Standard output is for frames, so what you print goes to standard error.
            System.setOut(System.err);
            for (String key : keys) {
                game = afterKey(game, key);
            }
            Picture picture = draw(game);
            System.setOut(frames);
            keys = Screen.showAndWait(picture);
        }
    }
}
