// A maze. README.md explains the four tasks; fill in the methods that are marked.

import java.util.HashMap;
import java.util.Map;

public class Maze {
    static final int WIDTH = 12;
    static final int HEIGHT = 9;

    // A cell is a Point, with an x and a y. So is a direction: what one step adds to a cell.
    static final List<Point> DIRECTIONS =
        List.of(new Point(0, -1), new Point(-1, 0), new Point(0, 1), new Point(1, 0));
    static final Point START = new Point(5, 4);

    // A colour is red, green and blue, each from 0 to 3.
    static final Color ROCK = new Color(0, 0, 1);
    static final Color TRAIL = new Color(3, 1, 0);
    static final Color FLOOR = new Color(2, 2, 2);
    static final Color MOLE = new Color(3, 3, 0);

    // At first, a maze is solid rock.
    final Map<Point, Color> colors = new HashMap<>();
    final List<List<Point>> passages = new ArrayList<>();

    /** Has the mole ever entered this cell? */
    boolean isTouched(Point cell) {
        return colors.containsKey(cell);
    }

    void enter(Point cell) {
        colors.put(cell, TRAIL);
    }

    void leave(Point cell) {
        colors.put(cell, FLOOR);
    }

    void breakWall(Point here, Point there) {
        passages.add(List.of(here, there));
    }

    /** Shows one frame, with the mole in this cell. */
    void show(Point mole) {
        Screen.showAndWait(draw(mole));
    }

    // Your tasks start here.

    /** The cells beside `here` that lie within the maze and were never entered. */
    List<Point> untouchedNeighbours(Point here) {
        List<Point> cells = new ArrayList<>();
        // Task 1: try each of the DIRECTIONS.
        return cells;
    }

    /** Digs out all that can be reached from `here`. */
    void dig(Point here) {
        enter(here);
        show(here);
        // Task 1: break the wall to an untouched neighbour, and dig there.
        // Task 2: when that call returns, show that the mole is here again.
        // Task 3: go on until no untouched neighbour is left.
        // Task 4: Dice.randomBelow(count) gives a random number from 0 to count - 1.
        leave(here);
    }

    // The rest is finished. To look at a value, use System.err.println(value).

    /** Each cell is a pixel, and so is each wall between two cells. */
    Picture draw(Point mole) {
        Picture picture = new Picture(2 * WIDTH + 1, 2 * HEIGHT + 1, ROCK);
        for (List<Point> passage : passages) {
            Point here = passage.get(0);
            Point there = passage.get(1);
            Color color = colors.getOrDefault(there, TRAIL);
            picture.paint(here.x + there.x + 1, here.y + there.y + 1, color);
        }
        for (Point cell : colors.keySet()) {
            picture.paint(2 * cell.x + 1, 2 * cell.y + 1, colors.get(cell));
        }
        picture.paint(2 * mole.x + 1, 2 * mole.y + 1, MOLE);
        return picture;
    }

    public static void main(String[] arguments) {
        while (true) {
            Maze maze = new Maze();
            maze.show(START);
            maze.dig(START);
            // The maze stays until Enter asks for another.
            List<String> keys = List.of();
            while (!keys.contains("enter")) {
                keys = Screen.showAndWait(maze.draw(START));
            }
        }
    }
}
