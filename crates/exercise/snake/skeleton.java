// Snake. README.md explains the four tasks; fill in the methods that are marked.

import java.util.HashSet;
import java.util.Map;
import java.util.Set;

public class Snake {
    static final int SIZE = 32;

    // A position is a Point, with an x and a y. So is a direction: what one step adds to a position.
    // Compare two points with a.equals(b), never with ==.
    static final Map<String, Point> DIRECTIONS = Map.of(
        "up", new Point(0, -1),
        "left", new Point(-1, 0),
        "down", new Point(0, 1),
        "right", new Point(1, 0));

    // A colour is red, green and blue, each from 0 to 3.
    static final Color BACKGROUND = new Color(0, 0, 1);
    static final Color SNAKE = new Color(0, 3, 1);
    static final Color FOOD = new Color(3, 0, 0);

    // Your tasks start here.

    /** All positions of the board: row by row from the top, each row from the left. */
    static List<Point> fieldPositions() {
        List<Point> positions = new ArrayList<>();
        for (int i = 0; i < SIZE * SIZE; i++) {
            // Task 1: so far, this is the top left corner over and over.
            positions.add(new Point(0, 0));
        }
        return positions;
    }

    /** The colour of one position. `body` holds all of the snake's positions. */
    static Color colorize(Point position, Set<Point> body, Point head, Point food) {
        // Task 1: the snake and the food need their colours.
        return BACKGROUND;
    }

    /** Moves the snake, whose head is first, by one step. */
    static void moveSnake(List<Point> snake, Point direction, Point food) {
        // Task 2: add a new head, and drop the tail unless the snake eats.
    }

    /** Where a snake that heads in `direction` goes when the player wants `action`. */
    static Point validateAction(Point direction, Point action) {
        // Task 2: a snake can't reverse.
        return action;
    }

    /** Where the food is after the snake has moved. */
    static Point moveFood(List<Point> snake, Point food) {
        // Task 3: Dice.randomBelow(SIZE) gives a random number from 0 to SIZE - 1.
        return food;
    }

    /** Has the snake, after its move, left the board or bitten itself? */
    static boolean checkGameOver(List<Point> snake) {
        // Task 4
        return false;
    }

    // The rest is finished. To look at a value, use System.err.println(value).

    static final class Game {
        List<Point> snake = new ArrayList<>(List.of(new Point(15, 15), new Point(14, 15)));
        Point direction = DIRECTIONS.get("right");
        Point food = new Point(24, 8);
    }

    static void draw(Game game) {
        // A set finds a position much faster than a list does.
        Set<Point> body = new HashSet<>(game.snake);
        List<Color> colors = new ArrayList<>();
        for (Point position : fieldPositions()) {
            colors.add(colorize(position, body, game.snake.get(0), game.food));
        }
        Screen.showPicture(new Picture(SIZE, SIZE, colors));
    }

    public static void main(String[] arguments) {
        Game game = new Game();
        draw(game);
        while (Screen.hasNextTick()) {
            // Of the keys since the last tick, the last one counts.
            Point action = null;
            for (String key : Screen.nextTick()) {
                action = DIRECTIONS.getOrDefault(key, action);
            }
            if (action != null) {
                game.direction = validateAction(game.direction, action);
            }
            moveSnake(game.snake, game.direction, game.food);
            game.food = moveFood(game.snake, game.food);
            if (checkGameOver(game.snake)) {
                game = new Game();
            }
            draw(game);
        }
    }
}
